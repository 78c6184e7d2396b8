"""The model against its baseline."""

from dataclasses import dataclass

from reportgen.analysis.comparison import Comparison
from reportgen.analysis.metric import Metric
from reportgen.analysis.mistakes import most_changed
from reportgen.render import views
from reportgen.render.charts.matrix import change_chart
from reportgen.render.sections.class_table import ClassTable, class_table
from reportgen.render.sections.section import CHARTED_CLASSES, Page, Section
from reportgen.render.translator import N_
from reportgen.render.views import Compared, GridTable, Link, Part
from reportgen.render.wording.headlines import leading_metrics, score_metrics
from reportgen.render.wording.terms import Terms


@dataclass(frozen=True, kw_only=True)
class MatrixChange:
    chart: str
    part: Part | None
    table: GridTable


@dataclass(frozen=True, kw_only=True)
class View:
    pairing: str
    decided_by: str  # empty if no metric was chosen
    is_multilabel: bool
    paired: bool
    leaves_out_strays: bool
    overall: list[tuple[Link, Compared]]
    matrix: MatrixChange | None  # None if the two matrices are the same
    gains: list[tuple[str, Compared]]
    losses: list[tuple[str, Compared]]
    class_changes: str
    by_class: ClassTable
    averages: list[tuple[Link, Compared, Compared]]  # macro and weighted


def view(page: Page) -> View | None:
    terms, comparison = page.terms, page.evaluation.comparison
    if comparison is None:
        return None
    return View(
        pairing=terms.pairing(comparison, with_test=True),
        decided_by=terms.metric_name(metric) if (metric := page.evaluation.metric) else "",
        is_multilabel=terms.is_multilabel,
        paired=comparison.paired,
        leaves_out_strays=comparison.leaves_out_strays,
        overall=[
            (views.metric_link(terms, metric)._replace(text=terms.compared_name(metric)), compared)
            for metric in _main_figures(terms, comparison)
            if (compared := views.compared(terms, comparison, metric))
        ],
        matrix=_matrix_change(page, comparison),
        gains=views.movers(terms, comparison, 1),
        losses=views.movers(terms, comparison, -1),
        class_changes=terms.class_changes(comparison),
        by_class=class_table(page, _class_columns(terms), "change_f1", comparison.per_class["f1"].value),
        averages=[
            (views.link(terms, "class", key), macro, weighted)
            for key in comparison.scope("macro")
            if (macro := views.compared(terms, comparison, Metric("macro", key)))
            and (weighted := views.compared(terms, comparison, Metric("weighted", key)))
        ],
    )


def _class_columns(terms: Terms) -> dict[str, Link]:
    links = {key: views.link(terms, "class", key) for key in ("f1", "recall", "precision")}
    f1 = links["f1"]
    return {
        "support": views.link(terms, "class", "support"),
        "old_f1": f1._replace(text=terms.say("{label}, baseline", label=f1.text)),
        "f1": f1,
        **{
            f"change_{key}": link._replace(text=terms.say("{metric}, change", metric=link.text))
            for key, link in links.items()
        },
    }


def _main_figures(terms: Terms, comparison: Comparison) -> list[Metric]:
    """What leads, and then the overall figures with the headline averages where the first screen has them."""
    overall = [("overall", key) for key in comparison.scope("overall")]
    headlines = terms.evaluation.figures.task.headlines
    before_the_last_headline = [] if headlines[0] not in overall else overall[: overall.index(headlines[-1])]
    usual = [Metric(*address) for address in (*before_the_last_headline, *headlines, *overall)]
    return list(dict.fromkeys([*leading_metrics(terms), *usual, *score_metrics(terms)]))


def _matrix_change(page: Page, comparison: Comparison) -> MatrixChange | None:
    grid = most_changed(page.model, comparison.baseline, CHARTED_CLASSES)
    if not grid.weight.any():
        return None
    part = views.part(page.terms, len(grid.labels), page.class_count)
    which = N_("The classes with the largest changes: {shown} of {total}.")
    key = N_("This model less the baseline. Blue is a change for the better, orange for the worse.")
    return MatrixChange(
        chart=page.draw("matrix-change", change_chart(page.plain_terms, grid), part, which, key),
        part=part,
        table=views.grid_table(page.terms, grid),
    )


SECTION = Section("comparison", N_("Against the baseline"), view, needs_class_data=True)
