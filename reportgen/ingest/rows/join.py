"""Putting the rows of a truth file or a baseline file beside those of the predictions."""

from collections.abc import Iterator
from itertools import chain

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
_BY_POSITION = "If the files are in the same order and these are no ids of rows, add --no-ids."


def by_position(rows: Batches, first: Source, others: Batches, second: Source) -> Batches:
    pairs = _InStep(rows, others)
    for left, right in pairs:
        yield left | right
    left_over = [sum(map(length, rest)) for rest in pairs.rest()]
    if any(left_over):
        filtered = " after --where" if isinstance(first, Filtered) or isinstance(second, Filtered) else ""
        by_ids = "; or pair them with --id COL" if first.has_header and second.has_header else ""
        raise InputError(
            f"{first.name} has {pairs.paired + left_over[0]:,} rows and {second.name} has "
            f"{pairs.paired + left_over[1]:,}{filtered}. Rows pair by position, so both need the same ones "
            f"in the same order{by_ids}."
        )


def by_id(rows: Batches, others: Batches, pair: IdPair) -> Batches:
    """Rows stream for as long as their ids are in the same order. Any after that are held in memory."""
    pairs = _InStep(rows, others)
    for left, right in pairs:
        if not left[Field(decode.ids, pair.earlier)].equals(right[Field(decode.ids, pair.own)]):
            break
        yield left | right
    left_rest, right_rest = map(list, pairs.rest())
    if left_rest or right_rest:
        yield from _look_up(left_rest, right_rest, pair)


class _InStep:
    """Two streams cut into batches of equal length, until either ends."""

    def __init__(self, left: Batches, right: Batches) -> None:
        self._streams = left, right
        self._current = [next(left, None), next(right, None)]
        self.paired = 0

    def __iter__(self) -> Iterator[tuple[Decoded, Decoded]]:
        while (left := self._current[0]) and (right := self._current[1]):
            size = min(length(left), length(right))
            yield _slice(left, 0, size), _slice(right, 0, size)
            self.paired += size
            self._current = [
                _slice(batch, size) if size < length(batch) else next(stream, None)
                for batch, stream in zip((left, right), self._streams, strict=True)
            ]

    def rest(self) -> list[Batches]:
        """Each stream from the last pair that was not got past."""
        return [
            chain([batch] if batch else [], stream)
            for batch, stream in zip(self._current, self._streams, strict=True)
        ]


def _look_up(left: list[Decoded], right: list[Decoded], pair: IdPair) -> Batches:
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
    whole = {
        field: pa.concat_arrays([batch[field].cast(first.type) for batch in right])
        for field, first in right[0].items()
    }
    start = 0
    for batch in left:
        own_places = places.slice(start, length(batch))
        yield batch | {field: values.take(own_places) for field, values in whole.items()}
        start += length(batch)


def _slice(decoded: Decoded, start: int, size: int | None = None) -> Decoded:
    return {field: values.slice(start, size) for field, values in decoded.items()}


def _all_ids(batches: list[Decoded], column: Column) -> pa.Array:
    pieces = pa.chunked_array([batch[Field(decode.ids, column)] for batch in batches], pa.string())
    return pieces.cast(pa.large_string()).combine_chunks()


def _has_empty(ids: pa.Array) -> bool:
    return bool(pc.any(pc.equal(ids, "")).as_py())


def _mismatch(ids_by_column: dict[Column, pa.Array]) -> InputError:
    for column, ids in ids_by_column.items():
        if _has_empty(ids):
            return InputError(
                f"{column.place} has empty cells. Every row needs an id to be paired. {_BY_POSITION}"
            )
        counted = pc.value_counts(ids)
        repeated = counted.field("values").filter(pc.greater(counted.field("counts"), 1))
        if len(repeated):
            return InputError(
                f"{column.place} repeats ids such as {listed(repeated[:3].to_pylist())}. Name a column of "
                f"unique ids with --id, or keep one model's rows with --where. {_BY_POSITION}"
            )
    (first, first_ids), (second, second_ids) = ids_by_column.items()
    only_in_first = first_ids.filter(pc.invert(pc.is_in(first_ids, second_ids)))
    only_in_second = second_ids.filter(pc.invert(pc.is_in(second_ids, first_ids)))
    unmatched, having, lacking = only_in_first, first, second
    if len(only_in_second) > len(only_in_first):
        unmatched, having, lacking = only_in_second, second, first
    return InputError(
        f"{lacking.source.name} lacks {len(unmatched):,} of the ids in {having.source.name}, such as "
        f"{listed(unmatched[:3].to_pylist())}. Both files need the same rows. {_BY_POSITION}"
    )
