"""A model's scores as a forecast: what probabilities they give, and whether those come true."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from reportgen.sums import Floats, Ints, Mask, sum_by
from reportgen.tally import NO_LABEL, Scores

BINS = 10


@dataclass(frozen=True)
class Reliability:
    """Rows binned by the predicted class's probability. Empty bins are left out."""

    confidence: Floats
    accuracy: Floats
    weight: Floats

    @property
    def mean_confidence(self) -> float:
        return float(np.average(self.confidence, weights=self.weight))

    @property
    def mean_accuracy(self) -> float:
        return float(np.average(self.accuracy, weights=self.weight))


@dataclass(frozen=True)
class Forecast:
    scores: Scores

    @cached_property
    def are_probabilities(self) -> bool:
        return self.scores.are_probabilities()

    @cached_property
    def distribution(self) -> Mapping[int, Floats]:
        """Every class's probabilities by label, or nothing if they are not all known."""
        columns, other_class = self.scores.columns, self.scores.other_class
        if not self.are_probabilities:
            return {}
        if len(columns) == 1 and other_class is not None:
            [only] = columns.values()
            return {**columns, other_class: 1 - only.astype(np.float64)}
        return columns if len(columns) > 1 else {}

    @cached_property
    def probability_of_truth(self) -> Floats:
        return _chosen(self.distribution, self.scores.true)

    def is_in_top(self, k: int) -> Mask | None:
        """For each row, whether its true class is among the k highest scored. None if that cannot be told."""
        scores = self.scores
        known = (
            min(scores.best_few.length, scores.best_few.classes - 1)
            if scores.best_few
            else len(scores.columns) - 1
        )
        return self._rank_of_truth <= k if k <= known else None

    @cached_property
    def _rank_of_truth(self) -> Ints:
        """From 1. A tie counts against the true class, so that it never flatters the model."""
        scores = self.scores
        if scores.best_few:
            return scores.best_few.rank_of_truth
        of_truth = _chosen(scores.columns, scores.true)
        rank = np.zeros(len(of_truth), np.int64)
        for column in scores.columns.values():
            rank += column >= of_truth
        return rank

    @cached_property
    def reliability(self) -> Reliability | None:
        scores = self.scores
        confidence = _chosen(self.distribution, scores.predicted) if self.distribution else scores.confidence
        if confidence is None or not self.are_probabilities:
            return None
        weight = (scores.predicted != NO_LABEL) * (1.0 if scores.weight is None else scores.weight)
        # Rounded, so that a score on an edge falls alike in single and double precision, and as 1 - p.
        bins = np.searchsorted(np.arange(1, BINS) / BINS, np.round(confidence.astype(np.float64), 7))
        totals = sum_by(bins, weight, BINS)
        used = totals > 0
        if not used.any():
            return None
        stated = sum_by(bins, weight * confidence, BINS)
        right = sum_by(bins, weight * (scores.true == scores.predicted), BINS)
        return Reliability(stated[used] / totals[used], right[used] / totals[used], totals[used])

    def mean(self, by_row: Floats) -> float:
        return float(np.average(by_row, weights=self.scores.weight))


def _chosen(columns: Mapping[int, Floats], labels: Ints) -> Floats:
    """Each row's score for the label that it is given, or 0 if that has none."""
    chosen = np.zeros(len(labels))
    order = np.argsort(labels.astype(np.uint16), kind="stable")  # numpy sorts these in one pass
    for rows in np.split(order, np.flatnonzero(np.diff(labels[order])) + 1):
        if (label := int(labels[rows[0]])) in columns:
            chosen[rows] = columns[label][rows]
    return chosen
