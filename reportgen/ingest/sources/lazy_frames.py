"""Polars, DuckDB and Spark frames that are lazy. Their engine does the counting, through Narwhals."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import pyarrow as pa

from reportgen.errors import InputError, listed, quoted
from reportgen.ingest.sources.arrow_types import simplified
from reportgen.ingest.sources.filtered import Conditions, matching, nothing_matches
from reportgen.ingest.sources.table import Source
from reportgen.sums import Floats
from reportgen.tally import MAX_WEIGHT

if TYPE_CHECKING:
    import narwhals.stable.v2 as nw

MAX_GROUPS = 5_000_000


class Groups(NamedTuple):
    keys: pa.RecordBatch
    amounts: list[Floats]  # each group's count, weight and squared weight


class LazyFrame(Source):
    def __init__(self, frame: "nw.LazyFrame[Any]", name: str, conditions: Conditions | None = None) -> None:
        self.name = name
        self._frame = frame
        self._schema = frame.collect_schema()
        self._conditions = conditions or {}
        self.columns = self._schema.names()

    def where(self, conditions: Conditions) -> "LazyFrame":
        return LazyFrame(self._frame, self.name, conditions)

    def grouped(self, keys: Sequence[str], count: str | None, weight: str | None) -> Groups:
        """The filters' columns are grouped by too, so that values match exactly as they do in a file."""
        keys = list(dict.fromkeys([*keys, *self._conditions]))
        groups, sums = self._group_in_engine(keys, count, weight)
        kept = matching(groups, self._conditions)
        if self._conditions and not kept.any():
            raise nothing_matches(self.name, {})
        *amounts, invalid = (np.asarray(column)[kept] for column in sums.columns)
        if invalid.sum():
            raise InputError(
                f"{self.name}: {invalid.sum():,.0f} rows have a missing, negative or huge value in "
                f"{listed(filter(None, [count, weight]))}, or a count that is not whole. Mend or filter them."
            )
        return Groups(groups.filter(kept), amounts)

    def _group_in_engine(
        self, keys: Sequence[str], count_column: str | None, weight_column: str | None
    ) -> tuple[pa.RecordBatch, pa.RecordBatch]:
        import narwhals.stable.v2 as nw

        count, weight = self._amount(count_column), self._amount(weight_column)
        valid = count.is_between(0, MAX_WEIGHT) & (count % 1 == 0) & weight.is_between(0, MAX_WEIGHT)
        aliases = {f"key{position}": nw.col(column) for position, column in enumerate(keys)}
        sums = {
            "count": count,
            "weight": count * weight,
            "weight_squared": count * weight * weight,
            "invalid": (~valid.fill_null(False)).cast(nw.Float64),
        }
        query = self._frame.select(**aliases, **sums).group_by(*aliases).agg(nw.col(*sums).sum())
        groups = query.head(MAX_GROUPS + 1).collect(backend="pyarrow").to_arrow()
        if len(groups) > MAX_GROUPS:
            raise InputError(
                f"{self.name} has over {MAX_GROUPS:,} distinct combinations of "
                f"{listed(keys)}. Do they hold ids or scores instead of labels?"
            )
        group_keys = pa.record_batch([groups[alias].combine_chunks() for alias in aliases], names=keys)
        return simplified(group_keys), pa.record_batch({name: groups[name].combine_chunks() for name in sums})

    def _amount(self, column: str | None) -> "nw.Expr":
        import narwhals.stable.v2 as nw

        if column is None:
            return nw.lit(1.0, nw.Float64)
        if not self._schema[column].is_numeric():
            raise InputError(
                f"{self.name}: column {quoted(column)} is {self._schema[column]}. Cast it to a number."
            )
        return nw.col(column).cast(nw.Float64)
