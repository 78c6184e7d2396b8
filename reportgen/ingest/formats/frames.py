"""Frames of other libraries, through Narwhals. A lazy engine does its own counting."""

from collections.abc import Mapping, Sequence
from typing import Any

import narwhals.stable.v2 as nw
import pyarrow as pa

from reportgen.errors import InputError, listed, quoted
from reportgen.ingest.table import EngineTable, MemoryTable, Table
from reportgen.tally import MAX_WEIGHT

MAX_GROUPS = 5_000_000


def open_frame(source: Any, name: str) -> Table:
    frame = nw.from_native(source, pass_through=True)
    if isinstance(frame, nw.LazyFrame):
        return _Engine(frame, name)
    if isinstance(frame, nw.DataFrame):
        columns = frame.columns
        return MemoryTable(name, columns, lambda position: frame.get_column(columns[position]).to_arrow())
    raise InputError(
        f"Cannot read a {type(source).__name__}. Give a path, a dict of columns, or a pandas, Arrow, Polars, "
        "DuckDB or Spark frame. For two arrays of labels, use reportgen.evaluate."
    )


class _Engine(EngineTable):
    def __init__(self, frame: nw.LazyFrame[Any], name: str) -> None:
        self.name, self.columns, self._frame = name, frame.collect_schema().names(), frame

    def grouped(
        self, keys: Sequence[str], amounts: Mapping[str, str]
    ) -> tuple[pa.RecordBatch, pa.RecordBatch]:
        count, weight = (
            nw.col(amounts[role]).cast(nw.Float64) if role in amounts else nw.lit(1.0, nw.Float64)
            for role in ("count", "weight")
        )
        schema = self._frame.collect_schema()
        for column in amounts.values():
            if not schema[column].is_numeric():
                raise InputError(
                    f"{self.name}: column {quoted(column)} is {schema[column]}. Cast it to a number."
                )
        valid = count.is_between(0, MAX_WEIGHT) & (count % 1 == 0) & weight.is_between(0, MAX_WEIGHT)
        aliases = {f"key{position}": column for position, column in enumerate(keys)}
        sums = {
            "count": count,
            "weight": count * weight,
            "weight_squared": count * weight * weight,
            "invalid": (~valid.fill_null(False)).cast(nw.Float64),
        }
        groups = (
            self._frame.select(**{alias: nw.col(column) for alias, column in aliases.items()}, **sums)
            .group_by(*aliases)
            .agg(nw.col(*sums).sum())
            .head(MAX_GROUPS + 1)
            .collect(backend="pyarrow")
        )
        if len(groups) > MAX_GROUPS:
            raise InputError(
                f"{self.name} has over {MAX_GROUPS:,} distinct combinations of "
                f"{listed(keys)}. Do they hold ids or scores instead of labels?"
            )
        batch = pa.record_batch(
            {
                name: column.combine_chunks()
                for name, column in zip(groups.columns, groups.to_arrow().columns, strict=True)
            }
        )
        return batch.select(list(aliases)).rename_columns(keys), batch.select(list(sums))
