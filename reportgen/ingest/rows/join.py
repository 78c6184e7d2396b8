"""Putting the rows of a truth file or a baseline file beside those of the predictions."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.errors import InputError, listed
from reportgen.ingest.layout.parts import IdPair
from reportgen.ingest.rows import decode
from reportgen.ingest.rows.decode import Decoded, Field, length
from reportgen.ingest.sources.filtered import Filtered
from reportgen.ingest.sources.lookup import Column
from reportgen.ingest.sources.table import Source

Batches = Iterator[Decoded]


def by_position(rows: Batches, first: Source, others: Batches, second: Source) -> Batches:
    paired = 0
    left, right = next(rows, None), next(others, None)
    while left and right:
        size = min(length(left), length(right))
        yield _slice(left, 0, size) | _slice(right, 0, size)
        paired += size
        left = _slice(left, size) if size < length(left) else next(rows, None)
        right = _slice(right, size) if size < length(right) else next(others, None)
    if left or right:
        filtered = " after --where" if isinstance(first, Filtered) or isinstance(second, Filtered) else ""
        raise InputError(
            f"{first.name} has {paired + _rows_left(left, rows):,} rows and "
            f"{second.name} has {paired + _rows_left(right, others):,}{filtered}. "
            "Rows pair by position, so both need the same ones in the same order; or pair them with --id COL."
        )


def by_id(rows: Batches, others: Batches, pair: IdPair) -> Batches:
    left, right = list(rows), list(others)
    if not left:
        return
    left_ids, right_ids = _all_ids(left, pair.earlier), _all_ids(right, pair.own)
    places = pc.index_in(left_ids, right_ids)
    # With equal lengths, each id found at a different place proves that none repeats.
    match_one_to_one = (
        len(left_ids) == len(right_ids)
        and not places.null_count
        and np.bincount(places.to_numpy()).max() == 1
    )
    if not match_one_to_one or _has_empty(left_ids):
        raise _mismatch({pair.earlier: left_ids, pair.own: right_ids})
    fields = [field for field in right[0] if field.decoder is not decode.ids]
    whole = {field: pa.concat_arrays([batch[field] for batch in right]) for field in fields}
    start = 0
    for batch in left:
        own_places = places.slice(start, length(batch))
        yield batch | {field: values.take(own_places) for field, values in whole.items()}
        start += length(batch)


def _slice(decoded: Decoded, start: int, size: int | None = None) -> Decoded:
    return {field: values.slice(start, size) for field, values in decoded.items()}


def _rows_left(current: Decoded | None, later: Batches) -> int:
    return (length(current) if current else 0) + sum(map(length, later))


def _all_ids(batches: list[Decoded], column: Column) -> pa.Array:
    pieces = pa.chunked_array([batch[Field(decode.ids, column)] for batch in batches], pa.string())
    return pieces.cast(pa.large_string()).combine_chunks()


def _has_empty(ids: pa.Array) -> bool:
    return bool(pc.any(pc.equal(ids, "")).as_py())


def _mismatch(ids_by_column: dict[Column, pa.Array]) -> InputError:
    for column, ids in ids_by_column.items():
        if _has_empty(ids):
            return InputError(f"{column.place} has empty cells. Every row needs an id to be paired.")
        counted = pc.value_counts(ids)
        repeated = counted.field("values").filter(pc.greater(counted.field("counts"), 1))
        if len(repeated):
            return InputError(
                f"{column.place} repeats ids such as {listed(repeated[:3].to_pylist())}. Name a column of "
                "unique ids with --id, or keep one model's rows with --where."
            )
    (first, first_ids), (second, second_ids) = ids_by_column.items()
    only_in_first = first_ids.filter(pc.invert(pc.is_in(first_ids, second_ids)))
    only_in_second = second_ids.filter(pc.invert(pc.is_in(second_ids, first_ids)))
    unmatched, having, lacking = only_in_first, first, second
    if len(only_in_second) > len(only_in_first):
        unmatched, having, lacking = only_in_second, second, first
    return InputError(
        f"{lacking.source.name} lacks {len(unmatched):,} of the ids in {having.source.name}, such as "
        f"{listed(unmatched[:3].to_pylist())}. Both files need the same rows."
    )
