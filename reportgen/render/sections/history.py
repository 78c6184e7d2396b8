"""Models that follow one another, such as epochs or nightly reports."""

from dataclasses import dataclass
from typing import NamedTuple

from reportgen.render import views
from reportgen.render.charts.history import history_chart
from reportgen.render.sections.section import Page, Section
from reportgen.render.translator import N_
from reportgen.render.views import Change, Shown
from reportgen.render.wording.leaderboard import ranked_by, word_history


class Line(NamedTuple):
    name: str
    figure: Shown
    change: Change | None  # from the one before


@dataclass(frozen=True, kw_only=True)
class View:
    summary: str
    metric: str
    chart: str | None
    lines: list[Line]  # the latest first


def view(page: Page) -> View | None:
    terms, board = page.terms, page.evaluation.leaderboard
    if board is None or board.history is None:
        return None
    history, is_up = board.history, board.metric.higher_is_better
    changes = [
        views.change(terms, step.change, higher_is_better=is_up, marked=step.is_clear)
        for step in history.steps
    ]
    entries = [board.entries[place] for place in history.order]
    lines = [
        Line(terms.model_name(entry), views.shown(terms, entry.estimate), change)
        for entry, change in zip(entries, [None, *changes], strict=True)
    ]
    chart = history_chart(page.plain_terms, board, history)
    return View(
        summary=word_history(terms, board, history),
        metric=ranked_by(terms, board),
        chart=page.draw("history", chart) if chart else None,
        lines=lines[::-1],
    )


SECTION = Section("history", N_("History"), view)
