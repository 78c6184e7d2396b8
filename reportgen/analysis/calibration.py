"""A model's scores as a forecast: what probabilities they give, and whether those come true."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from reportgen.sums import Floats, Ints, sum_by
from reportgen.tally import NO_LABEL, PROBABILITY_TOLERANCE, Scores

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
        scores = self.scores
        columns = list(scores.columns.values()) if scores.confidence is None else [scores.confidence]
        in_range = all(column.min() >= 0 and column.max() <= 1 for column in columns)
        if not in_range or len(columns) == 1:
            return in_range
        return bool(np.abs(sum(columns[1:], columns[0]) - 1).max() <= PROBABILITY_TOLERANCE)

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
        return self._probability_of(self.scores.true)

    @cached_property
    def reliability(self) -> Reliability | None:
        scores = self.scores
        confidence = self._probability_of(scores.predicted) if self.distribution else scores.confidence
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

    def _probability_of(self, labels: Ints) -> Floats:
        chosen = np.zeros(len(labels))
        for label, column in self.distribution.items():
            np.copyto(chosen, column, where=labels == label)
        return chosen
