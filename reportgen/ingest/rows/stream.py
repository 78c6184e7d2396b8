"""The rows of all sources side by side, decoded for the parts that they play."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from reportgen.errors import InputError
from reportgen.ingest.layout.parts import Layout, ModelLayout, ScoreColumns
from reportgen.ingest.rows import decode, join
from reportgen.ingest.rows.bad_cells import (
    BadCell,
    BadCellFinder,
    is_valid_count,
    is_valid_weight,
    score_requirements,
)
from reportgen.ingest.rows.decode import Decoded, Field, decode_table
from reportgen.ingest.rows.hashing import Hashes
from reportgen.ingest.rows.scores import ScoreRows, choice_of, chosen_labels, score_rows
from reportgen.ingest.sources.lookup import Column
from reportgen.ingest.sources.table import Source, Table
from reportgen.label_sets import Members
from reportgen.sums import Floats, Ints, narrowed

_MOST_READ_AHEAD = 4  # sources; each would hold one more batch, and a thread with memory of its own


@dataclass(frozen=True, kw_only=True)
class Rows:
    length: int
    spellings: Mapping[Column, pa.Array]  # of labels and groupings
    scores: tuple[ScoreRows | None, ...]  # by model
    choices: tuple[Ints | Members | None, ...]  # by model, for those whose scores give their predictions
    amounts: list[Floats] | None  # count, weight and squared weight; None if every row counts once
    examples: tuple[pa.Array, ...]
    ids: tuple[Hashes, ...]
    bad_cells: tuple[BadCell, ...]


def stream_rows(layout: Layout) -> Iterator[Rows]:
    fields = _fields(layout)

    def runs_of(source: Source) -> Iterator[Iterator[Decoded]]:
        its_fields = [field for field in fields if field.part.source is source]
        return decode_table(_with_rows(source), its_fields, ahead=len(layout.joins) < _MOST_READ_AHEAD)

    for batches, *others in zip(*map(runs_of, layout.sources), strict=True):
        for other, its_batches in zip(layout.joins, others, strict=True):
            if other.ids:
                batches = join.by_id(batches, its_batches, other.ids)
            else:
                batches = join.by_position(batches, layout.sources[0], its_batches, other.source)
        for batch in batches:
            yield _rows(layout, batch)


def _with_rows(source: Source) -> Table:
    if not isinstance(source, Table):
        raise InputError(
            f"{source.name} is lazy, so only counts of labels come back from it. Scores, examples, second "
            "files and multi-label data need single rows: collect the frame first, or join in the engine "
            "and use baseline_pred."
        )
    return source


def _fields(layout: Layout) -> list[Field]:
    amounts = [column for column in (layout.count, layout.weight) if column]
    scores = [model.scores for model in layout.models if model.scores]
    can_be_bad: list[Column | ScoreColumns] = [*amounts, *scores]
    fields = [
        *(Field(decode.spellings, column) for column in layout.coded_columns),
        *(Field(decode.texts, column) for column in layout.examples),
        *(Field(decode.ids, column) for column in layout.pairing_ids),
        *(Field(decode.id_hashes, column) for column in layout.ids),
        *(Field(decode.numbers, column) for column in amounts),
        *(Field(decode.scores, part) for part in scores),
        *(Field(decode.row_numbers, part) for part in can_be_bad),
    ]
    return list(dict.fromkeys(fields))


def _rows(layout: Layout, decoded: Decoded) -> Rows:
    finder = BadCellFinder(decoded, layout.true)
    amounts = _amounts(layout, decoded, finder)
    scores, choices = [], []
    for model in layout.models:
        own = None
        if model.scores:
            own = score_rows(model.scores, decoded[Field(decode.scores, model.scores)])
            for requirement, valid in score_requirements(model, own.values):
                finder.require(valid, requirement, model.scores)
        scores.append(own)
        choices.append(_choice(model, own) if own and not model.labels else None)
    return Rows(
        length=decode.length(decoded),
        spellings={column: decoded[Field(decode.spellings, column)] for column in layout.coded_columns},
        scores=tuple(scores),
        choices=tuple(choices),
        amounts=amounts,
        examples=tuple(decoded[Field(decode.texts, column)] for column in layout.examples),
        ids=tuple(decoded[Field(decode.id_hashes, column)].to_numpy() for column in layout.ids),
        bad_cells=tuple(finder.found),
    )


def _choice(model: ModelLayout, scores: ScoreRows) -> Ints | Members:
    return chosen_labels(model, scores) if model.is_multilabel else narrowed(choice_of(model, scores))


def _amounts(layout: Layout, decoded: Decoded, finder: BadCellFinder) -> list[Floats] | None:
    """Each row's amounts. A bad cell counts as 1, which matters only if its row is left out."""
    if not layout.count and not layout.weight:
        return None
    count = weight = np.ones(decode.length(decoded))
    if layout.count:
        count = decoded[Field(decode.numbers, layout.count)].to_numpy()
        is_valid = is_valid_count(count)
        finder.require(is_valid, "A count must be a whole number, 0 or more.", layout.count)
        count = np.where(is_valid, count, 1)
    if layout.weight:
        weight = decoded[Field(decode.numbers, layout.weight)].to_numpy()
        is_valid = is_valid_weight(weight)
        finder.require(is_valid, "A weight must be a number, 0 or more.", layout.weight)
        weight = np.where(is_valid, weight, 1)
    return [count, count * weight, count * weight**2]
