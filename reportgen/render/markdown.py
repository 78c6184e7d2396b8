"""The Markdown summary for pull requests. Every list in it is capped, so its length is too."""

import re
import urllib.parse
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from reportgen.analysis.evaluation import Evaluation
from reportgen.analysis.figures.of_tables import FAMILIAR
from reportgen.analysis.findings import weakest_first
from reportgen.options import Options
from reportgen.render import views
from reportgen.render.authors_words import is_web_address, note_html
from reportgen.render.ranking_table import RankingTable, ranking_table
from reportgen.render.templating import environment
from reportgen.render.translator import MarkdownTranslator
from reportgen.render.views import Change, Compared, Shown
from reportgen.render.wording.gates import WordedGate
from reportgen.render.wording.headlines import headlines, score_metrics
from reportgen.render.wording.leaderboard import (
    board_lead,
    board_method,
    which_is_described,
    word_history,
    word_leaders,
    word_shared_errors,
)
from reportgen.render.wording.slices import only_noise, ranking_metric, slice_metrics, trouble
from reportgen.render.wording.splits import spread_lines
from reportgen.render.wording.summary import Summary
from reportgen.render.wording.task_findings import level_lines, threshold_gain
from reportgen.render.wording.terms import Finding
from reportgen.render.wording.verdict import word_verdict

MAX_MODELS, MAX_CLASSES, MAX_GATES, MAX_LISTED = 20, 15, 15, 8
LONGEST_LINK, LONGEST_NOTE = 500, 15_000  # the note as HTML
# Words and mild punctuation, with no run of hexadecimal digits that GitHub could take for a commit.
_HARMLESS = re.compile(r"(?!.*([0-9a-f]{7}|www\.|gh-\d))([^\W_]|[ ,.'’()%/+=–-]|: ){1,120}", re.IGNORECASE)


class FigureLine(NamedTuple):
    name: str
    figure: Shown
    compared: Compared | None


class SliceLine(NamedTuple):
    column: str
    value: str
    rows: str
    figures: list[Shown]
    change: Change | None
    trouble: list[str]


class Ranking(NamedTuple):
    leaders: Finding
    lead: str
    table: RankingTable
    remarks: list[str]
    described: str


class Baseline(NamedTuple):
    verdict: Finding
    remarks: list[str]
    movers: list[tuple[str, Compared]]


@dataclass(frozen=True, kw_only=True)
class View:
    """Each `more_` field says how many entries the list before it leaves out."""

    title: str
    note: str
    images: list[tuple[str, str]]  # each one's address and description
    passed: bool
    gate_heading: str
    gates: list[WordedGate]
    more_gates: int
    ranking: Ranking | None
    baseline: Baseline | None
    lead: list[str]
    figures: list[FigureLine]
    remarks: list[str]
    warnings: list[Finding]
    observations: list[Finding]
    class_headings: list[str]
    classes: list[list[str]]
    more_classes: int
    has_errors: bool
    slice_headings: list[str]
    slice_remarks: list[str]
    slices: list[SliceLine]
    more_slices: int
    notes: list[str]
    more_notes: int


def render_markdown(evaluation: Evaluation, options: Options, images: Mapping[str, str]) -> str:
    """`images` holds the description of each chart, by its path from the summary."""
    terms = Summary(evaluation, MarkdownTranslator(options.lang))
    template = environment(html=False).get_template("summary.md")
    text = template.render(
        view=_view(terms, options, images), shows=options.shows, say=terms.say, amount=terms.numbers.amount
    )
    return re.sub(r"\n{3,}", "\n\n", text).rstrip() + "\n"


