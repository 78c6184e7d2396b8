"""A folder of files that together are one test set, as Spark writes them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

import pyarrow as pa

from reportgen.errors import InputError, listed
from reportgen.ingest.column_names import PREDICTED, TRUE
from reportgen.ingest.sources.folders import shard_paths
from reportgen.ingest.sources.json_lines import JsonLines
from reportgen.ingest.sources.table import EmptyFile, ReadAgain, Table, locate_among
from reportgen.tally import Notice
from reportgen.text import visible

_NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__"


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
        for path in shard_paths(folder, name):
            inside = path.relative_to(folder)
            with suppress(EmptyFile):
                table = open_file(path, f"{name}/{visible(inside.as_posix())}")
                table.release()  # or memory would grow with the number of files
                self.shards.append(Shard(table, _partition(inside)))
        if not self.shards:
            raise InputError(f"{name} is a folder with no predictions in it.")
        first = self.shards[0]
        for shard in self.shards:
            if not _are_of_one_table(first, shard):
                raise InputError(
                    f"{shard.table.name} has the columns {listed(shard.columns)}, but {first.table.name} has "
                    f"{listed(first.columns)}. A folder must hold the parts of one table and nothing else."
                )
        self.columns = list(first.columns)
        self._add_new_columns()
        self.class_names = first.table.class_names
        self.has_header = first.table.has_header
        self.notices = (Notice("shards", {"files": len(self.shards)}),)
        self.decimal_comma = all(shard.table.decimal_comma for shard in self.shards)
        self.expected_rows = sum(shard.table.expected_rows or 0 for shard in self.shards) or None

    def batches(self, columns: Sequence[str]) -> Iterator[pa.RecordBatch]:
        for table, partition in self.shards:
            # JSON Lines can be asked for a key that it has not shown yet.
            stored = [
                name
                for name in columns
                if name in table.columns or (isinstance(table, JsonLines) and name not in partition)
            ]
            for batch in table.batches(stored or table.columns[:1]):
                arrays = [
                    batch[name] if name in stored else pa.repeat(partition.get(name, ""), len(batch))
                    for name in columns
                ]
                yield pa.record_batch(arrays, names=columns)
            table.release()
        self._add_new_columns()

    def look_for_late_columns(self) -> None:
        for table, _ in self.shards:
            with suppress(ReadAgain):
                table.look_for_late_columns()
            table.release()
        if self._add_new_columns():
            raise ReadAgain

    def _add_new_columns(self) -> bool:
        known = set(self.columns)
        new = dict.fromkeys(name for shard in self.shards for name in shard.columns if name not in known)
        self.columns.extend(new)
        return bool(new)

    def locate(self, row: int) -> str:
        return locate_among([shard.table for shard in self.shards], row)


def _are_of_one_table(first: Shard, other: Shard) -> bool:
    """Spark leaves a column that is all null out of a JSON file, so such files may differ a little."""
    if sorted(first.columns) == sorted(other.columns):
        return True
    fewer, more = sorted([set(first.columns), set(other.columns)], key=len)
    if not (first.table.leaves_out_empty_columns and other.table.leaves_out_empty_columns and fewer & more):
        return False
    return fewer <= more or not any(
        TRUE.is_named_by(name) or PREDICTED.is_named_by(name) for name in fewer ^ more
    )


def _partition(path: Path) -> dict[str, str]:
    pairs = (unquote(part).split("=", 1) for part in path.parts[:-1] if "=" in part)
    return {column: "" if value == _NULL_PARTITION else value for column, value in pairs}
