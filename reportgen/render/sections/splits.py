"""Folds, and runs: the figures in each, and the mean and standard deviation that people quote."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from reportgen.analysis.leaderboard import Entry
from reportgen.analysis.metric import Metric
from reportgen.analysis.performance import Performance
from reportgen.analysis.splits import Splits
from reportgen.render import views
from reportgen.render.charts.categories import splits_chart
from reportgen.render.charts.models import spreads_chart
from reportgen.render.charts.style import Chart
from reportgen.render.sections.section import Page, Section
from reportgen.render.translator import N_
from reportgen.render.views import Link, Part, Shown
from reportgen.render.wording.splits import over_folds, over_runs, split_metrics, what_folds_leave_out

CHARTED_PARTS, CHARTED_MODELS, FIGURES_SHOWN = 25, 15, 3


class Line(NamedTuple):
    name: str
    rows: str
    values: list[str]


class Drawn(NamedTuple):
    chart: str
    part: Part | None


@dataclass(frozen=True, kw_only=True)
class View:
    intro: str
    caveat: str
    unit: str  # the heading of the first column
    of_this_model: Drawn | None
    of_all_models: Drawn | None
    headings: list[Link]
    lines: list[Line]
    spread_heading: str
    spreads: list[str]
    pooled: list[Shown]


def folds_view(page: Page) -> View | None:
    terms, folds = page.terms, page.evaluation.folds
    if folds is None:
        return None
    intro = terms.say(
        "Each fold was tested on rows of its own. The report pools all their rows, so its figures may "
        "differ a little from the mean of the folds."
    )
    words = _Words("folds", intro, what_folds_leave_out(terms), terms.say("Fold"), over_folds(terms, folds))
    return _view(page, folds, lambda entry: entry.folds, words)


def runs_view(page: Page) -> View | None:
    terms, runs = page.terms, page.evaluation.runs
    if runs is None:
        return None
    intro = terms.say(
        "Each run was tested on the same rows, so more runs are not more rows. The report pools the runs, "
        "and its intervals allow both for the rows of one run and for the spread between runs."
    )
    few = terms.say("With so few runs their spread is itself uncertain, which makes the intervals wide.")
    words = _Words("runs", intro, few if 1 < len(runs.parts) < 4 else "", terms.say("Run"), over_runs(terms))
    return _view(page, runs, lambda entry: entry.runs, words)


class _Words(NamedTuple):
    name: str  # of the charts
    intro: str
    caveat: str
    unit: str
    spread: str


def _view(page: Page, splits: Splits, of_entry: Callable[[Entry], Splits | None], words: _Words) -> View:
    terms, comparison = page.terms, page.evaluation.comparison
    room = FIGURES_SHOWN - 1 if splits.baseline else FIGURES_SHOWN  # the baseline takes a column
    metrics = split_metrics(terms)[:room]
    headings = [views.metric_link(terms, metric) for metric in metrics]
    columns: list[tuple[Splits, Performance, Metric]] = [(splits, page.model, metric) for metric in metrics]
    if splits.baseline and comparison:
        columns.insert(1, (splits.baseline, comparison.baseline, metrics[0]))
        headings.insert(1, headings[0]._replace(text=terms.say("{label}, baseline", label=headings[0].text)))
    lines = [
        Line(
            name=terms.slice_value(name),
            rows=terms.numbers.amount(part.matrix.rows),
            values=[terms.numbers.score(metric.of(whose.parts[place]).value) for whose, _, metric in columns],
        )
        for place, (name, part) in enumerate(zip(splits.names, splits.parts, strict=True))
    ]
    chart = splits_chart(page.plain_terms, splits, metrics[0], CHARTED_PARTS)
    return View(
        intro=words.intro,
        caveat=words.caveat,
        unit=words.unit,
        of_this_model=_drawn(page, words.name, chart, CHARTED_PARTS, len(lines)),
        of_all_models=_of_all_models(page, words.name, of_entry),
        headings=headings,
        lines=lines,
        spread_heading=words.spread,
        spreads=[terms.numbers.spread(whose.spread(metric)) for whose, _, metric in columns],
        pooled=[views.shown(terms, metric.of(model)) for _, model, metric in columns],
    )


def _of_all_models(page: Page, name: str, of_entry: Callable[[Entry], Splits | None]) -> Drawn | None:
    board = page.evaluation.leaderboard
    if board is None:
        return None
    by_name = {entry.name: splits for entry in board.first(CHARTED_MODELS) if (splits := of_entry(entry))}
    chart = spreads_chart(page.plain_terms, board, by_name)
    return _drawn(page, f"{name}-by-model", chart, len(by_name), len(board.entries))


def _drawn(page: Page, name: str, chart: Chart | None, shown: int, total: int) -> Drawn | None:
    part = views.part(page.terms, shown, total)
    return Drawn(page.draw(name, chart, part), part) if chart else None


FOLDS = Section("folds", N_("Folds"), folds_view, partial="splits")
RUNS = Section("runs", N_("Runs"), runs_view, partial="splits")
