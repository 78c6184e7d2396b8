"""How well one class's scores put its rows above the others: ROC, precision-recall, thresholds."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from reportgen.analysis.row_influence import RowInfluence
from reportgen.sums import Floats, Ints, Mask, divide

CURVE_POINTS = 120
_THRESHOLDS_IN_CACHE = 2000  # about as many as stay in the processor's cache


@dataclass(frozen=True)
class Curve:
    x: Floats
    y: Floats


class Curves(NamedTuple):
    roc: Curve
    precision_recall: Curve


class _Sorted:
    """Some rows' scores in order, which can say how much weight lies above any threshold."""

    def __init__(self, scores: Floats, weight: Floats | None, rows: Mask) -> None:
        scores = scores[rows]
        self._below = None
        if weight is None:
            self.scores = np.sort(scores)
        else:
            order = np.argsort(scores)
            self.scores = scores[order]
            self._below = np.append(0, np.cumsum(weight[rows][order]))
        self.total = float(len(scores) if self._below is None else self._below[-1])

    def above(self, thresholds: Floats, *, or_equal: bool) -> Floats:
        thresholds = thresholds.astype(self.scores.dtype)  # a float32 0.7 is below a double 0.7
        rank = np.searchsorted(self.scores, thresholds, side="left" if or_equal else "right")
        return np.asarray(self.total - (rank if self._below is None else self._below[rank]))


class Ranking:
    """Recall changes only at the scores of positive rows, so those thresholds give exact areas."""

    def __init__(self, scores: Floats, positive: Mask, weight: Floats | None, squares: Floats) -> None:
        self._scores, self._positive, self._squares = scores, positive, squares
        counted = True if weight is None else weight > 0
        self._positives = _Sorted(scores, weight, positive & counted)
        self._negatives = _Sorted(scores, weight, ~positive & counted)
        ordered = self._positives.scores
        distinct = ordered[np.diff(ordered, append=np.inf) > 0]
        self.thresholds = distinct[::-1]  # from high to low
        self._tp = self._positives.above(self.thresholds, or_equal=True)
        self._fp = self._negatives.above(self.thresholds, or_equal=True)
        self._fp_without_ties = self._negatives.above(self.thresholds, or_equal=False)
        self._gained = np.diff(self._tp, prepend=0)

    def roc_auc(self) -> RowInfluence | None:
        """Each row's slope is DeLong's: the share of the other side that it beats, less the area."""
        positives, negatives = self._positives.total, self._negatives.total
        if not positives or not negatives:
            return None
        misordered = (self._fp + self._fp_without_ties) / (2 * negatives)
        area = float(1 - self._gained @ misordered / positives)
        ahead = np.append(0, self._tp)
        return RowInfluence(
            value=area,
            slopes=self._by_row(
                of_positives=(1 - misordered - area) / positives,
                of_negatives=(ahead / positives - area) / negatives,
                of_tied_negatives=((self._tp - self._gained / 2) / positives - area) / negatives,
            ),
            # A row of the smaller side that the scores know nothing about.
            rise=max(0.5 - area, 0) * max(self._one_row),
            fall=max(area - 0.5, 0) * max(self._one_row),
        )

    def average_precision(self) -> RowInfluence | None:
        positives = self._positives.total
        if not positives:
            return None
        precision, alarms = self._precision(), self._tp + self._fp
        area = float(self._gained @ precision / positives)

        def from_here_down(terms: Floats) -> Floats:
            return np.asarray(np.cumsum((self._gained * divide(terms, alarms))[::-1])[::-1])

        # A row is an alarm at every threshold from its score down, and so moves the precision at each.
        of_negatives = np.append(-from_here_down(precision), 0) / positives
        return RowInfluence(
            value=area,
            slopes=self._by_row(
                of_positives=(precision - area + from_here_down(1 - precision)) / positives,
                of_negatives=of_negatives,
                of_tied_negatives=of_negatives[:-1],
            ),
            rise=(1 - area) * self._one_row[0],
            fall=area * self._one_row[0],
        )

    def next_lower(self, thresholds: Floats) -> Floats:
        """The highest score below each threshold."""
        positive, negative = (
            np.append(-np.inf, side.scores)[np.searchsorted(side.scores, thresholds)]
            for side in (self._positives, self._negatives)
        )
        return np.asarray(np.maximum(positive, negative))

    def roc_curve(self, points: int = CURVE_POINTS) -> Curve:
        fpr = np.column_stack([self._fp_without_ties, self._fp]).ravel() / self._negatives.total
        return _thin(np.r_[0, fpr, 1], np.r_[0, self._recall_steps(), 1], points)

    def precision_recall_curve(self, points: int = CURVE_POINTS) -> Curve:
        return _thin(self._recall_steps(), np.repeat(self._precision(), 2), points)

    @property
    def has_both_sides(self) -> bool:
        return bool(self._positives.total and self._negatives.total)

    def tables(self, thresholds: Floats) -> Floats:
        """The 2×2 table at each threshold."""
        tp, fp = (side.above(thresholds, or_equal=True) for side in (self._positives, self._negatives))
        return np.stack([tp, fp, self._positives.total - tp, self._negatives.total - fp])

    @cached_property
    def _one_row(self) -> tuple[float, float]:
        """The share of a typical row among the positive ones, and among the negative ones."""
        of_positives = self._squares[self._positive].sum()
        of_negatives = self._squares.sum() - of_positives
        return of_positives / self._positives.total**2, of_negatives / (self._negatives.total or 1) ** 2

    def _by_row(self, of_positives: Floats, of_negatives: Floats, of_tied_negatives: Floats) -> Floats:
        """Each row's slope, from slopes that go by the number of thresholds above a row's score."""
        reaching, place = self._places
        slopes = np.full(len(self._scores), of_negatives[-1])
        slopes[reaching] = np.concatenate([of_negatives[:-1], of_tied_negatives, of_positives])[place]
        return slopes

    @cached_property
    def _places(self) -> tuple[Ints, Ints]:
        """The rows that reach any threshold, and the place of each among the slopes that `_by_row` joins."""
        reaching = np.flatnonzero(self._scores >= self.thresholds[-1])
        count = len(self.thresholds)
        if count > _THRESHOLDS_IN_CACHE:  # then searching in order is quicker, even with the sorting
            reaching = reaching[np.argsort(self._scores[reaching])]
        scores = self._scores[reaching]
        above = count - np.searchsorted(self.thresholds[::-1].copy(), scores, side="right")
        # A negative row is of kind 0, or of kind 1 if it ties with a positive one, which is of kind 2.
        kind = np.where(self._positive[reaching], 2, self.thresholds[above] == scores)
        return reaching, kind * count + above

    def _precision(self) -> Floats:
        return np.nan_to_num(divide(self._tp, self._tp + self._fp))

    def _recall_steps(self) -> Floats:
        return np.column_stack([self._tp - self._gained, self._tp]).ravel() / self._positives.total


def _thin(x: Floats, y: Floats, points: int) -> Curve:
    """Keep the points at even distances along the curve, and the corner before each."""
    travelled = np.append(0, np.cumsum(np.abs(np.diff(x)) + np.abs(np.diff(y))))
    after = np.searchsorted(travelled, np.linspace(0, travelled[-1], points))
    kept = np.unique(np.r_[after, np.maximum(after - 1, 0), len(x) - 1])
    return Curve(x[kept], y[kept])
