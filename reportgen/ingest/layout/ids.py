"""Columns of ids: those that pair the rows of several files, and those that are searched for repeats."""

from collections.abc import Collection, Sequence

from reportgen.errors import InputError
from reportgen.ingest.column_names import is_id, is_row_number
from reportgen.ingest.layout.parts import IdPair, Join
from reportgen.ingest.sources.lookup import Column, find, require
from reportgen.ingest.sources.table import Source, Table
from reportgen.options import Options
from reportgen.text import plain

_MOST_SEARCHED = 3


def choose_joins(sources: Sequence[Source], taken: Collection[Column], options: Options) -> tuple[Join, ...]:
    """A source pairs by an id that it shares with an earlier one, and otherwise by position."""
    for source in sources:
        if options.id and source.has_header:
            require([source], options.id, "--id")
    joins = tuple(
        Join(source, _shared_id(sources[:position], source, taken, options))
        for position, source in enumerate(sources[1:], 1)
    )
    if options.id and joins and not any(join.ids for join in joins):
        raise InputError("--id needs that column in two files. A list of labels can only pair by position.")
    return joins


def searched_ids(
    sources: Sequence[Source], taken: Collection[Column], options: Options
) -> tuple[Column, ...]:
    """The columns to search for repeats. Row numbers are not, as they start again in each shard or fold."""
    for source in sources:
        columns = [
            one for one in _id_columns(source, taken, options) if options.id or not is_row_number(one.name)
        ]
        plain_ids = [column for column in columns if plain(column.name) == "id"]
        if columns:
            return tuple(plain_ids[:1] or columns[:_MOST_SEARCHED])
    return ()


def _id_columns(source: Source, taken: Collection[Column], options: Options) -> list[Column]:
    if options.no_ids or not source.has_header:
        return []
    if options.id:
        return [require([source], options.id, "--id")]
    columns = (Column(source, name) for name in dict.fromkeys(source.columns) if is_id(name))
    return [column for column in columns if column not in taken]


def _shared_id(
    earlier: Sequence[Source], source: Source, taken: Collection[Column], options: Options
) -> IdPair | None:
    for other in earlier:
        pairs = [
            IdPair(earlier=column, own=own)
            for column in _id_columns(other, taken, options)
            if source.has_header and (own := find(source, column.name))
        ]
        if pairs:
            return max(pairs, key=_fitness) if len(pairs) > 1 else pairs[0]
    return None


def _fitness(pair: IdPair) -> tuple[object, ...]:
    """A plain id comes first; then one that tells more rows apart, and of which more values are shared."""
    earlier, own = (
        column.source.head_values(column.name) if isinstance(column.source, Table) else set()
        for column in (pair.earlier, pair.own)
    )
    return (plain(pair.own.name) == "id", len(own), not is_row_number(pair.own.name), len(own & earlier))
