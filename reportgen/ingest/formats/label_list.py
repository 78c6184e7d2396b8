"""Files that hold nothing but one label for each row: `.txt` lines and `.npy` arrays."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa

from reportgen.errors import InputError
from reportgen.ingest.formats.arrays import to_arrow
from reportgen.ingest.formats.header import reach
from reportgen.ingest.formats.text_file import TextFile, reading
from reportgen.ingest.table import MemoryTable, Table

# Holds true labels or predictions, whichever the file is given as.
ONLY_COLUMN = "label"


class LabelList(Table):
    pass


class LabelLines(LabelList):
    """A blank line is a missing label, except at the end of the file."""

    def __init__(self, file: TextFile) -> None:
        self.name, self.columns, self._file = file.name, [ONLY_COLUMN], file

    def batches(self, columns: Sequence[str]) -> Iterator[pa.RecordBatch]:
        with reading(self.name, "text"):
            labels: list[str] = []
            for lines in self._file.blocks_of_lines():
                labels += lines
                end = reach(labels)
                yield pa.record_batch([pa.array(labels[:end], pa.string())], names=columns)
                labels = labels[end:]

    def locate(self, row: int) -> str:
        return f"{self.name}, line {row + 1}"


class LabelArray(MemoryTable, LabelList):
    def __init__(self, name: str, values: object) -> None:
        super().__init__(name, [ONLY_COLUMN], lambda _: to_arrow(values, name))


def open_npy(path: Path, name: str) -> LabelArray:
    with reading(name, "a NumPy array"), path.open("rb") as file:
        try:
            return LabelArray(name, np.lib.format.read_array(file, allow_pickle=False))
        except ValueError as error:
            if "pickle" not in str(error):
                raise
    raise InputError(
        f"{name} holds pickled Python objects, which are never loaded. Save it with .astype(str)."
    )
