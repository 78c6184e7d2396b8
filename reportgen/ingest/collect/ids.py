"""Finding the rows that share an id, in memory that does not grow with rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
import pyarrow as pa

from reportgen.ingest.rows.hashing import Hashes, hash_texts
from reportgen.ingest.sources.lookup import Column
from reportgen.ingest.spelling import MISSING_MARKS
from reportgen.sums import Ints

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
        key_count = len(self._keys[0]) if self._keys else 1
        ids = np.empty(0, np.int64)
        keys = np.empty((key_count, 0), np.int64)
        if len(repeated):
            hashes = np.concatenate(self._hashes)
            nearest = np.searchsorted(repeated, hashes).clip(max=len(repeated) - 1)
            is_shared = repeated[nearest] == hashes
            ids = nearest[is_shared]
            keys = np.concatenate(self._keys, axis=1)[:, is_shared].astype(np.int64)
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


@cache
def _hashes_of_no_id() -> Hashes:
    marks = [text for mark in MISSING_MARKS for text in (mark, mark.upper(), mark.title())]
    return hash_texts(pa.array(["", "NaN", *marks]))
