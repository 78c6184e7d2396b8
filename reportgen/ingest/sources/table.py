"""What every format offers: named columns, their first rows, and all rows in batches."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, cached_property
from itertools import islice
from types import MappingProxyType
from typing import NoReturn, TypeVar

import numpy as np
import pyarrow as pa

from reportgen.errors import InputError, quoted
from reportgen.ingest.sources.arrow_types import simplified
from reportgen.ingest.sources.cells import as_numbers, as_text, distinct_texts
from reportgen.sums import Floats
from reportgen.tally import Notice

BATCH_ROWS = 131_072
HEAD_ROWS = 5_000
_HEAD_CELLS = 1_000_000  # a very wide table gets a shorter head
Result = TypeVar("Result")


class EmptyFile(InputError):
    def __init__(self, name: str) -> None:
        super().__init__(f"{name} is empty. It needs column names and a row for each prediction.")


class ReadAgain(Exception):
    """Later rows contradicted what a table had guessed from its head. It has guessed again."""


def rereading(read: Callable[[], Result]) -> Result:
    """Call `read` until no table changes its guess. Each has only a few guesses to try."""
    while True:
        try:
            return read()
        except ReadAgain:
            continue


def read_ahead(items: Iterator[Result]) -> Iterator[Result]:
    """Make each item on another core while the one before is used. Arrow and numpy release the GIL.

    Nothing is made ahead until the second is asked for, because a look at the head needs only one.
    """
    yield from islice(items, 1)
    with ThreadPoolExecutor(1) as pool:
        coming = pool.submit(next, items, None)
        while (item := coming.result()) is not None:
            coming = pool.submit(next, items, None)
            yield item


class Source(ABC):
    """Named columns: a Table, or a lazy frame whose rows stay in its engine."""

    name: str  # for messages
    columns: list[str]  # a table of JSON objects adds to this list when it meets new keys
    has_header = True  # without one, there is a single column and its name means nothing
    decimal_comma = False
    notices: tuple[Notice, ...] = ()  # about how it was opened
    # By column, the names that it carries for its labels 0, 1, 2 and so on.
    class_names: Mapping[str, list[str]] = MappingProxyType({})

    @abstractmethod
    def first_batches(self, columns: Sequence[str], rows: int) -> Iterator[pa.RecordBatch]:
        """Up to so many rows from the start."""

    @abstractmethod
    def some_values(self, column: str) -> list[str]:
        """A few of a column's values. If there is only one, it has no other."""

    @abstractmethod
    def category_order(self, column: str) -> list[str]:
        """The values of an ordered categorical column, in order. Empty for any other column."""

    def look_for_late_columns(self) -> None:  # noqa: B027 - most sources know all their columns at once
        """Raise ReadAgain if there are columns that the head does not show."""


class Table(Source):
    leaves_out_empty_columns = False  # as a JSON object leaves out a key
    expected_rows: int | None = None  # for the progress bar only, so a guess will do

    @abstractmethod
    def batches(self, columns: Sequence[str]) -> Iterator[pa.RecordBatch]:
        """Those columns, from the first row. May be called again."""

    def batches_by_run(self, columns: Sequence[str]) -> Iterator[Iterator[pa.RecordBatch]]:
        """The same batches, in the stretches within which rows pair with those of another table."""
        yield self.batches(columns)

    def locate(self, row: int) -> str:
        """The place of a row, counted from 0, as its owner would look for it."""
        return f"{self.name}, row {row + 1:,}"

    def first_batches(self, columns: Sequence[str], rows: int) -> Iterator[pa.RecordBatch]:
        for batch in self.batches(columns):
            yield batch.slice(0, rows)
            rows -= len(batch)
            if rows <= 0:
                return

    def count_rows(self) -> int:
        return sum(map(len, self.batches(self.columns[:1])))

    def some_values(self, column: str) -> list[str]:
        values: set[str] = set()
        for batch in self.batches([column]):
            values.update(distinct_texts(batch.columns))
            if len(values) > 1:
                break
        return list(values)

    def head(self, columns: Sequence[str]) -> list[list[pa.Array]]:
        """The first rows of each column, in pieces. They are read once, and are the same in every format."""
        if unread := [column for column in dict.fromkeys(columns) if column not in self._head]:
            batches = list(self.first_batches(unread, self._head_rows))
            for position, column in enumerate(unread):
                self._head[column] = [batch.column(position) for batch in batches]
        return [self._head[column] for column in columns]

    def head_values(self, column: str) -> set[str]:
        [pieces] = self.head([column])
        return set(distinct_texts(pieces))

    def head_numbers(self, columns: Sequence[str]) -> list[Floats]:
        return [
            np.concatenate([[], *(as_numbers(piece, self.decimal_comma) for piece in pieces)])
            for pieces in self.head(columns)
        ]

    def release(self) -> None:
        """Forget what has been kept of the first rows."""
        self._head.clear()

    def category_order(self, column: str) -> list[str]:
        [pieces] = self.head([column])
        if pieces and pa.types.is_dictionary(pieces[0].type) and pieces[0].type.ordered:
            return list(as_text(pieces[0].dictionary).to_pylist())
        return []

    def refuse_cell(self, row: int, column: str, requirement: str) -> NoReturn:
        """Stop, quoting one cell and naming its place."""
        rows_before = 0
        for batch in self.batches([column]):
            if row < rows_before + len(batch):
                break
            rows_before += len(batch)
        text = as_text(batch.column(0).slice(row - rows_before, 1))[0].as_py()
        found = f"holds {quoted(text)}" if text.strip() else "is empty"
        raise InputError(f"{self.locate(row)}: column {quoted(column)} {found}. {requirement}")

    @cached_property
    def _head(self) -> dict[str, list[pa.Array]]:
        return {}

    @cached_property
    def _head_rows(self) -> int:
        return min(HEAD_ROWS, max(_HEAD_CELLS // len(self.columns), 50))


class TableView(Table):
    """Another table with some rows or columns changed."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self.name = table.name
        self.columns = table.columns
        self.has_header = table.has_header
        self.decimal_comma = table.decimal_comma
        self.notices = table.notices
        self.class_names = table.class_names

    def look_for_late_columns(self) -> None:
        self._table.look_for_late_columns()


class MemoryTable(Table):
    """Columns that are already in memory. `fetch` converts one by position, only if it is used."""

    def __init__(self, name: str, columns: Sequence[object], fetch: Callable[[int], pa.Array]) -> None:
        self.name = name
        self.columns = [str(column) for column in columns]
        self._fetch = cache(fetch)

    @classmethod
    def of(cls, name: str, arrays: dict[str, pa.Array]) -> "MemoryTable":
        values = list(arrays.values())
        return cls(name, list(arrays), lambda position: values[position])

    def batches(self, columns: Sequence[str]) -> Iterator[pa.RecordBatch]:
        table = pa.table([self._fetch(self.columns.index(column)) for column in columns], names=columns)
        for start in range(0, len(table), BATCH_ROWS):
            for batch in table.slice(start, BATCH_ROWS).combine_chunks().to_batches():
                yield simplified(batch)


def locate_among(tables: Sequence[Table], row: int) -> str:
    """The place of a row that is counted through the tables, one after another."""
    for table in tables:
        rows = table.count_rows()
        if row < rows:
            break
        row -= rows
    return table.locate(row)


def concatenate(batches: Sequence[pa.RecordBatch]) -> pa.RecordBatch:
    columns = zip(*(batch.columns for batch in batches), strict=True)
    return pa.record_batch([pa.concat_arrays(pieces) for pieces in columns], schema=batches[0].schema)
