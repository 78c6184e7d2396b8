"""Parquet and Arrow files."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa

from reportgen.ingest.sources.arrow_types import register_pandas_types, simplified
from reportgen.ingest.sources.hugging_face import class_names_in
from reportgen.ingest.sources.table import BATCH_ROWS, Table, concatenate
from reportgen.ingest.sources.text_file import parser_errors


class _Columnar(Table):
    _kind: str

    def __init__(self, path: Path, name: str) -> None:
        self.name, self._path = name, path
        register_pandas_types()
        with parser_errors(name, self._kind):
            schema = self._read_schema()
            # pandas saves an index of consecutive ids as a start and a step, not as a column.
            indexes = (schema.pandas_metadata or {}).get("index_columns", [])
            named = [
                one
                for one in indexes
                if isinstance(one, dict) and one["name"] and one["name"] not in schema.names
            ]
            # The note outlives a filter or a concatenation, after which it no longer holds.
            self._ranges = {
                str(index["name"]): index
                for index in named
                if len(range(index["start"], index["stop"], index["step"])) == self._count_rows(schema)
            }
        self.class_names = class_names_in(schema)
        self.columns = [*schema.names, *self._ranges]

    @abstractmethod
    def _read_schema(self) -> pa.Schema: ...

    @abstractmethod
    def _stored(self, columns: Sequence[str]) -> Iterator[pa.RecordBatch]: ...

    def _count_rows(self, schema: pa.Schema) -> int:
        if self.expected_rows is not None:  # Parquet knows exactly
            return self.expected_rows
        return sum(map(len, self._stored(schema.names[:1])))

    def batches(self, columns: Sequence[str]) -> Iterator[pa.RecordBatch]:
        stored = [name for name in columns if name not in self._ranges]
        start = 0
        with parser_errors(self.name, self._kind):
            for batch in self._stored(stored or self.columns[:1]):
                batch.validate(full=True)
                for name, index in self._ranges.items():
                    ids = index["start"] + index["step"] * np.arange(start, start + len(batch))
                    batch = batch.append_column(name, pa.array(ids))
                start += len(batch)
                yield simplified(batch.select(columns))


class Parquet(_Columnar):
    _kind = "Parquet"

    def _read_schema(self) -> pa.Schema:
        with self._open() as file:
            self.expected_rows = file.metadata.num_rows
            return file.schema_arrow

    def _stored(self, columns: Sequence[str]) -> Iterator[pa.RecordBatch]:
        # A wide table gets fewer rows in a batch, so that the batch takes about the same memory.
        size = max(BATCH_ROWS * 8 // max(len(columns), 8), 1024)
        with self._open() as file:
            yield from file.iter_batches(size, columns=columns)

    def _open(self) -> "pa.parquet.ParquetFile":
        import pyarrow.parquet

        return pyarrow.parquet.ParquetFile(self._path, pre_buffer=False, buffer_size=1 << 20)


class Arrow(_Columnar):
    """Both the file format (Feather) and the stream format, which Hugging Face datasets use."""

    _kind = "an Arrow file"

    def _read_schema(self) -> pa.Schema:
        with pa.memory_map(str(self._path)) as file:
            self._is_stream = file.read_at(6, 0) != b"ARROW1"
            return (pa.ipc.open_stream if self._is_stream else pa.ipc.open_file)(file).schema

    def _stored(self, columns: Sequence[str]) -> Iterator[pa.RecordBatch]:
        with pa.memory_map(str(self._path)) as file:
            if self._is_stream:
                stored = pa.ipc.open_stream(file)
            else:
                reader = pa.ipc.open_file(file)
                stored = map(reader.get_batch, range(reader.num_record_batches))
            yield from _evenly_sized(batch.select(columns) for batch in stored)


def _evenly_sized(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
    """Writers choose any batch size, but each batch has a fixed cost, and a huge one costs memory."""
    waiting: list[pa.RecordBatch] = []
    rows = 0
    for batch in batches:
        for start in range(0, len(batch), BATCH_ROWS):
            waiting.append(batch.slice(start, BATCH_ROWS))
            rows += len(waiting[-1])
            if rows >= BATCH_ROWS // 4:
                yield concatenate(waiting)
                waiting, rows = [], 0
    if waiting:
        yield concatenate(waiting)
