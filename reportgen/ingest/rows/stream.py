"""The rows of all sources side by side, decoded for the parts that they play."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from reportgen.errors import InputError
from reportgen.ingest.layout.parts import Layout, ModelLayout, ScoreColumns
from reportgen.ingest.rows import decode, join
from reportgen.ingest.rows.bad_cells import BadCell, find_bad_cells, is_count, is_weight, score_requirements
from reportgen.ingest.rows.decode import Decoded, Field, decode_table
from reportgen.ingest.rows.hashing import Hashes
from reportgen.ingest.sources.lookup import Column
from reportgen.ingest.sources.table import Source, Table
from reportgen.sums import Floats, Ints, Mask


@dataclass(frozen=True)
class ModelRows:
    scores: Floats | None  # by row and score
    choice: Ints | None  # with no labels: the highest score's position, or 1 where a threshold is reached


@dataclass(frozen=True, kw_only=True)
class Rows:
    length: int
    spellings: Mapping[Column, pa.DictionaryArray]  # of labels and slices
    models: tuple[ModelRows, ...]
    amounts: list[Floats] | None  # count, weight and squared weight; None if every row counts once
    examples: tuple[pa.Array, ...]
    ids: tuple[Hashes, ...]
    bad_cells: tuple[BadCell, ...]


def stream_rows(layout: Layout) -> Iterator[Rows]:
    fields = _fields(layout)

    def decoded(source: Source) -> Iterator[Decoded]:
        return decode_table(_with_rows(source), [field for field in fields if field.part.source is source])

    first = layout.sources[0]
    batches = decoded(first)
    for other in layout.joins:
        if other.ids:
            batches = join.by_id(batches, decoded(other.source), other.ids)
        else:
            batches = join.by_position(batches, first, decoded(other.source), other.source)
    for batch in batches:
        yield _rows(layout, batch)


def _with_rows(source: Source) -> Table:
    if not isinstance(source, Table):
        raise InputError(
            f"{source.name} is lazy, so only counts of labels come back from it. Scores, examples and second "
            "files need single rows: collect the frame first, or join in the engine and use baseline_pred."
        )
    return source


def _fields(layout: Layout) -> list[Field]:
    amounts = [column for column in (layout.count, layout.weight) if column]
    scores = [model.scores for model in layout.models if model.scores]
    ids = [column for other in layout.joins if other.ids for column in (other.ids.earlier, other.ids.own)]
    fields = [
        *(Field(decode.spellings, column) for column in (*layout.label_columns, *layout.slices)),
        *(Field(decode.texts, column) for column in layout.examples),
        *(Field(decode.ids, column) for column in ids),
        *(Field(decode.id_hashes, column) for column in layout.ids),
        *(Field(decode.numbers, column) for column in amounts),
        *(Field(decode.scores, part) for part in scores),
        *(Field(decode.row_numbers, column) for column in amounts),
        *(Field(decode.row_numbers, part) for part in scores),
    ]
    return list(dict.fromkeys(fields))


def _rows(layout: Layout, decoded: Decoded) -> Rows:
    length = decode.length(decoded)
    true = decoded[Field(decode.spellings, layout.true)]
    bad_cells: list[BadCell] = []

    def require(
        valid: Mask, requirement: str, part: Column | ScoreColumns, columns: Sequence[Column]
    ) -> None:
        row_numbers = decoded[Field(decode.row_numbers, part)]
        bad_cells.extend(find_bad_cells(valid.reshape(length, -1), requirement, columns, true, row_numbers))

    count, weight = np.ones(length if layout.count or layout.weight else 0), None
    if layout.count:
        count = decoded[Field(decode.numbers, layout.count)].to_numpy()
        valid = is_count(count)
        require(valid, "A count must be a whole number, 0 or more.", layout.count, [layout.count])
        count = np.where(valid, count, 1)
    if layout.weight:
        weight = decoded[Field(decode.numbers, layout.weight)].to_numpy()
        valid = is_weight(weight)
        require(valid, "A weight must be a number, 0 or more.", layout.weight, [layout.weight])
        weight = np.where(valid, weight, 1)

    models = []
    for model in layout.models:
        scores = None
        if model.scores:
            scores = decoded[Field(decode.scores, model.scores)].flatten().to_numpy().reshape(length, -1)
            for requirement, valid in score_requirements(model, scores):
                require(valid, requirement, model.scores, model.scores.columns)
        models.append(ModelRows(scores, _choice(model, scores)))

    amounts = None
    if weight is not None:
        amounts = [count, count * weight, count * weight**2]
    elif layout.count:
        amounts = [count, count, count]
    coded_columns = (*layout.label_columns, *layout.slices)
    return Rows(
        length=length,
        spellings={column: decoded[Field(decode.spellings, column)] for column in coded_columns},
        models=tuple(models),
        amounts=amounts,
        examples=tuple(decoded[Field(decode.texts, column)] for column in layout.examples),
        ids=tuple(decoded[Field(decode.id_hashes, column)].to_numpy() for column in layout.ids),
        bad_cells=tuple(bad_cells),
    )


def _choice(model: ModelLayout, scores: Floats | None) -> Ints | None:
    if model.labels or scores is None:
        return None
    if model.threshold:
        threshold = scores.dtype.type(model.threshold.value)
        return (scores[:, model.threshold.score] >= threshold).astype(np.int64)
    return np.asarray(scores.argmax(axis=1))
