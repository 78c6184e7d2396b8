"""The short summary that the command prints."""

from reportgen.analysis.evaluation import Evaluation
from reportgen.render.ranking_table import ranking_table
from reportgen.render.translator import Translator
from reportgen.render.wording.headlines import headlines
from reportgen.render.wording.leaderboard import (
    board_lead,
    board_method,
    which_is_described,
    word_history,
    word_leaders,
)
from reportgen.render.wording.splits import spread_lines
from reportgen.render.wording.summary import Summary
from reportgen.render.wording.task_findings import level_lines, threshold_gain
from reportgen.render.wording.verdict import word_verdict
from reportgen.text import width

MODELS_LISTED = 15


def summary_lines(evaluation: Evaluation, language: str) -> list[str]:
    summary = Summary(evaluation, Translator(language))
    numbers, comparison = summary.numbers, evaluation.comparison
    lines = [*failure_lines(evaluation, language), *_ranking(summary), summary.lead()]
    if comparison:
        lines += [*word_verdict(summary, comparison), summary.pairing(comparison, with_test=False)]
    lines.append("")
    figures = headlines(summary)
    room = max(len(headline.name) for headline in figures)
    for headline in figures:
        interval = numbers.interval(headline.estimate)
        parts = [
            headline.name.ljust(room),
            numbers.score(headline.estimate.value),
            interval and f"({interval})",
        ]
        if comparison:
            parts.append(numbers.change(comparison.change(headline.metric, evaluation.model).value))
        lines.append("  " + "  ".join(filter(None, parts)))
    lines += [
        "",
        summary.guessing(),
        *level_lines(summary),
        *threshold_gain(summary),
        *spread_lines(summary),
        *summary.sources(),
    ]
    if evaluation.gates and evaluation.passed:
        lines.append(summary.gate_heading())
    return lines


def _ranking(summary: Summary) -> list[str]:
    board = summary.evaluation.leaderboard
    if board is None:
        return []
    table = ranking_table(summary, board, MODELS_LISTED)
    rows = [["", "", table.metric.text, summary.say("Gap to the best"), *table.headings, ""]]
    for row in table.rows:
        gap = f"{row.gap.value} ({row.gap.interval})".removesuffix(" ()") if row.gap else ""
        mark = summary.say("leading") if row.is_leading else ""
        rows.append([str(row.rank), row.name, row.figure.value, gap, *row.others, mark])
    rooms = [max(map(width, column)) for column in zip(*rows, strict=True)]
    lines = [
        "  "
        + "  ".join(text + " " * (room - width(text)) for text, room in zip(row, rooms, strict=True)).rstrip()
        for row in rows
    ]
    if table.left_out:
        lines.append("  " + summary.say_count("{n} more", "{n} more", table.left_out))
    remarks = [
        board_method(summary, board),
        word_history(summary, board, board.history) if board.history else "",
    ]
    opening = [board_lead(summary, board), *word_leaders(summary, board)]
    return [
        *filter(None, opening),
        "",
        *lines,
        "",
        *filter(None, remarks),
        which_is_described(summary, board),
    ]


def failure_lines(evaluation: Evaluation, language: str) -> list[str]:
    summary = Summary(evaluation, Translator(language))
    failures = [f"  {gate.rule}: {gate.detail}" for gate in summary.gates() if not gate.passed]
    return [summary.gate_heading(), *failures, ""] if failures else []


def notice_lines(evaluation: Evaluation, language: str) -> list[str]:
    summary = Summary(evaluation, Translator(language))
    return [
        *(summary.say("Warning: {text}", text=" ".join(warning)) for warning in summary.warnings()),
        *(summary.say("Note: {text}", text=notice) for notice in summary.notices()),
    ]
