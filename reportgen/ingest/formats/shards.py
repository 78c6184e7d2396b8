"""A folder of files that together are one test set, as Spark writes them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

import pyarrow as pa

from reportgen.errors import InputError, listed
from reportgen.ingest.spelling import natural_key
from reportgen.ingest.table import EmptyFile, Table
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


class Shards(Table):
    def __init__(self, folder: Path, name: str, open_file: Callable[[Path, str], Table]) -> None:
        self.name = name
        self._shards: list[tuple[Table, dict[str, str]]] = []
        for path in shard_paths(folder):
            inside = path.relative_to(folder)
            pairs = (unquote(part).split("=", 1) for part in inside.parts[:-1] if "=" in part)
            partition = {column: "" if value == _NULL_PARTITION else value for column, value in pairs}
            with suppress(EmptyFile):
                self._shards.append((open_file(path, f"{name}/{visible(inside.as_posix())}"), partition))
        if not self._shards:
            raise InputError(f"{name} is a folder with no predictions in it.")
        first, *_ = layouts = [
            [*shard.columns, *(column for column in partition if column not in shard.columns)]
            for shard, partition in self._shards
        ]
        for (shard, _), columns in zip(self._shards, layouts, strict=True):
            if sorted(columns) != sorted(first):
                raise InputError(
                    f"{shard.name} has the columns {listed(columns)}, but {self._shards[0][0].name} has "
                    f"{listed(first)}. A folder must hold the parts of one table and nothing else."
                )
        self.columns, self.decimal_comma = first, all(shard.decimal_comma for shard, _ in self._shards)
        self.expected_rows = sum(shard.expected_rows or 0 for shard, _ in self._shards) or None

    def __len__(self) -> int:
        return len(self._shards)

    def batches(self, columns: Sequence[str]) -> Iterator[pa.RecordBatch]:
        for shard, partition in self._shards:
            stored = [column for column in columns if column in shard.columns]
            for batch in shard.batches(stored or shard.columns[:1]):
                arrays = [
                    batch[column] if column in stored else pa.repeat(partition[column], len(batch))
                    for column in columns
                ]
                yield pa.record_batch(arrays, names=columns)

    def locate(self, row: int) -> str:
        for shard, _ in self._shards:
            rows = sum(map(len, shard.batches(shard.columns[:1])))
            if row < rows:
                break
            row -= rows
        return shard.locate(row)
