"""How each class does: two charts, and the table of every figure for every class."""

from dataclasses import dataclass

import numpy as np

from reportgen.render import views
from reportgen.render.charts.categories import counts_chart, metrics_chart
from reportgen.render.class_rows import COUNTS, SUMS, ClassRow
from reportgen.render.sections.section import CHARTED_CLASSES, Page, Section
from reportgen.render.translator import N_
from reportgen.render.views import Link, Part


@dataclass(frozen=True, kw_only=True)
class View:
    metrics_chart: str
    metrics_part: Part | None
    counts_chart: str
    counts_part: Part | None
    counts: dict[str, Link]  # the columns' headings, by key
    figures: dict[str, Link]
    sums: list[str]  # amounts that are in no column, for the page's script
    rows: list[ClassRow]
    weighted: bool


def view(page: Page) -> View:
    terms, tables = page.terms, page.model.tables
    weakest = most_lopsided = list(range(page.class_count))
    if page.has_many_classes:
        weakest = page.weakest_classes(CHARTED_CLASSES)
        gaps = np.abs(tables.predicted_total - tables.support)
        most_lopsided = np.argsort(-gaps, kind="stable")[:CHARTED_CLASSES].tolist()
    quadrants = {name: Link("positive", name.upper()) for name in COUNTS}
    return View(
        metrics_chart=page.drawing.add(metrics_chart(page.plain_terms, weakest)),
        metrics_part=views.part(terms, len(weakest), page.class_count),
        counts_chart=page.drawing.add(counts_chart(page.plain_terms, most_lopsided)),
        counts_part=views.part(terms, len(most_lopsided), page.class_count),
        counts=quadrants | {"support": views.link(terms, "class", "support")},
        figures={key: views.link(terms, "class", key, short=True) for key in page.model.per_class},
        sums=list(SUMS),
        rows=page.class_rows,
        weighted=terms.weighted,
    )


SECTION = Section("classes", N_("Classes"), view)
