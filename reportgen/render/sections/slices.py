"""The main figures for parts of the data, and what goes wrong in each."""

from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from reportgen.analysis.metric import Metric
from reportgen.analysis.slices import Slice
from reportgen.render import views
from reportgen.render.charts.categories import slices_chart
from reportgen.render.sections.section import FAVOURING_THE_WEAKEST, Page, Section
from reportgen.render.translator import N_
from reportgen.render.views import Change, Link, Part, Shown
from reportgen.render.wording.headlines import metric_at, score_metrics
from reportgen.render.wording.slices import (
    Trouble,
    in_own_order,
    only_noise,
    ranking_metric,
    slice_metrics,
    trouble,
)
from reportgen.render.wording.terms import Terms

CHARTED_SLICES, CHARTED_IN_ORDER = 15, 36


class Line(NamedTuple):
    value: str
    is_weak: bool
    rows: str
    weight: str
    figures: list[Shown]
    trouble: Trouble | None
    change: Change | None  # in the figure that ranks the slices


class ByColumn(NamedTuple):
    column: str
    quoted_column: str
    only_noise: str
    chart: str | None
    part: Part | None
    lines: list[Line]


@dataclass(frozen=True, kw_only=True)
class View:
    ranked_by: str
    is_chosen: bool
    headings: list[Link]
    weighted: bool
    compared: bool
    names_trouble: bool
    columns: list[ByColumn]


def view(page: Page) -> View | None:
    terms, evaluation = page.terms, page.evaluation
    if not evaluation.slices:
        return None
    more = [metric_at(terms, one) for one in evaluation.figures.task.headlines if one != ("weighted", "f1")]
    more += [one for one in score_metrics(terms) if one.key == "roc_auc"]
    metrics = list(dict.fromkeys([*slice_metrics(terms), *more]))
    return View(
        ranked_by=terms.metric_name(ranking_metric(terms)),
        is_chosen=evaluation.slice_metric is not None,
        headings=[views.metric_link(terms, metric) for metric in metrics],
        weighted=terms.weighted,
        compared=evaluation.slices[0].comparison is not None,
        names_trouble=evaluation.leading is None,
        columns=[
            _by_column(page, list(slices), metrics)
            for _, slices in groupby(evaluation.slices, lambda part: part.column)
        ],
    )


def _by_column(page: Page, weakest_first: list[Slice], metrics: list[Metric]) -> ByColumn:
    terms, ordered = page.terms, in_own_order(weakest_first)
    charted = weakest_first[:CHARTED_SLICES]
    if ordered:
        charted = in_own_order(weakest_first[:CHARTED_IN_ORDER]) or []
    chart = slices_chart(page.plain_terms, charted, ranking_metric(terms))
    drawn = views.part(terms, len(charted), len(weakest_first))
    return ByColumn(
        column=weakest_first[0].column,
        quoted_column=terms.translator.quote(weakest_first[0].column),
        only_noise=only_noise(terms, weakest_first),
        chart=page.draw("slices", chart, drawn, FAVOURING_THE_WEAKEST) if chart else None,
        part=drawn,
        lines=[_line(terms, part, metrics) for part in ordered or weakest_first],
    )


def _line(terms: Terms, part: Slice, metrics: list[Metric]) -> Line:
    return Line(
        value=terms.slice_value(part.value),
        is_weak=part.is_weak,
        rows=terms.numbers.amount(part.performance.matrix.rows),
        weight=terms.numbers.amount(part.performance.matrix.total_weight),
        figures=[views.shown(terms, metric.of(part.performance)) for metric in metrics],
        trouble=trouble(terms, part) if terms.evaluation.leading is None else None,
        change=views.slice_change(terms, part, ranking_metric(terms)),
    )


SECTION = Section("slices", N_("Slices"), view)
