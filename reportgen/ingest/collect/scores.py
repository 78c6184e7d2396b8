"""Holding every row's scores, because exact curves cannot be streamed."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from reportgen.ingest import limits
from reportgen.ingest.layout.parts import Layout
from reportgen.ingest.layout.seen import ScoreFacts
from reportgen.ingest.rows.scores import ScoreRows
from reportgen.ingest.rows.stream import Rows
from reportgen.ingest.sources.lookup import Column
from reportgen.sums import Floats, Ints


@dataclass(frozen=True, kw_only=True)
class ScoredRows:
    """Each array has an entry for each row. Labels and slices are numbered as in the Counts."""

    true: Ints
    predicted: tuple[Ints, ...]  # by model
    groupings: tuple[Ints, ...]  # each slice, and then any run
    scores: tuple[list[ScoreRows] | None, ...]  # by model, batch after batch; None if it has none or too many
    count: Floats | None
    weight: Floats | None


def most_scores(layout: Layout) -> int:
    """How many scores each model may keep. More than two models share what two would have."""
    scored_models = sum(model.scores is not None for model in layout.models)
    return 2 * limits.MAX_SCORES // max(scored_models, 2)


class ScoreKeeper:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._scores: dict[int, list[ScoreRows]] = {
            position: [] for position, model in enumerate(layout.models) if model.scores
        }
        self._most_each = most_scores(layout)
        self._keys: list[np.ndarray] = []
        self._amounts: list[Floats] = []
        self._rows = 0
        self.facts: dict[tuple[Column, ...], ScoreFacts] = {}

    def add(self, rows: Rows, keys: Sequence[Ints]) -> None:
        """`keys` holds the true label, each prediction and each grouping."""
        self._rows += rows.length
        for position, (model, scores) in enumerate(zip(self._layout.models, rows.scores, strict=True)):
            if not model.scores or not scores:
                continue
            columns = model.scores.columns
            self.facts[columns] = self.facts.get(columns, ScoreFacts()) + scores.facts
            if self._rows * scores.values.shape[1] > self._most_each:
                self._scores.pop(position, None)
            else:
                self._scores[position].append(scores)
        if self._scores:
            self._keys.append(np.array(keys))
            if rows.amounts:
                self._amounts.append(np.array(rows.amounts[:2]))

    @property
    def lost_scores_that_were_asked_for(self) -> bool:
        return any(
            model.scores and model.scores.asked_for and position not in self._scores
            for position, model in enumerate(self._layout.models)
        )

    def finish(self) -> ScoredRows | None:
        if not self._scores or not self._keys:
            return None
        models = len(self._layout.models)
        true, *others = np.concatenate(self._keys, axis=1)
        count, weight = np.concatenate(self._amounts, axis=1) if self._amounts else (None, None)
        return ScoredRows(
            true=true,
            predicted=tuple(others[:models]),
            groupings=tuple(others[models:]),
            scores=tuple(self._scores.get(position) for position in range(models)),
            count=count,
            weight=weight,
        )
