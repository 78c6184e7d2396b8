"""One decoder for each shape of cell, shared by every format."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, NoReturn

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.ingest.layout.parts import OneHot, ScoreColumns, Sets, Shape, columns_of
from reportgen.ingest.rows import indicators
from reportgen.ingest.rows.hashing import hash_integers, hash_texts
from reportgen.ingest.sources.cells import as_coded_text, as_number_columns, as_numbers, as_text
from reportgen.ingest.sources.lists import label_lists
from reportgen.ingest.sources.lookup import Column
from reportgen.ingest.sources.named_scores import named_scores
from reportgen.ingest.sources.table import Table, read_ahead
from reportgen.ingest.sources.vectors import Vectors


class Batch(NamedTuple):
    cells: pa.RecordBatch
    first_row: int  # in its table


class Field(NamedTuple):
    """Something to take from each batch of a table, and the decoder that takes it."""

    decoder: Callable[[Any, Batch], pa.Array]
    part: Column | ScoreColumns


Decoded = dict[Field, pa.Array]  # all of one length


def spellings(column: Column, batch: Batch) -> pa.Array:
    """Coded text; or for sets of labels, a list of text for each row, which is null if it is missing."""
    if isinstance(column, Sets):
        return _set_spellings(column, batch)
    if isinstance(column, OneHot):
        return _one_hot_spellings(column, batch)
    return as_coded_text(batch.cells[column.name])


def _set_spellings(column: Sets, batch: Batch) -> pa.ListArray:
    def refuse(row: int, name: str, requirement: str) -> NoReturn:
        assert isinstance(column.source, Table)
        column.source.refuse_cell(batch.first_row + row, name, requirement)

    if column.column_names:
        return indicators.from_columns(column, batch.cells, refuse)
    if column.spellings:
        return indicators.from_vectors(column, batch.cells[column.name], refuse)
    return label_lists(batch.cells[column.name], column.separator)


def _one_hot_spellings(column: OneHot, batch: Batch) -> pa.DictionaryArray:
    cells = batch.cells[column.name]
    matrix = Vectors(cells).matrix(len(column.spellings))
    is_one_hot = ((matrix == 1).sum(axis=1) == 1) & ((matrix == 0).sum(axis=1) == matrix.shape[1] - 1)
    others = np.flatnonzero(~is_one_hot)
    for row, text in zip(others.tolist(), as_text(cells.take(others)).to_pylist(), strict=True):
        if text.strip():
            assert isinstance(column.source, Table)
            requirement = (
                f"It must be {matrix.shape[1]:,} numbers, one 1 and the rest 0. If a row may have several "
                "labels or none, add --multilabel."
            )
            column.source.refuse_cell(batch.first_row + row, column.name, requirement)
    positions = np.where(is_one_hot, matrix.argmax(axis=1), len(column.spellings))
    return as_coded_text(pa.DictionaryArray.from_arrays(positions, [*column.spellings, ""]))


def texts(column: Column, batch: Batch) -> pa.Array:
    return as_text(batch.cells[column.name])


def numbers(column: Column, batch: Batch) -> pa.Array:
    """NaN where a cell is no number."""
    return pa.array(as_numbers(batch.cells[column.name], column.source.decimal_comma))


def scores(part: ScoreColumns, batch: Batch) -> pa.Array:
    """For each row a list of scores, or for Shape.NAMED a list of label and score."""
    columns = [batch.cells[column.name] for column in part.columns]
    if part.shape is Shape.NAMED:
        return named_scores(columns[0])
    if part.shape is Shape.VECTOR:
        matrix = Vectors(columns[0]).matrix(max(len(part.spellings), 1))
    else:
        # Single precision stays, as a float32 0.7 is below a double 0.7.
        is_single = all(pa.types.is_float32(cells.type) for cells in columns)
        matrix = np.empty((len(batch.cells), len(columns)), np.float32 if is_single else np.float64)
        for position, values in enumerate(as_number_columns(columns, part.source.decimal_comma)):
            matrix[:, position] = values
    return pa.FixedSizeListArray.from_arrays(matrix.ravel(), matrix.shape[1])


def ids(column: Column, batch: Batch) -> pa.Array:
    """Ids that went through pandas beside a gap come back as floats, and must still match."""
    cells = _whole_if_possible(batch.cells[column.name])
    text = pc.utf8_trim_whitespace(as_text(cells))
    if pc.any(pc.ends_with(text, ".0")).as_py():
        return pc.replace_substring_regex(text, r"^(\d+)\.0$", r"\1")
    return text


def id_hashes(column: Column, batch: Batch) -> pa.Array:
    cells = _whole_if_possible(batch.cells[column.name])
    if not pa.types.is_integer(cells.type):
        return pa.array(hash_texts(as_text(cells)))
    hashes = hash_integers(cells.fill_null(0).to_numpy() if cells.null_count else cells.to_numpy())
    if cells.null_count:
        hashes[np.asarray(cells.is_null())] = hash_texts(pa.array([""]))
    return pa.array(hashes)


def row_numbers(_part: Column | ScoreColumns, batch: Batch) -> pa.Array:
    """Where each row is in its own table, so that a bad cell can be found again after a join."""
    return pa.array(np.arange(batch.first_row, batch.first_row + len(batch.cells)))


def decode_table(table: Table, fields: Sequence[Field], *, ahead: bool) -> Iterator[Iterator[Decoded]]:
    """The decoded batches of each run. A table that was not regrouped by `--run` counts as one."""
    parts = [
        field.part.columns if isinstance(field.part, ScoreColumns) else columns_of(field.part)
        for field in fields
    ]
    names = list(dict.fromkeys(column.name for columns in parts for column in columns))
    first_row = 0

    def decoded(batches: Iterator[pa.RecordBatch]) -> Iterator[Decoded]:
        nonlocal first_row
        for cells in read_ahead(batches) if ahead else batches:
            if len(cells):
                batch = Batch(cells, first_row)
                yield {field: field.decoder(field.part, batch) for field in fields}
            first_row += len(cells)

    return map(decoded, table.batches_by_run(names))


def length(decoded: Decoded) -> int:
    return len(next(iter(decoded.values()), ()))


def _whole_if_possible(cells: pa.Array) -> pa.Array:
    if pa.types.is_floating(cells.type):
        with suppress(pa.ArrowInvalid):
            return cells.cast(pa.int64())
    return cells
