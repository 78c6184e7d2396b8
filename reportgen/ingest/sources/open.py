"""From a path or an object in memory to a Source. A new format gets its extension here."""

import codecs
import os
import shutil
import sys
import tempfile
from collections.abc import Collection, Mapping
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import narwhals.stable.v2 as nw
import pandas as pd
import pyarrow as pa

from reportgen.errors import InputError, listed, typed
from reportgen.ingest.column_names import wanted_columns_named
from reportgen.ingest.sources.arrays import (
    series_to_arrow,
    table_of_arrow,
    table_of_columns,
    table_of_counts,
    table_of_pandas,
)
from reportgen.ingest.sources.columnar import Arrow, Parquet
from reportgen.ingest.sources.delimited.table import Delimited
from reportgen.ingest.sources.extensions import extension_of
from reportgen.ingest.sources.hugging_face import is_dataset, table_of_dataset
from reportgen.ingest.sources.json_documents import open_json
from reportgen.ingest.sources.json_lines import JsonLines
from reportgen.ingest.sources.label_list import LabelLines, open_npy
from reportgen.ingest.sources.lazy_frames import LazyFrame
from reportgen.ingest.sources.shards import Shards
from reportgen.ingest.sources.spreadsheet import open_spreadsheet
from reportgen.ingest.sources.table import MemoryTable, Source, Table
from reportgen.ingest.sources.text_file import TextFile
from reportgen.options import Data, Options, is_path
from reportgen.saved import Document, is_saved_report
from reportgen.text import visible

STANDARD_INPUT = "-"


class Opener(ExitStack):
    """Opens sources, and deletes the copies it had to make when it is closed."""

    def __init__(self, options: Options) -> None:
        super().__init__()
        self._options = options
        wanted = (options.true, *options.pred, options.score, options.baseline_pred)
        self._sheet_was_found = False
        self._asked = None if options.matrix else [name for name in wanted if name]

    def open(self, data: Data, name: str) -> Source:
        """`name` is for messages about data that is no file."""
        return no_report(self.open_source_or_report(data, name), name_of(data, name))

    def open_source_or_report(self, data: Data, name: str) -> Source | Document:
        if isinstance(data, Source) or is_saved_report(data):
            return data  # type: ignore[no-any-return]
        if is_path(data):
            return self._open_path(os.fspath(data))
        if isinstance(data, pd.DataFrame):
            return table_of_pandas(name, data, keep_index=self._options.matrix)
        if isinstance(data, pd.Series) and data.index.nlevels > 1:
            return table_of_counts(name, data)
        if isinstance(data, pa.RecordBatch):
            data = pa.Table.from_batches([data])
        if isinstance(data, pa.Table):
            return table_of_arrow(name, data)
        if is_dataset(data):
            return table_of_dataset(name, data)
        if isinstance(data, Mapping):
            if any(map(is_dataset, data.values())):
                raise InputError(f"{name} holds the splits {listed(data)}. Give one of them.")
            return table_of_columns(name, data)
        return _open_frame(data, name)

    def text_file(self, source: str) -> TextFile:
        path, name = Path(source), name_of(source, "")
        if source != STANDARD_INPUT and not os.path.exists(source):  # noqa: PTH110 - never raises
            raise InputError(f"{name} does not exist. Check the path.")
        if source == STANDARD_INPUT or not (path.is_file() or path.is_dir()):
            path = self._copy_of_stream(source, name)
        return TextFile(path, name, self._options.encoding)

    def open_table(self, path: Path, name: str, asked: Collection[str] | None) -> Table:
        table = no_report(self._open_file(path, name, asked), name)
        assert isinstance(table, Table)
        return table

    def refuse_unused_sheet(self) -> None:
        if self._options.sheet is not None and not self._sheet_was_found:
            raise InputError(
                f"--sheet {typed(self._options.sheet)}: no input is a spreadsheet with such a sheet."
            )

    def _copy_of_stream(self, source: str, name: str) -> Path:
        """Standard input and pipes can be read only once."""
        if source == STANDARD_INPUT and sys.stdin is None:
            raise InputError("Standard input is closed. Give the path of a file.")
        try:
            copy = Path(self.enter_context(tempfile.TemporaryDirectory())) / "input"
            with copy.open("w+b") as target:
                if source == STANDARD_INPUT:
                    shutil.copyfileobj(sys.stdin.buffer, target)
                else:
                    with Path(source).open("rb") as pipe:
                        shutil.copyfileobj(pipe, target)
                target.seek(0)
                start = target.read(100).removeprefix(codecs.BOM_UTF8).lstrip()
        except OSError as error:
            raise InputError(
                f"{name} cannot be copied to a temporary file: {error.strerror}. Give the path of a file."
            ) from None
        is_json = start.startswith((b"{", b"["))
        return copy.rename(copy.with_suffix(".json" if is_json else Path(source).suffix))

    def _open_path(self, source: str) -> Table | Document:
        file = self.text_file(source)
        if file.path.is_dir():
            return Shards(file.path, file.name.rstrip("/"), partial(self.open_table, asked=self._asked))
        return self._open_file(file.path, file.name, self._asked)

    def _open_file(self, path: Path, name: str, asked: Collection[str] | None) -> Table | Document:
        text = TextFile(path, name, self._options.encoding)
        is_joined = self._options.separator is not None and asked is not None
        delimited = partial(Delimited, text, asked, self._options.quoting, keeps_empty_rows=is_joined)
        match extension_of(path, name):
            case ".parquet" | ".pq":
                return Parquet(path, name)
            case ".arrow" | ".arrows" | ".feather" | ".ipc":
                return Arrow(path, name)
            case ".xlsx" | ".xlsm" | ".xlsb" | ".xls" | ".ods":
                sheet = open_spreadsheet(path, name, asked, self._options.sheet)
                self._sheet_was_found |= sheet.title == self._options.sheet
                return sheet
            case ".jsonl" | ".ndjson":
                return JsonLines(text)
            case ".json":
                return open_json(text, asked or (), self._options.no_header)
            case ".npy":
                return open_npy(path, name)
            case _ if self._options.no_header and asked is not None:
                table = delimited(has_header=False)
                return table if len(table.columns) > 1 else LabelLines(text, keeps_last_blanks=is_joined)
            case ".txt" if self._options.truth_file is not None and asked is not None:
                table = delimited()
                has_header = len(table.columns) > 1 and wanted_columns_named(table.columns, asked)
                return table if has_header else LabelLines(text, keeps_last_blanks=is_joined)
            case _:
                return delimited()


def name_of(data: Data, otherwise: str) -> str:
    """What messages call some input."""
    if not is_path(data):
        return otherwise
    return "standard input" if data == STANDARD_INPUT else visible(os.fspath(data))


def no_report(opened: Source | Document, name: str) -> Source:
    if not isinstance(opened, Source):
        raise InputError(
            f"{name} is a finished report, not predictions. Give it as --baseline, or beside other models."
        )
    return opened


def _open_frame(data: Data, name: str) -> Source:
    frame = nw.from_native(data, pass_through=True)
    if isinstance(frame, nw.LazyFrame):
        return LazyFrame(frame, name)
    if isinstance(frame, nw.DataFrame):
        columns = frame.columns
        return MemoryTable(
            name, columns, lambda position: series_to_arrow(frame.get_column(columns[position]).to_native())
        )
    raise InputError(
        f"Cannot read a {type(data).__name__}. Give a path, a dict of columns, or a pandas, Arrow, Polars, "
        "DuckDB or Spark frame. For two arrays of labels, use reportgen.evaluate."
    )
