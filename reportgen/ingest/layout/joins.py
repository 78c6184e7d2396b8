"""How the rows of a truth file or a baseline file pair with those of the predictions."""

from collections.abc import Sequence

from reportgen.errors import InputError
from reportgen.ingest.layout.parts import IdPair, Join
from reportgen.ingest.sources.lookup import find, require
from reportgen.ingest.sources.table import Source


def choose_joins(sources: Sequence[Source], id_name: str | None) -> tuple[Join, ...]:
    """The sources that have ids pair by them, and any other by position."""
    for source in sources:
        if id_name and source.has_header:
            require([source], id_name, "--id")
    if len(sources) == 1:
        return ()
    ids = [column for source in sources if (column := find(source, id_name or "id"))]
    if id_name and len(ids) < 2:
        raise InputError("--id needs that column in two files. A list of labels can only pair by position.")
    pairs = {column.source: IdPair(earlier=ids[0], own=column) for column in ids[1:]}
    return tuple(Join(source, pairs.get(source)) for source in sources[1:])
