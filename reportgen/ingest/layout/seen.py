"""What is known of the rows when a layout is chosen: the heads at first, and later all that was read."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from reportgen.ingest.sources.lookup import Column
from reportgen.ingest.sources.table import Table
from reportgen.ingest.spelling import tidy


@dataclass(frozen=True)
class Seen:
    spellings: Mapping[Column, Collection[str]] = field(default_factory=dict)

    def values(self, column: Column) -> set[str]:
        """The values known to be in a column, without empty ones."""
        if column in self.spellings:
            return {tidy(text) for text in self.spellings[column]} - {""}
        return column.source.head_values(column.name) if isinstance(column.source, Table) else set()

    def including(self, spellings: Mapping[Column, Collection[str]]) -> "Seen":
        merged = dict(self.spellings)
        for column, texts in spellings.items():
            merged[column] = {*merged.get(column, ()), *texts}
        return Seen(merged)
