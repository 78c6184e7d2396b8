"""Whether probabilities mean what they say: log loss, Brier score and calibration error."""

from dataclasses import dataclass

import numpy as np

from reportgen.analysis.confusion import sum_by
from reportgen.tally import NO_LABEL, PROBABILITY_TOLERANCE, Floats, Ints, Scores

BINS = 10


@dataclass(frozen=True)
class Reliability:
    """Rows binned by the predicted class's probability. Empty bins are left out."""

    confidence: Floats
    accuracy: Floats
    weight: Floats

    @property
    def ece(self) -> float:
        return float(np.average(np.abs(self.accuracy - self.confidence), weights=self.weight))

    @property
    def mean_confidence(self) -> float:
        return float(np.average(self.confidence, weights=self.weight))

    @property
    def mean_accuracy(self) -> float:
        return float(np.average(self.accuracy, weights=self.weight))


def are_probabilities(columns: list[Floats]) -> bool:
    in_range = all(column.min() >= 0 and column.max() <= 1 for column in columns)
    if not in_range or len(columns) == 1:
        return in_range
    return bool(np.abs(sum(columns[1:], columns[0]) - 1).max() <= PROBABILITY_TOLERANCE)


def probability_of(labels: Ints, probabilities: dict[int, Floats]) -> Floats:
    chosen = np.zeros(len(labels))
    for label, column in probabilities.items():
        np.copyto(chosen, column, where=labels == label)
    return chosen


def losses(scores: Scores, probabilities: dict[int, Floats]) -> dict[str, float]:
    """As scikit-learn has them: clipped at machine epsilon, and the Brier score halved for two classes."""
    of_truth = probability_of(scores.true, probabilities)
    epsilon = np.finfo(float).eps
    squared_error = sum(column**2 for column in probabilities.values()) - of_truth**2 + (1 - of_truth) ** 2
    halved = 0.5 if len(probabilities) == 2 else 1.0
    return {
        "log_loss": float(
            np.average(-np.log(np.clip(of_truth, epsilon, 1 - epsilon)), weights=scores.weight)
        ),
        "brier": float(np.average(squared_error, weights=scores.weight)) * halved,
    }


def reliability(scores: Scores, confidence: Floats) -> Reliability | None:
    weight = (scores.predicted != NO_LABEL) * (1.0 if scores.weight is None else scores.weight)
    edges = np.arange(BINS) / BINS
    bins = np.searchsorted(edges[1:], confidence)
    totals = sum_by(bins, weight, BINS)
    used = totals > 0
    if not used.any():
        return None
    stated, right = (
        sum_by(bins, weight * values, BINS)[used] / totals[used]
        for values in (confidence, scores.true == scores.predicted)
    )
    return Reliability(stated, right, totals[used])
