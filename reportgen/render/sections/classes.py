"""How each class does: two charts, and the table of every figure for every class."""

from dataclasses import dataclass

import numpy as np

from reportgen.analysis.figures.of_tables import FAMILIAR
from reportgen.render import views
from reportgen.render.charts.categories import counts_chart, metrics_chart
from reportgen.render.class_texts import COUNTS
from reportgen.render.sections.class_table import ClassTable, class_table
from reportgen.render.sections.section import CHARTED_CLASSES, FAVOURING_THE_WEAKEST, Page, Section
from reportgen.render.translator import N_
from reportgen.render.views import Link, Part


@dataclass(frozen=True, kw_only=True)
class View:
    metrics_chart: str
    metrics_part: Part | None
    counts_chart: str
    counts_part: Part | None
    has_errors: bool
    table: ClassTable
    others: list[str]  # the columns that are shown on request, and printed as a table of their own
    weighted: bool


def view(page: Page) -> View:
    terms, tables = page.terms, page.model.tables
    weakest = most_lopsided = list(range(page.class_count))
    if page.has_many_classes:
        weakest = page.weakest_classes(CHARTED_CLASSES)
        gaps = np.abs(tables.predicted_total - tables.support)
        most_lopsided = np.argsort(-gaps, kind="stable")[:CHARTED_CLASSES].tolist()

    headings = {key: views.link(terms, "class", key, short=True) for key in page.model.per_class}
    of_counts = {name: Link("positive", name.upper()) for name in COUNTS}
    of_counts["support"] = views.link(terms, "class", "support")
    others = {key: link for key, link in headings.items() if key not in FAMILIAR}
    columns = {key: headings[key] for key in FAMILIAR} | of_counts | others
    metrics_part, counts_part = (
        views.part(terms, len(some), page.class_count) for some in (weakest, most_lopsided)
    )
    metrics, counts = metrics_chart(page.plain_terms, weakest), counts_chart(page.plain_terms, most_lopsided)
    return View(
        metrics_chart=page.draw("classes", metrics, metrics_part, FAVOURING_THE_WEAKEST),
        metrics_part=metrics_part,
        counts_chart=page.draw("totals", counts, counts_part, FAVOURING_THE_WEAKEST),
        counts_part=counts_part,
        has_errors=bool(page.model.matrix.wrong_weight),
        table=class_table(page, columns, "f1", page.model.per_class["f1"].value),
        others=list(others),
        weighted=terms.weighted,
    )


SECTION = Section("classes", N_("Classes"), view, needs_class_data=True)
