"""Which model is strong in which class or slice, and the rows that they all get wrong."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from reportgen.analysis.leaderboard import Entry, Leaderboard
from reportgen.analysis.strengths import Strengths, by_class, by_slice
from reportgen.render import views
from reportgen.render.charts.grid import Edge
from reportgen.render.charts.models import strengths_chart
from reportgen.render.sections.section import Page, Section
from reportgen.render.translator import N_
from reportgen.render.views import Part
from reportgen.render.wording.leaderboard import word_shared_errors
from reportgen.render.wording.terms import Finding

CHARTED_MODELS, CHARTED_COLUMNS = 30, 12
SLICED_MODELS = 12


class Map(NamedTuple):
    heading: str
    chart: str
    models: Part | None
    columns: Part | None


@dataclass(frozen=True, kw_only=True)
class View:
    maps: list[Map]
    shared_errors: Finding | None


def view(page: Page) -> View | None:
    board = page.evaluation.leaderboard
    if board is None:
        return None
    return View(
        maps=[_of_classes(page, board), *_of_slices(page, board)],
        shared_errors=word_shared_errors(page.terms, board, errors)
        if (errors := board.shared_errors)
        else None,
    )


def _of_classes(page: Page, board: Leaderboard) -> Map:
    strengths = by_class(board.first(CHARTED_MODELS), CHARTED_COLUMNS)
    classes = board.entries[0].performance.tables.classes[strengths.columns]
    across = Edge(page.plain_terms.say("Class"), [page.plain_terms.names[label] for label in classes])
    return _map(page, board, strengths, across, page.terms.say("F1 of each model in each class"))


def _of_slices(page: Page, board: Leaderboard) -> Iterator[Map]:
    terms, plain = page.terms, page.plain_terms
    entries: Sequence[Entry] = [entry for entry in board.first(SLICED_MODELS) if entry.slices]
    for column, splits in entries[0].slices.items() if entries[1:] else ():
        strengths = by_slice(entries, column, board.metric, CHARTED_COLUMNS)
        names = [plain.slice_name(splits.names[place]) for place in strengths.columns]
        heading = terms.say(
            "{metric} of each model by {column}",
            metric=terms.metric_name(board.metric),
            column=terms.translator.quote(column),
        )
        yield _map(page, board, strengths, Edge(plain.say("Slice"), names), heading)


def _map(page: Page, board: Leaderboard, strengths: Strengths, across: Edge, heading: str) -> Map:
    description = page.plain_terms.say("A row for each model, darker where it is nearer the best.")
    chart = strengths_chart(page.plain_terms, strengths, across, description)
    models = views.part(page.terms, len(strengths.entries), len(board.entries))
    columns = views.part(page.terms, len(strengths.columns), strengths.total_columns)
    return Map(heading, page.draw("strengths", chart, columns or models), models, columns)


SECTION = Section("strengths", N_("Who is strong where"), view)
