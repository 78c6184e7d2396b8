"""Polars, DuckDB and Spark frames that are lazy. Their engine does the counting, through Narwhals."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import narwhals.stable.v2 as nw
import numpy as np
import pyarrow as pa

from reportgen.errors import InputError, listed, quoted
from reportgen.ingest.sources.arrow_types import simplified
from reportgen.ingest.sources.cells import distinct_texts
from reportgen.ingest.sources.filtered import Conditions, matching, nothing_matches
from reportgen.ingest.sources.table import Source
from reportgen.sums import Floats
from reportgen.tally import MAX_WEIGHT

MAX_GROUPS = 5_000_000
_MOST_ROWS_FETCHED = 1_000_000  # of those that share ids


class Groups(NamedTuple):
    keys: pa.RecordBatch
    amounts: list[Floats]  # each group's count, weight and squared weight


class LazyFrame(Source):
    """A frame whose rows stay in its engine.

    Filters are applied to what comes back, so that values match exactly as they do in a file.
    """

    def __init__(self, frame: nw.LazyFrame[Any], name: str, conditions: Conditions | None = None) -> None:
        self.name = name
        self._given = frame
        self._schema = frame.collect_schema()
        self._conditions = conditions or {}
        self.columns = self._schema.names()
        # Engines read a name with a dot as a nested field, and one in ^ and $ as a pattern.
        self._aliases = {column: f"c{position}" for position, column in enumerate(self.columns)}
        self._frame = _with_names(frame, list(self._aliases.values()))

    def where(self, conditions: Conditions) -> "LazyFrame":
        return LazyFrame(self._given, self.name, conditions)

    def with_fields(self, paths: Mapping[str, list[str]]) -> "LazyFrame":
        """With a column for each path that leads to a field of a struct."""
        frame, names = self._frame, list(self.columns)
        for name, (column, *keys) in paths.items():
            values, kind = nw.col(self._aliases[column]), self._schema[column]
            for key in keys:
                fields = {field.name: field.dtype for field in getattr(kind, "fields", ())}
                values, kind = values.struct.field(key), fields.get(key)  # type: ignore[assignment]
            if kind is not None:
                frame = frame.with_columns(values.alias(f"c{len(names)}"))
                names.append(name)
        return LazyFrame(_with_names(frame, names), self.name)

    def category_order(self, column: str) -> list[str]:
        return [str(value) for value in getattr(self._schema[column], "categories", ())]

    def first_batches(self, columns: Sequence[str], rows: int) -> Iterator[pa.RecordBatch]:
        wanted = self._with_filters(columns)
        yield self._matching(self._fetch(self._select(wanted).head(rows), wanted)).select(columns)

    def some_values(self, column: str) -> list[str]:
        return list(distinct_texts([self.grouped([column], None, None).keys[column]]))

    def grouped(self, keys: Sequence[str], count_column: str | None, weight_column: str | None) -> Groups:
        keys = self._with_filters(keys)
        count, weight = self._amount(count_column), self._amount(weight_column)
        valid = count.is_between(0, MAX_WEIGHT) & (count % 1 == 0) & weight.is_between(0, MAX_WEIGHT)
        sums = {
            "count": count,
            "weight": count * weight,
            "weight_squared": count * weight * weight,
            "invalid": (~valid.fill_null(False)).cast(nw.Float64),
        }
        query = (
            self._select(keys, **sums).group_by([self._aliases[key] for key in keys]).agg(nw.col(*sums).sum())
        )
        groups = _collect(query.head(MAX_GROUPS + 1))
        if len(groups) > MAX_GROUPS:
            raise InputError(
                f"{self.name} has over {MAX_GROUPS:,} distinct combinations of "
                f"{listed(keys)}. Do they hold ids or scores instead of labels?"
            )
        group_keys = self._named(groups, keys)
        kept = matching(group_keys, self._conditions)
        if self._conditions and not kept.any():
            raise nothing_matches(self.name, {})
        *amounts, invalid = (np.asarray(groups[name])[kept] for name in sums)
        if invalid.sum():
            raise InputError(
                f"{self.name}: {invalid.sum():,.0f} rows have a missing, negative or huge value in "
                f"{listed(filter(None, [count_column, weight_column]))}, or a count that is not whole. "
                "Mend or filter them."
            )
        return Groups(group_keys.filter(kept), amounts)

    def rows_sharing_ids(self, ids: str, others: Sequence[str]) -> tuple[pa.RecordBatch, float]:
        """The rows of the ids that repeat, or of some of them; and what share of those ids that is."""
        wanted = self._with_filters([ids, *others])
        rows, alias = self._select(wanted), self._aliases[ids]
        repeated = rows.drop_nulls(alias).group_by(alias).agg(rows=nw.len()).filter(nw.col("rows") > 1)
        total = int(_collect(repeated.select(nw.col("rows").sum()))["rows"][0].as_py() or 0)
        if not total:
            return self._fetch(rows.head(0), wanted), 1.0
        # A window, because older releases of Narwhals cannot join in DuckDB 2.
        counted = rows.drop_nulls(alias).with_columns(copies=nw.len().over(alias))
        chosen = counted.filter(nw.col("copies") > 1).sort(alias).head(_MOST_ROWS_FETCHED)
        return self._matching(self._fetch(chosen, wanted)), min(_MOST_ROWS_FETCHED / total, 1.0)

    def _with_filters(self, columns: Sequence[str]) -> list[str]:
        return list(dict.fromkeys([*columns, *self._conditions]))

    def _matching(self, rows: pa.RecordBatch) -> pa.RecordBatch:
        return rows.filter(matching(rows, self._conditions))

    def _select(self, columns: Sequence[str], **more: nw.Expr) -> nw.LazyFrame[Any]:
        selected = []
        for column in columns:
            values = nw.col(self._aliases[column])
            is_unknown_to_arrow = self._schema[column] in (nw.Int128, nw.UInt128, nw.Unknown)
            selected.append(values.cast(nw.String) if is_unknown_to_arrow else values)
        return self._frame.select(*selected, **more)

    def _fetch(self, query: nw.LazyFrame[Any], columns: Sequence[str]) -> pa.RecordBatch:
        return self._named(_collect(query), columns)

    def _named(self, rows: pa.Table, columns: Sequence[str]) -> pa.RecordBatch:
        arrays = [rows[self._aliases[column]].combine_chunks() for column in columns]
        return simplified(pa.record_batch(arrays, names=columns))

    def _amount(self, column: str | None) -> nw.Expr:
        if column is None:
            return nw.lit(1.0, nw.Float64)
        if not self._schema[column].is_numeric():
            raise InputError(
                f"{self.name}: column {quoted(column)} is {self._schema[column]}. Cast it to a number."
            )
        return nw.col(self._aliases[column]).cast(nw.Float64)


def _with_names(frame: nw.LazyFrame[Any], names: list[str]) -> nw.LazyFrame[Any]:
    if frame.implementation.is_spark_like():  # renaming by name would need backticks, which Narwhals lacks
        renamed: nw.LazyFrame[Any] = nw.from_native(frame.to_native().toDF(*names))
        return renamed
    return frame.rename(dict(zip(frame.collect_schema().names(), names, strict=True)))


def _collect(query: nw.LazyFrame[Any]) -> pa.Table:
    return query.collect(backend="pyarrow").to_arrow()
