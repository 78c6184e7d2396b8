"""JSON Lines, streamed."""

import json
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any

import pyarrow as pa

from reportgen.errors import InputError
from reportgen.ingest.sources.json_values import decode, json_array, keys_of, values_of
from reportgen.ingest.sources.table import HEAD_ROWS, EmptyFile, ReadAgain, Table
from reportgen.ingest.sources.text_file import TextFile, lines_in, parser_errors


class JsonLines(Table):
    """A file with one JSON object on each line. Its columns are the keys met so far."""

    leaves_out_empty_columns = True

    def __init__(self, file: TextFile) -> None:
        self.name = file.name
        self._file = file
        self.columns = []
        self._is_surveyed = False
        rows = 0
        with parser_errors(self.name, "JSON Lines"):
            for block in file.blocks():
                rows += len(self._records(block))
                if rows >= HEAD_ROWS:
                    break
            else:
                self._is_surveyed = True
        self.expected_rows = file.guess_rows()
        if not self.columns:
            raise EmptyFile(self.name)

    def batches(self, columns: Sequence[str]) -> Iterator[pa.RecordBatch]:
        from reportgen.ingest.sources.json_quick import read_quickly  # loads msgspec

        with parser_errors(self.name, "JSON Lines"):
            for block in self._file.blocks():
                arrays = read_quickly(block, self.columns, columns)
                if arrays is None:
                    records = self._records(block)
                    arrays = [json_array(values_of(records, column)) for column in columns]
                yield pa.record_batch(arrays, names=columns)
        self._is_surveyed = True

    def locate(self, row: int) -> str:
        number, _ = next(islice(_numbered_lines(self._file), row, None))
        return f"{self.name}, line {number}"

    def look_for_late_columns(self) -> None:
        known = len(self.columns)
        if not self._is_surveyed:
            deque(self.batches([]), maxlen=0)
        if len(self.columns) > known:
            raise ReadAgain

    def release(self) -> None:
        super().release()
        self._file.release()

    def _records(self, block: bytes) -> list[dict[str, Any]]:
        """The objects in a block. Any new keys among them become columns."""
        lines = list(filter(str.strip, lines_in(block)))
        try:
            records = decode(f"[{','.join(lines)}]")
        except json.JSONDecodeError:
            raise self._first_bad_line() from None
        if len(records) != len(lines) or set(map(type, records)) - {dict}:
            raise self._first_bad_line()
        if new_keys := set().union(*records).difference(self.columns):
            self.columns.extend(key for key in keys_of(records) if key in new_keys)
        return list(records)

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
