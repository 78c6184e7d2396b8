"""Each level of a hierarchy: its figures, its matrix, and what goes on inside each group."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from reportgen.analysis.evaluation import AtLevel
from reportgen.analysis.figures.of_tables import FAMILIAR
from reportgen.analysis.findings import weakest_first
from reportgen.analysis.metric import Metric
from reportgen.analysis.mistakes import grid_of
from reportgen.render import views
from reportgen.render.sections.matrices import Drawn, small_matrix, whole_matrix
from reportgen.render.sections.overview import Tile, tile
from reportgen.render.sections.section import Page, Section
from reportgen.render.translator import N_
from reportgen.render.views import GridTable, Link, Part, Shown
from reportgen.render.wording.headlines import Headline, score_metrics
from reportgen.render.wording.task_findings import word_task_finding
from reportgen.render.wording.terms import Finding, Terms
from reportgen.sums import Ints
from reportgen.tally import Level

GROUPS_OPENED, MEMBERS_SHOWN = 40, 15  # the weakest groups, and their largest members


class Line(NamedTuple):
    label: str
    figures: list[Shown]
    support: str


class Inside(NamedTuple):
    label: str
    table: GridTable
    part: Part | None


@dataclass(frozen=True, kw_only=True)
class OneLevel:
    name: str
    errors_within: Finding | None
    tiles: list[Tile]
    matrix: Drawn
    matrix_is_wide: bool
    headings: list[Link]
    lines: list[Line]  # weakest first
    insides: list[Inside]
    insides_part: Part | None


@dataclass(frozen=True, kw_only=True)
class View:
    levels: list[OneLevel]
    weighted: bool


def view(page: Page) -> View | None:
    levels = []
    inner: Terms = page.terms
    group_of_inner = np.arange(len(page.evaluation.tally.labels))  # each label's class one level down
    chain = page.evaluation.levels
    for at_level, above in zip(chain, [*chain[1:], None], strict=False):
        terms = Terms(at_level.evaluation, page.terms.translator)
        if len(terms.model.tables) > 1:
            parents = _parents(group_of_inner, at_level.level)
            levels.append(_level(page, terms, at_level, inner, parents, above.level if above else None))
        inner, group_of_inner = terms, at_level.level.group_of[:-1]
    return View(levels=levels, weighted=page.terms.weighted) if levels else None


def _parents(finer: Ints, level: Level) -> Ints:
    """The group of each class of the level below, from those of each label at both levels."""
    parents = np.zeros(finer.max() + 1, np.int64)
    parents[finer] = level.group_of[:-1]
    return parents


def _level(
    page: Page, terms: Terms, at_level: AtLevel, inner: Terms, parents: Ints, above: Level | None
) -> OneLevel:
    model, plain = terms.model, Terms(at_level.evaluation, page.plain_terms.translator)
    outlined = above and replace(above, group_of=_parents(at_level.level.group_of[:-1], above))
    whole = whole_matrix(page, plain, outlined)
    of_scores = [metric for metric in score_metrics(terms) if metric.key == "roc_auc"]
    metrics = [*(Metric(*address) for address in terms.evaluation.figures.task.headlines), *of_scores]
    keys = [*FAMILIAR, *(metric.key for metric in of_scores)]
    order = weakest_first(model).tolist()
    insides = [_inside(terms, inner, parents, position) for position in order[:GROUPS_OPENED]]
    return OneLevel(
        name=page.terms.level_name(at_level.level),
        errors_within=word_task_finding(page.terms, at_level.errors_within)
        if at_level.errors_within
        else None,
        tiles=[tile(terms, Headline(one, terms.metric_name(one), one.of(model), "")) for one in metrics],
        matrix=whole or small_matrix(page, plain, outlined),
        matrix_is_wide=whole is not None,
        headings=[views.link(terms, "class", key, short=True) for key in (*keys, "support")],
        lines=[
            Line(
                label=terms.class_label(position),
                figures=[views.shown(terms, model.per_class[key][position]) for key in keys],
                support=terms.numbers.amount(model.tables.support[position]),
            )
            for position in order
        ],
        insides=insides,
        insides_part=views.part(terms, len(insides), len(order)),
    )


def _inside(terms: Terms, inner: Terms, parents: Ints, position: int) -> Inside:
    tables = inner.model.tables
    members = np.flatnonzero(parents[tables.classes] == terms.model.tables.classes[position])
    largest = np.sort(members[np.argsort(-tables.support[members], kind="stable")[:MEMBERS_SHOWN]])
    table = views.grid_table(inner, grid_of(inner.model, tables.classes[largest]))
    return Inside(terms.class_label(position), table, views.part(terms, len(largest), len(members)))


SECTION = Section("levels", N_("Groups"), view)
