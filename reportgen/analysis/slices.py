"""Parts of the rows, and which of them are weaker than the rest beyond noise."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from reportgen.analysis.comparison import Comparison
from reportgen.analysis.performance import Performance
from reportgen.analysis.significance import normal_p_values
from reportgen.sums import Floats, divide


@dataclass(frozen=True)
class Slice:
    column: str
    value: str | None
    performance: Performance
    comparison: Comparison | None


@dataclass(frozen=True)
class Gap:
    rest_accuracy: float
    p_value: float


def gaps(slices: Sequence[Slice]) -> list[Gap]:
    """Each slice of one column against all the others together."""
    matrices = [part.performance.matrix for part in slices]
    own = np.array([(one.right_weight, one.total_weight, one.weight_squared.sum()) for one in matrices]).T
    accuracy, size = _accuracy_and_size(own)
    rest_accuracy, rest_size = _accuracy_and_size(own.sum(axis=1, keepdims=True) - own)
    # The arcsine scale holds near 0 and 1; half a row's grace keeps tiny slices from crying wolf.
    grace = np.minimum(0.5 / size + 0.5 / rest_size, np.abs(rest_accuracy - accuracy))
    lenient = accuracy + np.sign(rest_accuracy - accuracy) * grace
    distance = np.arcsin(np.sqrt(np.clip(lenient, 0, 1))) - np.arcsin(np.sqrt(rest_accuracy))
    p_values = normal_p_values(2 * distance / np.sqrt(1 / size + 1 / rest_size))
    return [Gap(*pair) for pair in zip(rest_accuracy.tolist(), p_values.tolist(), strict=True)]


def _accuracy_and_size(totals: Floats) -> tuple[Floats, Floats]:
    right, weight, squares = totals
    return np.clip(divide(right, weight), 0, 1), divide(weight**2, squares)
