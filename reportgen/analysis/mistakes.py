"""Where a model's errors are: the commonest confusions, and the classes most involved in them."""

from dataclasses import dataclass

import numpy as np

from reportgen.analysis.class_tables import ClassTables
from reportgen.analysis.performance import Performance
from reportgen.sums import Floats, Ints, add_up, divide, sum_by
from reportgen.tally import NO_LABEL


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


def commonest_mistakes(model: Performance, limit: int) -> list[Mistake]:
    matrix, tables = model.matrix, model.tables
    wrong = np.flatnonzero(matrix.is_wrong & (matrix.weight > 0))
    largest = wrong[np.argsort(-matrix.weight[wrong], kind="stable")[:limit]]
    support = tables.support[tables.position[matrix.true]]
    return [
        Mistake(
            true=int(matrix.true[cell]),
            predicted=int(matrix.predicted[cell]),
            weight=float(matrix.weight[cell]),
            share=float(matrix.weight[cell] / support[cell]),
        )
        for cell in largest
    ]


def most_confused(model: Performance, limit: int) -> Grid:
    matrix = model.matrix
    return _grid(model, _most_involved(model.tables, matrix.true, matrix.predicted, matrix.weight, limit))


def most_changed(model: Performance, baseline: Performance, limit: int) -> Grid:
    """The model's matrix less the baseline's, scaled to the same total."""
    new, old = model.matrix, baseline.matrix
    scale = new.total_weight / old.total_weight
    (true, predicted), [change] = add_up(
        [np.append(new.true, old.true), np.append(new.predicted, old.predicted)],
        [np.append(new.weight, -scale * old.weight)],
    )
    labels = _most_involved(model.tables, true, predicted, np.abs(change), limit)
    return Grid(labels, _grid(model, labels).weight - scale * _grid(baseline, labels).weight)


def _most_involved(tables: ClassTables, true: Ints, predicted: Ints, size: Floats, limit: int) -> Ints:
    """All classes in order if they fit, else those of the largest errors, with partners side by side."""
    if len(tables) <= limit:
        return tables.classes
    true_classes = tables.true_classes
    if len(true_classes) <= limit:
        return true_classes
    wrong = np.flatnonzero((true != predicted) & (size > 0))
    largest = wrong[np.argsort(-size[wrong], kind="stable")]
    candidates = np.append(np.column_stack([true[largest], predicted[largest]]), true_classes)
    candidates = candidates[np.isin(candidates, true_classes)]
    _, first_mentions = np.unique(candidates, return_index=True)
    return candidates[np.sort(first_mentions)[:limit]]


def _grid(model: Performance, labels: Ints) -> Grid:
    size = len(labels)
    place = np.full(len(model.tables.position), size)
    place[labels] = np.arange(size)
    place[NO_LABEL] = size + 1
    cell = place[model.matrix.true] * (size + 2) + place[model.matrix.predicted]
    return Grid(labels, sum_by(cell, model.matrix.weight, size * (size + 2)).reshape(size, size + 2))
