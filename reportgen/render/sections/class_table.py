"""A table with a row for each class, which the page's script sorts and filters."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from reportgen.render import views
from reportgen.render.numbers import DASH
from reportgen.render.sections.section import Page
from reportgen.render.views import Link, Part
from reportgen.sums import Floats

# The rows in the markup are for paper and for reading with scripts off.
MOST_PRINTED, PRINTED_OF_MORE = 100, 40
MOST_WRITTEN = 1000


class Cell(NamedTuple):
    text: str
    note: str
    kind: str


class Row(NamedTuple):
    label: str
    cells: dict[str, Cell]


class ClassTable(NamedTuple):
    columns: Mapping[str, Link]  # by their key in the class texts
    rows: list[Row]
    part: Part | None
    unprinted: list[tuple[str, list[str]]]  # the other classes with their bare values, if those fit
    sorted_by: str  # the column whose lowest come first, if the rows are not all there


def class_table(page: Page, columns: Mapping[str, Link], sorted_by: str, values: Floats) -> ClassTable:
    """`values` are those of the column `sorted_by`."""
    texts, count = page.class_texts, page.class_count
    is_whole = count <= MOST_PRINTED
    positions = list(range(count))
    others: list[int] = []
    if not is_whole:
        lowest_first = np.argsort(values, kind="stable").tolist()
        positions = lowest_first[:PRINTED_OF_MORE]
        others = lowest_first[PRINTED_OF_MORE:] if count <= MOST_WRITTEN else []

    def cell(key: str, position: int) -> Cell:
        note, kind = (
            texts[name][position] if name in texts else "" for name in (f"{key}:note", f"{key}:kind")
        )
        return Cell(texts[key][position], note, "rg-reason" if texts[key][position] == DASH else kind)

    return ClassTable(
        columns=columns,
        rows=[
            Row(page.terms.class_label(place), {key: cell(key, place) for key in columns})
            for place in positions
        ],
        part=views.part(page.terms, len(positions), count),
        unprinted=[
            (page.terms.class_label(place), [texts[key][place] for key in columns]) for place in others
        ],
        sorted_by="" if is_whole else sorted_by,
    )
