"""One model's sparse confusion matrix, in which each row has one true and one predicted label."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import ClassVar, Self

import numpy as np

from reportgen.analysis.class_tables import FN, FP, SUPPORT, TN, TP, ClassTables, total
from reportgen.sums import Floats, Ints, Mask, sum_by
from reportgen.tally import NO_LABEL, Cells

_DUST = 1e-6  # the rounding error of a count that is a mean over runs
Crossed = dict[tuple[int, int], Floats]  # for each class, by a quadrant of one model and one of another


@dataclass(frozen=True, kw_only=True)
class Matrix(Cells):
    """An entry for each pair of labels that occurs, in order. `SetMatrix` is the same for sets of labels."""

    is_multilabel: ClassVar[bool] = False

    def with_cells(self, cells: Cells) -> Self:
        return replace(self, **vars(cells))

    @property
    def is_wrong(self) -> Mask:
        return np.asarray(self.true != self.predicted)

    @property
    def is_between_labels(self) -> Mask:
        """For each entry, whether it has a label on both sides."""
        return np.asarray((self.true != NO_LABEL) & (self.predicted != NO_LABEL))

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

    @property
    def confusions(self) -> "Matrix":
        """Which label is taken for which."""
        return self

    def class_tables(
        self, label_count: int, only_true_classes: bool, background: Sequence[int]
    ) -> ClassTables:
        classes = self._classes(only_true_classes)
        position = np.full(label_count + 1, len(classes))
        position[classes] = np.arange(len(classes))

        def table(amount: Floats) -> Floats:
            quadrants = np.zeros((4, len(classes)))
            quadrants[[TP, FP, FN]] = self._hits_alarms_and_misses(position, amount, len(classes))
            quadrants[TN] = np.maximum(amount.sum() - quadrants.sum(axis=0), 0)
            return quadrants

        # TN comes from a subtraction, which leaves rounding dust where the true answer is 0.
        occupied = table((self.weight > 0).astype(float)) > 0
        true_rows = total(table(self.count), SUPPORT)
        return ClassTables(
            classes=classes,
            position=position,
            weight=table(self.weight) * occupied,
            squares=table(self.weight_squared) * occupied,
            true_rows=np.ceil(true_rows - _DUST).astype(np.int64),
            is_averaged=~np.isin(classes, background),
            is_multilabel=self.is_multilabel,
            total_weight=self.total_weight,
            effective_rows=self.effective_rows,
        )

    def sum_over_classes(self, terms: Floats, tables: ClassTables) -> Floats:
        """For each entry, the sum of a term for each class in which it is no true negative.

        `terms` is by quadrant and class, with one more column for labels that are no class.
        """
        row, column = tables.position[self.true], tables.position[self.predicted]
        return np.asarray(np.where(row == column, terms[TP][row], terms[FN][row] + terms[FP][column]))

    def crossed_squares(self, other: Self, tables: ClassTables) -> Crossed:
        """The squared weight in each pair of quadrants but TN and TN. The entries must line up."""
        true, new, old = self.true, self.predicted, other.predicted

        def squares(label: Ints, entries: Mask) -> Floats:
            return sum_by(tables.position[label], self.weight_squared * entries, len(tables))

        new_outcome, old_outcome = ({TP: one == true, FN: one != true} for one in (new, old))
        crossed = {
            (first, second): squares(true, new_outcome[first] & old_outcome[second])
            for first, second in product((TP, FN), repeat=2)
        }
        crossed[FP, FP] = squares(new, (new != true) & (new == old))
        crossed[FP, TN] = squares(new, (new != true) & (new != old))
        crossed[TN, FP] = squares(old, (old != true) & (new != old))
        return crossed

    def _classes(self, only_true_classes: bool) -> Ints:
        if only_true_classes:
            return np.unique(self.true)
        return np.union1d(self.true, self.predicted[self.predicted != NO_LABEL])

    def _hits_alarms_and_misses(self, position: Ints, amount: Floats, size: int) -> list[Floats]:
        true, predicted = position[self.true], position[self.predicted]
        right = true == predicted
        return [
            sum_by(true, amount * right, size),
            sum_by(predicted, amount * ~right, size),
            sum_by(true, amount * ~right, size),
        ]
