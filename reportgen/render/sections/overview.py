"""The first screen: the verdict, the headline figures, the matrix and the findings."""

from dataclasses import dataclass
from typing import NamedTuple

from reportgen.analysis.mistakes import commonest_mistakes, grid_of, most_confused
from reportgen.render import views
from reportgen.render.sections.matrices import Drawn, small_matrix, whole_matrix
from reportgen.render.sections.section import CHARTED_CLASSES, Page, Section
from reportgen.render.translator import N_
from reportgen.render.views import Change, GridTable, Link, Shown
from reportgen.render.wording.headlines import Headline, headlines, leading_metrics
from reportgen.render.wording.leaderboard import which_is_described
from reportgen.render.wording.terms import Finding, Terms
from reportgen.render.wording.verdict import word_verdict

TABULATED_CLASSES = 40
MISTAKES_LISTED, NOTES_LISTED = 10, 3


class Tile(NamedTuple):
    name: Link
    figure: Shown
    interval_is_withheld: bool
    change: Change | None
    meaning: str
    decides: bool


class Verdict(NamedTuple):
    kind: str
    text: Finding


class Mistake(NamedTuple):
    true: str
    predicted: str
    amount: str
    share: str


@dataclass(frozen=True, kw_only=True)
class View:
    lead: list[str]  # if that of the page is about several models
    verdict: Verdict | None
    tiles: list[Tile]
    lesser_tiles: list[Tile]  # the usual figures, below a leading class's
    matrix: Drawn
    whole_matrix: Drawn | None
    is_multilabel: bool
    matrix_table: GridTable
    table_is_whole: bool
    weighted: bool
    amount_heading: str
    warnings: list[Finding]
    observations: list[Finding]
    notes: int
    listed_notes: list[str]  # if the section that has them is left out
    is_brief: bool
    mistakes: list[Mistake]


def view(page: Page) -> View:
    evaluation, terms, comparison = page.evaluation, page.terms, page.evaluation.comparison
    level = evaluation.levels[0].level if evaluation.levels else None
    table_is_whole = page.class_count <= TABULATED_CLASSES
    tabulated = most_confused(page.model, TABULATED_CLASSES if table_is_whole else CHARTED_CLASSES)
    tiles = [tile(terms, headline) for headline in headlines(terms)]
    main = len(tiles) if evaluation.leading is None else len(leading_metrics(terms))
    return View(
        lead=[which_is_described(terms, board), terms.lead()] if (board := evaluation.leaderboard) else [],
        verdict=Verdict(comparison.verdict, word_verdict(terms, comparison)) if comparison else None,
        tiles=tiles[:main],
        lesser_tiles=tiles[main:],
        matrix=small_matrix(page, page.plain_terms, level),
        whole_matrix=None if page.is_brief else whole_matrix(page, page.plain_terms, level),
        is_multilabel=terms.is_multilabel,
        matrix_table=views.grid_table(terms, grid_of(page.model, tabulated)),
        table_is_whole=table_is_whole,
        weighted=terms.weighted,
        amount_heading=terms.amount_heading(),
        warnings=terms.warnings(),
        observations=terms.observations(),
        notes=len(evaluation.notices) if page.options.shows("data") else 0,
        listed_notes=[] if page.options.shows("data") else _first_notes(page),
        is_brief=page.is_brief,
        mistakes=_mistakes(page) if page.has_many_classes and not page.is_brief else [],
    )


def tile(terms: Terms, headline: Headline) -> Tile:
    comparison, metric = terms.evaluation.comparison, headline.metric
    figure = views.shown(terms, headline.estimate)
    compared = views.compared(terms, comparison, metric) if comparison else None
    is_average = metric.scope in terms.model.averages
    return Tile(
        name=Link(metric.scope, headline.name) if is_average else views.metric_link(terms, metric),
        figure=figure,
        interval_is_withheld=is_average and terms.model.withheld and not figure.interval,
        change=compared.change if compared else None,
        meaning=headline.meaning,
        decides=metric == terms.evaluation.metric,
    )


def _first_notes(page: Page) -> list[str]:
    notices = page.terms.notices()
    more = len(notices[NOTES_LISTED:])
    return [*notices[:NOTES_LISTED], *([page.terms.say_count("{n} more", "{n} more", more)] if more else [])]


def _mistakes(page: Page) -> list[Mistake]:
    terms = page.terms
    return [
        Mistake(
            true=terms.label(mistake.true),
            predicted=terms.label(mistake.predicted),
            amount=terms.numbers.amount(mistake.weight),
            share=terms.numbers.percent(mistake.share),
        )
        for mistake in commonest_mistakes(page.model, MISTAKES_LISTED)
    ]


SECTION = Section("overview", N_("One model in detail"), view)
