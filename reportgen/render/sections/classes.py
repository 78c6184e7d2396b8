"""How each class does: two charts, and the table of every figure for every class."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from reportgen.analysis.figures.of_tables import FAMILIAR
from reportgen.render import views
from reportgen.render.charts.categories import counts_chart, metrics_chart
from reportgen.render.class_rows import COUNTS, SUMS
from reportgen.render.sections.section import CHARTED_CLASSES, Page, Section
from reportgen.render.templating import environment
from reportgen.render.translator import N_
from reportgen.render.views import Link, Part


class Row(NamedTuple):
    label: str
    sums: str
    cells: Markup


@dataclass(frozen=True, kw_only=True)
class View:
    metrics_chart: str
    metrics_part: Part | None
    counts_chart: str
    counts_part: Part | None
    # The columns' headings, by key. The others are shown on request.
    familiar: dict[str, Link]
    counts: dict[str, Link]
    others: dict[str, Link]
    sums: list[str]  # amounts that are in no column, for the page's script
    rows: list[Row]
    weighted: bool


def view(page: Page) -> View:
    terms, tables = page.terms, page.model.tables
    weakest = most_lopsided = list(range(page.class_count))
    if page.has_many_classes:
        weakest = page.weakest_classes(CHARTED_CLASSES)
        gaps = np.abs(tables.predicted_total - tables.support)
        most_lopsided = np.argsort(-gaps, kind="stable")[:CHARTED_CLASSES].tolist()
    headings = {key: views.link(terms, "class", key, short=True) for key in page.model.per_class}
    quadrants = {name: Link("positive", name.upper()) for name in COUNTS}
    return View(
        metrics_chart=page.drawing.add(metrics_chart(page.plain_terms, weakest)),
        metrics_part=views.part(terms, len(weakest), page.class_count),
        counts_chart=page.drawing.add(counts_chart(page.plain_terms, most_lopsided)),
        counts_part=views.part(terms, len(most_lopsided), page.class_count),
        familiar={key: headings[key] for key in FAMILIAR},
        counts=quadrants | {"support": views.link(terms, "class", "support")},
        others={key: link for key, link in headings.items() if key not in FAMILIAR},
        sums=list(SUMS),
        rows=_rows(page),
        weighted=terms.weighted,
    )


def _rows(page: Page) -> list[Row]:
    """Each distinct cell is laid out once, because there may be half a million of them."""
    macros = environment(html=True).get_template("cells.html").make_module()
    figure_cell = cache(vars(macros)["figure"])
    count_cell = cache(vars(macros)["count"])
    others = [key for key in page.model.per_class if key not in FAMILIAR]
    rows = []
    for row in page.class_rows:
        cells = [
            *(figure_cell(row.cells[key]) for key in FAMILIAR),
            *(count_cell(row.amounts[name]) for name in COUNTS),
            *(figure_cell(row.cells[key]) for key in others),
        ]
        rows.append(Row(row.label, "|".join(row.amounts[name] for name in SUMS), Markup("".join(cells))))
    return rows


SECTION = Section("classes", N_("Classes"), view)
