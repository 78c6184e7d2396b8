"""The headline figures for parts of the data."""

from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from reportgen.analysis.slices import Slice
from reportgen.render import views
from reportgen.render.charts.categories import slices_chart
from reportgen.render.sections.section import Page, Section
from reportgen.render.translator import N_
from reportgen.render.views import Change, Link, Part, Shown
from reportgen.render.wording.summary import HEADLINES
from reportgen.render.wording.terms import Terms
from reportgen.tally import Address

CHARTED_SLICES = 15


class Line(NamedTuple):
    value: str
    rows: str
    weight: str
    figures: list[Shown]
    change: Change | None  # in accuracy


class ByColumn(NamedTuple):
    column: str
    quoted_column: str
    chart: str
    part: Part | None
    lines: list[Line]


@dataclass(frozen=True, kw_only=True)
class View:
    headings: list[Link]
    weighted: bool
    compared: bool
    columns: list[ByColumn]


def view(page: Page) -> View | None:
    terms, every_slice = page.terms, page.evaluation.slices
    if not every_slice:
        return None
    addresses: list[Address] = list(HEADLINES)
    if ("macro", "roc_auc") in page.model.summary:
        addresses.append(("macro", "roc_auc"))
    columns = []
    for column, group in groupby(every_slice, lambda part: part.column):
        slices = list(group)
        charted = slices[:CHARTED_SLICES]
        columns.append(
            ByColumn(
                column=column,
                quoted_column=terms.translator.quote(column),
                chart=page.drawing.add(slices_chart(page.plain_terms, charted)),
                part=views.part(terms, len(charted), len(slices)),
                lines=[_line(terms, part, addresses) for part in slices],
            )
        )
    return View(
        headings=[views.link(terms, *address) for address in addresses],
        weighted=terms.weighted,
        compared=every_slice[0].comparison is not None,
        columns=columns,
    )


def _line(terms: Terms, part: Slice, addresses: list[Address]) -> Line:
    change = None
    if part.comparison:
        change = views.change(terms, part.comparison.summary["overall", "accuracy"], marked=False)
    return Line(
        value=terms.slice_value(part.value),
        rows=terms.numbers.amount(part.performance.matrix.rows),
        weight=terms.numbers.amount(part.performance.matrix.total_weight),
        figures=[views.shown(terms, part.performance.summary[address]) for address in addresses],
        change=change,
    )


SECTION = Section("slices", N_("Slices"), view)
