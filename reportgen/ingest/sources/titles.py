"""Frames with a column for each class. A title that holds a class outranks the column's position."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from reportgen.errors import InputError, listed
from reportgen.ingest.affixes import groups_named_after
from reportgen.ingest.sources.arrays import as_numpy
from reportgen.ingest.sources.cells import cell_text
from reportgen.ingest.spelling import folded, tidy


def titles_of(data: Any) -> list[Any]:
    """The column names of a frame or mapping; none for anything else."""
    if isinstance(data, Mapping):
        return list(data)
    return list(data.column_names if hasattr(data, "column_names") else getattr(data, "columns", []))


def is_untitled_frame(data: Any) -> bool:
    """pandas numbers the columns of a frame that was given no titles."""
    return isinstance(data, pd.DataFrame) and isinstance(data.columns, pd.RangeIndex)


def titles_by_label(frame: Any, classes: Sequence[str], name: str) -> dict[str, Any]:
    """Without `classes`, the titles are the labels."""
    titles = titles_of(frame)
    if not titles:
        return {}
    labels = [tidy(cell_text(title)) for title in titles]
    if classes and set(classes) != set(labels):
        labels = _classes_of_columns(labels, list(classes), name)
    if not 1 < len(titles) == len(labels) == len(set(labels)):
        advice = "; give a single class's scores as a flat array with score_of" if len(titles) == 1 else ""
        raise InputError(
            f"{name} has {len(titles)} columns for {len(set(labels))} distinct classes. It needs one for "
            f"each class{advice}."
        )
    return dict(zip(labels, titles, strict=True))


def in_order_of_classes(values: Any, classes: Sequence[str], name: str) -> Any:
    """A titled frame as an array whose columns follow `classes`. Anything else is left as it is."""
    if len(titles_of(values)) < 2 or isinstance(values, Mapping) or is_untitled_frame(values):
        return values
    if not classes:
        raise InputError(f"{name} has a column for each class, so give --classes too.")
    positions = {label: position for position, label in enumerate(titles_by_label(values, classes, name))}
    return as_numpy(values).take([positions[label] for label in classes], axis=1)


def _classes_of_columns(titles: list[str], classes: list[str], name: str) -> list[str]:
    """The classes in the order of titles that each hold one, as Cat and p_cat do; otherwise as given."""
    by_spelling = {folded(label): label for label in classes}
    positions = [str(position) for position in range(len(titles))]
    if titles == positions:  # 0, 1 and 2 do not contradict the classes 1, 2 and 3
        return classes
    for group in groups_named_after(titles, classes).values():
        by_title = {title: by_spelling.get(folded(label), "") for label, title in group.items()}
        held = [by_title.get(title, "") for title in titles]
        if sorted(held) == sorted(classes) and held != positions:  # p0, p1 and so on only count the columns
            return held
    if any(
        by_spelling.get(folded(title), label) != label for title, label in zip(titles, classes, strict=False)
    ):
        raise InputError(
            f"The columns of {name} are {listed(titles, 8)}, but --classes lists {listed(classes, 8)}. "
            "Title each column with its class."
        )
    return classes
