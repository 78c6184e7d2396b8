"""Telling from the head what a column's cells hold, when that is more than one value."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from reportgen.ingest.sources.cells import as_text, distinct_texts
from reportgen.ingest.sources.literals import parse_literal
from reportgen.ingest.sources.lookup import Column
from reportgen.ingest.sources.named_scores import named_scores
from reportgen.ingest.sources.table import Table
from reportgen.ingest.sources.vectors import Vectors

_CELLS_LOOKED_AT = 500


@dataclass(frozen=True, kw_only=True)
class HoldsVectors:
    width: int
    are_whole: bool
    are_0_or_1: bool
    are_even: bool  # nearly all are that wide
    most_ones: int  # in a cell


@dataclass(frozen=True, kw_only=True)
class HoldsNamedScores:
    labels: frozenset[str]
    fewest: int  # in any cell that has some


def shape_of_cells(
    column: Column, most_cells: int = _CELLS_LOOKED_AT
) -> HoldsVectors | HoldsNamedScores | None:
    """What most of the first cells hold. The others are reported with their lines when they are read."""
    cells = _first_filled_cells(column, most_cells)
    if cells is None:
        return None
    vectors = Vectors(cells)
    lengths = vectors.lengths[vectors.lengths > 0]
    values = vectors.values[~np.isnan(vectors.values)]
    if len(lengths) > len(cells) / 2 and len(values) > len(vectors.values) / 2:
        width = int(np.bincount(lengths).argmax())
        return HoldsVectors(
            width=width,
            are_even=bool((vectors.lengths == width).mean() >= 0.9),
            most_ones=int((vectors.matrix(width) == 1).sum(axis=1).max()),
            are_whole=bool((values == np.floor(values)).all()),
            are_0_or_1=bool(np.isin(values, (0, 1)).all()),
        )
    lists = named_scores(cells)
    labels, scores = lists.flatten().flatten()
    if np.isfinite(np.asarray(scores)).sum() > len(scores) / 2:
        sizes = np.diff(np.asarray(lists.offsets))
        return HoldsNamedScores(
            labels=frozenset(labels.to_pylist()) - {""}, fewest=int(sizes[sizes > 0].min())
        )
    return None


def _first_filled_cells(column: Column, most_cells: int) -> pa.Array | None:
    """The first cells that are not empty, or None if they hold plain values, as nearly all columns do."""
    if not isinstance(column.source, Table):
        return None
    [pieces] = column.source.head([column.name])
    for piece in pieces:
        if pa.types.is_nested(piece.type):
            if len(filled := piece.drop_null()):
                return filled.slice(0, most_cells)
        elif not (pa.types.is_string(piece.type) or pa.types.is_large_string(piece.type)):
            return None
        elif first_values := list(distinct_texts([piece.slice(0, 20)])) or list(distinct_texts([piece])):
            if all(isinstance(parse_literal(text), str) for text in first_values[:20]):
                return None
            return pa.array([text for text in as_text(piece).to_pylist() if text.strip()][:most_cells])
    return None
