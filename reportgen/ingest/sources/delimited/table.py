"""A file of delimited text as a Table."""

from collections import deque
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import pyarrow as pa

from reportgen.errors import InputError
from reportgen.ingest.sources.delimited.dialect import Dialect, Quoting, guess_dialect
from reportgen.ingest.sources.delimited.irregular import BadQuotes, BadRow, parse_irregular
from reportgen.ingest.sources.delimited.regular import parse_regular, regular_length
from reportgen.ingest.sources.table import ReadAgain, Table
from reportgen.ingest.sources.text_file import TextFile, parser_errors

_KIND = "delimited text"


class _Block(NamedTuple):
    offset: int  # in the file's text
    text: bytes
    rows: pa.Table


class _WrongQuoting(InputError):
    pass


class Delimited(Table):
    def __init__(self, file: TextFile, asked: Collection[str] | None) -> None:
        self.name = file.name
        self._file = file
        with parser_errors(self.name, _KIND):
            self._dialect = guess_dialect(file, asked)
        self.columns = list(self._dialect.columns)
        self.decimal_comma = self._dialect.delimiter == ";"
        self.expected_rows = file.guess_rows()

    def batches(self, columns: Sequence[str]) -> Iterator[pa.RecordBatch]:
        position_of = {name: position for position, name in reversed(list(enumerate(self.columns)))}
        with parser_errors(self.name, _KIND):
            try:
                for block in self._blocks(self._dialect, [position_of[column] for column in columns]):
                    yield from block.rows.rename_columns(list(columns)).to_batches()
            except _WrongQuoting:
                self._choose_other_quoting()
                raise

    def locate(self, row: int) -> str:
        for block in self._blocks(self._dialect, [0]):
            if row < len(block.rows):
                break
            row -= len(block.rows)
        rows, _ = parse_irregular(block.text, self._dialect, is_last=True)
        return f"{self.name}, line {self._file.line_at(block.offset) + rows[row].line}"

    def release(self) -> None:
        super().release()
        self._file.release()

    def _choose_other_quoting(self) -> None:
        """Many programs write tab-separated text without any quoting."""
        dialect = self._dialect
        if dialect.quoting is Quoting.STANDARD and dialect.delimiter == "\t" and not dialect.header_is_quoted:
            self._dialect = replace(dialect, quoting=Quoting.NONE)
            deque(self._blocks(self._dialect, [0]), maxlen=0)
            self.release()
            raise ReadAgain

    def _blocks(self, dialect: Dialect, positions: Sequence[int]) -> Iterator[_Block]:
        """The rows under the header, a few megabytes at a time."""
        # Each column of each block has a fixed cost, so wide tables get larger blocks.
        size = min(max(2 << 20, 8_000 * len(positions)), 8 << 20)
        offset = dialect.header_bytes
        to_skip = dialect.header_bytes
        unparsed = b""
        for more in chain(self._file.blocks(size), [None]):
            if more is not None:
                unparsed += more[to_skip:]
                to_skip = max(to_skip - len(more), 0)
            if not unparsed:
                continue
            try:
                rows, length = _parse(unparsed, dialect, positions, is_last=more is None)
            except BadRow as bad:
                error = _WrongQuoting if isinstance(bad, BadQuotes) else InputError
                line = self._file.line_at(offset) + bad.line
                raise error(f"{self.name}, line {line}: {bad.problem}") from None
            if len(rows):
                yield _Block(offset, unparsed[:length], rows)
            offset += length
            unparsed = unparsed[length:]


def _parse(text: bytes, dialect: Dialect, positions: Sequence[int], is_last: bool) -> tuple[pa.Table, int]:
    """The whole rows in some text, and how many bytes they take."""
    length = regular_length(text, dialect)
    if length == len(text) or (length and not is_last):
        rows = parse_regular(text[:length], dialect, positions)
        if rows is not None:
            return rows, length
    untidy_rows, length = parse_irregular(text, dialect, is_last)
    columns = [pa.array([row.cells[position] for row in untidy_rows], pa.string()) for position in positions]
    return pa.table(columns, names=[str(position) for position in positions]), length
