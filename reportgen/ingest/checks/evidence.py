"""What a check looks at, and what it may conclude."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from reportgen.ingest.collect.counts import Counts
from reportgen.ingest.labels.label_map import LabelMap, ModelLabels
from reportgen.ingest.layout.parts import Layout, ModelLayout
from reportgen.ingest.sources.inputs import Inputs
from reportgen.options import Options
from reportgen.tally import Notice


@dataclass(frozen=True, kw_only=True)
class Evidence:
    inputs: Inputs
    layout: Layout
    counts: Counts
    labels: LabelMap
    options: Options

    def models(self) -> Iterator[tuple[int, ModelLayout, ModelLabels]]:
        for position, (model, labels) in enumerate(zip(self.layout.models, self.labels.models, strict=True)):
            yield position, model, labels


class UnusedScores(Notice):
    """A notice which also means that its model's scores are left out of the report."""


# A check stops the run by raising InputError, or gives notices for the reader.
Check = Callable[[Evidence], Iterable[Notice] | None]
