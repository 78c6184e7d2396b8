"""Finding the rows that share an id, in memory that does not grow with rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
import pyarrow as pa

from reportgen.ingest.rows.hashing import Hashes, hash_texts
from reportgen.ingest.sources.lookup import Column
from reportgen.ingest.spelling import MISSING_MARKS
from reportgen.sums import Ints, Mask, add_up

MOST_KEPT = 4_000_000


@dataclass(frozen=True, kw_only=True)
class SharedIds:
    """The rows whose id occurs more than once. Labels and slices are numbered as in the Counts."""

    column: Column
    is_certain: bool  # that the column holds ids of rows, and not of something like a shop
    ids: Ints
    true: Ints
    groupings: tuple[Ints, ...]  # each slice, and then any run
    share: float  # of all ids, how many were looked at


@dataclass(frozen=True)
class Repeats:
    column: Column
    rows_per_id: float  # the size of the group that the average row is in
    within_slices: tuple[float, ...]  # the same, counting only the rows of one slice


class IdKeeper:
    """Keeps every row up to a limit. Past it, it keeps all the rows of some ids, chosen by their hash."""

    def __init__(self, column: Column, is_certain: bool) -> None:
        self._column = column
        self._is_certain = is_certain
        self._halvings = 0
        self._hashes: list[Hashes] = []
        self._keys: list[np.ndarray] = []
        self._kept = 0

    def add(self, hashes: Hashes, keys: Sequence[Ints]) -> None:
        """`keys` holds the true label and each grouping."""
        self._keep(hashes, keys)
        while self._kept > MOST_KEPT and self._halvings < 63:
            self._halvings += 1
            parts = list(zip(self._hashes, self._keys, strict=True))
            self._hashes, self._keys, self._kept = [], [], 0
            while parts:
                self._keep(*parts.pop())

    def finish(self) -> SharedIds:
        ordered = np.concatenate([np.empty(0, np.uint64), *self._hashes])
        ordered.sort()
        repeated = np.setdiff1d(ordered[1:][ordered[1:] == ordered[:-1]], _hashes_of_no_id())
        ids, keys = np.empty(0, np.int64), np.empty((len(self._keys[0]) if self._keys else 1, 0), np.int64)
        if len(repeated):
            hashes = np.concatenate(self._hashes)
            nearest = np.searchsorted(repeated, hashes).clip(max=len(repeated) - 1)
            is_shared = repeated[nearest] == hashes
            ids, keys = nearest[is_shared], np.concatenate(self._keys, axis=1)[:, is_shared].astype(np.int64)
        return SharedIds(
            column=self._column,
            is_certain=self._is_certain,
            ids=ids,
            true=keys[0],
            groupings=tuple(keys[1:]),
            share=0.5**self._halvings,
        )

    def _keep(self, hashes: Hashes, keys: Sequence[Ints] | np.ndarray) -> None:
        if self._halvings:
            chosen = np.flatnonzero(hashes < np.uint64(2 ** (64 - self._halvings)))
            hashes, keys = hashes[chosen], [key[chosen] for key in keys]
        self._hashes.append(hashes)
        self._keys.append(np.array(keys))
        self._kept += len(hashes)


def finest_repeats(
    searched: Sequence[SharedIds], has_true_label: Mask, rows: float, runs: int | None
) -> Repeats | None:
    """Of several columns of ids, the one that tells most rows apart is taken for the rows' own.

    Each of the `runs` is meant to have the same ids again, so only repeats within one count.
    """

    def rows_per_id(shared: SharedIds, *more_keys: Ints) -> float:
        of_runs = shared.groupings[-1:] if runs else ()
        return _rows_per_id(shared, [*more_keys, *of_runs], has_true_label, rows)

    if not searched:
        return None
    shared = min(searched, key=rows_per_id)
    size = rows_per_id(shared)
    has_fewer_ids_than_rows_each = size**2 > rows / (runs or 1)
    if size == 1 or (has_fewer_ids_than_rows_each and not shared.is_certain):
        return None
    return Repeats(shared.column, size, tuple(rows_per_id(shared, values) for values in shared.groupings))


def _rows_per_id(shared: SharedIds, more_keys: list[Ints], has_true_label: Mask, rows: float) -> float:
    is_scored = has_true_label[shared.true]
    _, [sizes] = add_up([key[is_scored] for key in (shared.ids, *more_keys)], None)
    return float(1 + (sizes * (sizes - 1)).sum() / shared.share / rows)


@cache
def _hashes_of_no_id() -> Hashes:
    marks = [text for mark in MISSING_MARKS for text in (mark, mark.upper(), mark.title())]
    return hash_texts(pa.array(["", "NaN", *marks]))
