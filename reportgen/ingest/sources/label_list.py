"""Files that hold nothing but one label for each row: `.txt` lines and `.npy` arrays."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa

from reportgen.errors import InputError
from reportgen.ingest.sources.arrays import to_arrow
from reportgen.ingest.sources.header import filled_width
from reportgen.ingest.sources.table import MemoryTable, Table
from reportgen.ingest.sources.text_file import TextFile, parser_errors

_ONLY_COLUMN = "label"


class LabelLines(Table):
    """A file with one label on each line.

    A blank line is a missing label. Those at the end of the file are dropped, unless they may be empty
    sets of labels.
    """

    has_header = False

    def __init__(self, file: TextFile, *, keeps_last_blanks: bool) -> None:
        self._keeps_last_blanks = keeps_last_blanks
        self.name = file.name
        self.columns = [_ONLY_COLUMN]
        self._file = file

    def batches(self, columns: Sequence[str]) -> Iterator[pa.RecordBatch]:
        with parser_errors(self.name, "text"):
            labels: list[str] = []
            for lines in self._file.blocks_of_lines():
                labels += lines
                end = len(labels) if self._keeps_last_blanks else filled_width(labels)
                yield pa.record_batch([pa.array(labels[:end], pa.string())], names=columns)
                labels = labels[end:]

    def locate(self, row: int) -> str:
        return f"{self.name}, line {row + 1}"


class LabelArray(MemoryTable):
    has_header = False

    def __init__(self, name: str, values: object) -> None:
        super().__init__(name, [_ONLY_COLUMN], lambda _: to_arrow(values, name))


def open_npy(path: Path, name: str) -> LabelArray:
    with parser_errors(name, "a NumPy array"):
        try:
            return LabelArray(name, np.lib.format.open_memmap(path, mode="r"))
        except ValueError as error:
            if "Python objects" not in str(error):
                raise
    raise InputError(
        f"{name} holds pickled Python objects, which are never loaded. Save it with .astype(str)."
    )