def _view(terms: Summary, options: Options, images: Mapping[str, str]) -> View:
    evaluation, quote = terms.evaluation, terms.translator.quote
    title = options.title or terms.say("Classification report")
    notices, note = terms.notices(), str(note_html(options.note))
    meta = [f"{quote(key)}: {_link(value) or quote(value)}" for key, value in options.meta]
    return View(
        title=title if _HARMLESS.fullmatch(title) else quote(title, 120),
        note=note if len(note) <= LONGEST_NOTE else terms.say("The author’s note is in the full report."),
        images=[
            (urllib.parse.quote(path), re.sub(r"[^\w ,.:’-]", " ", words)) for path, words in images.items()
        ],
        passed=evaluation.passed,
        gate_heading=terms.gate_heading(),
        gates=terms.gates()[:MAX_GATES],
        more_gates=len(evaluation.gates[MAX_GATES:]),
        ranking=_ranking(terms),
        baseline=_baseline(terms),
        lead=[terms.lead(), terms.guessing()] if evaluation.leading is None else [terms.lead()],
        figures=_figures(terms),
        remarks=[*level_lines(terms), *threshold_gain(terms), *spread_lines(terms)],
        warnings=terms.warnings(),
        observations=terms.observations(),
        class_headings=[terms.name("class", key) for key in (*FAMILIAR, "support")],
        classes=_classes(terms),
        more_classes=max(len(terms.model.tables) - MAX_CLASSES, 0),
        has_errors=bool(terms.model.matrix.wrong_weight),
        slice_headings=[terms.metric_name(metric) for metric in slice_metrics(terms)],
        slice_remarks=[
            only_noise(terms, list(slices))
            for _, slices in groupby(evaluation.slices, lambda part: part.column)
        ][:MAX_LISTED],
        slices=_weakest_slices(terms),
        more_slices=len(evaluation.slices[MAX_LISTED:]),
        notes=[*terms.sources(), *notices[:MAX_LISTED], *meta[:MAX_LISTED]],
        more_notes=len(notices[MAX_LISTED:]) + len(meta[MAX_LISTED:]),
    )


def _link(value: str) -> str:
    return f"<{value}>" if is_web_address(value) and len(value) <= LONGEST_LINK else ""


def _ranking(terms: Summary) -> Ranking | None:
    board = terms.evaluation.leaderboard
    if board is None:
        return None
    remarks = [board_method(terms, board)]
    if board.history:
        remarks.append(word_history(terms, board, board.history))
    if board.shared_errors:
        remarks += word_shared_errors(terms, board, board.shared_errors)
    return Ranking(
        leaders=word_leaders(terms, board),
        lead=board_lead(terms, board),
        table=ranking_table(terms, board, MAX_MODELS),
        remarks=remarks,
        described=which_is_described(terms, board),
    )


def _baseline(terms: Summary) -> Baseline | None:
    comparison = terms.evaluation.comparison
    if comparison is None:
        return None
    return Baseline(
        verdict=word_verdict(terms, comparison),
        remarks=[terms.pairing(comparison, with_test=True), terms.class_changes(comparison)],
        movers=[*views.movers(terms, comparison, -1), *views.movers(terms, comparison, 1)],
    )


def _figures(terms: Summary) -> list[FigureLine]:
    comparison = terms.evaluation.comparison
    lines = []
    for metric in dict.fromkeys([*(one.metric for one in headlines(terms)), *score_metrics(terms)]):
        name, own = terms.metric_name(metric), views.shown(terms, metric.of(terms.model))
        compared = views.compared(terms, comparison, metric) if comparison else None
        if comparison and compared and terms.compared_name(metric) != name:
            over_true_classes = views.shown(terms, comparison.new[metric.address])
            lines += [
                FigureLine(name, own, None),
                FigureLine(terms.compared_name(metric), over_true_classes, compared),
            ]
        else:
            lines.append(FigureLine(name, own, compared))
    return lines


def _classes(terms: Summary) -> list[list[str]]:
    model, numbers = terms.model, terms.numbers
    positions = list(range(len(model.tables)))
    if len(positions) > MAX_CLASSES:
        positions = weakest_first(model)[:MAX_CLASSES].tolist()
    return [
        [
            terms.class_label(position),
            *(numbers.score(model.per_class[key][position].value) for key in FAMILIAR),
            numbers.amount(model.tables.support[position]),
        ]
        for position in positions
    ]


def _weakest_slices(terms: Summary) -> list[SliceLine]:
    weakest = sorted(terms.evaluation.slices, key=lambda part: part.rank)[:MAX_LISTED]
    return [
        SliceLine(
            column=terms.translator.quote(part.column),
            value=terms.slice_value(part.value),
            rows=terms.numbers.amount(part.performance.matrix.rows),
            figures=[views.shown(terms, metric.of(part.performance)) for metric in slice_metrics(terms)],
            change=views.slice_change(terms, part, ranking_metric(terms)),
            trouble=list(trouble(terms, part)) if terms.evaluation.leading is None else [],
        )
        for part in weakest
    ]
