"""The table of several models, for the page, the Markdown and the terminal."""

from typing import NamedTuple

from reportgen.analysis.leaderboard import DEFAULT_METRIC, Entry, Leaderboard
from reportgen.analysis.metric import Metric
from reportgen.render.numbers import DASH
from reportgen.render.views import Change, Link, Shown, change, metric_link, shown
from reportgen.render.wording.leaderboard import ranked_by
from reportgen.render.wording.terms import Terms


class Ranked(NamedTuple):
    rank: int
    name: str
    is_leading: bool
    is_described: bool
    figure: Shown
    gap: Change | None  # None for the best
    others: list[str]  # under the headings of the table


class RankingTable(NamedTuple):
    metric: Link
    headings: list[str]  # of the columns after the gap
    rows: list[Ranked]
    left_out: int


def ranking_table(terms: Terms, board: Leaderboard, limit: int) -> RankingTable:
    """The best so many models, and the described one wherever it ranks."""
    entries = board.first(limit)
    numbers, accuracy = terms.numbers, Metric("overall", "accuracy")
    second = DEFAULT_METRIC if board.metric == accuracy else accuracy
    columns = {
        terms.metric_name(second): [numbers.score(second.of(one.performance).value) for one in entries]
    }
    for heading, splits in [
        (terms.say("Over folds"), [entry.folds for entry in entries]),
        (terms.say("Over runs"), [entry.runs for entry in entries]),
    ]:
        if any(splits):
            columns[heading] = [numbers.spread(one.spread(board.metric)) if one else DASH for one in splits]
    rows = [
        Ranked(
            rank=board.rank_of(entry),
            name=terms.model_name(entry),
            is_leading=entry.is_leading,
            is_described=entry is board.detail,
            figure=shown(terms, entry.estimate),
            gap=None if entry is board.entries[0] else _gap(terms, board, entry),
            others=others,
        )
        for entry, *others in zip(entries, *columns.values(), strict=True)
    ]
    metric = metric_link(terms, board.metric)._replace(text=ranked_by(terms, board))
    return RankingTable(metric, list(columns), rows, len(board.entries) - len(entries))


def _gap(terms: Terms, board: Leaderboard, entry: Entry) -> Change:
    return change(
        terms, entry.behind, higher_is_better=board.metric.higher_is_better, marked=not entry.is_leading
    )
