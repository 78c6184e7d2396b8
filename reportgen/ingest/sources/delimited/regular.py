"""The quick way through a block, for text in which every quote and every row is as it should be."""

from collections.abc import Callable, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from reportgen.ingest.sources.delimited.dialect import Dialect, Quoting
from reportgen.ingest.sources.text_file import BYTE_ORDER_MARK

# `cat` leaves each later file's byte-order mark in its header, which makes the quotes there plain text.
AROUND_NAMES = f' "{BYTE_ORDER_MARK}'
_QUOTE, _LINE_FEED = ord('"'), ord("\n")


def has_quotes(block: bytes, dialect: Dialect) -> bool:
    return dialect.quoting is not Quoting.NONE and b'"' in block


def regular_length(block: bytes, dialect: Dialect) -> int:
    """How many bytes of a block are whole rows, or 0 if any quote in it is out of place.

    pyarrow lets an unclosed quote swallow rows, so each must open a cell, close it, or be doubled.
    """
    if not has_quotes(block, dialect):
        return len(block)
    data = np.frombuffer(b"".join([b"\n", block, b"\n"]), np.uint8)
    quotes = np.flatnonzero(data == _QUOTE)
    is_edge = np.zeros(256, dtype=bool)
    is_edge[list(f'{dialect.delimiter}\r\n"'.encode())] = True
    before_opening, after_closing = data.take(quotes[0::2] - 1), data.take(quotes[1::2] + 1)
    if not (is_edge.take(before_opening).all() and is_edge.take(after_closing).all()):
        return 0
    if len(quotes) % 2 == 0 and not dialect.may_be_unquoted:
        return len(block)

    breaks = np.flatnonzero(data == _LINE_FEED)
    is_in_cell = np.searchsorted(quotes, breaks) % 2 == 1
    if dialect.may_be_unquoted and is_in_cell.any():
        return 0  # the two quotes may be plain text in two rows
    return min(int(breaks[~is_in_cell][-1]), len(block))


def parse_regular(block: bytes, dialect: Dialect, positions: Sequence[int]) -> pa.Table | None:
    """The columns at those positions, or None if some row needs a closer look."""
    every_position = range(min(len(dialect.columns), dialect.usual_width))
    try:
        rows = _parse(block, dialect, positions)
        if rows is not None and _filler_rows(rows, dialect) is not None:
            # It takes every column to tell a repeated header or bare separators from a real row.
            rows = _parse(block, dialect, every_position) if dialect.least_width > 1 else None
            if rows is not None and (filler := _filler_rows(rows, dialect)) is not None:
                rows = rows.filter(pc.invert(filler))
        return None if rows is None else rows.select([str(position) for position in positions])
    except (pa.ArrowInvalid, KeyError):
        return None


def _parse(block: bytes, dialect: Dialect, positions: Sequence[int]) -> pa.Table | None:
    """Columns are named by their positions. None if a row has text past the header's last column."""
    wanted = [str(position) for position in positions]
    surplus = [str(position) for position in range(len(dialect.columns), dialect.usual_width)]
    quoted = has_quotes(block, dialect)
    rows = pyarrow.csv.read_csv(
        pa.BufferReader(block),
        pyarrow.csv.ReadOptions(
            column_names=[str(position) for position in range(dialect.usual_width)],
            block_size=len(block) + 1,
            use_threads=False,
        ),
        pyarrow.csv.ParseOptions(
            delimiter=dialect.delimiter, quote_char='"' if quoted else False, newlines_in_values=quoted
        ),
        pyarrow.csv.ConvertOptions(
            include_columns=wanted + surplus, column_types=dict.fromkeys(wanted + surplus, pa.string())
        ),
    )
    if any(pc.max(pc.binary_length(rows[name])).as_py() for name in surplus):
        return None
    return rows.select(wanted).combine_chunks()


def _filler_rows(rows: pa.Table, dialect: Dialect) -> pa.Array | None:
    """The rows that repeat the header or are blank, or None if there are none."""
    if not len(rows):
        return None
    headers = _rows_where_all(rows, dialect, _is_own_name) if dialect.has_header else None
    blanks = None if dialect.keeps_empty_rows else _rows_where_all(rows, dialect, _is_blank)
    if headers is None or blanks is None:
        return blanks if headers is None else headers
    return pc.or_(headers, blanks)


def _rows_where_all(
    rows: pa.Table, dialect: Dialect, test: Callable[[pa.Array, str], pa.Array | None]
) -> pa.Array | None:
    """The rows whose every cell passes, or None as soon as it is clear that there are none."""
    passing = None
    for position in rows.column_names:
        passed = test(rows[position].chunk(0), dialect.columns[int(position)])
        if passed is None:
            return None
        passing = passed if passing is None else pc.and_(passing, passed)
        if not pc.any(passing).as_py():
            return None
    return passing


def _is_own_name(cells: pa.Array, name: str) -> pa.Array | None:
    if name.encode() not in cells.buffers()[2].to_pybytes():  # far quicker than comparing cell by cell
        return None
    return pc.equal(pc.utf8_trim(cells, AROUND_NAMES), name)


def _is_blank(cells: pa.Array, _name: str) -> pa.Array:
    return pc.or_(pc.equal(pc.binary_length(cells), 0), pc.ascii_is_space(cells))
