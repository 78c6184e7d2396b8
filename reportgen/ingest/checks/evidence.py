"""What a check looks at, and what it may conclude."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from reportgen.ingest.collect.counts import Counts
from reportgen.ingest.collect.ids import Repeats, finest_repeats
from reportgen.ingest.labels.label_map import LabelMap, ModelLabels
from reportgen.ingest.labels.scored_rows import labelled_predictions, labelled_scores
from reportgen.ingest.layout.parts import Layout, ModelLayout
from reportgen.ingest.sources.inputs import Inputs
from reportgen.options import Options
from reportgen.sums import Ints, Mask
from reportgen.tally import NO_LABEL, Notice, Scores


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

    @cached_property
    def has_true_label(self) -> Mask:
        """For each spelling in the true column."""
        is_scored: Mask = self.labels.positions(self.labels.true) != NO_LABEL
        return is_scored

    @cached_property
    def repeats(self) -> Repeats | None:
        cells = self.counts.cells
        rows = cells.count[self.has_true_label[cells.keys[0]]].sum()
        return finest_repeats(self.counts.ids, self.has_true_label, rows)

    @cached_property
    def rows_that_count(self) -> Mask:
        """Of the rows that were kept for their scores, those with a true label and a count."""
        scored = self.counts.scored
        assert scored
        counts = self.has_true_label[scored.true]
        return counts if scored.count is None else counts & (scored.count > 0)

    @cached_property
    def scores(self) -> tuple[Scores | None, ...]:
        """By model."""
        scored = self.counts.scored
        return tuple(
            labelled_scores(scored, self.rows_that_count, self.labels, position, model) if scored else None
            for position, model in enumerate(self.layout.models)
        )

    def predictions_by_row(self, position: int) -> Ints:
        assert self.counts.scored
        return labelled_predictions(self.counts.scored, self.rows_that_count, self.labels, position)


class UnusedScores(Notice):
    """A notice which also means that its model's scores are left out of the report."""


# A check stops the run by raising InputError, or gives notices for the reader.
Check = Callable[[Evidence], Iterable[Notice] | None]
