"""How far one row moves a figure of the whole matrix, such as an average over the classes."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from reportgen.analysis.class_tables import FN, FP, TN, TP, ClassTables
from reportgen.analysis.influence import ClassInfluence
from reportgen.analysis.intervals import Estimate, Range, jackknife, wilson
from reportgen.analysis.matrix import Matrix
from reportgen.sums import Floats


@dataclass(frozen=True, kw_only=True)
class Influence:
    value: float
    slopes: Callable[[Matrix], Floats]  # the change for each unit of weight in each entry
    bias: float
    rise: float  # the most that one more row could add
    fall: float  # and take away
    limits: Range

    def estimate(self, matrix: Matrix) -> Estimate:
        slopes = self.slopes(matrix)
        return jackknife(
            self.value,
            variance=(matrix.weight_squared * slopes**2).sum(),
            bias=self.bias,
            rise=self.rise,
            fall=self.fall,
            limits=self.limits,
            rows=matrix.effective_rows,
        ).single()


@dataclass(frozen=True)
class ShareOfRows:
    """A figure that is simply the share of right rows, or of wrong ones. It needs no jackknife."""

    counts_right: bool

    def estimate(self, matrix: Matrix) -> Estimate:
        accuracy = wilson(matrix.right_weight / matrix.total_weight, matrix.effective_rows).single()
        return accuracy if self.counts_right else accuracy.subtracted_from(1)


def summed(terms: ClassInfluence, tables: ClassTables, value: float, limits: Range) -> Influence:
    """The influence on the sum of a term for each class, which is what an average is."""
    # Slopes beyond that of a true negative. The extra column serves predictions that are no class.
    beyond = np.pad(terms.slopes - terms.slopes[TN], ((0, 0), (0, 1)))
    of_true_negative = terms.slopes[TN].sum()

    def slopes(matrix: Matrix) -> Floats:
        return np.asarray(of_true_negative + matrix.sum_over_classes(beyond, tables))

    gains = terms.gains - terms.gains[TN]
    could_be_true = tables.has_true_rows if tables.has_true_rows.any() else slice(None)
    hit, miss = gains[TP, could_be_true], gains[FN, could_be_true]
    false_alarm = gains[FP]
    extremes = terms.gains[TN].sum() + np.array(
        [hit.max(), hit.min(), miss.max() + false_alarm.max(), miss.min() + false_alarm.min()]
    )
    return Influence(
        value=value,
        slopes=slopes,
        bias=float(terms.bias.sum()),
        rise=extremes.max(initial=0),
        fall=-extremes.min(initial=0),
        limits=limits,
    )


def mean_of_rows(
    of_rows: Callable[[Matrix], Floats], matrix: Matrix, limits: Range, unseen: Range
) -> Influence:
    """The influence on a mean of some number for each row. `unseen` is what one more row might have."""
    whole = matrix.total_weight
    value = float(matrix.weight @ of_rows(matrix)) / whole
    return Influence(
        value=value,
        slopes=lambda entries: (of_rows(entries) - value) / whole,
        bias=0.0,
        rise=max(unseen.highest - value, 0) / matrix.effective_rows,
        fall=max(value - unseen.lowest, 0) / matrix.effective_rows,
        limits=limits,
    )
