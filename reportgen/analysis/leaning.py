"""Which way the predicted totals lean from the true ones, and whether that could be chance."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from reportgen.analysis.class_tables import FN, FP
from reportgen.analysis.performance import Performance
from reportgen.analysis.significance import benjamini_hochberg, normal_p_values
from reportgen.sums import Floats, Ints, divide, is_tied, sum_by
from reportgen.tally import NO_LABEL, Notice

CODES = ("predicted_too_rarely", "predicted_too_often", "totals_lean", "totals_even")
LOPSIDED = 1.1


def leaning(model: Performance) -> Iterator[Notice]:
    """A class stands out if its total is off by a tenth, and by more than chance explains."""
    tables = model.tables
    if not model.matrix.wrong_weight:
        return
    support, predicted = tables.support, tables.predicted_total
    surplus = np.where(is_tied(predicted, support), 0, predicted - support)
    # McNemar's test, whose correction for continuity takes one row off the gap.
    variance = tables.squares[FP] + tables.squares[FN]
    one_row = divide(variance, tables.weight[FP] + tables.weight[FN])
    gap = np.maximum(np.abs(surplus) - one_row, 0)
    is_clear = benjamini_hochberg(normal_p_values(divide(gap, np.sqrt(variance))))

    is_lopsided = np.maximum(support, predicted) >= LOPSIDED * np.minimum(support, predicted)
    stands_out = is_clear & is_lopsided & (support > 0) & (predicted > 0)
    for code, direction in [("predicted_too_rarely", -1), ("predicted_too_often", 1)]:
        if furthest := _furthest(model, direction * surplus * stands_out, direction):
            yield Notice(code, {"side": furthest})
    if stands_out.any():
        return

    among = is_clear if is_clear.any() else np.ones_like(is_clear)
    under, over = (_furthest(model, direction * surplus * among, direction) for direction in (-1, 1))
    if under or over:
        yield Notice("totals_lean", {"under": under, "over": over, "is_clear": bool(is_clear.any())})
    else:
        yield Notice("totals_even")


@dataclass(frozen=True, kw_only=True)
class Outlier:
    """The class whose predicted total is furthest below its true one, or furthest above."""

    labels: list[int]  # more than one if they tie
    support: float  # of the first
    predicted: float
    partners: list[int]  # the classes to which it loses most rows on balance, or from which it gains them


def _furthest(model: Performance, gaps: Floats, direction: int) -> Outlier | None:
    tables, matrix = model.tables, model.matrix
    tied = _largest(gaps)
    if not len(tied):
        return None
    label, size = tables.classes[tied[0]], len(tables.position) - 1
    is_truly_it = (matrix.true == label) & (matrix.predicted != NO_LABEL)
    is_taken_for_it = matrix.predicted == label
    lost = sum_by(matrix.predicted[is_truly_it], matrix.weight[is_truly_it], size)
    gained = sum_by(matrix.true[is_taken_for_it], matrix.weight[is_taken_for_it], size)
    return Outlier(
        labels=tables.classes[tied].tolist(),
        support=float(tables.support[tied[0]]),
        predicted=float(tables.predicted_total[tied[0]]),
        partners=_largest(direction * (gained - lost)).tolist(),
    )


def _largest(values: Floats) -> Ints:
    """The positions of the largest, if that is above 0."""
    return np.flatnonzero((values > 0) & is_tied(values, values.max()))
