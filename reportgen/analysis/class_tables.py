"""Each class's 2×2 table. Nothing here assumes that a row has just one label."""

from dataclasses import dataclass

import numpy as np

from reportgen.sums import Floats, Ints, Mask, divide

# Positions along the first axis of every table of counts.
TP, FP, FN, TN = range(4)
Quadrants = tuple[int, ...]

SUPPORT: Quadrants = (TP, FN)
PREDICTED: Quadrants = (TP, FP)
NEGATIVES: Quadrants = (TN, FP)
REJECTED: Quadrants = (TN, FN)
EVERY_ROW: Quadrants = (TP, FP, FN, TN)


def true_side(quadrant: int) -> Quadrants:
    """The truly positive rows or the truly negative ones, whichever the quadrant is part of."""
    return SUPPORT if quadrant in SUPPORT else NEGATIVES


def total(table: Floats, quadrants: Quadrants) -> Floats:
    return np.asarray(table[list(quadrants)].sum(axis=0))


@dataclass(frozen=True, kw_only=True)
class ClassTables:
    classes: Ints  # their labels
    position: Ints  # by label, NO_LABEL last: its place in `classes`, or len(classes) if it is no class
    weight: Floats  # by quadrant and class
    squares: Floats  # the same in squared weight
    true_rows: Ints  # by class, never weighted
    is_averaged: Mask  # by class; a background class is not
    is_multilabel: bool  # then the supports do not add up to the rows
    total_weight: float
    effective_rows: float

    def __len__(self) -> int:
        return len(self.classes)

    @property
    def support(self) -> Floats:
        return total(self.weight, SUPPORT)

    @property
    def averaged_support(self) -> float:
        if self.averages_every_row_once:
            return self.total_weight
        return float(self.support[self.is_averaged].sum())

    @property
    def averages_every_row_once(self) -> bool:
        return bool(self.is_averaged.all()) and not self.is_multilabel

    @property
    def predicted_total(self) -> Floats:
        return total(self.weight, PREDICTED)

    @property
    def has_true_rows(self) -> Mask:
        return self.true_rows > 0

    @property
    def true_classes(self) -> Ints:
        return self.classes[self.has_true_rows]

    @property
    def has_two_classes(self) -> bool:
        """Whether every row is truly one class or the other."""
        return len(self.true_classes) == 2 and not self.is_multilabel

    def by_label(self, by_class: Floats, absent: float) -> Floats:
        """A value for each class, rearranged by label, with `absent` for the labels that are no class."""
        return np.append(by_class, absent)[self.position]

    def effective_size(self, quadrants: Quadrants) -> Floats:
        """How many rows of equal weight would tell as much as those in some quadrants."""
        whole = total(self.weight, quadrants)
        size = divide(whole**2, total(self.squares, quadrants))
        # An empty quadrant shows nothing of its rows' weight, which may be far greater than the others'.
        for quadrant in quadrants:
            as_typical_rows = whole / self.row_weight(true_side(quadrant))
            size = np.where(self.weight[quadrant] == 0, np.minimum(size, as_typical_rows), size)
        return size

    def row_weight(self, quadrants: Quadrants) -> Floats:
        """The typical weight of a row in some quadrants of each table: 1 without weights."""
        typical = divide(total(self.squares, quadrants), total(self.weight, quadrants))
        return np.where(typical > 0, typical, self.total_weight / self.effective_rows)
