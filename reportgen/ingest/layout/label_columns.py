"""Recognising the columns of true and predicted labels. Names decide, never positions."""

from collections.abc import Iterable, Sequence
from typing import NoReturn

from reportgen.errors import InputError, listed, typed
from reportgen.ingest.column_names import PREDICTED, TRUE, LabelKind
from reportgen.ingest.layout.cell_shapes import HoldsVectors, shape_of_cells
from reportgen.ingest.layout.parts import OneHot
from reportgen.ingest.layout.proposal import propose_label_columns
from reportgen.ingest.limits import MAX_LABELS
from reportgen.ingest.sources.lookup import Column, find
from reportgen.ingest.sources.table import Source
from reportgen.options import Options
from reportgen.text import plain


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


def as_labels(column: Column, classes: Sequence[str], options: Options) -> Column:
    """The column, marked if its cells hold 0s and 1s. A cell that is not one-hot is then an error."""
    shape = None if options.exact_labels else shape_of_cells(column)
    if isinstance(shape, HoldsVectors) and shape.are_0_or_1 and shape.width > 1:
        return OneHot(column.source, column.name, classes_by_position(column, shape.width, classes))
    return column


def classes_by_position(column: Column, width: int, classes: Sequence[str]) -> tuple[str, ...]:
    """With no `--classes`, position i is label i. The checks stop the run if the truth does not fit."""
    if classes and len(classes) != width:
        raise InputError(
            f"{column.place} has {width:,} numbers a row, but --classes names {len(classes):,}: "
            f"{listed(classes, 6)}. It needs one class for each number, in their order."
        )
    if width > MAX_LABELS:
        raise InputError(
            f"{column.place} has {width:,} numbers a row, and the limit is {MAX_LABELS:,} classes."
        )
    return tuple(classes) or tuple(map(str, range(width)))


def refuse_unrecognised(
    source: Source, true: Column | None, predicted: Column | None, advice: str
) -> NoReturn:
    """At least one of the two is missing from the source."""
    source.look_for_late_columns()
    kinds = [kind for kind, column in [(TRUE, true), (PREDICTED, predicted)] if column is None]
    meanings = " or the ".join(kind.meaning for kind in kinds)
    options = " ".join(f"{kind.option} COL" for kind in kinds)
    message = (
        f"{source.name}: cannot tell which column holds the {meanings}. "
        f"The columns are {listed(source.columns, 30)}. Add {options}. {advice}"
    )
    proposal = propose_label_columns(source, true, predicted)
    if proposal:
        guess = " ".join(f"--{option} {typed(name)}" for option, name in proposal.items())
        caution = (
            "Check that they are not the other way round." if len(proposal) > 1 else "Check that it is right."
        )
        message += f" Going by the values, it may be {guess}. {caution}"
    raise InputError(message, proposal)
