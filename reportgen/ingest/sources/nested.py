"""Fields inside a column's cells, named as a.b.c, as columns of their own."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from reportgen.ingest.sources.arrow_types import simplified
from reportgen.ingest.sources.cells import text_array
from reportgen.ingest.sources.lazy_frames import LazyFrame
from reportgen.ingest.sources.literals import python_values
from reportgen.ingest.sources.table import Source, Table, TableView

Paths = Mapping[str, list[str]]  # by dotted name: the column, then each key


def with_nested_fields(source: Source, names: Collection[str]) -> Source:
    """A name that is no column, and that leads to something inside one, becomes a column."""
    paths = {}
    for name in names:
        holders = _columns_that_may_hold(source, name)
        if holders and name not in source.columns:
            column = max(holders, key=len)
            paths[name] = [column, *name.removeprefix(column + ".").split(".")]
    if paths and isinstance(source, LazyFrame):
        return source.with_fields(paths)
    if paths and isinstance(source, Table):
        found = {name: path for name, path in paths.items() if _leads_somewhere(source, path)}
        return _Nested(source, found) if found else source
    return source


def fields_near(source: Source, name: str) -> list[str]:
    """The dotted names inside the first cell of any column that `name` starts with, to show in an error."""
    holders = _columns_that_may_hold(source, name)
    batches = source.first_batches(holders, 1) if holders else []
    return [
        field
        for batch in batches
        for column, cells in zip(holders, batch.columns, strict=True)
        for value in python_values(cells.slice(0, 1))
        for field in _dotted_names(column, value)
    ]


def _columns_that_may_hold(source: Source, name: str) -> list[str]:
    return [column for column in source.columns if name.startswith(column + ".")]


def _dotted_names(start: str, value: Any) -> list[str]:
    if not isinstance(value, dict):
        return [start]
    return [name for key, inner in value.items() for name in _dotted_names(f"{start}.{key}", inner)]


class _Nested(TableView):
    def __init__(self, table: Table, paths: Paths) -> None:
        super().__init__(table)
        self._paths = paths
        self.columns = [*table.columns, *paths]

    def batches(self, columns: Sequence[str]) -> Iterator[pa.RecordBatch]:
        paths = [self._paths.get(name, [name]) for name in columns]
        for batch in self._table.batches(list(dict.fromkeys(path[0] for path in paths))):
            yield simplified(
                pa.record_batch([_field(batch[path[0]], path[1:]) for path in paths], names=columns)
            )

    def locate(self, row: int) -> str:
        return self._table.locate(row)


def _leads_somewhere(table: Table, path: list[str]) -> bool:
    fields = (_field(batch.column(0), path[1:]) for batch in table.batches(path[:1]))
    return any(value not in (None, "") for field in fields for value in field.to_pylist())


def _field(cells: pa.Array, keys: list[str]) -> pa.Array:
    while keys and pa.types.is_struct(cells.type) and cells.type.get_field_index(keys[0]) >= 0:
        cells = pc.struct_field(cells, [cells.type.get_field_index(keys[0])])
        keys = keys[1:]
    return text_array(_follow(value, keys) for value in python_values(cells)) if keys else cells


def _follow(value: Any, keys: list[str]) -> Any:
    for key in keys:
        if isinstance(value, list) and key.isdigit():
            value = value[int(key)] if int(key) < len(value) else None
        else:
            value = value.get(key) if isinstance(value, dict) else None
    return value
