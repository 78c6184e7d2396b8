"""Putting the rows of a truth file or of another model beside those of the first."""

from collections.abc import Iterator
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.errors import InputError, OtherRows, listed
from reportgen.ingest.layout.parts import IdPair
from reportgen.ingest.rows import decode
from reportgen.ingest.rows.decode import Decoded, Field, length
from reportgen.ingest.sources.filtered import Filtered
from reportgen.ingest.sources.lookup import Column
from reportgen.ingest.sources.table import Source

Batches = Iterator[Decoded]
_BY_POSITION = "If the files are in the same order and these are no ids of rows, add --no-ids."


def by_position(rows: Batches, first: Source, others: Batches, second: Source) -> Batches:
    waiting = _Waiting(others)
    paired = rest_of_first = rest_of_second = 0
    for left in rows:
        right = waiting.take(length(left))
        if length(right) < length(left):
            rest_of_first = length(left) + sum(map(length, rows))
            rest_of_second = length(right)
            break
        yield left | right
        paired += length(left)
    rest_of_second += sum(map(length, waiting.rest()))
    if rest_of_first or rest_of_second:
        filtered = " after --where" if Filtered in (type(first), type(second)) else ""
        by_ids = "; or pair them with --id COL" if first.has_header and second.has_header else ""
        raise OtherRows(
            f"{first.name} has {paired + rest_of_first:,} rows and {second.name} has "
            f"{paired + rest_of_second:,}{filtered}. Rows pair by position, so both need the same ones "
            f"in the same order{by_ids}."
        )


def by_id(rows: Batches, others: Batches, pair: IdPair) -> Batches:
    """Rows stream for as long as their ids are in the same order. Any after that are held in memory."""
    waiting = _Waiting(others)
    earlier_ids, own_ids = Field(decode.ids, pair.earlier), Field(decode.ids, pair.own)
    for left in rows:
        right = waiting.take(length(left))
        if not right or not left[earlier_ids].equals(right[own_ids]):
            yield from _look_up([left, *rows], list(filter(None, [right, *waiting.rest()])), pair)
            return
        # Equal ids need only be held once.
        yield left | right | {own_ids: left[earlier_ids]}
    if unpaired := list(waiting.rest()):
        yield from _look_up([], unpaired, pair)


class _Waiting:
    """A stream of batches, cut to fit those of the first source. So a join of many cuts each just once."""

    def __init__(self, batches: Batches) -> None:
        self._batches = batches
        self._begun: Decoded | None = None

    def take(self, size: int) -> Decoded:
        """The next `size` rows, or fewer at the end."""
        pieces = []
        while size and (batch := self._begun or next(self._batches, None)):
            pieces.append(_slice(batch, 0, size))
            self._begun = _slice(batch, size) if size < length(batch) else None
            size -= length(pieces[-1])
        return _concatenate(pieces)

    def rest(self) -> Batches:
        return chain([self._begun] if self._begun else [], self._batches)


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
    whole = _concatenate(right)
    del whole[Field(decode.ids, pair.own)]
    start = 0
    for batch in left:
        own_places = places.slice(start, length(batch))
        ids = {Field(decode.ids, pair.own): batch[Field(decode.ids, pair.earlier)]}
        yield batch | {field: values.take(own_places) for field, values in whole.items()} | ids
        start += length(batch)


def _concatenate(batches: list[Decoded]) -> Decoded:
    if len(batches) < 2:
        return dict(batches[0]) if batches else {}
    return {
        field: pa.concat_arrays([batch[field].cast(first.type) for batch in batches])
        for field, first in batches[0].items()
    }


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
                "unique ids with --id, or that of stacked models or runs with --models or --run, or keep "
                f"one model's rows with --where. {_BY_POSITION}"
            )
    (first, first_ids), (second, second_ids) = ids_by_column.items()
    only_in_first = first_ids.filter(pc.invert(pc.is_in(first_ids, second_ids)))
    only_in_second = second_ids.filter(pc.invert(pc.is_in(second_ids, first_ids)))
    unmatched, having, lacking = only_in_first, first, second
    if len(only_in_second) > len(only_in_first):
        unmatched, having, lacking = only_in_second, second, first
    return OtherRows(
        f"{lacking.source.name} lacks {len(unmatched):,} of the ids in {having.source.name}, such as "
        f"{listed(unmatched[:3].to_pylist())}. Both files need the same rows. {_BY_POSITION}"
    )
