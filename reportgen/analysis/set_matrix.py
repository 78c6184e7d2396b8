"""The matrix of multi-label data, whose entries pair a true set of labels with a predicted one."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import ClassVar, Self

import numpy as np

from reportgen.analysis.class_tables import FN, FP, TN, TP, ClassTables
from reportgen.analysis.matrix import Crossed, Matrix
from reportgen.label_sets import NOTHING, LabelSets, Members, Overlap
from reportgen.sums import Floats, Ints, number_distinct, sum_by
from reportgen.tally import Cells, Model


@dataclass(frozen=True, kw_only=True)
class SetMatrix(Matrix):
    is_multilabel: ClassVar[bool] = True
    sets: LabelSets
    known_labels: tuple[int, ...]

    @cached_property
    def overlap(self) -> Overlap:
        return self.sets.compare(self.true, self.predicted)

    @cached_property
    def confusions(self) -> Matrix:
        """A row counts once for each label that it has rightly, and each pair of a missed and an extra one.

        NOTHING stands in where it has only one of those kinds, and for both in a row that is rightly empty.
        """
        swaps, found = self.overlap.swaps(), self.overlap.found
        empty = np.flatnonzero(~self.is_wrong & (self.sets.size_of(self.true) == 0))
        nothing = np.full(len(empty), NOTHING)
        entries = np.concatenate([swaps.row, found.row, empty])
        cells = Cells(
            true=np.concatenate([swaps.missed, found.label, nothing]),
            predicted=np.concatenate([swaps.extra, found.label, nothing]),
            count=self.count[entries],
            weight=self.weight[entries],
            weight_squared=self.weight_squared[entries],
        )
        return Matrix(**vars(cells.merged()))

    def row_tables(self, background: Ints) -> tuple[Floats, Ints]:
        """The distinct tables of how many labels a row has found, extra and missed, and each entry's."""
        key = tuple(background.tolist())
        if key not in self._row_tables:
            counted = (side.row[~np.isin(side.label, background)] for side in self._sides)
            sizes = [np.bincount(rows, minlength=len(self.true)) for rows in counted]
            distinct, numbers = number_distinct(sizes)
            true_negatives = np.zeros(len(distinct[0]))  # no figure of a single row uses them
            self._row_tables[key] = np.stack([*distinct, true_negatives]), numbers
        return self._row_tables[key]

    @cached_property
    def _row_tables(self) -> dict[tuple[int, ...], tuple[Floats, Ints]]:
        return {}

    def sum_over_classes(self, terms: Floats, tables: ClassTables) -> Floats:
        entries, places = self._entries_and_places
        by_label_then_quadrant = terms[:, tables.position].T.ravel()
        return sum_by(entries, by_label_then_quadrant.take(places), len(self.true))

    def crossed_squares(self, other: Self, tables: ClassTables) -> Crossed:
        new, old = self.overlap, other.overlap

        def squares(members: Members) -> Floats:
            return sum_by(tables.position[members.label], self.weight_squared[members.row], len(tables))

        new_outcome, old_outcome = ({TP: one.is_found, FN: ~one.is_found} for one in (new, old))
        crossed = {
            (first, second): squares(new.true.where(new_outcome[first] & old_outcome[second]))
            for first, second in product((TP, FN), repeat=2)
        }
        in_both = new.extra.are_among(old.extra)
        crossed[FP, FP] = squares(new.extra.where(in_both))
        crossed[FP, TN] = squares(new.extra.where(~in_both))
        crossed[TN, FP] = squares(old.extra.where(~old.extra.are_among(new.extra)))
        return crossed

    @property
    def _sides(self) -> tuple[Members, Members, Members]:
        """The found, extra and missed labels, which is the order of TP, FP and FN."""
        return self.overlap.found, self.overlap.extra, self.overlap.missed

    @cached_property
    def _entries_and_places(self) -> tuple[Ints, Ints]:
        """The entry of every hit, false alarm and miss, and its place among all labels' quadrants."""
        places = [4 * side.label + quadrant for quadrant, side in enumerate(self._sides)]
        return np.concatenate([side.row for side in self._sides]), np.concatenate(places)

    def _classes(self, only_true_classes: bool) -> Ints:
        true = np.flatnonzero(np.bincount(self.overlap.true.label))
        extra = np.flatnonzero(np.bincount(self.overlap.extra.label))
        if only_true_classes and len(true):
            return true
        return np.union1d(self.known_labels, np.union1d(true, extra)).astype(np.int64)

    def _hits_alarms_and_misses(self, position: Ints, amount: Floats, size: int) -> list[Floats]:
        by_label = (sum_by(side.label, amount[side.row], len(position)) for side in self._sides)
        return [sum_by(position, totals, size) for totals in by_label]


def matrix_of(model: Model) -> Matrix:
    cells = vars(model.cells.merged())
    if model.sets is None:
        return Matrix(**cells)
    return SetMatrix(**cells, sets=model.sets, known_labels=model.known_labels)
