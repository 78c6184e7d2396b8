"""A file of delimited text as a Table."""

from collections import deque
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import pyarrow as pa

from reportgen.errors import InputError
from reportgen.ingest.sources.delimited.dialect import Dialect, Quoting, guess_dialect
from reportgen.ingest.sources.delimited.irregular import BadRow, MayBeRows, Row, parse_irregular
from reportgen.ingest.sources.delimited.regular import parse_regular, regular_length
from reportgen.ingest.sources.table import ReadAgain, Table, read_ahead
from reportgen.ingest.sources.text_file import TextFile, parser_errors

_KIND = "delimited text"


class _Block(NamedTuple):
    """Some whole rows."""

    offset: int  # in the file's text
    text: bytes
    rows: list[Row] | None  # if it took parsing them to find where they end


class _Unreadable(InputError):
    def __init__(self, name: str, line: int, cause: BadRow) -> None:
        super().__init__(f"{name}, line {line}: {cause.problem}")
        self.line = line
        self.is_ambiguous = isinstance(cause, MayBeRows)


class Delimited(Table):
    def __init__(
        self,
        file: TextFile,
        asked: Collection[str] | None,
        quoting: str | None,
        has_header: bool = True,
        keeps_empty_rows: bool = False,
    ) -> None:
        self.name = file.name
        self._file = file
        with parser_errors(self.name, _KIND):
            self._dialect = replace(
                guess_dialect(file, asked, quoting, has_header), keeps_empty_rows=keeps_empty_rows
            )
        self.columns = list(self._dialect.columns)
        self.decimal_comma = self._dialect.delimiter == ";"
        self.expected_rows = file.guess_rows()

    def batches(self, columns: Sequence[str]) -> Iterator[pa.RecordBatch]:
        # Backwards, so that the first of two columns with one name wins.
        position_of = {name: position for position, name in reversed(list(enumerate(self.columns)))}
        with parser_errors(self.name, _KIND):
            try:
                for _, rows in self._parsed(self._dialect, [position_of[column] for column in columns]):
                    yield from rows.rename_columns(list(columns)).to_batches()
            except _Unreadable as error:
                self._dialect = self._with_other_quoting(error)
                self.release()
                raise ReadAgain from None

    def locate(self, row: int) -> str:
        for block, parsed in self._parsed(self._dialect, [0]):  # noqa: B007 - the last block is used below
            if row < len(parsed):
                break
            row -= len(parsed)
        rows, _ = parse_irregular(block.text, self._dialect, is_last=True)
        return f"{self.name}, line {self._file.line_at(block.offset) + rows[row].line}"

    def release(self) -> None:
        super().release()
        self._file.release()

    def _with_other_quoting(self, error: _Unreadable) -> Dialect:
        """The way of quoting under which the whole file can be read, if there is just one."""
        dialect = self._dialect
        if dialect.quoting_is_certain:
            raise InputError(error.message)
        candidates = [Quoting.STANDARD] if error.is_ambiguous else []
        if any(b'\\"' in block for block in self._file.blocks()):
            candidates.append(Quoting.BACKSLASH)
        if dialect.may_be_unquoted:
            candidates.append(Quoting.NONE)

        readable = []
        failures = [] if error.is_ambiguous else [error]
        for quoting in candidates:
            candidate = replace(dialect, quoting=quoting, quoting_is_certain=True)
            try:
                deque(self._parsed(candidate, [0]), maxlen=0)
                readable.append(candidate)
            except _Unreadable as failure:
                failures.append(failure)
        if not readable:
            # The reading that gets furthest is the likeliest, so its complaint is the real one.
            raise InputError(max(failures, key=lambda failure: failure.line).message)
        if {Quoting.STANDARD, Quoting.NONE} <= {one.quoting for one in readable}:
            raise InputError(error.message)
        return readable[0]

    def _parsed(self, dialect: Dialect, positions: Sequence[int]) -> Iterator[tuple[_Block, pa.Table]]:
        # Each column of each block has a fixed cost, so wide tables get larger blocks.
        size = min(max(1 << 20, 8_000 * len(positions)), 8 << 20)
        for block in read_ahead(self._blocks(dialect, size)):
            rows = block.rows
            if rows is None:
                if (regular := parse_regular(block.text, dialect, positions)) is not None:
                    yield block, regular
                    continue
                rows, _ = self._parse_irregular(block.text, block.offset, dialect, is_last=True)
            columns = [pa.array([row.cells[position] for row in rows], pa.string()) for position in positions]
            yield block, pa.table(columns, names=[str(position) for position in positions])

    def _blocks(self, dialect: Dialect, size: int) -> Iterator[_Block]:
        """The text under the header, cut between rows and never inside a quoted cell."""
        offset = to_skip = dialect.header_bytes
        text = b""
        for more in chain(self._file.blocks(size), [None]):
            is_last = more is None
            if more is not None:
                under_header = more[to_skip:]
                if dialect.quoting is Quoting.BACKSLASH:
                    under_header = _with_doubled_quotes(under_header)
                text += under_header
                to_skip = max(to_skip - len(more), 0)
            rows = None
            length = regular_length(text, dialect)
            if text and (not length or (is_last and length < len(text))):
                rows, length = self._parse_irregular(text, offset, dialect, is_last)
            if length:
                yield _Block(offset, text[:length], rows)
            offset += length
            text = text[length:]

    def _parse_irregular(
        self, text: bytes, offset: int, dialect: Dialect, is_last: bool
    ) -> tuple[list[Row], int]:
        try:
            return parse_irregular(text, dialect, is_last)
        except BadRow as bad:
            raise _Unreadable(self.name, self._file.line_at(offset) + bad.line, bad) from None


def _with_doubled_quotes(text: bytes) -> bytes:
    """Standard quoting for text that escapes with a backslash. The length stays, so offsets hold."""
    return b"\\\\".join(piece.replace(b'\\"', b'""') for piece in text.split(b"\\\\"))
