"""A model's scores, read as rankings and as probabilities. Every figure of the scores starts from here."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from reportgen.analysis.calibration import BINS, Reliability, balanced_bins, binned, equal_bins
from reportgen.analysis.ranking import CURVE_POINTS, Curves, Ranking
from reportgen.analysis.row_influence import RowInfluence
from reportgen.sums import Floats, Ints, Mask, sum_by
from reportgen.tally import NO_LABEL, Scores

_MOST_FINE_CURVES = 30


@dataclass(frozen=True)
class Forecast:
    scores: Scores
    total_of_squares: float  # of the rows' weights, which is larger where rows share ids
    # By label, if they are wanted. Ranking a class is slow, so its curves are kept when that is first done.
    curves: dict[int, Curves] | None = None

    @cached_property
    def weight(self) -> Floats:
        return np.ones(len(self.scores.true)) if self.scores.weight is None else self.scores.weight

    @cached_property
    def squares(self) -> Floats:
        squares = self.weight**2 / (1 if self.scores.count is None else self.scores.count)
        return np.asarray(squares * (self.total_of_squares / squares.sum()))

    @property
    def effective_rows(self) -> float:
        return float(self.weight.sum() ** 2 / self.total_of_squares)

    @cached_property
    def ranked_columns(self) -> Mapping[int, Floats]:
        """The scores by label. With two classes, the other one's follow from a single column."""
        columns, other_class = self.scores.columns, self.scores.other_class
        if len(columns) != 1 or other_class is None:
            return columns
        [only] = columns.values()
        # Negation keeps the order exactly, where 1 - p would tie the smallest scores.
        return {**columns, other_class: -only}

    def ranking(self, label: int) -> Ranking:
        ranking = Ranking(
            self.ranked_columns[label], self.scores.is_truly(label), self.scores.weight, self.squares
        )
        if self.curves is not None and label not in self.curves and ranking.has_both_sides:
            points = CURVE_POINTS if len(self.ranked_columns) <= _MOST_FINE_CURVES else CURVE_POINTS // 4
            self.curves[label] = Curves(ranking.roc_curve(points), ranking.precision_recall_curve(points))
        return ranking

    @cached_property
    def are_probabilities(self) -> bool:
        return self.scores.are_probabilities()

    @cached_property
    def distribution(self) -> Mapping[int, Floats]:
        """Every class's probabilities by label, or nothing if they are not all known."""
        columns, other_class = self.scores.columns, self.scores.other_class
        if not self.are_probabilities or self.scores.sets is not None:
            return {}
        if len(columns) == 1 and other_class is not None:
            [only] = columns.values()
            return {**columns, other_class: 1 - only.astype(np.float64)}
        return columns if len(columns) > 1 else {}

    @cached_property
    def probability_of_truth(self) -> Floats:
        return _scores_of(self.distribution, self.scores.true)

    def is_in_top(self, k: int) -> Mask | None:
        """For each row, whether its true class is among the k highest scored. None if that cannot be told."""
        scores = self.scores
        if scores.best_few:
            largest_k = min(scores.best_few.length, scores.best_few.classes - 1)
        else:
            largest_k = len(scores.columns) - 1
        return self._rank_of_truth <= k if k <= largest_k else None

    @cached_property
    def _rank_of_truth(self) -> Ints:
        """From 1. A tie counts against the true class, so that it never flatters the model."""
        scores = self.scores
        if scores.best_few:
            return scores.best_few.rank_of_truth
        of_truth = _scores_of(scores.columns, scores.true)
        rank = np.zeros(len(of_truth), np.int64)
        for column in scores.columns.values():
            rank += column >= of_truth
        return rank

    @cached_property
    def _confidence_bins(self) -> tuple[Floats, Ints, Floats] | None:
        """Each row's confidence, its bin, and its weight, which is 0 if it has no prediction."""
        scores = self.scores
        confidence = (
            _scores_of(self.distribution, scores.predicted) if self.distribution else scores.confidence
        )
        weight = (scores.predicted != NO_LABEL) * self.weight
        if confidence is None or not self.are_probabilities or not weight.any():
            return None
        return confidence, equal_bins(confidence), weight

    @cached_property
    def reliability(self) -> Reliability | None:
        """How often the predicted class is right, by its probability."""
        if not self._confidence_bins:
            return None
        confidence, bins, weight = self._confidence_bins
        return binned(confidence, bins, weight, self.scores.true == self.scores.predicted, label=None)

    def reliability_of(self, label: int) -> Reliability:
        """How often a row is of one class, by that class's probability."""
        column = self.distribution[label]
        bins = balanced_bins(column, self.weight)
        return binned(column, bins, self.weight, self.scores.true == label, label)

    def calibration_error(self) -> RowInfluence | None:
        if not self._confidence_bins:
            return None
        confidence, bins, weight = self._confidence_bins
        surplus = (self.scores.true == self.scores.predicted) - confidence.astype(np.float64)
        # With the sign of its bin's gap on each row, the error is a plain mean over the rows.
        sign_of_gap = np.sign(sum_by(bins, weight * surplus, BINS))
        losses = surplus * sign_of_gap[bins]
        value = float(np.average(losses, weights=weight))
        influence = self.mean_loss(np.where(weight > 0, losses, value), worst=1)
        # Noise alone leaves a gap in each bin, so even a calibrated model scores about this much.
        noise = np.sqrt(sum_by(bins, self.squares * (weight > 0) * surplus**2, BINS))
        from_noise = math.sqrt(2 / math.pi) * noise.sum() / weight.sum()
        return replace(influence, value=value, bias=min(value, from_noise))

    def mean_loss(self, by_row: Floats, worst: float) -> RowInfluence:
        mean, whole = self.mean(by_row), float(self.weight.sum())
        one_row = 1 / self.effective_rows
        return RowInfluence(
            value=mean, slopes=(by_row - mean) / whole, rise=(worst - mean) * one_row, fall=mean * one_row
        )

    def mean(self, by_row: Floats) -> float:
        return float(np.average(by_row, weights=self.scores.weight))


def _scores_of(columns: Mapping[int, Floats], labels: Ints) -> Floats:
    """Each row's score for the label that it is given, or 0 if that has none."""
    chosen = np.zeros(len(labels))
    order = np.argsort(labels.astype(np.uint16), kind="stable")  # numpy sorts these in one pass
    for rows in np.split(order, np.flatnonzero(np.diff(labels[order])) + 1):
        if (label := int(labels[rows[0]])) in columns:
            chosen[rows] = columns[label][rows]
    return chosen
