"""A folder of files that together are one test set, as Spark writes them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

import pyarrow as pa

from reportgen.errors import InputError, listed
from reportgen.ingest.sources.table import EmptyFile, Table
from reportgen.ingest.spelling import natural_key
from reportgen.text import visible

_NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__"


def shard_paths(folder: Path) -> list[Path]:
    """Spark's own files, such as _SUCCESS and checksums, start with an underscore or a dot."""
    found = (
        path
        for path in folder.rglob("*")
        if path.is_file() and not any(part.startswith(("_", ".")) for part in path.relative_to(folder).parts)
    )
    # In natural order, part 2 before part 10, because rows may pair by position.
    return sorted(found, key=lambda path: natural_key(path.as_posix()))


class Shard(NamedTuple):
    table: Table
    partition: dict[str, str]  # the columns that folders such as split=test stand for

    @property
    def columns(self) -> list[str]:
        return [*self.table.columns, *(name for name in self.partition if name not in self.table.columns)]


class Shards(Table):
    def __init__(self, folder: Path, name: str, open_file: Callable[[Path, str], Table]) -> None:
        self.name = name
        self.shards: list[Shard] = []
        for path in shard_paths(folder):
            inside = path.relative_to(folder)
            with suppress(EmptyFile):
                table = open_file(path, f"{name}/{visible(inside.as_posix())}")
                table.release()  # or memory would grow with the number of files
                self.shards.append(Shard(table, _partition(inside)))
        if not self.shards:
            raise InputError(f"{name} is a folder with no predictions in it.")
        first = self.shards[0]
        for shard in self.shards:
            if sorted(shard.columns) != sorted(first.columns):
                raise InputError(
                    f"{shard.table.name} has the columns {listed(shard.columns)}, but {first.table.name} has "
                    f"{listed(first.columns)}. A folder must hold the parts of one table and nothing else."
                )
        self.columns = first.columns
        self.decimal_comma = all(shard.table.decimal_comma for shard in self.shards)
        self.expected_rows = sum(shard.table.expected_rows or 0 for shard in self.shards) or None

    def batches(self, columns: Sequence[str]) -> Iterator[pa.RecordBatch]:
        for table, partition in self.shards:
            stored = [column for column in columns if column in table.columns]
            for batch in table.batches(stored or table.columns[:1]):
                arrays = [
                    batch[column] if column in stored else pa.repeat(partition[column], len(batch))
                    for column in columns
                ]
                yield pa.record_batch(arrays, names=columns)
            table.release()

    def locate(self, row: int) -> str:
        for table, _ in self.shards:
            rows = sum(map(len, table.batches(table.columns[:1])))
            if row < rows:
                break
            row -= rows
        return table.locate(row)


def _partition(path: Path) -> dict[str, str]:
    pairs = (unquote(part).split("=", 1) for part in path.parts[:-1] if "=" in part)
    return {column: "" if value == _NULL_PARTITION else value for column, value in pairs}
