"""The careful way through a block, which allows for untidy rows and can name the line of a bad one."""

import csv
from collections.abc import Iterator
from typing import NamedTuple

from reportgen.errors import typed
from reportgen.ingest.sources.delimited.dialect import MAX_CELL, Dialect, Quoting
from reportgen.ingest.sources.delimited.regular import AROUND_NAMES, has_quotes
from reportgen.ingest.sources.header import filled_width


class BadRow(Exception):
    def __init__(self, line: int, problem: str) -> None:
        self.line = line  # counted from 0 within the block
        self.problem = problem


class MayBeRows(BadRow):
    """A quoted cell whose lines would be whole rows if its quotes were plain text."""


class Row(NamedTuple):
    line: int  # where it starts, counted from 0 within the block
    cells: list[str]


def parse_irregular(block: bytes, dialect: Dialect, is_last: bool) -> tuple[list[Row], int]:
    """The rows of data, and how many bytes they take. A row that the next block finishes is left."""
    lines = block.splitlines(keepends=True)
    rows = []
    whole_lines = 0
    for row, end in _records(lines, dialect, has_quotes(block, dialect), is_last):
        whole_lines = end
        if not _is_filler(row.cells, dialect):
            rows.append(row if len(row.cells) == len(dialect.columns) else _fitted(row, dialect))
    return rows, sum(map(len, lines[:whole_lines]))


def _records(lines: list[bytes], dialect: Dialect, quoted: bool, is_last: bool) -> Iterator[tuple[Row, int]]:
    """Each record, with the number of lines up to its end."""
    reader = csv.reader(
        (line.decode(errors="surrogateescape") for line in lines),  # bad bytes matter only in used columns
        delimiter=dialect.delimiter,
        quoting=csv.QUOTE_NONE if dialect.quoting is Quoting.NONE else csv.QUOTE_MINIMAL,
        strict=True,
        skipinitialspace=quoted,  # people type a space before an opening quote
    )
    start = 0
    try:
        for cells in reader:
            if reader.line_num > start + 1 and _may_be_rows(lines[start : reader.line_num], dialect):
                raise MayBeRows(
                    start,
                    "a quote opens a cell that holds what looks like further rows. If it is one cell, add "
                    f"--quoting {typed('standard')}; if quotes are plain text in this file, add --quoting "
                    f"{typed('none')}.",
                )
            yield Row(start, cells), reader.line_num
            start = reader.line_num
    except csv.Error as error:
        if "end of data" in str(error) and not is_last:
            return
        too_long = f", or a cell is over {MAX_CELL:,} characters" if "limit" in str(error) else ""
        raise BadRow(
            start,
            f"a quote is not closed where its cell ends{too_long}. "
            'Close it, and write a quote inside a quoted cell as "".',
        ) from None


def _may_be_rows(lines: list[bytes], dialect: Dialect) -> bool:
    if not dialect.may_be_unquoted:
        return False
    return all(line.count(b"\t") + 1 >= dialect.least_width for line in lines if line.strip())


def _is_filler(cells: list[str], dialect: Dialect) -> bool:
    """Whether a row is blank or repeats the header. In a lone column, "" is an empty cell."""
    if not cells:
        return True
    if not cells[0].strip() and not filled_width(cells):
        if dialect.keeps_empty_rows and len(cells) > 1:
            return False
        return len(dialect.columns) > 1 or cells != [""]
    header = dialect.columns[: dialect.least_width]
    if not dialect.has_header or len(cells) < len(header) or header[-1] not in cells[len(header) - 1]:
        return False  # the quick answer for nearly every row
    return header == tuple(cell.strip(AROUND_NAMES) for cell in cells[: filled_width(cells)])


def _fitted(row: Row, dialect: Dialect) -> Row:
    """A row with the header's width, if it differs only by trailing separators."""
    width = len(dialect.columns)
    if len(row.cells) < dialect.least_width or filled_width(row.cells) > width:
        raise BadRow(
            row.line,
            f"the row has {len(row.cells)} cells and the header has {dialect.least_width}. "
            f"Mend the row; a cell that holds {dialect.delimiter!r} needs quotes.",
        )
    return Row(row.line, row.cells + [""] * (width - len(row.cells)))
