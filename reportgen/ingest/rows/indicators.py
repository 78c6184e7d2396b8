"""Labels given as 0s and 1s: in a column for each, or as a list in one cell."""

from collections.abc import Callable
from typing import NoReturn

import numpy as np
import pyarrow as pa

from reportgen.ingest.layout.parts import Sets
from reportgen.ingest.sources.cells import as_coded_text, as_text
from reportgen.ingest.sources.lists import lists_of
from reportgen.ingest.sources.vectors import Vectors
from reportgen.ingest.spelling import canonical, looks_missing, truth_value
from reportgen.sums import Ints

Refuse = Callable[[int, str, str], NoReturn]  # a row of the batch, a column, and what its cell must be

_YES, _NO, _EMPTY, _BAD = 1, 0, 2, 3
_IF_SCORES = "If these are scores, say so with --scores-are."


def from_columns(column: Sets, cells: pa.RecordBatch, refuse: Refuse) -> pa.ListArray:
    """Each row's labels, from a column for each. A row whose cells are all empty is missing."""
    rows_by_label = []
    empty_cells = np.zeros(len(cells), np.int64)
    empty_by_column = {}
    for name in column.column_names:
        states = _states(cells[name])
        if states.max() > _YES:
            if (states == _BAD).any():
                refuse(int((states == _BAD).argmax()), name, f"It must be 0 or 1. {_IF_SCORES}")
            empty_by_column[name] = states == _EMPTY
            empty_cells += empty_by_column[name]
        rows_by_label.append(np.flatnonzero(states == _YES))
    is_missing = empty_cells == len(column.column_names)
    for name, is_empty in empty_by_column.items():
        is_gap = is_empty & ~is_missing
        if is_gap.any():
            refuse(int(is_gap.argmax()), name, "It must be 0 or 1, like the rest of its row.")

    row = np.concatenate(rows_by_label)
    label = np.repeat(np.arange(len(rows_by_label)), list(map(len, rows_by_label)))
    labels = pa.array(column.spellings, pa.string()).take(label[np.argsort(row, kind="stable")])
    return lists_of(np.bincount(row, minlength=len(cells)), labels, is_missing)


def _states(cells: pa.Array) -> Ints:
    if pa.types.is_string(cells.type) and not cells.null_count:
        # Nearly always each cell is one digit, and then the text is the answer already.
        _, offset_buffer, data = cells.buffers()
        offsets = np.frombuffer(offset_buffer, np.int32)[cells.offset : cells.offset + len(cells) + 1]
        if (np.diff(offsets) == 1).all():
            digits = np.frombuffer(data, np.uint8)[offsets[0] : offsets[-1]] - np.uint8(ord("0"))
            if digits.max() <= _YES:
                return np.asarray(digits)
    elif (pa.types.is_integer(cells.type) or pa.types.is_boolean(cells.type)) and not cells.null_count:
        values = cells.to_numpy(zero_copy_only=False)
        if values.min() >= _NO and values.max() <= _YES:
            return np.asarray(values)
    coded = as_coded_text(cells)
    states: Ints = np.array([_state(text) for text in coded.dictionary.to_pylist()])
    return states.take(np.asarray(coded.indices))


def _state(text: str) -> int:
    text = canonical(text.replace(",", "."))
    if (value := truth_value(text)) is not None:
        return _YES if value else _NO
    return _EMPTY if not text or looks_missing(text) else _BAD


def from_vectors(column: Sets, cells: pa.Array, refuse: Refuse) -> pa.ListArray:
    matrix = Vectors(cells).matrix(len(column.spellings))
    is_one = matrix == 1
    others = np.flatnonzero(~(is_one | (matrix == 0)).all(axis=1))
    for row, text in zip(others.tolist(), as_text(cells.take(others)).to_pylist(), strict=True):
        if text.strip():
            refuse(row, column.name, f"It must be {matrix.shape[1]:,} numbers, each 0 or 1. {_IF_SCORES}")
    is_missing = np.zeros(len(cells), bool)
    is_missing[others] = True
    rows, places = np.divmod(np.flatnonzero(is_one), matrix.shape[1])
    labels = pa.array(column.spellings, pa.string()).take(places)
    return lists_of(np.bincount(rows, minlength=len(cells)), labels, is_missing)
