"""The first screen of several models: which lead, and by how much."""

from dataclasses import dataclass

from reportgen.render import views
from reportgen.render.charts.models import gaps_chart
from reportgen.render.ranking_table import RankingTable, ranking_table
from reportgen.render.sections.section import Page, Section
from reportgen.render.translator import N_
from reportgen.render.views import Part
from reportgen.render.wording.leaderboard import board_method, word_leaders
from reportgen.render.wording.terms import Finding

FEWEST_CHARTED, MOST_CHARTED, IN_A_BRIEF = 12, 30, 6


@dataclass(frozen=True, kw_only=True)
class View:
    leaders: Finding
    has_one_leader: bool
    table: RankingTable
    has_spreads: bool
    chart: str
    part: Part | None
    method: str


def view(page: Page) -> View | None:
    terms, board = page.terms, page.evaluation.leaderboard
    if board is None:
        return None
    most = IN_A_BRIEF if page.is_brief else len(board.entries)
    charted = board.first(min(max(len(board.leaders) + 2, FEWEST_CHARTED), MOST_CHARTED, most))
    part = views.part(terms, len(charted), len(board.entries))
    return View(
        leaders=word_leaders(terms, board),
        has_one_leader=len(board.leaders) == 1,
        table=ranking_table(terms, board, most),
        has_spreads=any(entry.folds or entry.runs for entry in board.entries),
        chart=page.draw("ranking", gaps_chart(page.plain_terms, board, charted), part),
        part=part,
        method=board_method(terms, board),
    )


SECTION = Section("ranking", N_("Ranking"), view)
