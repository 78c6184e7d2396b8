"""Counting combinations of spellings in memory that does not grow with rows."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from reportgen.sums import Floats, Ints, add_up, narrowed

_FEWEST_TO_MERGE = 200_000


class Vocabulary:
    """Numbers the spellings of one column in the order in which they are seen."""

    def __init__(self) -> None:
        self._known = pa.array([], pa.string())

    def __len__(self) -> int:
        return len(self._known)

    @property
    def spellings(self) -> tuple[str, ...]:
        return tuple(self._known.to_pylist())

    def number(self, column: pa.DictionaryArray) -> Ints:
        """The number of each row's spelling."""
        merged = pa.concat_arrays([self._known, column.dictionary]).dictionary_encode()
        numbers = narrowed(merged.indices.to_numpy()[len(self._known) :])
        self._known = merged.dictionary
        return numbers.take(np.asarray(column.indices))


@dataclass(frozen=True)
class Combinations:
    """Each distinct combination of some numbered columns, and how much of the data has it."""

    keys: list[Ints]  # by column
    amounts: list[Floats]  # count, weight and squared weight

    @classmethod
    def of(cls, keys: Sequence[Ints], amounts: Sequence[Floats] | None) -> "Combinations":
        """With no amounts, every row counts once. Combinations with a count of 0 are left out."""
        distinct, totals = add_up(keys, amounts)
        if amounts is None:
            [count] = totals
            return cls(distinct, [count, count, count])
        occurs = totals[0] > 0
        return cls([key[occurs] for key in distinct], [total[occurs] for total in totals])

    @property
    def count(self) -> Floats:
        return self.amounts[0]

    @property
    def weight(self) -> Floats:
        return self.amounts[1]


class Counter:
    """Adds up the combinations of batch after batch."""

    def __init__(self, columns: int) -> None:
        self._total = Combinations([narrowed(np.empty(0, np.int64))] * columns, [np.empty(0)] * 3)
        self._waiting: list[Combinations] = []
        self._waiting_size = 0

    def add(self, keys: Sequence[Ints], amounts: Sequence[Floats] | None) -> None:
        self._waiting.append(Combinations.of(keys, amounts))
        self._waiting_size += len(self._waiting[-1].count)
        # Merging only when as much is waiting as is merged keeps the work in line with the rows.
        if self._waiting_size > max(len(self._total.count), _FEWEST_TO_MERGE):
            self.total()

    def total(self) -> Combinations:
        parts = [self._total, *self._waiting]
        keys = [np.concatenate(pieces) for pieces in zip(*(part.keys for part in parts), strict=True)]
        amounts = [np.concatenate(pieces) for pieces in zip(*(part.amounts for part in parts), strict=True)]
        self._total = Combinations.of(keys, amounts)
        self._waiting = []
        self._waiting_size = 0
        return self._total
