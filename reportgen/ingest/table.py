"""What every format offers: named columns, read in batches."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import pyarrow as pa

from reportgen.errors import InputError

BATCH_ROWS = 131_072
SAMPLE_ROWS = 5_000


class EmptyFile(InputError):
    def __init__(self, name: str) -> None:
        super().__init__(f"{name} is empty. It needs column names and a row for each prediction.")


def read_ahead(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
    """Parse the next batch on another core while this one is counted. Arrow releases the GIL."""
    with ThreadPoolExecutor(1) as pool:
        coming = pool.submit(next, batches, None)
        while (batch := coming.result()) is not None:
            coming = pool.submit(next, batches, None)
            yield batch


def concatenate(batches: Sequence[pa.RecordBatch]) -> pa.RecordBatch:
    columns = zip(*(batch.columns for batch in batches), strict=True)
    return pa.record_batch([pa.concat_arrays(parts) for parts in columns], schema=batches[0].schema)


class Table(ABC):
    name: str
    columns: list[str]
    decimal_comma = False
    expected_rows: int | None = None  # for the progress bar only, so a guess will do

    @abstractmethod
    def batches(self, columns: Sequence[str]) -> Iterator[pa.RecordBatch]:
        """Those columns, from the first row. May be called again."""

    def locate(self, row: int) -> str:
        """The place of a row, counted from 0, as its owner would look for it."""
        return f"{self.name}, row {row + 1:,}"

    def sample(self, columns: Sequence[str]) -> Iterator[pa.RecordBatch]:
        """The same first rows whatever the format's batch size, so that all formats choose alike."""
        wanted = SAMPLE_ROWS
        for batch in self.batches(columns):
            yield batch.slice(0, wanted)
            wanted -= len(batch)
            if wanted <= 0:
                return


class MemoryTable(Table):
    """Columns that are already in memory. `fetch` converts one by position, only if it is used."""

    def __init__(self, name: str, columns: Sequence[object], fetch: Callable[[int], pa.Array]) -> None:
        self.name, self.columns, self._fetch = name, [str(column) for column in columns], cache(fetch)

    @classmethod
    def of(cls, name: str, arrays: dict[str, pa.Array]) -> "MemoryTable":
        return cls(name, list(arrays), list(arrays.values()).__getitem__)

    def batches(self, columns: Sequence[str]) -> Iterator[pa.RecordBatch]:
        table = pa.table([self._fetch(self.columns.index(column)) for column in columns], names=columns)
        for start in range(0, len(table), BATCH_ROWS):
            yield from table.slice(start, BATCH_ROWS).combine_chunks().to_batches()


class EngineTable(Table):
    """A lazy frame. Its rows stay in the engine, and only their groups come back."""

    def batches(self, columns: Sequence[str]) -> Iterator[pa.RecordBatch]:
        raise InputError(
            f"{self.name} is lazy, so only counts of labels come back from it. Scores, examples and second "
            "files need single rows: collect the frame first, or join in the engine and use baseline_pred."
        )

    def sample(self, columns: Sequence[str]) -> Iterator[pa.RecordBatch]:
        return iter(())

    @abstractmethod
    def grouped(
        self, keys: Sequence[str], amounts: Mapping[str, str]
    ) -> tuple[pa.RecordBatch, pa.RecordBatch]:
        """The groups' keys; and their count, weight, squared weight and number of invalid amounts."""
