"""How well one class's scores put its rows above the others: ROC, precision-recall, thresholds."""

from dataclasses import dataclass

import numpy as np

from reportgen.sums import Floats, Mask, divide

CURVE_POINTS = 120


@dataclass(frozen=True)
class Curve:
    x: Floats
    y: Floats


class _Sorted:
    """Scores in order, which can say how much weight lies above any threshold."""

    def __init__(self, scores: Floats, weight: Floats | None) -> None:
        self._below = None
        if weight is None:
            self.scores = np.sort(scores)
        else:
            order = np.argsort(scores)
            self.scores, self._below = scores[order], np.append(0, np.cumsum(weight[order]))
        self.total = float(len(scores) if self._below is None else self._below[-1])

    def above(self, thresholds: Floats, *, or_equal: bool) -> Floats:
        thresholds = thresholds.astype(self.scores.dtype)  # a float32 0.7 is below a double 0.7
        rank = np.searchsorted(self.scores, thresholds, side="left" if or_equal else "right")
        return np.asarray(self.total - (rank if self._below is None else self._below[rank]))


class Ranking:
    """Recall changes only at the scores of positive rows, so those thresholds give exact areas."""

    def __init__(self, scores: Floats, positive: Mask, weight: Floats | None) -> None:
        counted = True if weight is None else weight > 0
        self._positives, self._negatives = (
            _Sorted(scores[rows], None if weight is None else weight[rows])
            for rows in (positive & counted, ~positive & counted)
        )
        ordered = self._positives.scores
        self.thresholds = ordered[np.diff(ordered, append=np.inf) > 0][::-1]
        self._tp = self._positives.above(self.thresholds, or_equal=True)
        self._fp = self._negatives.above(self.thresholds, or_equal=True)
        self._fp_without_ties = self._negatives.above(self.thresholds, or_equal=False)
        self._gained = np.diff(self._tp, prepend=0)

    def roc_auc(self) -> float:
        misordered = (self._gained * (self._fp + self._fp_without_ties)).sum() / 2
        return float(1 - divide(misordered, self._positives.total * self._negatives.total))

    def average_precision(self) -> float:
        return float(divide((self._gained * self._precision()).sum(), self._positives.total))

    def roc_curve(self) -> Curve:
        fpr = np.column_stack([self._fp_without_ties, self._fp]).ravel() / self._negatives.total
        return _thin(np.r_[0, fpr, 1], np.r_[0, self._recall_steps(), 1])

    def precision_recall_curve(self) -> Curve:
        return _thin(self._recall_steps(), np.repeat(self._precision(), 2))

    def tables(self, thresholds: Floats) -> Floats:
        """The 2×2 table at each threshold."""
        tp, fp = (side.above(thresholds, or_equal=True) for side in (self._positives, self._negatives))
        return np.stack([tp, fp, self._positives.total - tp, self._negatives.total - fp])

    def _precision(self) -> Floats:
        return np.nan_to_num(divide(self._tp, self._tp + self._fp))

    def _recall_steps(self) -> Floats:
        return np.column_stack([self._tp - self._gained, self._tp]).ravel() / self._positives.total


def _thin(x: Floats, y: Floats) -> Curve:
    """Keep the points at even distances along the curve, and the corner before each."""
    travelled = np.append(0, np.cumsum(np.abs(np.diff(x)) + np.abs(np.diff(y))))
    after = np.searchsorted(travelled, np.linspace(0, travelled[-1], CURVE_POINTS))
    kept = np.unique(np.r_[after, np.maximum(after - 1, 0), len(x) - 1])
    return Curve(x[kept], y[kept])
