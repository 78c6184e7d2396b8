"""JSON Lines, streamed, and JSON documents, loaded whole."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice, repeat
from typing import Any

import pyarrow as pa

from reportgen.errors import InputError
from reportgen.ingest.cells import text_array
from reportgen.ingest.formats.text_file import BYTE_ORDER_MARK, TextFile, reading
from reportgen.ingest.table import SAMPLE_ROWS, EmptyFile, MemoryTable, Table

# Numbers stay as written, so that 1.10 and long integers are the labels they would be in CSV.
_decode = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None).decode


class StoredReport(MemoryTable):
    """An earlier `--json` output, which only `--baseline` accepts."""

    def __init__(self, name: str, document: dict[str, Any]) -> None:
        super().__init__(name, [], [].__getitem__)
        self.document = document


class JsonLines(Table):
    def __init__(self, file: TextFile) -> None:
        self.name, self._file = file.name, file
        with reading(self.name, "JSON Lines"):
            records = (record for batch in self._records() for record in batch)
            self.columns = list({key: None for record in islice(records, SAMPLE_ROWS) for key in record})
            self.expected_rows = file.guess_rows(
                [line for _, line in islice(_numbered_lines(self._file), 100)]
            )
        if not self.columns:
            raise EmptyFile(self.name)

    def batches(self, columns: Sequence[str]) -> Iterator[pa.RecordBatch]:
        with reading(self.name, "JSON Lines"):
            for records in self._records():
                arrays = [text_array(_values(records, column)) for column in columns]
                yield pa.record_batch(arrays, names=columns)

    def locate(self, row: int) -> str:
        return f"{self.name}, line {next(islice(_numbered_lines(self._file), row, None))[0]}"

    def _records(self) -> Iterator[list[dict[str, Any]]]:
        for block in self._file.blocks_of_lines():
            lines = list(filter(str.strip, block))
            try:
                records = _decode(f"[{','.join(lines)}]")
            except json.JSONDecodeError:
                records = None
            if records is None or len(records) != len(lines) or set(map(type, records)) - {dict}:
                raise self._first_bad_line()
            yield records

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


def open_json(file: TextFile) -> Table:
    with reading(file.name, "JSON"):
        lines = (line for _, line in _numbered_lines(file))
        first, second = next(lines, None), next(lines, None)
        if first is None or (second and _object_in(first)):
            return JsonLines(file)  # Spark gives its JSON Lines this extension
    document = load_json(file)
    if isinstance(document, dict) and "format_version" in document:
        return StoredReport(file.name, document)
    return _json_table(file.name, document)


def load_json(file: TextFile) -> Any:
    with reading(file.name, "JSON"), file.text() as text:
        return _decode(text.read().lstrip(BYTE_ORDER_MARK))


def _json_table(name: str, document: Any) -> Table:
    if not document:
        raise EmptyFile(name)
    if isinstance(document, dict):
        kinds = set(map(type, document.values()))
        columns = list(document.values())
        if kinds == {dict}:  # pandas' default: each column maps row keys to values
            keys = list({key: None for column in columns for key in column})
            return _table(name, {title: list(map(column.get, keys)) for title, column in document.items()})
        if kinds == {list} and len(set(map(len, columns))) == 1:
            return _table(name, document)
        if kinds == {list}:
            lengths = ", ".join(f"{len(column):,}" for column in columns[:12])
            raise InputError(
                f"{name}: its columns differ in length ({lengths}). Each needs a value for every row."
            )
        document = [document] if list not in kinds else None
    if not isinstance(document, list) or set(map(type, document)) != {dict}:
        raise InputError(f"{name} is not a table. Give an array of objects, or an object of columns.")
    return _table(
        name, {title: _values(document, title) for title in {k: None for row in document for k in row}}
    )


def _values(records: list[dict[str, Any]], key: str) -> Iterator[object]:
    return map(dict.get, records, repeat(key))


def _table(name: str, columns: Mapping[str, Iterable[object]]) -> Table:
    values = list(columns.values())

    def fetch(position: int) -> pa.Array:
        with reading(name, "JSON"):
            return text_array(values[position])

    return MemoryTable(name, list(columns), fetch)
