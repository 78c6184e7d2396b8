"""Recognising the columns of true and predicted labels. Names decide, never positions."""

from collections.abc import Iterable, Sequence
from typing import NoReturn

from reportgen.errors import InputError, listed, typed
from reportgen.ingest.column_names import LabelKind, plain
from reportgen.ingest.sources.lookup import Column, find
from reportgen.ingest.sources.table import Source


def recognise(source: Source, kind: LabelKind, taken: Iterable[Column | None]) -> Column | None:
    """A column that shares its name with one of `taken` plays another part."""
    if not source.has_header:
        return Column(source, source.columns[0])
    taken_names = {plain(column.name) for column in taken if column}
    for tier in kind.tiers:
        free_names = tier - taken_names
        candidates = [name for name in source.columns if plain(name) in free_names]
        if len(set(candidates)) > 1:
            raise InputError(
                f"{source.name}: the {kind.meaning} could be in any of {listed(candidates)}. "
                f"Choose one, as in {kind.option} {typed(candidates[0])}."
            )
        if candidates:
            return find(source, candidates[0])
    return None


def refuse_unrecognised(source: Source, kinds: Sequence[LabelKind], advice: str) -> NoReturn:
    source.look_for_late_columns()
    meanings = " or the ".join(kind.meaning for kind in kinds)
    options = " ".join(f"{kind.option} COL" for kind in kinds)
    raise InputError(
        f"{source.name}: cannot tell which column holds the {meanings}. "
        f"The columns are {listed(source.columns, 30)}. Add {options}. {advice}"
    )
