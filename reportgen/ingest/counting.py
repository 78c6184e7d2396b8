"""Counting combinations of spellings in memory that does not grow with rows."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import pyarrow as pa

from reportgen.errors import InputError
from reportgen.tally import AMOUNTS, Floats, Ints

MAX_LABELS = 50_000
MAX_SLICES = 200
_BITS = 16  # enough for MAX_LABELS, so that four codes fit one integer


class Vocabulary:
    """Numbers the spellings of one column in the order in which they are seen."""

    def __init__(self, limit: int, refusal: str) -> None:
        self._limit, self._refusal = limit, refusal
        self._known = pa.array([], pa.string())

    @property
    def spellings(self) -> list[str]:
        return list(self._known.to_pylist())

    def encode(self, column: pa.DictionaryArray) -> Ints:
        merged = pa.concat_arrays([self._known, column.dictionary]).dictionary_encode()
        codes: Ints = merged.indices.to_numpy()[len(self._known) :].astype(np.int64)
        self._known = merged.dictionary
        if len(self._known) > self._limit:
            raise InputError(self._refusal)
        return codes.take(np.asarray(column.indices))


def pack(codes: Sequence[Ints]) -> Ints:
    packed = codes[0]
    for position, more in enumerate(codes[1:], 1):
        packed = packed | more << _BITS * position
    return packed


class Counter:
    def __init__(self, roles: Sequence[str]) -> None:
        self.roles = roles
        self._keys: list[Ints] = [np.empty(0, np.int64)]
        self._amounts: list[Floats] = [np.empty((len(AMOUNTS), 0))]
        self._pending = 0

    def add(self, codes: Sequence[Ints], amounts: Floats | None) -> None:
        """`amounts` has a row for each of AMOUNTS; None means that every row counts once."""
        keys = pack(codes)
        if amounts is None:
            keys, counts = np.unique(keys, return_counts=True)
            amounts = np.broadcast_to(counts.astype(float), (len(AMOUNTS), len(keys)))
        else:
            keys, amounts = _merge(keys, amounts)
        self._keys.append(keys)
        self._amounts.append(amounts)
        self._pending += len(keys)
        if self._pending > max(len(self._keys[0]), 200_000):
            self._compact()

    def frame(self) -> pd.DataFrame:
        self._compact()
        codes = {
            role: self._keys[0] >> _BITS * place & (1 << _BITS) - 1 for place, role in enumerate(self.roles)
        }
        frame = pd.DataFrame({**codes, **dict(zip(AMOUNTS, self._amounts[0], strict=True))})
        return frame[frame["count"] > 0]

    def _compact(self) -> None:
        keys, amounts = _merge(np.concatenate(self._keys), np.concatenate(self._amounts, axis=1))
        self._keys, self._amounts, self._pending = [keys], [amounts], 0


def _merge(keys: Ints, amounts: Floats) -> tuple[Ints, Floats]:
    group, distinct = pd.factorize(keys)
    return distinct, np.stack([np.bincount(group, row, len(distinct)) for row in amounts])
