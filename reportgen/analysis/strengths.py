"""Which model is strong where: one figure for each model in each class, or in each slice."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from reportgen.analysis.leaderboard import Entry
from reportgen.analysis.metric import Metric
from reportgen.analysis.performance import by_class_of
from reportgen.sums import Floats, Ints, divide

_SMALL_GAP = 0.02  # as a share of the figure; smaller ones never fade far


@dataclass(frozen=True, kw_only=True)
class Strengths:
    entries: Sequence[Entry]
    columns: Ints  # the positions of the classes or slices that were kept
    total_columns: int
    values: Floats  # by model and column
    standing: Floats  # likewise: 1 for the best in a column, and towards 0 for those far behind it


def by_class(entries: Sequence[Entry], limit: int) -> Strengths:
    """F1 in the true classes of the first model, whose positions the columns are."""
    first = entries[0].performance
    values = np.array(
        [
            by_class_of(first, one.performance, one.performance.per_class["f1"].value, np.nan)
            for one in entries
        ]
    )
    return _strengths(entries, values, np.flatnonzero(first.tables.has_true_rows), limit, sign=1)


def by_slice(entries: Sequence[Entry], column: str, metric: Metric, limit: int) -> Strengths:
    """The metric in each slice of one column. Every entry must have rows."""
    values = np.array([[metric.of(part).value for part in entry.slices[column].parts] for entry in entries])
    return _strengths(entries, values, np.arange(values.shape[1]), limit, metric.sign)


def _strengths(entries: Sequence[Entry], values: Floats, columns: Ints, limit: int, sign: int) -> Strengths:
    """If the columns are too many, those in which the models differ most are kept."""
    merits = sign * values[:, columns]
    gaps = np.nan_to_num(np.fmax.reduce(merits, axis=0) - merits)
    kept = np.sort(np.argsort(-gaps.mean(axis=0), kind="stable")[:limit])
    # Measured against the usual gap, so that a few weak models do not make all the good ones look alike.
    usual_gap = max(float(np.median(gaps[:, kept])), _SMALL_GAP * float(np.nanmax(np.abs(merits), initial=0)))
    standing = 0.3 ** np.nan_to_num(divide(gaps[:, kept], usual_gap))
    return Strengths(
        entries=entries,
        columns=columns[kept],
        total_columns=len(columns),
        values=values[:, columns[kept]],
        standing=standing,
    )
