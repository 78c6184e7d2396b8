"""Overall figures that correct accuracy for chance: multiclass MCC and Cohen's kappa."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from reportgen.analysis.confusion import Confusion, sum_by
from reportgen.analysis.metrics import divide
from reportgen.analysis.sensitivity import Sensitivity, row_weight
from reportgen.tally import NO_LABEL, Floats, Ints


class Moments(NamedTuple):
    """Sums over pairs of rows, as shares of the total weight."""

    covariance: Floats
    true_spread: Floats
    predicted_spread: Floats
    chance_disagreement: Floats


def _mcc(moments: Moments) -> Floats:
    return divide(moments.covariance, np.sqrt(np.maximum(moments.true_spread * moments.predicted_spread, 0)))


def _kappa(moments: Moments) -> Floats:
    return divide(moments.covariance, moments.chance_disagreement)


AGREEMENTS: dict[str, Callable[[Moments], Floats]] = {"mcc": _mcc, "kappa": _kappa}
_ROUNDING_DUST = 1e-14


def _shares(confusion: Confusion) -> tuple[Floats, Floats]:
    size, scale = len(confusion.position), confusion.total_weight
    true, predicted = (
        sum_by(side % size, confusion.weight, size) for side in (confusion.true, confusion.predicted)
    )
    return true / scale, predicted / scale


def chance_terms(confusion: Confusion) -> tuple[float, float, float]:
    """How often two labels drawn at random differ: a true and a predicted one, two true, two predicted."""
    true, predicted = _shares(confusion)
    return float(true @ (1 - predicted)), float(true @ (1 - true)), float(predicted @ (1 - predicted))


def agreement(confusion: Confusion, formula: Callable[[Moments], Floats]) -> Sensitivity:
    """A missing prediction counts as one more label, which is never right."""
    scale = confusion.total_weight
    true_share, predicted_share = _shares(confusion)
    chance, true_spread, predicted_spread = chance_terms(confusion)
    wrong = float(confusion.weight[confusion.true != confusion.predicted].sum()) / scale
    class_weights = row_weight(confusion, "support")
    typical = np.append(class_weights, class_weights.mean())[confusion.position] / scale

    def with_row(true: Ints, predicted: Ints, step: Floats) -> Floats:
        """The figure after adding `step` to each of these cells in turn."""
        differs = true != predicted
        disagreement = chance + step * (2 - predicted_share[true] - true_share[predicted] + step * differs)
        spreads = (
            true_spread + 2 * step * (1 - true_share[true]),
            predicted_spread + 2 * step * (1 - predicted_share[predicted]),
            disagreement,
        )
        covariance = disagreement - (1 + step) * (wrong + step * differs)
        return formula(Moments(covariance, *(np.where(s > _ROUNDING_DUST, s, 0) for s in spreads)))

    value = float(np.clip(with_row(confusion.true[:1], confusion.true[:1], np.zeros(1))[0], -1, 1))

    def slopes(true: Ints, predicted: Ints) -> Floats:
        step = np.minimum(typical[true], true_share[true])
        return np.nan_to_num(divide(value - np.nan_to_num(with_row(true, predicted, -step)), step * scale))

    # The rows that matter most are right ones, or errors to and from the largest class.
    real = confusion.classes[confusion.true_rows > 0]
    largest = np.full_like(real, true_share.argmax())
    true = np.concatenate([real, real, largest, real[:1]])
    predicted = np.concatenate([real, largest, real, [NO_LABEL]])
    gains = np.nan_to_num(with_row(true, predicted, typical[true]) - value)
    return Sensitivity(value, slopes, 0.0, gains.max(initial=0), -gains.min(initial=0), lowest=-1.0)
