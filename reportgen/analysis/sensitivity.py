"""How far one row moves each figure: the jackknife, worked on cells instead of rows.

Leaving a row out changes one quadrant of each class's table, so nine evaluations of a formula
(as it is, and with a row taken from or added to each quadrant) stand for every resample.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from reportgen.analysis.confusion import Confusion
from reportgen.analysis.intervals import Estimate, Estimates, jackknife
from reportgen.analysis.metrics import FN, FP, MARGINS, TN, TP, divide, total
from reportgen.tally import Floats, Ints

# Past this size the bias is far smaller than the rounding error of its estimate.
_ROWS_WITHOUT_BIAS = 1e9


@dataclass(frozen=True)
class Sensitivity:
    """Of one figure of the whole matrix."""

    value: float
    slopes: Callable[[Ints, Ints], Floats]  # change per unit of weight, by true and predicted label
    bias: float
    rise: float
    fall: float
    lowest: float

    def estimate(self, confusion: Confusion) -> Estimate:
        variance = (confusion.weight_squared * self.slopes(confusion.true, confusion.predicted) ** 2).sum()
        return jackknife(
            self.value, variance, self.bias, (self.rise, self.fall), self.lowest, confusion.effective_rows
        ).single()


@dataclass(frozen=True)
class ClassSensitivity:
    """Of one figure per class. `slopes` and `gains` are by quadrant and class."""

    value: Floats
    slopes: Floats
    gains: Floats  # the change from one more row
    bias: Floats

    def variance(self, confusion: Confusion) -> Floats:
        return np.asarray((confusion.squares * self.slopes**2).sum(axis=0))

    def estimates(self, confusion: Confusion, lowest: float) -> Estimates:
        rise, fall = self.gains.max(axis=0, initial=0), -self.gains.min(axis=0, initial=0)
        return jackknife(
            self.value, self.variance(confusion), self.bias, (rise, fall), lowest, confusion.effective_rows
        )

    def summed(self, confusion: Confusion, value: float, lowest: float) -> Sensitivity:
        """The sensitivity of the sum over classes, which is what an average is."""
        # The extra column serves predictions that are no class.
        own = np.pad(self.slopes - self.slopes[TN], ((0, 0), (0, 1)))
        own[[TP, FN]] += self.slopes[TN].sum()  # to every other class, a row is a true negative

        def slopes(true: Ints, predicted: Ints) -> Floats:
            row, column = confusion.position[true], confusion.position[predicted]
            return np.asarray(np.where(row == column, own[TP][row], own[FN][row] + own[FP][column]))

        gains = self.gains - self.gains[TN]
        real = confusion.true_rows > 0
        right, missed, wrong = gains[TP, real], gains[FN, real], gains[FP]
        extremes = self.gains[TN].sum() + np.array(
            [right.max(), right.min(), missed.max() + wrong.max(), missed.min() + wrong.min()]
        )
        rise, fall = extremes.max(initial=0), -extremes.min(initial=0)
        return Sensitivity(value, slopes, float(self.bias.sum()), rise, fall, lowest)


class Perturbations:
    """Every class's table nine times over, and the reading of a formula's values on them."""

    def __init__(self, confusion: Confusion) -> None:
        self._confusion = confusion
        table = confusion.table
        self._removed = np.minimum(np.nan_to_num(divide(confusion.squares, table)), table)
        positive, negative = (row_weight(confusion, margin) for margin in ("support", "negatives"))
        added = np.stack([positive, negative, positive, negative])
        self.tables = np.repeat(table[:, np.newaxis], 9, axis=1)
        for quadrant in range(4):
            left = table[quadrant] - self._removed[quadrant]
            self.tables[quadrant, 1 + quadrant] = np.where(left > 1e-12 * table[quadrant], left, 0)
            self.tables[quadrant, 5 + quadrant] += added[quadrant]
        self._per_weight = np.nan_to_num(divide(1.0, self._removed))

    def read(self, values: Floats) -> ClassSensitivity:
        """`values` holds a figure, never NaN, for each of `tables`."""
        slopes = (values[0] - values[1:5]) * self._per_weight
        bias = -(self._confusion.table * slopes).sum(axis=0)
        if self._confusion.effective_rows > _ROWS_WITHOUT_BIAS:
            bias = np.zeros_like(bias)
        return ClassSensitivity(values[0], slopes, values[5:] - values[0], bias)


def row_weight(confusion: Confusion, margin: str) -> Floats:
    """The typical weight of a row in that margin of each class's table: 1 without weights."""
    typical = divide(total(confusion.squares, MARGINS[margin]), total(confusion.table, MARGINS[margin]))
    return np.where(typical > 0, typical, confusion.total_weight / confusion.effective_rows)
