"""JSON Lines, streamed, and JSON documents, loaded whole."""

import json
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice, repeat
from typing import Any

import pyarrow as pa

from reportgen.errors import InputError
from reportgen.ingest.sources.cells import text_array
from reportgen.ingest.sources.table import HEAD_ROWS, EmptyFile, MemoryTable, ReadAgain, Table
from reportgen.ingest.sources.text_file import BYTE_ORDER_MARK, TextFile, parser_errors
from reportgen.saved import Document, is_saved_report

# Numbers stay as written, so that 1.10 and long integers are the labels they would be in CSV.
_decode = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None).decode


class JsonLines(Table):
    """Its columns are the keys met so far."""

    leaves_out_empty_columns = True

    def __init__(self, file: TextFile) -> None:
        self.name = file.name
        self._file = file
        self.columns = []
        self._rows_surveyed = 0
        self._is_surveyed = False
        with parser_errors(self.name, "JSON Lines"):
            for _ in self._records():
                if self._rows_surveyed >= HEAD_ROWS:
                    break
        self.expected_rows = file.guess_rows()
        if not self.columns:
            raise EmptyFile(self.name)

    def batches(self, columns: Sequence[str]) -> Iterator[pa.RecordBatch]:
        with parser_errors(self.name, "JSON Lines"):
            for records in self._records():
                arrays = [text_array(_values(records, column)) for column in columns]
                yield pa.record_batch(arrays, names=columns)

    def locate(self, row: int) -> str:
        number, _ = next(islice(_numbered_lines(self._file), row, None))
        return f"{self.name}, line {number}"

    def look_for_late_columns(self) -> None:
        known = len(self.columns)
        if not self._is_surveyed:
            with parser_errors(self.name, "JSON Lines"):
                deque(self._records(), maxlen=0)
        if len(self.columns) > known:
            raise ReadAgain

    def release(self) -> None:
        super().release()
        self._file.release()

    def _records(self) -> Iterator[list[dict[str, Any]]]:
        rows = 0
        for block in self._file.blocks_of_lines():
            lines = list(filter(str.strip, block))
            try:
                records = _decode(f"[{','.join(lines)}]")
            except json.JSONDecodeError:
                records = None
            if records is None or len(records) != len(lines) or set(map(type, records)) - {dict}:
                raise self._first_bad_line()
            rows += len(records)
            if rows > self._rows_surveyed:
                self._rows_surveyed = rows
                if new_keys := set().union(*records).difference(self.columns):
                    self.columns.extend(key for key in _keys(records) if key in new_keys)
            yield records
        self._is_surveyed = True

    def _first_bad_line(self) -> InputError:
        number = next(number for number, line in _numbered_lines(self._file) if _object_in(line) is None)
        return InputError(
            f"{self.name}, line {number}: not one whole JSON object. "
            'Each line needs one, such as {"y_true": "cat", "y_pred": "dog"}.'
        )


def _numbered_lines(file: TextFile) -> Iterator[tuple[int, str]]:
    lines = enumerate(chain.from_iterable(file.blocks_of_lines()), 1)
    return ((number, line) for number, line in lines if line.strip())


def _object_in(line: str) -> dict[str, Any] | None:
    try:
        found = _decode(line)
    except json.JSONDecodeError:
        return None
    return found if isinstance(found, dict) else None


def open_json(file: TextFile) -> Table | Document:
    """A table, or the document of a saved report."""
    with parser_errors(file.name, "JSON"):
        lines = (line for _, line in _numbered_lines(file))
        first, second = next(lines, None), next(lines, None)
        if first is None or (second and _object_in(first)):
            return JsonLines(file)  # Spark gives its JSON Lines this extension
    document = load_json(file)
    if is_saved_report(document):
        return dict(document)
    return _json_table(file.name, document)


def load_json(file: TextFile) -> Any:
    with parser_errors(file.name, "JSON"):
        return _decode(b"".join(file.blocks()).decode().lstrip(BYTE_ORDER_MARK))


def _json_table(name: str, document: Any) -> Table:
    if not document:
        raise EmptyFile(name)
    if isinstance(document, list) and set(map(type, document)) == {dict}:
        return _table(name, {title: _values(document, title) for title in _keys(document)})
    if isinstance(document, dict):
        kinds = set(map(type, document.values()))
        if kinds == {dict}:  # pandas' default: each column maps row keys to values
            rows = _keys(document.values())
            return _table(name, {title: map(column.get, rows) for title, column in document.items()})
        if kinds == {list}:
            _refuse_unequal_columns(name, list(document.values()))
            return _table(name, document)
        if list not in kinds:
            return _json_table(name, [document])  # a single row
    raise InputError(f"{name} is not a table. Give an array of objects, or an object of columns.")


def _refuse_unequal_columns(name: str, columns: list[list[Any]]) -> None:
    if len(set(map(len, columns))) > 1:
        lengths = ", ".join(f"{len(column):,}" for column in columns[:12])
        raise InputError(
            f"{name}: its columns differ in length ({lengths}). Each needs a value for every row."
        )


def _keys(objects: Iterable[dict[str, Any]]) -> list[str]:
    """Every key once, in the order in which they first occur."""
    return list(dict.fromkeys(chain.from_iterable(objects)))


def _values(records: list[dict[str, Any]], key: str) -> Iterator[object]:
    return map(dict.get, records, repeat(key))


def _table(name: str, columns: Mapping[str, Iterable[object]]) -> Table:
    values = list(columns.values())

    def fetch(position: int) -> pa.Array:
        with parser_errors(name, "JSON"):
            return text_array(values[position])

    table = MemoryTable(name, list(columns), fetch)
    table.leaves_out_empty_columns = True
    return table
