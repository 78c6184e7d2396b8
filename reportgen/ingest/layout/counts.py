"""Recognising a table whose rows each stand for many."""

from collections.abc import Collection

from reportgen.ingest.column_names import is_count, is_index
from reportgen.ingest.sources.lookup import Column
from reportgen.ingest.sources.table import Source


def unused_columns(source: Source, used: Collection[Column]) -> list[Column]:
    taken = {column.name for column in used if column.source is source}
    return [Column(source, name) for name in source.columns if name not in taken and not is_index(name)]


def count_column(source: Source, used: Collection[Column]) -> Column | None:
    """Beside more than the two label columns, a column named like a count may be a feature."""
    unused = unused_columns(source, used)
    own = {column for column in used if column.source is source}
    return unused[0] if len(own) == 2 and len(unused) == 1 and is_count(unused[0].name) else None
