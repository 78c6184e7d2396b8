"""Putting the rows of a truth file or a baseline file beside those of the predictions."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.errors import InputError, listed, quoted
from reportgen.ingest.cells import as_text
from reportgen.ingest.plan import Plan, Reading
from reportgen.ingest.rows import read_rows
from reportgen.ingest.table import concatenate
from reportgen.tally import Notice

Batches = Iterator[pa.RecordBatch]


def paired_rows(plan: Plan) -> Batches:
    rows, *later = (read_rows(reading, plan.options.ignore) for reading in plan.readings)
    for other, others in zip(plan.readings[1:], later, strict=True):
        pair = _by_id if other.pairs_with else _by_position
        rows = pair(rows, other.pairs_with or plan.main, others, other)
    return rows


def stacking_notices(plan: Plan) -> Iterator[Notice]:
    """Ids that repeat among the first rows suggest several models in one file."""
    main, options = plan.main, plan.options
    ids = [name for name in main.table.columns if name.casefold() == (options.id or "id").casefold()]
    if len(ids) == 1 and not main.id:
        texts = [text for batch in main.table.sample(ids) for text in as_text(batch[0]).to_pylist() if text]
        if len(set(texts)) < len(texts):
            yield Notice("ids_repeat", {"column": ids[0]})


def _by_position(rows: Batches, main: Reading, others: Batches, other: Reading) -> Batches:
    paired, left, right = 0, next(rows, None), next(others, None)
    while left is not None and right is not None:
        size = min(len(left), len(right))
        yield _beside(left.slice(0, size), right.slice(0, size))
        paired += size
        left = left.slice(size) if size < len(left) else next(rows, None)
        right = right.slice(size) if size < len(right) else next(others, None)
    if left is not None or right is not None:
        mine, theirs = (
            paired + len(batch or ()) + sum(map(len, rest)) for batch, rest in [(left, rows), (right, others)]
        )
        filtered = " after --where" if main.where or other.where else ""
        raise InputError(
            f"{main.table.name} has {mine:,} rows and {other.table.name} has {theirs:,}{filtered}. "
            "Rows pair by position, so both need the same ones in the same order; or pair them with --id COL."
        )


def _by_id(rows: Batches, main: Reading, others: Batches, other: Reading) -> Batches:
    left, right = list(rows), list(others)
    if not left:
        return
    mine, theirs = (_ids(batches) for batches in (left, right))
    # Each of our ids found at a different place proves, with equal lengths, that none repeats.
    places = pc.index_in(mine, theirs)
    blank = pc.any(pc.equal(mine, "")).as_py()
    if blank or places.null_count or len(mine) != len(theirs) or np.bincount(places.to_numpy()).max() > 1:
        raise _mismatch(mine, main, theirs, other)
    whole, start = concatenate([batch.drop_columns("id") for batch in right]), 0
    for batch in left:
        yield _beside(batch, whole.take(places.slice(start, len(batch))))
        start += len(batch)


def _ids(batches: list[pa.RecordBatch]) -> pa.Array:
    return (
        pa.chunked_array([batch["id"] for batch in batches], pa.string())
        .cast(pa.large_string())
        .combine_chunks()
    )


def _mismatch(mine: pa.Array, main: Reading, theirs: pa.Array, other: Reading) -> InputError:
    sides = [(mine, main, theirs, other), (theirs, other, mine, main)]
    for ids, reading, _, _ in sides:
        place = f"{reading.table.name}: column {quoted(reading.id)}"
        if pc.any(pc.equal(ids, "")).as_py():
            return InputError(f"{place} has empty cells. Every row needs an id to be paired.")
        counted = pc.value_counts(ids)
        repeated = counted.field("values").filter(pc.greater(counted.field("counts"), 1))
        if len(repeated):
            return InputError(
                f"{place} repeats ids such as {listed(repeated[:3].to_pylist())}. Name a column of unique "
                "ids with --id, or keep one model's rows with --where."
            )
    unmatched, reading, lacking = max(
        ((ids.filter(pc.invert(pc.is_in(ids, known))), one, another) for ids, one, known, another in sides),
        key=lambda side: len(side[0]),
    )
    return InputError(
        f"{lacking.table.name} lacks {len(unmatched):,} of the ids in {reading.table.name}, such as "
        f"{listed(unmatched[:3].to_pylist())}. Both files need the same rows."
    )


def _beside(left: pa.RecordBatch, right: pa.RecordBatch) -> pa.RecordBatch:
    return pa.record_batch([*left.columns, *right.columns], names=[*left.column_names, *right.column_names])
