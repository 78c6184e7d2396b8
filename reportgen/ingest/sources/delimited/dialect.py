"""How a file of delimited text is written, as told from its first lines."""

import codecs
import csv
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from enum import Enum
from itertools import islice

from reportgen.errors import InputError, typed
from reportgen.ingest.sources.header import SEARCHED_ROWS, Header, filled_width, find_header
from reportgen.ingest.sources.table import EmptyFile
from reportgen.ingest.sources.text_file import BYTE_ORDER_MARK, TextFile

MAX_CELL = 16_000_000
_DELIMITERS = ",;\t|"


class Quoting(Enum):
    STANDARD = "standard"  # a quote inside a quoted cell is doubled
    BACKSLASH = "backslash"  # it follows a backslash instead, as Spark writes it
    NONE = "none"  # quotes are plain text


@dataclass(frozen=True, kw_only=True)
class Dialect:
    delimiter: str
    quoting: Quoting
    quoting_is_certain: bool
    columns: tuple[str, ...]
    has_header: bool
    header_bytes: int  # where the rows start
    header_is_quoted: bool
    # Trailing separators make rows wider than the header, or the header wider than rows.
    least_width: int
    usual_width: int
    keeps_empty_rows: bool = False  # of bare separators, which in multi-label data are rows with no labels

    @property
    def may_be_unquoted(self) -> bool:
        """Many programs write tab-separated text without any quoting."""
        return self.delimiter == "\t" and not self.header_is_quoted and not self.quoting_is_certain


def guess_dialect(
    file: TextFile, asked: Collection[str] | None, quoting: str | None, has_header: bool
) -> Dialect:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL))
    lines = list(islice(_lines(file), SEARCHED_ROWS + 10))
    if lines and b"\0" in lines[0]:
        lines[0].decode()  # a byte-order mark of UTF-16 gets the usual advice
        raise InputError(
            f"{file.name} is not UTF-8 text. If it is UTF-16, add --encoding {typed('utf-16-le')}."
        )
    texts = [line.decode().lstrip(BYTE_ORDER_MARK)[:MAX_CELL] for line in lines]
    readings = {delimiter: _leading_rows(texts, delimiter) for delimiter in _DELIMITERS}
    if not has_header:
        return _without_header(file, readings, lines, quoting)
    headers = {
        delimiter: find_header([cells for _, cells in rows], asked) for delimiter, rows in readings.items()
    }
    delimiter = max(headers, key=lambda delimiter: headers[delimiter] or Header(-1, 0, 0))
    header, rows = headers[delimiter], readings[delimiter]
    if header is None:
        raise EmptyFile(file.name)

    header_lines, names = rows[header.row]
    columns = [name.strip() for name in names]
    header_is_quoted = '"' in texts[header_lines - 1]
    first_rows = [cells for _, cells in rows[header.row + 1 :] if filled_width(cells)]
    if header_is_quoted and _have_row_names(first_rows, len(names)):
        columns.insert(0, "")
    return Dialect(
        delimiter=delimiter,
        quoting=Quoting(quoting or "standard"),
        quoting_is_certain=quoting is not None,
        columns=tuple(columns),
        has_header=True,
        header_bytes=sum(map(len, lines[:header_lines])),
        header_is_quoted=header_is_quoted,
        least_width=filled_width(columns),
        usual_width=max(len(first_rows[0] if first_rows else names), filled_width(columns)),
    )


def _without_header(
    file: TextFile, readings: dict[str, list[tuple[int, list[str]]]], lines: list[bytes], quoting: str | None
) -> Dialect:
    """The delimiter is the one that cuts every first row into most cells. Columns are 1, 2, 3 and so on."""
    widths = {
        delimiter: min((len(cells) for _, cells in rows if filled_width(cells)), default=0)
        for delimiter, rows in readings.items()
    }
    delimiter = max(
        widths, key=lambda delimiter: (widths[delimiter] > 1, delimiter in "\t;", widths[delimiter])
    )
    if not widths[delimiter]:
        raise EmptyFile(file.name)
    return Dialect(
        delimiter=delimiter,
        quoting=Quoting(quoting or "standard"),
        quoting_is_certain=quoting is not None,
        columns=tuple(str(number) for number in range(1, widths[delimiter] + 1)),
        has_header=False,
        header_bytes=len(codecs.BOM_UTF8) if lines[0].startswith(codecs.BOM_UTF8) else 0,
        header_is_quoted=False,
        least_width=widths[delimiter],
        usual_width=widths[delimiter],
    )


def _lines(file: TextFile) -> Iterator[bytes]:
    for block in file.blocks():
        yield from block.splitlines(keepends=True)


def _leading_rows(lines: list[str], delimiter: str) -> list[tuple[int, list[str]]]:
    """Rows that may be the header, each with the number of lines up to its end."""
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    rows = []
    try:
        for cells in islice(reader, SEARCHED_ROWS):
            is_excels_hint = cells and cells[0].lower().startswith("sep=")
            rows.append((reader.line_num, [] if is_excels_hint else cells))
    except csv.Error:
        pass  # it is reported with its line when the rows are read
    return rows


def _have_row_names(rows: list[list[str]], header_width: int) -> bool:
    """R's write.table starts each row with a name of its own, and leaves that column out of the header."""
    return (
        len({row[0] for row in rows}) == len(rows) > 1
        and all(len(row) == header_width + 1 for row in rows)
        and any(row[-1] for row in rows)
    )
