"""A table that stacks several models or runs, taken apart in one reading however many there are."""

import os
import tempfile
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack
from threading import Lock
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from reportgen.errors import InputError, quoted
from reportgen.ingest.column_names import PREDICTED, TRUE, is_id
from reportgen.ingest.limits import MAX_MODELS
from reportgen.ingest.sources.cells import as_coded_text
from reportgen.ingest.sources.filtered import Filtered, comparable
from reportgen.ingest.sources.lookup import Column
from reportgen.ingest.sources.table import Table, concatenate, read_ahead, rereading
from reportgen.ingest.spelling import canonical, natural_key
from reportgen.sums import narrowed
from reportgen.text import plain, shorten, visible

_KEPT_IN_MEMORY = 32 << 20  # bytes; the rest goes to a temporary file
_FEWEST_ROWS = 20_000  # in a batch, where the table takes turns among its parts


class _Piece(NamedTuple):
    """Some rows of one part, and where they are kept."""

    schema: pa.Schema
    start: int
    size: int
    rows: int


class Part(Filtered):
    """The rows with one value in the column."""

    def __init__(self, table: Table, column: str, value: str, stack: "_Stack") -> None:
        super().__init__(table, {column: [value]})
        self.name = f"{table.name} ({visible(column)} {shorten(visible(value), 60)})"
        self.value = value
        self._stack = stack

    def batches(self, columns: Sequence[str]) -> Iterator[pa.RecordBatch]:
        return self._stack.batches(comparable(self.value), columns)


def take_apart(column: Column, option: str, wanted: Collection[str], cleanup: ExitStack) -> list[Part]:
    """A part for each of the column's values, in natural order. `wanted` holds the names in options."""
    table = column.source
    if not isinstance(table, Table):
        raise InputError(
            f"{table.name} is lazy, and {option} needs single rows to pair. Collect the frame first, or give "
            "each model a column in the engine and name those with --pred."
        )
    asked = set(map(plain, wanted))
    likely = [
        name
        for name in table.columns
        if plain(name) in asked or is_id(name) or TRUE.is_named_by(name) or PREDICTED.is_named_by(name)
    ]
    stack = _Stack(table, column, option, cleanup)
    rereading(lambda: stack.keep(likely))
    if not stack.values:
        raise InputError(f"{table.name} has no rows to score. It needs a row for each prediction.")
    return [
        Part(table, column.name, value, stack) for value in sorted(stack.values.values(), key=natural_key)
    ]


class _Stack:
    """Keeps the columns that have been asked for, with the rows of each part together."""

    def __init__(self, table: Table, column: Column, option: str, cleanup: ExitStack) -> None:
        self._table, self._column, self._option = table, column, option
        self._file = cleanup.enter_context(tempfile.SpooledTemporaryFile(_KEPT_IN_MEMORY))  # noqa: SIM115
        self._lock = Lock()  # the parts are read on several threads
        self._kept: list[str] = []
        self._pieces: dict[str, list[_Piece]] = {}
        self.values: dict[str, str] = {}  # as first written, by their comparable form

    def keep(self, columns: Sequence[str]) -> None:
        kept = list(dict.fromkeys([self._column.name, *self._kept, *columns]))
        pieces = defaultdict(list)
        for batch in read_ahead(self._table.batches(kept)):
            for value, rows in self._by_value(batch):
                pieces[value].append(self._store(rows))
        self._kept, self._pieces = kept, pieces

    def batches(self, value: str, columns: Sequence[str]) -> Iterator[pa.RecordBatch]:
        with self._lock:
            if not set(columns) <= set(self._kept):
                self.keep(columns)
            pieces = self._pieces[value]
        waiting: list[_Piece] = []
        for piece in pieces:
            has_enough_rows = sum(one.rows for one in waiting) >= _FEWEST_ROWS
            if waiting and (has_enough_rows or piece.schema != waiting[0].schema):
                yield self._load(waiting, columns)
                waiting = []
            waiting.append(piece)
        yield self._load(waiting, columns)

    def _by_value(self, batch: pa.RecordBatch) -> Iterator[tuple[str, pa.RecordBatch]]:
        coded = as_coded_text(batch[self._column.name])
        texts = coded.dictionary.to_pylist()
        for text in texts:
            self._note(text)
        values = list(dict.fromkeys(map(comparable, texts)))
        place = narrowed(np.array([values.index(comparable(text)) for text in texts], np.int64))
        of_rows = place[np.asarray(coded.indices)]
        if len(values) > 1:
            batch = batch.take(np.argsort(of_rows, kind="stable"))
        start = 0
        for value, size in zip(values, np.bincount(of_rows).tolist(), strict=True):
            yield value, batch.slice(start, size)
            start += size

    def _note(self, text: str) -> None:
        if not text.strip():
            raise InputError(
                f"{self._column.place} has empty cells, but {self._option} needs one in every row."
            )
        self.values.setdefault(comparable(text), canonical(text))
        if len(self.values) > MAX_MODELS:
            raise InputError(
                f"{self._column.place} has more than {MAX_MODELS} distinct values, such as {quoted(text)}, "
                f"too many for {self._option}. Keep some with --where."
            )

    def _store(self, rows: pa.RecordBatch) -> _Piece:
        sink = pa.BufferOutputStream()
        with pa.ipc.new_stream(sink, rows.schema) as writer:
            writer.write_batch(rows)
        content = sink.getvalue()
        try:
            start = self._file.seek(0, os.SEEK_END)
            self._file.write(content)
        except OSError as error:
            raise InputError(
                f"{self._table.name} cannot be taken apart in a temporary file: {error.strerror}. Give each "
                "model a file of its own."
            ) from None
        return _Piece(rows.schema, start, content.size, len(rows))

    def _load(self, pieces: Sequence[_Piece], columns: Sequence[str]) -> pa.RecordBatch:
        batches = []
        for piece in pieces:
            with self._lock:
                self._file.seek(piece.start)
                content = self._file.read(piece.size)
            batches.append(pa.ipc.open_stream(content).read_next_batch().select(columns))
        return concatenate(batches)
