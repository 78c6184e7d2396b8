"""Whether stated probabilities come true: rows binned by probability, and how often each bin was right."""

from dataclasses import dataclass

import numpy as np

from reportgen.sums import Floats, Ints, Mask, sum_by

BINS = 10


@dataclass(frozen=True)
class Reliability:
    """Rows binned by a probability, and how often it came true. Empty bins are left out."""

    confidence: Floats
    accuracy: Floats
    weight: Floats
    label: int | None = None  # the class whose probability it is; None for the predicted one's

    @property
    def mean_confidence(self) -> float:
        return float(np.average(self.confidence, weights=self.weight))

    @property
    def mean_accuracy(self) -> float:
        return float(np.average(self.accuracy, weights=self.weight))


def equal_bins(probabilities: Floats) -> Ints:
    """Each row's bin, among bins of equal width that are closed on the right."""
    # Rounded, so that a score on an edge falls alike in single and double precision, and as 1 - p.
    rounded = np.round(probabilities.astype(np.float64), 7)
    return np.searchsorted(np.arange(1, BINS) / BINS, rounded)


def balanced_bins(probabilities: Floats, weight: Floats) -> Ints:
    """Each row's bin. A rare class's scores crowd near 0, so the bins share out rows and scores alike."""
    order = np.argsort(probabilities)
    weight, ordered = weight[order], probabilities[order]
    share_of_rows = weight / weight.sum()
    share_of_scores = weight * ordered / ((weight @ ordered) or 1)
    passed = np.cumsum(share_of_rows + share_of_scores)
    edges = ordered[np.searchsorted(passed, passed[-1] * np.arange(1, BINS) / BINS)]
    return np.searchsorted(edges, probabilities)


def binned(stated: Floats, bins: Ints, weight: Floats, came_true: Mask, label: int | None) -> Reliability:
    totals = sum_by(bins, weight, BINS)
    used = totals > 0
    confidence = sum_by(bins, weight * stated, BINS)[used] / totals[used]
    accuracy = sum_by(bins, weight * came_true, BINS)[used] / totals[used]
    return Reliability(confidence, accuracy, totals[used], label)
