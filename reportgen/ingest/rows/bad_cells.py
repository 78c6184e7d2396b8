"""Noting the cells that hold no usable number. Whether they matter is known only with the labels."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from reportgen.ingest.layout.parts import ModelLayout, ScoresOf
from reportgen.ingest.sources.lookup import Column
from reportgen.sums import Floats, Mask
from reportgen.tally import MAX_WEIGHT


@dataclass(frozen=True, kw_only=True)
class BadCell:
    true: str  # how the row's true label is spelt
    column: Column
    row: int  # in the column's table
    requirement: str


def is_weight(values: Floats) -> Mask:
    return (values >= 0) & (values <= MAX_WEIGHT)


def is_count(values: Floats) -> Mask:
    return np.asarray(is_weight(values) & (values == np.floor(values)))


def score_requirements(model: ModelLayout, scores: Floats) -> Iterator[tuple[str, Mask]]:
    """What the model's scores must be, and which of them are."""
    assert model.scores
    can_do_without = model.labels and not model.scores.asked_for
    way_out = ", or add --no-scores" if can_do_without else ""
    yield f"A score must be a number. Mend it{way_out}.", np.isfinite(scores)
    if model.scores.of is ScoresOf.THE_PREDICTION:
        yield "--confidence must be a probability, from 0 to 1.", (scores >= 0) & (scores <= 1)
    elif model.threshold and not model.threshold.given:
        yield "That is no probability, so add --threshold.", (scores >= 0) & (scores <= 1)


def find_bad_cells(
    valid: Mask, requirement: str, columns: Sequence[Column], true: pa.DictionaryArray, row_numbers: pa.Array
) -> Iterator[BadCell]:
    """The first bad cell for each spelling of the true label. `valid` is by row and column."""
    if valid.all():
        return
    bad_rows = np.flatnonzero(~valid.all(axis=1))
    _, firsts = np.unique(np.asarray(true.indices)[bad_rows], return_index=True)
    for row in np.sort(bad_rows[firsts]).tolist():
        yield BadCell(
            true=true[row].as_py(),
            column=columns[int(valid[row].argmin())],
            row=row_numbers[row].as_py(),
            requirement=requirement,
        )
