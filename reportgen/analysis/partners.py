"""For every class at once: what it is taken for, and what is taken for it."""

from dataclasses import dataclass

import numpy as np

from reportgen.analysis.performance import Performance
from reportgen.sums import Floats, Ints, divide, sum_by


@dataclass(frozen=True, kw_only=True)
class Partners:
    """The commonest few of each class after those of the class before."""

    counts: Ints  # by class, how many it has here
    labels: Ints
    weight: Floats
    shares: Floats  # of the class's true rows, or of its predictions
    other_labels: Ints  # by class, how many more it has
    other_weight: Floats


def taken_for(model: Performance, limit: int) -> Partners:
    matrix = model.matrix.confusions
    return _partners(model, matrix.true, matrix.predicted, model.tables.support, limit)


def taken_for_it(model: Performance, limit: int) -> Partners:
    matrix = model.matrix.confusions
    return _partners(model, matrix.predicted, matrix.true, model.tables.predicted_total, limit)


def _partners(model: Performance, own: Ints, other: Ints, totals: Floats, limit: int) -> Partners:
    matrix, size = model.matrix.confusions, len(model.tables)
    position = model.tables.position[own]
    wrong = np.flatnonzero(matrix.is_wrong & (matrix.weight > 0) & (position < size))
    wrong = wrong[np.lexsort((-matrix.weight[wrong], position[wrong]))]
    rank = np.arange(len(wrong)) - np.searchsorted(position[wrong], position[wrong])
    kept, rest = wrong[rank < limit], wrong[rank >= limit]
    return Partners(
        counts=np.bincount(position[kept], minlength=size),
        labels=other[kept],
        weight=matrix.weight[kept],
        shares=divide(matrix.weight[kept], totals[position[kept]]),
        other_labels=np.bincount(position[rest], minlength=size),
        other_weight=sum_by(position[rest], matrix.weight[rest], size),
    )
