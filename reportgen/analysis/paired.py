"""Differences between two models on the same rows: a row that both treat alike adds no noise."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from reportgen.analysis.class_tables import FP, TN
from reportgen.analysis.intervals import Estimate, Estimates, Range, paired_jackknife, paired_newcombe
from reportgen.analysis.matrix import Crossed
from reportgen.analysis.matrix_influence import Influence, ShareOfRows
from reportgen.analysis.performance import Performance, by_class_of
from reportgen.sums import Floats, Ints, Mask, sum_by
from reportgen.tally import Address, lined_up


class Outcomes(NamedTuple):
    both_right: float
    fixed: float
    broken: float
    both_wrong: float


def _outcome(new_is_wrong: Mask, old_is_wrong: Mask) -> Ints:
    """For each entry, the position of its field in `Outcomes`."""
    return 2 * new_is_wrong + old_is_wrong


class Pair:
    """Two models whose rows line up."""

    def __init__(self, new: Performance, old: Performance) -> None:
        self._new, self._old = new, old
        # Among many models nearly every row has an entry of its own, and two need far fewer.
        [new_cells, old_cells], _ = lined_up([new.model.cells, old.model.cells])
        self._cells, self._old_cells = new.matrix.with_cells(new_cells), old.matrix.with_cells(old_cells)

    def outcomes(self, *, by_weight: bool) -> Outcomes:
        cells = self._cells
        amounts = cells.weight if by_weight else cells.count
        outcome = _outcome(cells.is_wrong, self._old_cells.is_wrong)
        return Outcomes(*sum_by(outcome, amounts, 4).tolist())

    def summary_change(self, address: Address) -> Estimate:
        new, old = self._new.influences[address], self._old.influences[address]
        if isinstance(new, ShareOfRows):
            change = self._accuracy_change()
            return change if new.counts_right else change.subtracted_from(0)
        assert isinstance(old, Influence)
        cells = self._cells
        slopes = new.slopes(cells) - old.slopes(self._old_cells)
        unseen_row = max(new.rise, new.fall, old.rise, old.fall)
        variance = (cells.weight_squared * slopes**2).sum() + unseen_row**2
        return paired_jackknife(new.value - old.value, variance, new.bias - old.bias, new.limits).single()

    def top_change(self, k: int) -> Estimate:
        """The change in top-k accuracy, which both models must have."""
        new, old = self._new.forecast, self._old.forecast
        assert new and old
        new_hits, old_hits = new.is_in_top(k), old.is_in_top(k)
        assert new_hits is not None and old_hits is not None
        weights = np.bincount(_outcome(~new_hits, ~old_hits), new.scores.weight, 4)
        rows_per_weight = self._new.matrix.effective_rows / weights.sum()
        return paired_newcombe(*(weights * rows_per_weight))

    def class_changes(self, key: str, limits: Range) -> Estimates:
        new, old = self._new.class_influences[key], self._old.class_influences[key]

        def aligned(values: Floats, absent: float = 0) -> Floats:
            return by_class_of(self._new, self._old, values, absent)

        unseen_row = np.maximum(np.abs(new.gains), np.abs(aligned(old.gains))).max(axis=0)
        variance = unseen_row**2
        old_slopes = aligned(old.slopes)
        for (new_quadrant, old_quadrant), squares in self._crossed_squares.items():
            variance += squares * (new.slopes[new_quadrant] - old_slopes[old_quadrant]) ** 2
        change = new.value - aligned(old.value, np.nan)
        return paired_jackknife(change, variance, new.bias - aligned(old.bias), limits)

    def _accuracy_change(self) -> Estimate:
        matrix = self._new.matrix
        rows_per_weight = matrix.effective_rows / matrix.total_weight
        return paired_newcombe(*(weight * rows_per_weight for weight in self.outcomes(by_weight=True)))

    @cached_property
    def _crossed_squares(self) -> Crossed:
        """For each class, the squared weight in each pair of the new and the old model's quadrants."""
        tables = self._new.tables
        crossed = self._cells.crossed_squares(self._old_cells, tables)
        return crossed | {(TN, TN): np.maximum(tables.squares[TN] - crossed[TN, FP], 0)}
