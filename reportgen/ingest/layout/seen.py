"""What is known of the rows when a layout is chosen: the heads at first, and later all that was read."""

import math
import sys
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from reportgen.ingest.layout.parts import OneHot, Sets
from reportgen.ingest.sources.lookup import Column
from reportgen.ingest.sources.table import Table
from reportgen.ingest.spelling import tidy


@dataclass(frozen=True, kw_only=True)
class ScoreFacts:
    """What some rows show about a set of scores. Those of two sets of rows add up."""

    rows: int = 0
    distributions: int = 0  # the rows that sum to 1
    lowest: float = math.inf
    highest: float = -math.inf
    lowest_sum: float = math.inf
    highest_sum: float = -math.inf
    labels: frozenset[str] = frozenset()  # for scores that carry them
    fewest_named: int = sys.maxsize

    def __add__(self, other: "ScoreFacts") -> "ScoreFacts":
        return ScoreFacts(
            rows=self.rows + other.rows,
            distributions=self.distributions + other.distributions,
            lowest=min(self.lowest, other.lowest),
            highest=max(self.highest, other.highest),
            lowest_sum=min(self.lowest_sum, other.lowest_sum),
            highest_sum=max(self.highest_sum, other.highest_sum),
            labels=self.labels | other.labels,
            fewest_named=min(self.fewest_named, other.fewest_named),
        )

    @property
    def look_like_logits(self) -> bool:
        """Softmax would spoil sigmoids, votes, percentages, and probabilities with a few odd rows."""
        are_shares = self.lowest >= 0 and self.highest <= 1
        have_one_total = self.rows > 1 and self.lowest >= 0 and self.lowest_sum >= 0.98 * self.highest_sum
        return not (are_shares or have_one_total or self.distributions > self.rows / 2)


@dataclass(frozen=True)
class Seen:
    spellings: Mapping[Column, Collection[str]] = field(default_factory=dict)
    scores: Mapping[tuple[Column, ...], ScoreFacts] = field(default_factory=dict)

    def values(self, column: Column) -> set[str]:
        """The values known to be in a column, without empty ones."""
        if isinstance(column, OneHot):
            return set(column.spellings)
        if isinstance(column, Sets):
            return set(self.spellings.get(column, column.spellings))
        if column in self.spellings:
            return {tidy(text) for text in self.spellings[column]} - {""}
        return column.source.head_values(column.name) if isinstance(column.source, Table) else set()

    def including(
        self, spellings: Mapping[Column, Collection[str]], scores: Mapping[tuple[Column, ...], ScoreFacts]
    ) -> "Seen":
        merged = dict(self.spellings)
        for column, texts in spellings.items():
            merged[column] = {*merged.get(column, ()), *texts}
        return Seen(merged, {**self.scores, **scores})
