"""JSON Lines, streamed."""

import json
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice, repeat
from typing import Any

import pyarrow as pa

from reportgen.errors import InputError
from reportgen.ingest.sources.cells import text_array
from reportgen.ingest.sources.named_scores import pair_keys
from reportgen.ingest.sources.table import HEAD_ROWS, EmptyFile, ReadAgain, Table
from reportgen.ingest.sources.text_file import TextFile, parser_errors

# Numbers stay as written, so that 1.10 and long integers are the labels they would be in CSV.
decode = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant={"-Infinity": "-inf"}.get).decode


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
                arrays = [json_array(values_of(records, column)) for column in columns]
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
                records = decode(f"[{','.join(lines)}]")
            except json.JSONDecodeError:
                records = None
            if records is None or len(records) != len(lines) or set(map(type, records)) - {dict}:
                raise self._first_bad_line()
            rows += len(records)
            if rows > self._rows_surveyed:
                self._rows_surveyed = rows
                if new_keys := set().union(*records).difference(self.columns):
                    self.columns.extend(key for key in keys_of(records) if key in new_keys)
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
        found = decode(line)
    except json.JSONDecodeError:
        return None
    return found if isinstance(found, dict) else None


def starts_as_lines(file: TextFile) -> bool:
    with parser_errors(file.name, "JSON"):
        lines = (line for _, line in _numbered_lines(file))
        first, second = next(lines, None), next(lines, None)
        return first is None or bool(second and _object_in(first))


def keys_of(objects: Iterable[dict[str, Any]]) -> list[str]:
    """Every key once, in the order in which they first occur."""
    return list(dict.fromkeys(chain.from_iterable(objects)))


def values_of(records: list[dict[str, Any]], key: str) -> Iterator[object]:
    return map(dict.get, records, repeat(key))


def json_array(values: Iterable[Any]) -> pa.Array:
    """As text; but lists that may hold scores stay lists, so that they need not be parsed twice."""
    items = list(values)
    if items and isinstance(items[0], list) and set(map(type, items)) <= {list, type(None)}:
        with suppress(pa.ArrowException, UnicodeError):
            return pa.array(items, pa.list_(_type_of_entries(items)))
    return text_array(items)


def _type_of_entries(lists: list[list[Any] | None]) -> pa.DataType:
    """A struct if every entry is an object of just a label and a score, and otherwise text."""
    first = lists[0][0] if lists[0] else None
    if isinstance(first, dict) and len(first) == 2 and pair_keys(first):
        entries = chain.from_iterable(filter(None, lists))
        if all(isinstance(entry, dict) and entry.keys() == first.keys() for entry in entries):
            return pa.struct(dict.fromkeys(first, pa.string()))
    return pa.string()
