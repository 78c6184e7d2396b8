"""The Markdown summary for pull requests. Every list in it is capped, so its length is too."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from reportgen.analysis.evaluation import Evaluation
from reportgen.analysis.figures.of_tables import FAMILIAR
from reportgen.analysis.findings import weakest_first
from reportgen.options import Options
from reportgen.render import views
from reportgen.render.templating import environment
from reportgen.render.translator import MarkdownTranslator
from reportgen.render.views import Compared, Shown
from reportgen.render.wording.findings import Finding
from reportgen.render.wording.summary import HEADLINES, Summary, WordedGate

MAX_CLASSES, MAX_GATES, MAX_LISTED = 15, 15, 8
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
    accuracy: Shown


class Baseline(NamedTuple):
    verdict: Finding
    remarks: list[str]
    movers: list[tuple[str, Compared]]


@dataclass(frozen=True, kw_only=True)
class View:
    """Each `more_` field says how many entries the list before it leaves out."""

    title: str
    passed: bool
    gate_heading: str
    gates: list[WordedGate]
    more_gates: int
    baseline: Baseline | None
    lead: list[str]
    figures: list[FigureLine]
    warnings: list[Finding]
    observations: list[Finding]
    class_headings: list[str]
    classes: list[list[str]]
    more_classes: int
    accuracy_heading: str
    slices: list[SliceLine]
    more_slices: int
    notes: list[str]
    more_notes: int


def render_markdown(evaluation: Evaluation, options: Options) -> str:
    terms = Summary(evaluation, MarkdownTranslator(options.lang))
    template = environment(html=False).get_template("summary.md")
    text = template.render(view=_view(terms, options), say=terms.say, amount=terms.numbers.amount)
    return re.sub(r"\n{3,}", "\n\n", text).rstrip() + "\n"


def _view(terms: Summary, options: Options) -> View:
    evaluation, quote = terms.evaluation, terms.translator.quote
    title = options.title or terms.say("Classification report")
    notices = terms.notices()
    meta = [f"{quote(key)}: {quote(value)}" for key, value in options.meta]
    return View(
        title=title if _HARMLESS.fullmatch(title) else quote(title, 120),
        passed=evaluation.passed,
        gate_heading=terms.gate_heading(),
        gates=terms.gates()[:MAX_GATES],
        more_gates=len(evaluation.gates[MAX_GATES:]),
        baseline=_baseline(terms),
        lead=[terms.lead(), terms.guessing()],
        figures=_figures(terms),
        warnings=terms.warnings(),
        observations=terms.observations(),
        class_headings=[terms.name("class", key) for key in (*FAMILIAR, "support")],
        classes=_classes(terms),
        more_classes=max(len(terms.model.tables) - MAX_CLASSES, 0),
        accuracy_heading=terms.name("overall", "accuracy"),
        slices=_weakest_slices(terms),
        more_slices=len(evaluation.slices[MAX_LISTED:]),
        notes=[*terms.sources(), *notices[:MAX_LISTED], *meta[:MAX_LISTED]],
        more_notes=len(notices[MAX_LISTED:]) + len(meta[MAX_LISTED:]),
    )


def _baseline(terms: Summary) -> Baseline | None:
    comparison = terms.evaluation.comparison
    if comparison is None:
        return None
    return Baseline(
        verdict=terms.verdict(comparison),
        remarks=[terms.pairing(comparison), terms.class_changes(comparison)],
        movers=[*views.movers(terms, comparison, -1), *views.movers(terms, comparison, 1)],
    )


def _figures(terms: Summary) -> list[FigureLine]:
    comparison = terms.evaluation.comparison
    lines = []
    for address in (*HEADLINES, *terms.score_headlines()):
        name = terms.name(*address)
        own = views.shown(terms, terms.model.summary[address])
        if not comparison or address not in comparison.summary:
            lines.append(FigureLine(name, own, None))
            continue
        if terms.compared_name(*address) != name:
            lines.append(FigureLine(name, own, None))
        compared_figure = views.shown(terms, comparison.new[address])
        lines.append(
            FigureLine(
                terms.compared_name(*address), compared_figure, views.compared(terms, comparison, address)
            )
        )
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
    weakest = sorted(terms.evaluation.slices, key=lambda part: part.performance.accuracy.value)[:MAX_LISTED]
    return [
        SliceLine(
            column=terms.translator.quote(part.column),
            value=terms.slice_value(part.value),
            rows=terms.numbers.amount(part.performance.matrix.rows),
            accuracy=views.shown(terms, part.performance.accuracy),
        )
        for part in weakest
    ]
