"""One model's sparse confusion matrix, in which each row has one true and one predicted label."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from reportgen.analysis.class_tables import FN, FP, TN, TP, ClassTables
from reportgen.sums import Floats, Ints, Mask, sum_by
from reportgen.tally import NO_LABEL, Cells

_DUST = 1e-6  # in a mean over runs


@dataclass(frozen=True, kw_only=True)
class Matrix(Cells):
    """An entry for each pair of labels that occurs, in order."""

    @classmethod
    def of(cls, cells: Cells) -> "Matrix":
        return cls(**vars(cells.merged()))

    @property
    def is_wrong(self) -> Mask:
        return np.asarray(self.true != self.predicted)

    @property
    def rows(self) -> int:
        return round(float(self.count.sum()))

    @property
    def total_weight(self) -> float:
        return float(self.weight.sum())

    @property
    def right_weight(self) -> float:
        return float(self.weight[~self.is_wrong].sum())

    @property
    def wrong_weight(self) -> float:
        return float(self.weight[self.is_wrong].sum())

    @property
    def effective_rows(self) -> float:
        return self.total_weight**2 / float(self.weight_squared.sum())

    def class_tables(
        self, label_count: int, only_true_classes: bool, background: Sequence[int]
    ) -> ClassTables:
        classes = np.unique(self.true)
        if not only_true_classes:
            classes = np.union1d(classes, self.predicted[self.predicted != NO_LABEL])
        position = np.full(label_count + 1, len(classes))
        position[classes] = np.arange(len(classes))
        true, predicted = position[self.true], position[self.predicted]

        # TN comes from a subtraction, which leaves rounding dust where the true answer is 0.
        occupied = _quadrants(true, predicted, (self.weight > 0).astype(float), len(classes)) > 0
        return ClassTables(
            classes=classes,
            position=position,
            weight=_quadrants(true, predicted, self.weight, len(classes)) * occupied,
            squares=_quadrants(true, predicted, self.weight_squared, len(classes)) * occupied,
            true_rows=np.ceil(sum_by(true, self.count, len(classes)) - _DUST).astype(np.int64),
            is_averaged=~np.isin(classes, background),
            total_weight=self.total_weight,
            effective_rows=self.effective_rows,
        )


def _quadrants(true: Ints, predicted: Ints, amount: Floats, size: int) -> Floats:
    right = true == predicted
    table = np.zeros((4, size))
    table[TP] = sum_by(true, amount * right, size)
    table[FP] = sum_by(predicted, amount * ~right, size)
    table[FN] = sum_by(true, amount * ~right, size)
    table[TN] = np.maximum(amount.sum() - table.sum(axis=0), 0)
    return table
