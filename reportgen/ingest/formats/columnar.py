"""Parquet and Arrow files."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import pyarrow as pa

from reportgen.ingest.formats.text_file import reading
from reportgen.ingest.table import BATCH_ROWS, Table, read_ahead


class Parquet(Table):
    def __init__(self, path: Path, name: str) -> None:
        import pyarrow.parquet

        self.name, self._path = name, path
        with reading(name, "Parquet"), pyarrow.parquet.ParquetFile(path) as file:
            self.columns, self.expected_rows = file.schema_arrow.names, file.metadata.num_rows

    def batches(self, columns: Sequence[str]) -> Iterator[pa.RecordBatch]:
        import pyarrow.parquet

        size = max(BATCH_ROWS * 8 // max(len(columns), 8), 1024)
        with (
            reading(self.name, "Parquet"),
            pyarrow.parquet.ParquetFile(self._path, pre_buffer=False, buffer_size=1 << 20) as file,
        ):
            for batch in read_ahead(file.iter_batches(size, columns=columns)):
                batch.validate(full=True)
                yield batch.select(columns)


class Arrow(Table):
    """Both the file format (Feather) and the stream format, which Hugging Face datasets use."""

    def __init__(self, path: Path, name: str) -> None:
        self.name, self._path = name, path
        with reading(name, "an Arrow file"), pa.memory_map(str(path)) as file:
            self._is_stream = file.read_at(6, 0) != b"ARROW1"
            self.columns = (pa.ipc.open_stream if self._is_stream else pa.ipc.open_file)(file).schema.names

    def batches(self, columns: Sequence[str]) -> Iterator[pa.RecordBatch]:
        with reading(self.name, "an Arrow file"), pa.memory_map(str(self._path)) as file:
            if self._is_stream:
                stored = pa.ipc.open_stream(file)
            else:
                reader = pa.ipc.open_file(file)
                stored = map(reader.get_batch, range(reader.num_record_batches))
            for batch in stored:
                wanted = batch.select(columns)
                wanted.validate(full=True)
                yield from pa.Table.from_batches([wanted]).to_batches(BATCH_ROWS)
