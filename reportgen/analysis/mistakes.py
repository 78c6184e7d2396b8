"""Where a model's errors are: the commonest confusions, and the classes most involved in them."""

from dataclasses import dataclass

import numpy as np

from reportgen.analysis.confusion import Confusion, sum_by
from reportgen.analysis.metrics import divide
from reportgen.tally import NO_LABEL, Floats, Ints


@dataclass(frozen=True)
class Mistake:
    true: int
    predicted: int
    weight: float
    share: float  # of the true class


@dataclass(frozen=True)
class Grid:
    """A dense corner of the matrix. Two more columns hold all other labels, and no prediction."""

    labels: Ints
    weight: Floats

    @property
    def used_columns(self) -> list[int]:
        size = len(self.labels)
        return [column for column in range(size + 2) if column < size or self.weight[:, column].any()]

    @property
    def shares(self) -> Floats:
        return divide(self.weight, self.weight.sum(axis=1, keepdims=True))


def commonest_mistakes(confusion: Confusion, limit: int) -> list[Mistake]:
    wrong = np.flatnonzero((confusion.true != confusion.predicted) & (confusion.weight > 0))
    support = confusion.support[confusion.position[confusion.true]]
    return [
        Mistake(
            int(confusion.true[cell]),
            int(confusion.predicted[cell]),
            float(confusion.weight[cell]),
            float(confusion.weight[cell] / support[cell]),
        )
        for cell in wrong[np.argsort(-confusion.weight[wrong], kind="stable")[:limit]]
    ]


def most_involved(confusion: Confusion, true: Ints, predicted: Ints, size: Floats, limit: int) -> Ints:
    """All classes in order if they fit, else those of the largest errors, with partners side by side."""
    if len(confusion.classes) <= limit:
        return confusion.classes
    real = confusion.classes[confusion.true_rows > 0]
    if len(real) <= limit:
        return real
    wrong = np.flatnonzero((true != predicted) & (size > 0))
    largest = wrong[np.argsort(-size[wrong], kind="stable")]
    candidates = np.append(np.column_stack([true[largest], predicted[largest]]), real)
    candidates = candidates[np.isin(candidates, real)]
    return candidates[np.sort(np.unique(candidates, return_index=True)[1])[:limit]]


def most_confused(confusion: Confusion, limit: int) -> Grid:
    labels = most_involved(confusion, confusion.true, confusion.predicted, confusion.weight, limit)
    return grid(confusion, labels)


def most_changed(model: Confusion, baseline: Confusion, limit: int) -> Grid:
    """The model's matrix less the baseline's, scaled to the same total."""
    scale, width = model.total_weight / baseline.total_weight, len(model.position)
    keys = np.concatenate([one.true * width + one.predicted - NO_LABEL for one in (model, baseline)])
    pairs, cell = np.unique(keys, return_inverse=True)
    change = sum_by(cell, np.append(model.weight, -scale * baseline.weight), len(pairs))
    labels = most_involved(model, pairs // width, pairs % width + NO_LABEL, np.abs(change), limit)
    return Grid(labels, grid(model, labels).weight - scale * grid(baseline, labels).weight)


def grid(confusion: Confusion, labels: Ints) -> Grid:
    size = len(labels)
    place = np.full(len(confusion.position), size)
    place[labels], place[NO_LABEL] = np.arange(size), size + 1
    cell = place[confusion.true] * (size + 2) + place[confusion.predicted]
    return Grid(labels, sum_by(cell, confusion.weight, size * (size + 2)).reshape(size, size + 2))
