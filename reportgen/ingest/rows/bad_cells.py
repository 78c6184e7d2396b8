"""Noting the cells that hold no usable number. Whether they matter is known only with the labels."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from reportgen.errors import typed
from reportgen.ingest.layout.parts import ModelLayout, ScoreColumns, ScoresOf, Sets, Shape
from reportgen.ingest.rows import decode
from reportgen.ingest.rows.decode import Decoded, Field
from reportgen.ingest.sources.lookup import Column
from reportgen.sums import Floats, Mask
from reportgen.tally import MAX_WEIGHT, PROBABILITY_TOLERANCE

ANY_SET = "[]"
_WHAT_A_CELL_NEEDS = {
    Shape.COLUMNS: "A score must be a number.",
    Shape.VECTOR: "It must be a list of {:,} numbers, as the others are.",
    Shape.NAMED: "It must hold labels, each once and with a number.",
}


@dataclass(frozen=True, kw_only=True)
class BadCell:
    true: str  # how the row's true label is spelt, or ANY_SET
    column: Column
    row: int  # in the column's table
    requirement: str


def is_valid_weight(values: Floats) -> Mask:
    return (values >= 0) & (values <= MAX_WEIGHT)


def is_valid_count(values: Floats) -> Mask:
    return np.asarray(is_valid_weight(values) & (values == np.floor(values)))


def score_requirements(model: ModelLayout, scores: Floats) -> Iterator[tuple[str, Mask]]:
    """What the model's scores must be, and which of them are."""
    part = model.scores
    assert part
    way_out = ", or add --no-scores" if model.can_do_without_scores else ""
    is_number = np.isfinite(scores)
    if scores.shape[1] > 1 and not is_number.all():
        # Beside other scores, minus infinity is the logarithm of a probability of 0, or pads a short list.
        may_be_short = is_number.any(axis=1, keepdims=True) | (part.of is ScoresOf.THE_BEST_FEW)
        is_number |= (scores == -np.inf) & may_be_short
    yield f"{_WHAT_A_CELL_NEEDS[part.shape].format(scores.shape[1])} Mend it{way_out}.", is_number

    if part.of is ScoresOf.THE_PREDICTION:
        yield "--confidence must be a probability, from 0 to 1.", _is_share(scores)
    elif model.must_be_probabilities and part.of is not ScoresOf.THE_BEST_FEW:
        yield "That is no probability, though --scores-are says so.", _is_share(scores)
        if scores.shape[1] > 1 and not model.is_multilabel:
            sums_to_1 = np.abs(scores.sum(axis=1) - 1) <= PROBABILITY_TOLERANCE
            yield (
                "The row's scores do not sum to 1, though --scores-are says that they are probabilities.",
                sums_to_1,
            )
    elif model.threshold and not model.threshold.given and not model.are_logits:
        yield (
            f"That is no probability, so add --threshold T or --scores-are {typed('logits')}.",
            _is_share(scores),
        )


def _is_share(scores: Floats) -> Mask:
    return (scores >= 0) & (scores <= 1)


class BadCellFinder:
    """Notes, for each requirement, the first bad cell beside each spelling of the true label."""

    def __init__(self, decoded: Decoded, true: Column) -> None:
        self._decoded = decoded
        self._true = decoded[Field(decode.spellings, true)]
        if isinstance(true, Sets):  # then all that matters is whether the row has a true set
            self._true = pa.DictionaryArray.from_arrays(self._true.is_valid().cast(pa.int8()), ["", ANY_SET])
        self.found: list[BadCell] = []

    def require(self, valid: Mask, requirement: str, part: Column | ScoreColumns) -> None:
        """`valid` is by row, or by row and score."""
        if valid.all():
            return
        valid = valid.reshape(len(valid), -1)
        columns = part.columns if isinstance(part, ScoreColumns) else (part,)
        row_numbers = self._decoded[Field(decode.row_numbers, part)]
        bad_rows = np.flatnonzero(~valid.all(axis=1))
        _, firsts = np.unique(np.asarray(self._true.indices)[bad_rows], return_index=True)
        for row in np.sort(bad_rows[firsts]).tolist():
            column = columns[int(valid[row].argmin())] if len(columns) > 1 else columns[0]
            self.found.append(
                BadCell(
                    true=self._true[row].as_py(),
                    column=column,
                    row=row_numbers[row].as_py(),
                    requirement=requirement,
                )
            )
