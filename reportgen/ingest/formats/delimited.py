"""Delimited text. pyarrow reads it while it is regular; the `csv` module takes over where it is not."""

import csv
from collections import deque
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from reportgen.errors import InputError
from reportgen.ingest.formats.header import SEARCHED_ROWS, Header, find_header, reach
from reportgen.ingest.formats.quoting import Quoting, survey_quoting
from reportgen.ingest.formats.text_file import BYTE_ORDER_MARK, TextFile, reading
from reportgen.ingest.table import EmptyFile, Table, read_ahead

MAX_CELL = 16_000_000
_DELIMITERS = ",;\t|"
_KIND = "delimited text"
# `cat` leaves each later file's byte-order mark in its header, which makes the quotes there plain text.
_AROUND_NAMES = f' "{BYTE_ORDER_MARK}'


class _Irregular(Exception):
    pass


class Delimited(Table):
    """Of a file in UTF-8."""

    def __init__(self, file: TextFile, asked: Collection[str] | None) -> None:
        self.name, self._file = file.name, file
        csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL))
        with reading(self.name, _KIND), file.text() as text:
            lines = list(islice(text, SEARCHED_ROWS + 10))
        if lines and "\0" in lines[0]:
            raise InputError(f"{self.name} is not UTF-8 text. If it is UTF-16, add --encoding utf-16-le.")
        clean = [line.lstrip(BYTE_ORDER_MARK)[:MAX_CELL] for line in lines]
        readings = {mark: _leading_rows(clean, mark) for mark in _DELIMITERS}
        headers = {mark: find_header([row for _, row in rows], asked) for mark, rows in readings.items()}
        self._delimiter = max(headers, key=lambda mark: headers[mark] or Header(-1, 0, 0))
        header, rows = headers[self._delimiter], readings[self._delimiter]
        if header is None:
            raise EmptyFile(self.name)

        self._header_lines, names = rows[header.row]
        self.columns = [name.strip() for name in names]
        self.decimal_comma = self._delimiter == ";"
        self._header_bytes = len("".join(lines[: self._header_lines]).encode())
        self._header_is_quoted = '"' in lines[self._header_lines - 1]
        data = [row for _, row in rows[header.row + 1 :] if reach(row)]
        if self._header_is_quoted and _have_row_names(data, len(names)):
            self.columns.insert(0, "")
        # Trailing separators make rows wider than the header, or the header wider than rows.
        self._least_width = reach(self.columns)
        self._usual_width = max(len(data[0] if data else names), self._least_width)
        self._line_length = len(lines[-1])
        self.expected_rows = file.guess_rows(lines[self._header_lines :])

    def batches(self, columns: Sequence[str]) -> Iterator[pa.RecordBatch]:
        """Each way of reading goes on from where the quicker one before it met something irregular."""
        positions = [self.columns.index(column) for column in columns]
        every = list(range(min(len(self.columns), self._usual_width)))
        done = 0
        with reading(self.name, _KIND):
            for parsed in () if self._quoting is Quoting.IRREGULAR else (positions, every):
                with suppress(_Irregular, pa.ArrowInvalid):
                    for rows in _after(self._fast(parsed), done):
                        yield rows.select(list(map(str, positions))).rename_columns(columns)
                        done += len(rows)
                    return
            yield from self._careful(columns, positions, done)

    def locate(self, row: int) -> str:
        line, _ = next(islice(self._rows(), row, None))
        return f"{self.name}, line {line}"

    @cached_property
    def _quoting(self) -> Quoting:
        with self._body() as stream:
            quoting = survey_quoting(stream, self._delimiter)
        if quoting is Quoting.IRREGULAR and self._delimiter == "\t" and not self._header_is_quoted:
            try:
                deque(self._records(quoted=True, padded=True), maxlen=0)
            except InputError:
                return Quoting.NONE  # many programs write tab-separated text without any quoting
        return quoting

    def _body(self) -> pa.NativeFile:
        stream = self._file.bytes()
        stream.read(self._header_bytes)
        return stream

    def _fast(self, positions: list[int]) -> Iterator[pa.RecordBatch]:
        """Columns are named by their positions."""
        surplus = [str(position) for position in range(len(self.columns), self._usual_width)]
        wanted = [*map(str, positions), *surplus]
        quoted = self._quoting is Quoting.REGULAR
        reader = pyarrow.csv.open_csv(
            self._body(),
            pyarrow.csv.ReadOptions(
                column_names=list(map(str, range(self._usual_width))),
                block_size=min(max(1 << 20, 20 * self._line_length, 8_000 * len(positions)), 8 << 20),
            ),
            pyarrow.csv.ParseOptions(
                delimiter=self._delimiter, quote_char=quoted and '"', newlines_in_values=quoted
            ),
            pyarrow.csv.ConvertOptions(
                include_columns=wanted, column_types=dict.fromkeys(wanted, pa.string())
            ),
        )
        names = {str(position): self.columns[position] for position in positions}
        for rows in read_ahead(reader):
            if any(pc.max(pc.binary_length(rows[name])).as_py() for name in surplus):
                raise _Irregular
            for test in (_is_own_name, _is_blank):
                if (filler := _rows_where_all(rows, names, test)) is not None:
                    # It takes every column to tell a repeated header or bare separators from a real row.
                    if len(positions) < max(self._least_width, 2):
                        raise _Irregular
                    rows = rows.filter(pc.invert(filler))
            yield rows

    def _careful(self, columns: Sequence[str], positions: list[int], done: int) -> Iterator[pa.RecordBatch]:
        picked = (
            [cells[position] for position in positions] for _, cells in islice(self._rows(), done, None)
        )
        while rows := list(islice(picked, 200_000 // (len(columns) + 8) + 1)):
            yield pa.record_batch([pa.array(cells) for cells in zip(*rows, strict=True)], names=columns)

    def _rows(self) -> Iterator[tuple[int, list[str]]]:
        """The rows of data, each with the line on which it starts."""
        width, header = len(self.columns), self.columns[: self._least_width]
        for line, cells in self._records(
            self._quoting is not Quoting.NONE, self._quoting is Quoting.IRREGULAR
        ):
            if not cells or (not cells[0].strip() and not reach(cells) and (width > 1 or cells != [""])):
                continue
            if header[-1] in cells[min(len(header), len(cells)) - 1] and header == [
                cell.strip(_AROUND_NAMES) for cell in cells[: reach(cells)]
            ]:
                continue
            if len(cells) != width:
                if len(cells) < self._least_width or reach(cells) > width:
                    raise InputError(
                        f"{self.name}, line {line}: the row has {len(cells)} cells and the header has "
                        f"{self._least_width}. Mend the row; a cell that holds "
                        f"{self._delimiter!r} needs quotes."
                    )
                cells += [""] * (width - len(cells))
            yield line, cells

    def _records(self, quoted: bool, padded: bool) -> Iterator[tuple[int, list[str]]]:
        """`padded` allows spaces before an opening quote."""
        line = self._header_lines + 1
        with self._file.text() as text:
            reader = csv.reader(
                islice(text, self._header_lines, None),
                delimiter=self._delimiter,
                quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
                strict=True,
                skipinitialspace=padded,
            )
            try:
                for cells in reader:
                    following = self._header_lines + reader.line_num + 1
                    if (
                        following > line + 1
                        and self._delimiter == "\t"
                        and any("\t" in cell for cell in cells)
                    ):
                        raise csv.Error("a quoted cell holds a tab and a line break")
                    yield line, cells
                    line = following
            except csv.Error as error:
                too_long = f", or a cell is over {MAX_CELL:,} characters" if "limit" in str(error) else ""
                raise InputError(
                    f"{self.name}, line {line}: a quote is not closed where its cell ends{too_long}. "
                    'Close it, and write a quote inside a quoted cell as "".'
                ) from None


def _leading_rows(lines: list[str], delimiter: str) -> list[tuple[int, list[str]]]:
    """Rows that may be the header, each with the number of lines up to its end."""
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    rows = []
    try:
        for cells in islice(reader, SEARCHED_ROWS):
            is_hint = cells and cells[0].lower().startswith("sep=")
            rows.append((reader.line_num, [] if is_hint else cells))
    except csv.Error:
        pass  # `_records` reports it with its line
    return rows


def _have_row_names(rows: list[list[str]], header_width: int) -> bool:
    """R's write.table starts each row with a name of its own, and leaves that column out of the header."""
    return (
        len({row[0] for row in rows}) == len(rows) > 1
        and all(len(row) == header_width + 1 for row in rows)
        and any(row[-1] for row in rows)
    )


def _after(batches: Iterator[pa.RecordBatch], rows: int) -> Iterator[pa.RecordBatch]:
    for batch in batches:
        if rows < len(batch):
            yield batch.slice(rows)
        rows = max(rows - len(batch), 0)


def _rows_where_all(
    rows: pa.RecordBatch, names: dict[str, str], test: Callable[[pa.Array, str], pa.Array]
) -> pa.Array | None:
    """The rows whose every cell passes, or None as soon as it is clear that there are none."""
    passing = None
    for column, name in names.items():
        passing = test(rows[column], name) if passing is None else pc.and_(passing, test(rows[column], name))
        if not pc.any(passing).as_py():
            return None
    return passing


def _is_own_name(cells: pa.Array, name: str) -> pa.Array:
    if name.encode() not in cells.buffers()[2].to_pybytes():  # far quicker than comparing cell by cell
        return pa.repeat(False, len(cells))
    return pc.equal(pc.utf8_trim(cells, _AROUND_NAMES), name)


def _is_blank(cells: pa.Array, _name: str) -> pa.Array:
    return pc.or_(pc.equal(pc.binary_length(cells), 0), pc.ascii_is_space(cells))
