"""Agreement beyond chance, which multiclass MCC and Cohen's kappa both measure."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from reportgen.analysis.class_tables import SUPPORT, ClassTables
from reportgen.analysis.figures.figure import SIGNED
from reportgen.analysis.matrix import Matrix
from reportgen.analysis.matrix_influence import Influence
from reportgen.sums import Floats, Ints, divide, sum_by
from reportgen.tally import NO_LABEL

_ROUNDING_DUST = 1e-14


class Moments(NamedTuple):
    """Sums over pairs of rows, as shares of the total weight."""

    covariance: Floats
    true_spread: Floats
    predicted_spread: Floats
    chance_disagreement: Floats


class Chance(NamedTuple):
    """How often two labels drawn at random differ."""

    disagreement: float  # a true and a predicted one
    true_spread: float  # two true ones
    predicted_spread: float


def chance_of(matrix: Matrix, tables: ClassTables) -> Chance:
    true, predicted = _label_shares(matrix, tables)
    return Chance(float(true @ (1 - predicted)), float(true @ (1 - true)), float(predicted @ (1 - predicted)))


def agreement(formula: Callable[[Moments], Floats], matrix: Matrix, tables: ClassTables) -> Influence:
    """A missing prediction counts as one more label, which is never right."""
    scale = matrix.total_weight
    true_share, predicted_share = _label_shares(matrix, tables)
    chance = chance_of(matrix, tables)
    wrong = matrix.wrong_weight / scale
    row_weight = tables.row_weight(SUPPORT)
    row_share = tables.by_label(row_weight, absent=row_weight.mean()) / scale

    def with_row(true: Ints, predicted: Ints, step: Floats) -> Floats:
        """The figure after adding `step` to each of these cells in turn."""
        differs = true != predicted
        unshared = 2 - predicted_share[true] - true_share[predicted] + step * differs
        disagreement = chance.disagreement + step * unshared
        return formula(
            Moments(
                covariance=disagreement - (1 + step) * (wrong + step * differs),
                true_spread=_without_dust(chance.true_spread + 2 * step * (1 - true_share[true])),
                predicted_spread=_without_dust(
                    chance.predicted_spread + 2 * step * (1 - predicted_share[predicted])
                ),
                chance_disagreement=_without_dust(disagreement),
            )
        )

    any_label = matrix.true[:1]
    value = float(np.clip(with_row(any_label, any_label, np.zeros(1))[0], *SIGNED))

    def slopes(entries: Matrix) -> Floats:
        true, predicted = entries.true, entries.predicted
        step = np.minimum(row_share[true], true_share[true])
        without_row = np.nan_to_num(with_row(true, predicted, -step))
        return np.nan_to_num(divide(value - without_row, step * scale))

    # The rows that matter most are right ones, or errors to and from the largest class.
    classes = tables.true_classes
    largest = np.full_like(classes, true_share.argmax())
    true = np.concatenate([classes, classes, largest, classes[:1]])
    predicted = np.concatenate([classes, largest, classes, [NO_LABEL]])
    gains = np.nan_to_num(with_row(true, predicted, row_share[true]) - value)
    return Influence(
        value=value,
        slopes=slopes,
        bias=0.0,
        rise=gains.max(initial=0),
        fall=-gains.min(initial=0),
        limits=SIGNED,
    )


def _label_shares(matrix: Matrix, tables: ClassTables) -> tuple[Floats, Floats]:
    """Each label's share of the true column and of the predicted one, with NO_LABEL last."""
    size = len(tables.position)
    true = sum_by(matrix.true, matrix.weight, size)
    predicted = sum_by(matrix.predicted % size, matrix.weight, size)
    return true / matrix.total_weight, predicted / matrix.total_weight


def _without_dust(spread: Floats) -> Floats:
    return np.where(spread > _ROUNDING_DUST, spread, 0)
