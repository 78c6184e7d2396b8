"""What a check looks at, and what it may conclude."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from reportgen.ingest.collect.counts import Counts
from reportgen.ingest.collect.ids import Repeats, finest_repeats
from reportgen.ingest.labels.label_map import LabelMap, ModelLabels
from reportgen.ingest.layout.parts import Layout, ModelLayout, ScoresOf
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
    def rows_that_count(self) -> Mask | slice:
        """The kept rows that have a true label and a count. If that is all, a slice, which copies nothing."""
        scored = self.counts.scored
        assert scored
        counts = self.has_true_label[scored.true]
        if scored.count is not None:
            counts &= scored.count > 0
        return slice(None) if counts.all() else counts

    @cached_property
    def scores(self) -> tuple[Scores | None, ...]:
        """By model."""
        return tuple(self._scores_of(position) for position in range(len(self.layout.models)))

    def predictions_by_row(self, position: int) -> Ints:
        assert self.counts.scored
        numbers = self.counts.scored.predicted[position][self.rows_that_count]
        return self.labels.positions(self.labels.models[position].predicted)[numbers]

    def _scores_of(self, position: int) -> Scores | None:
        scored, labels = self.counts.scored, self.labels
        model, own = self.layout.models[position], labels.models[position].scores
        if not scored or not model.scores or (values := scored.scores[position]) is None:
            return None
        rows = self.rows_that_count
        values = values[:, rows]
        return Scores(
            true=labels.positions(labels.true)[scored.true[rows]],
            predicted=self.predictions_by_row(position),
            weight=None if scored.weight is None else scored.weight[rows],
            columns=dict(zip(labels.positions(own.labels).tolist(), values, strict=False)),
            confidence=values[0] if model.scores.of is ScoresOf.THE_PREDICTION else None,
            threshold=model.threshold.value if model.threshold else None,
            scored_class=labels.position(own.scored),
            other_class=labels.position(own.other),
        )


class UnusedScores(Notice):
    """A notice which also means that its model's scores are left out of the report."""


# A check stops the run by raising InputError, or gives notices for the reader.
Check = Callable[[Evidence], Iterable[Notice] | None]
