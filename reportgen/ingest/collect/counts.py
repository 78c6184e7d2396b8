"""The Counts: all that is kept of the rows.

A true label or a slice is the number of its spelling. So is a prediction that comes from a column
of labels; one that comes from scores is the row's choice. In multi-label data each is the number
of a set of those.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from reportgen.ingest.collect.counting import Combinations
from reportgen.ingest.collect.examples import ExampleRows
from reportgen.ingest.collect.ids import SharedIds
from reportgen.ingest.collect.scores import ScoredRows
from reportgen.ingest.layout.seen import ScoreFacts
from reportgen.ingest.rows.bad_cells import BadCell
from reportgen.ingest.sources.lookup import Column
from reportgen.label_sets import LabelSets


@dataclass(frozen=True, kw_only=True)
class Counts:
    spellings: Mapping[Column, tuple[str, ...]]
    # By column, or by the position of the model whose scores chose them.
    sets: Mapping[Column | int, LabelSets] = field(default_factory=dict)
    cells: Combinations  # of the true label, each model's prediction and any run
    slices: tuple[Combinations, ...]  # of the same and the slice, for each column of slices
    copies: Mapping[Column, Combinations] = field(default_factory=dict)  # of the original and the copy
    score_facts: Mapping[tuple[Column, ...], ScoreFacts] = field(default_factory=dict)
    scored: ScoredRows | None = None
    examples: tuple[ExampleRows | None, ...] = ()  # by model
    ids: tuple[SharedIds, ...] = ()
    bad_cells: tuple[BadCell, ...] = ()

    def has_scores(self, model: int) -> bool:
        return self.scored is not None and self.scored.scores[model] is not None
