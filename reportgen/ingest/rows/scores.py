"""One model's decoded scores for a batch of rows, and what they predict."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.ingest.layout.parts import ModelLayout, ScoreColumns, ScoresOf, Shape
from reportgen.ingest.layout.seen import ScoreFacts
from reportgen.label_sets import Members
from reportgen.sums import Floats, Ints
from reportgen.tally import PROBABILITY_TOLERANCE

BEST_KEPT = 6  # one more than top 5 needs, so that a tie at its edge shows
CELLS_AT_ONCE = 250_000  # which fit the processor's cache
_FAR_BELOW = -600.0


@dataclass(frozen=True, kw_only=True)
class ScoreRows:
    values: Floats  # by row and score; for the best few, highest first and padded with -inf
    classes: Ints | None  # for the best few, the position of each among the spellings, or one past the last
    facts: ScoreFacts


def score_rows(part: ScoreColumns, decoded: pa.Array) -> ScoreRows:
    if part.shape is not Shape.NAMED:
        values = decoded.flatten().to_numpy().reshape(len(decoded), -1)
        return ScoreRows(values=values, classes=None, facts=_facts(values, part))

    lengths: Ints = np.diff(np.asarray(decoded.offsets)).astype(np.int64)
    labels, scores = decoded.flatten().flatten()
    row = np.repeat(np.arange(len(decoded)), lengths)
    unknown = len(part.spellings)  # a label that is new leads to another layout, and a second reading
    position = np.asarray(pc.index_in(labels, pa.array(part.spellings, pa.string())).fill_null(unknown))
    score = np.asarray(scores)
    is_readable = np.bincount(row, np.isnan(score), len(decoded)) == 0
    named = ScoreFacts(
        labels=frozenset(pc.unique(labels).to_pylist()) - {""},
        fewest_named=int(lengths[(lengths > 0) & is_readable].min(initial=ScoreFacts.fewest_named)),
    )
    if part.of is ScoresOf.EACH_CLASS:
        values = np.full((len(decoded), unknown + 1), np.nan)
        values[row, position] = score
        values[~is_readable | (lengths != unknown)] = np.nan
        return ScoreRows(
            values=values[:, :unknown], classes=None, facts=named + _facts(values[:, :unknown], part)
        )

    order = np.lexsort((-score, row))
    rank = np.arange(len(row)) - np.repeat(np.cumsum(lengths) - lengths, lengths)
    kept = rank < BEST_KEPT
    values = np.full((len(decoded), BEST_KEPT), -np.inf)
    classes = np.full((len(decoded), BEST_KEPT), unknown)
    values[row[kept], rank[kept]] = score[order[kept]]
    classes[row[kept], rank[kept]] = position[order[kept]]
    values[~is_readable] = np.nan
    return ScoreRows(values=values, classes=classes, facts=named)


def choice_of(model: ModelLayout, scores: ScoreRows) -> Ints:
    """The position of the highest score's class, or with a threshold 1 where that is reached."""
    if scores.classes is not None:
        return scores.classes[:, 0]
    if model.threshold is None:
        # numpy copies a read-only array to search it, so it is given a little at a time.
        parts = np.array_split(scores.values, scores.values.size // CELLS_AT_ONCE + 1)
        return np.concatenate([part.argmax(axis=1) for part in parts])
    values = as_read(model, scores.values)
    return (values[:, model.threshold.score] >= values.dtype.type(model.threshold.value)).astype(np.int64)


def chosen_labels(model: ModelLayout, scores: ScoreRows) -> Members:
    """In multi-label data, the positions of the scores that reach their thresholds."""
    values = as_read(model, scores.values)
    reached = np.flatnonzero(values >= np.array(model.label_thresholds, values.dtype))
    return Members(*np.divmod(reached, values.shape[1]))


def as_read(model: ModelLayout, values: Floats) -> Floats:
    """Scores as a threshold and the examples need them. Curves get theirs later, to save memory."""
    return from_logits(values, model) if model.converts_while_reading else values


def from_logits(logits: Floats, model: ModelLayout) -> Floats:
    """Probabilities in double precision: by softmax, or by the sigmoid for scores that stand alone."""
    values = logits.astype(np.float64)
    with np.errstate(over="ignore", invalid="ignore"):  # bad cells are reported with their lines
        if values.shape[1] == 1 or model.is_multilabel:
            return np.asarray(1 / (1 + np.exp(-values)))
        values -= values.max(axis=1, keepdims=True)
        # Far below the winner, exp gives 0 to all. These stay as good as 0, but keep their order.
        is_far = values < _FAR_BELOW
        tiny = np.exp(_FAR_BELOW) * _FAR_BELOW / values[is_far]
        np.exp(values, out=values)
        values[is_far] = tiny
        values /= values.sum(axis=1, keepdims=True)
    return values


def _facts(values: Floats, part: ScoreColumns) -> ScoreFacts:
    if not part.may_be_logits:
        return ScoreFacts()
    with np.errstate(invalid="ignore"):
        sums = values.sum(axis=1, dtype=np.float64)
    lowest, highest = values.min(axis=1), values.max(axis=1)
    is_filled = np.isfinite(highest) & (sums != 0)  # a row of zeros is padding
    counted = is_filled | (lowest < 0)  # logits may sum to 0 too
    return ScoreFacts(
        rows=int(counted.sum()),
        distributions=int(((np.abs(sums - 1) <= PROBABILITY_TOLERANCE) & (lowest >= 0)).sum()),
        lowest=float(lowest.min(initial=np.inf, where=counted)),
        highest=float(highest.max(initial=-np.inf, where=counted)),
        lowest_sum=float(sums.min(initial=np.inf, where=counted)),
        highest_sum=float(sums.max(initial=-np.inf, where=counted)),
    )
