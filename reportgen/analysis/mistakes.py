"""Where a model's errors are: the commonest confusions, and the classes most involved in them."""

from dataclasses import dataclass, replace

import numpy as np

from reportgen.analysis.class_tables import ClassTables
from reportgen.analysis.performance import Performance
from reportgen.sums import Floats, Ints, Mask, add_up, divide, sum_by
from reportgen.tally import NO_LABEL


@dataclass(frozen=True)
class Mistake:
    true: int
    predicted: int
    weight: float
    share: float  # of the true class


@dataclass(frozen=True)
class Grid:
    """A dense part of the matrix. Two more rows and columns hold all other labels, and no label."""

    labels: Ints
    weight: Floats
    totals: Floats  # by row: what its shares are of
    is_multilabel: bool

    @property
    def used_rows(self) -> list[int]:
        """A false alarm needs a row of its own only where it can come without a miss."""
        return self._used(np.asarray(self.weight.any(axis=1) & self.is_multilabel))

    @property
    def used_columns(self) -> list[int]:
        return self._used(np.asarray(self.weight[self.used_rows].any(axis=0)))

    @property
    def shares(self) -> Floats:
        return divide(self.weight, self.totals[:, np.newaxis])

    def _used(self, has_weight: Mask) -> list[int]:
        size = len(self.labels)
        other_labels, no_label = size, size + 1
        used = list(range(size))
        if has_weight[other_labels]:
            used.append(other_labels)
        if has_weight[no_label] or self.is_multilabel:
            used.append(no_label)
        return used


def commonest_mistakes(model: Performance, limit: int, *, between_labels: bool = False) -> list[Mistake]:
    matrix, tables = model.matrix.confusions, model.tables
    is_wanted = matrix.is_wrong & (matrix.weight > 0)
    if between_labels:
        is_wanted &= matrix.is_between_labels
    wrong = np.flatnonzero(is_wanted)
    largest = wrong[np.argsort(-matrix.weight[wrong], kind="stable")[:limit]]
    support = tables.by_label(tables.support, absent=np.nan)[matrix.true]
    return [
        Mistake(
            true=int(matrix.true[cell]),
            predicted=int(matrix.predicted[cell]),
            weight=float(matrix.weight[cell]),
            share=float(matrix.weight[cell] / support[cell]),
        )
        for cell in largest
    ]


def most_confused(model: Performance, limit: int) -> Ints:
    matrix = model.matrix.confusions
    return _most_involved(model.tables, matrix.true, matrix.predicted, matrix.weight, limit)


def most_changed(model: Performance, baseline: Performance, limit: int) -> Grid:
    """The model's matrix less the baseline's, scaled to the same total."""
    new, old = model.matrix.confusions, baseline.matrix.confusions
    scale = model.matrix.total_weight / baseline.matrix.total_weight
    (true, predicted), [change] = add_up(
        [np.append(new.true, old.true), np.append(new.predicted, old.predicted)],
        [np.append(new.weight, -scale * old.weight)],
    )
    grid = grid_of(model, _most_involved(model.tables, true, predicted, np.abs(change), limit))
    changes = grid.weight - scale * grid_of(baseline, grid.labels).weight
    dust = 1e-9 * model.matrix.total_weight / model.matrix.rows
    return replace(grid, weight=np.where(np.abs(changes) > dust, changes, 0))


def _most_involved(tables: ClassTables, true: Ints, predicted: Ints, size: Floats, limit: int) -> Ints:
    """All classes in order if they fit, else those of the largest errors, with partners side by side."""
    if len(tables) <= limit:
        return tables.classes
    true_classes = tables.true_classes
    if len(true_classes) <= limit:
        return true_classes
    wrong = np.flatnonzero((true != predicted) & (size > 0))
    # In multi-label data most errors have no partner, and those that do tell more.
    has_no_partner = ((true[wrong] == NO_LABEL) | (predicted[wrong] == NO_LABEL)) & tables.is_multilabel
    largest = wrong[np.lexsort((-size[wrong], has_no_partner))]
    candidates = np.append(np.column_stack([true[largest], predicted[largest]]), true_classes)
    candidates = candidates[np.isin(candidates, true_classes)]
    _, first_mentions = np.unique(candidates, return_index=True)
    return candidates[np.sort(first_mentions)[:limit]]


def grid_of(model: Performance, labels: Ints) -> Grid:
    matrix, tables, size = model.matrix.confusions, model.tables, len(labels)
    place = np.full(len(tables.position), size)
    place[labels] = np.arange(size)
    place[NO_LABEL] = size + 1
    cell = place[matrix.true] * (size + 2) + place[matrix.predicted]
    weight = sum_by(cell, matrix.weight, (size + 2) ** 2).reshape(size + 2, size + 2)
    weight[size, size] = 0  # among the other labels, right and wrong cannot be told apart
    support = tables.by_label(tables.support, absent=0)[labels]
    return Grid(labels, weight, np.append(support, weight[size:].sum(axis=1)), tables.is_multilabel)


def confused_together(model: Performance, labels: Ints) -> Ints:
    """The labels in an order that puts those side by side which are taken for each other.

    The two chains with the most confusion between them are joined, by their closest ends, until one is left.
    """
    size = len(labels)
    shares = np.nan_to_num(grid_of(model, labels).shares[:size, :size])
    closeness = shares + shares.T
    links, chains = closeness.copy(), [[place] for place in range(size)]
    np.fill_diagonal(links, -np.inf)
    first = 0
    for _ in range(size - 1):
        first, second = sorted(divmod(int(links.argmax()), size))
        one, other = chains[first], chains[second]
        joins = [(left, right) for left in (one, one[::-1]) for right in (other, other[::-1])]
        left, right = max(joins, key=lambda pair: closeness[pair[0][-1], pair[1][0]])
        mean = (len(one) * links[first] + len(other) * links[second]) / (len(one) + len(other))
        chains[first] = left + right
        links[first], links[:, first] = mean, mean
        links[second], links[:, second] = -np.inf, -np.inf
    return labels[chains[first]]
