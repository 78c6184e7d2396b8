"""What a check looks at, and what it may conclude."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from reportgen.ingest.checks.repeats import Repeats, finest_repeats
from reportgen.ingest.collect.counts import Counts
from reportgen.ingest.labels.label_map import LabelMap, ModelLabels
from reportgen.ingest.labels.lookups import Lookups, look_up
from reportgen.ingest.labels.scored_rows import labelled_scores, scored_rows
from reportgen.ingest.labels.slice_values import slice_values
from reportgen.ingest.layout.parts import Layout, ModelLayout
from reportgen.ingest.model_notices import ModelNotice
from reportgen.ingest.settings import settings_of
from reportgen.ingest.sources.inputs import Inputs
from reportgen.options import Options
from reportgen.sums import Ints, Mask
from reportgen.tally import NO_LABEL, Notice, Scores, Settings


class Runs(NamedTuple):
    """The runs that have any rows to score."""

    names: tuple[str | None, ...]
    of_spelling: Ints


@dataclass(frozen=True, kw_only=True)
class Evidence:
    """All that has been read, and what follows from putting the labels and the counts together."""

    inputs: Inputs
    layout: Layout
    counts: Counts
    labels: LabelMap
    options: Options

    def models(self) -> Iterator[tuple[int, ModelLayout, ModelLabels]]:
        for position, (model, labels) in enumerate(zip(self.layout.models, self.labels.models, strict=True)):
            yield position, model, labels

    def candidates(self) -> Iterator[tuple[int, ModelLayout, ModelLabels]]:
        for position, model, labels in self.models():
            if not model.is_baseline:
                yield position, model, labels

    @cached_property
    def settings(self) -> Settings:
        weighted = self.layout.weight is not None
        return settings_of(self.inputs, self.labels, self.options, weighted=weighted)

    @cached_property
    def lookups(self) -> Lookups:
        return look_up(self.labels, self.inputs.stored, (self.layout, self.counts))

    @cached_property
    def has_true_label(self) -> Mask:
        """For each number in the true column, whether it stands for a label."""
        is_scored: Mask = self.lookups.true != NO_LABEL
        return is_scored

    @cached_property
    def cell_is_scored(self) -> Mask:
        """For each cell of the Counts, whether its rows have a true label."""
        return self.has_true_label[self.counts.cells.keys[0]]

    @cached_property
    def repeats(self) -> Repeats | None:
        rows = self.counts.cells.count[self.cell_is_scored].sum()
        runs = len(self.runs.names) if self.runs else None
        return finest_repeats(self.counts.ids, self.has_true_label, rows, runs)

    @cached_property
    def runs(self) -> Runs | None:
        if self.layout.run is None:
            return None
        values, value_of_spelling = slice_values(self.counts.spellings[self.layout.run])
        run_of_cell = self.counts.cells.keys[-1]
        used = np.unique(value_of_spelling[run_of_cell[self.cell_is_scored]])
        return Runs(tuple(values[place] for place in used), np.searchsorted(used, value_of_spelling))

    @cached_property
    def rows_that_count(self) -> Mask:
        """Of the rows that were kept for their scores, those with a true label and a count."""
        scored = self.counts.scored
        assert scored
        counts = self.has_true_label[scored.true]
        return counts if scored.count is None else counts & (scored.count > 0)

    @cached_property
    def scores(self) -> tuple[Scores | None, ...]:
        """Each model's scores, or None if it has none."""
        scored = self.counts.scored
        if not scored:
            return (None,) * len(self.layout.models)
        rows = scored_rows(
            scored, self.rows_that_count, self.lookups, self.runs.of_spelling if self.runs else None
        )
        return tuple(
            labelled_scores(scored, rows, self.labels, self.lookups, position, model)
            for position, model in enumerate(self.layout.models)
        )

    def predictions_by_row(self, position: int) -> Ints:
        assert self.counts.scored
        return self.lookups.predicted[position][self.counts.scored.predicted[position][self.rows_that_count]]


class UnusedScores(ModelNotice):
    """A notice which also means that its model's scores are left out of the report."""


# A check stops the run by raising InputError, or gives notices for the reader.
Check = Callable[[Evidence], Iterable[Notice] | None]
