"""What the page picks out when there are more classes or slices than fit."""

from dataclasses import dataclass
from itertools import groupby

import numpy as np

from reportgen.analysis.evaluation import Evaluation
from reportgen.analysis.findings import weakest_first
from reportgen.analysis.mistakes import Grid, most_changed, most_confused
from reportgen.analysis.slices import Slice

CHARTED_CLASSES = 12
TABULATED_CLASSES = 40
WEAKEST_PANELS = 5
CHARTED_SLICES = 15


@dataclass(frozen=True)
class Selection:
    """Lists hold positions among the model's classes."""

    matrix: Grid
    matrix_table: Grid
    change: Grid | None
    charted: list[int]
    counted: list[int]
    panels: list[int]  # the first is the one that the explanations are worked for
    slices: dict[str, list[Slice]]

    @property
    def charted_slices(self) -> dict[str, list[Slice]]:
        return {column: slices[:CHARTED_SLICES] for column, slices in self.slices.items()}


def select(evaluation: Evaluation) -> Selection:
    model, tally = evaluation.model, evaluation.tally
    confusion = model.confusion
    everyone = list(range(len(confusion.classes)))
    if len(everyone) <= CHARTED_CLASSES:
        charted = counted = everyone
        panels = sorted(everyone, key=lambda place: confusion.support[place] == 0)
    else:
        charted = weakest_first(model)[: min(CHARTED_CLASSES, np.count_nonzero(confusion.support))].tolist()
        gaps = np.abs(confusion.predicted_total - confusion.support)
        counted = np.argsort(-gaps, kind="stable")[:CHARTED_CLASSES].tolist()
        panels = charted[:WEAKEST_PANELS]
    wanted = [label for label in (tally.positive, tally.source.scored_class) if label is not None]
    first = [place for place in confusion.position[wanted].tolist() if place in everyone][:1]

    change = None
    if evaluation.comparison:
        change = most_changed(confusion, evaluation.comparison.baseline.confusion, CHARTED_CLASSES)
    tabulated = TABULATED_CLASSES if len(everyone) <= TABULATED_CLASSES else CHARTED_CLASSES
    return Selection(
        matrix=most_confused(confusion, CHARTED_CLASSES),
        matrix_table=most_confused(confusion, tabulated),
        change=change if change and change.weight.any() else None,
        charted=charted,
        counted=counted,
        panels=list(dict.fromkeys([*first, *panels])),
        slices={
            column: list(parts) for column, parts in groupby(evaluation.slices, lambda part: part.column)
        },
    )
