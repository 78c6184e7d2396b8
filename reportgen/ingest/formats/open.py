"""From whatever the user gave to a Table."""

import codecs
import os
import shutil
import sys
import tempfile
from collections.abc import Collection, Mapping
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import pandas as pd

from reportgen.errors import InputError
from reportgen.ingest.columns import roles_named
from reportgen.ingest.formats.arrays import table_of_columns, table_of_pandas
from reportgen.ingest.formats.columnar import Arrow, Parquet
from reportgen.ingest.formats.delimited import Delimited
from reportgen.ingest.formats.json_files import JsonLines, StoredReport, open_json
from reportgen.ingest.formats.label_list import LabelLines, open_npy
from reportgen.ingest.formats.shards import Shards
from reportgen.ingest.formats.spreadsheet import open_spreadsheet
from reportgen.ingest.formats.text_file import COMPRESSIONS, TextFile, reading
from reportgen.ingest.table import Table
from reportgen.options import Data, Options, is_path
from reportgen.text import visible

STANDARD_INPUT = "-"


def public_name(source: Data) -> str | None:
    """Reports get published, so they name a file without its folders."""
    if not is_path(source) or source == STANDARD_INPUT or Path(source).is_fifo():
        return None
    return Path(os.path.abspath(source)).name  # noqa: PTH100 - resolving would swap a link for its target


class Opener(ExitStack):
    """Opens sources, and deletes the copies it had to make when it is closed."""

    def __init__(self, options: Options) -> None:
        super().__init__()
        self._options = options
        wanted = (options.true, options.pred, options.score, options.baseline_pred)
        self._asked = None if options.matrix else [name for name in wanted if name]

    def open(self, source: Data, name: str) -> Table:
        """`name` is for messages about a source that is no file."""
        if isinstance(source, Table):
            return source
        if is_path(source):
            return self._open_path(os.fspath(source))
        if isinstance(source, pd.DataFrame):
            return table_of_pandas(name, source, keep_index=self._options.matrix)
        if isinstance(source, Mapping):
            stored = "format_version" in source
            return StoredReport(name, dict(source)) if stored else table_of_columns(name, source)
        from reportgen.ingest.formats.frames import open_frame

        return open_frame(source, name)

    def text_file(self, source: str) -> TextFile:
        """Standard input and pipes can be read only once, so they are copied to a file."""
        path, name = Path(source), "standard input" if source == STANDARD_INPUT else visible(source)
        if source != STANDARD_INPUT and not os.path.exists(source):  # noqa: PTH110 - never raises
            raise InputError(f"{name} does not exist. Check the path.")
        if source == STANDARD_INPUT or not (path.is_file() or path.is_dir()):
            copy = self._scratch_file()
            with reading(name, "readable"), copy.open("w+b") as target:
                stream = sys.stdin.buffer if source == STANDARD_INPUT else self.enter_context(path.open("rb"))
                shutil.copyfileobj(stream, target)
                target.seek(0)
                is_json = target.read(100).removeprefix(codecs.BOM_UTF8).lstrip().startswith((b"{", b"["))
            path = copy.rename(copy.with_suffix(".json" if is_json else path.suffix))
        return TextFile(path, name, self._options.encoding)

    def _scratch_file(self) -> Path:
        return Path(self.enter_context(tempfile.TemporaryDirectory())) / "input"

    def _in_utf8(self, file: TextFile) -> TextFile:
        """pyarrow can transcode as it reads, but then deadlocks if the reader is dropped before the end."""
        if codecs.lookup(file.encoding).name == "utf-8":
            return file
        copy = self._scratch_file()
        with (
            reading(file.name, "text"),
            file.text() as source,
            copy.open("w", encoding="utf-8", newline="") as target,
        ):
            shutil.copyfileobj(source, target)
        return TextFile(copy, file.name, "utf-8")

    def _open_path(self, source: str) -> Table:
        file = self.text_file(source)
        if file.path.is_dir():
            return Shards(file.path, file.name.rstrip("/"), partial(self.open_file, asked=self._asked))
        return self.open_file(file.path, file.name, self._asked)

    def open_file(self, path: Path, name: str, asked: Collection[str] | None) -> Table:
        text = TextFile(path, name, self._options.encoding)
        match (Path(path.stem) if path.suffix.lower() in COMPRESSIONS else path).suffix.lower():
            case ".parquet" | ".pq":
                return Parquet(path, name)
            case ".arrow" | ".arrows" | ".feather" | ".ipc":
                return Arrow(path, name)
            case ".xlsx" | ".xlsm" | ".xlsb" | ".xls" | ".ods":
                return open_spreadsheet(path, name, asked)
            case ".jsonl" | ".ndjson":
                return JsonLines(text)
            case ".json":
                return open_json(text)
            case ".npy":
                return open_npy(path, name)
            case ".pkl" | ".pickle" | ".joblib" | ".pt" | ".pth" | ".npz" | ".zip" | ".bz2" | ".xz":
                raise InputError(
                    f"{name}: pickles and archives are never opened. Save the table as CSV or Parquet."
                )
            case ".txt" if self._options.truth_file is not None and asked is not None:
                table = Delimited(self._in_utf8(text), asked)
                has_header = len(table.columns) > 1 and roles_named(table.columns, asked)
                return table if has_header else LabelLines(text)
            case _:
                return Delimited(self._in_utf8(text), asked)
