"""What a two-class model would score at other thresholds."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from reportgen.analysis.class_tables import FN, FP, TN, TP
from reportgen.analysis.figures.of_tables import TableFigure
from reportgen.analysis.thresholds import Thresholds
from reportgen.render import views
from reportgen.render.charts.curves import thresholds_chart
from reportgen.render.sections.section import Page, Section
from reportgen.render.translator import N_
from reportgen.render.views import Link
from reportgen.render.wording.terms import Terms


class Step(NamedTuple):
    threshold: str
    marks: list[str]
    counts: list[str]  # caught, missed and false alarms
    cleared: str
    values: list[str]
    is_main: bool
    reaches: str  # the whole percents of recall and precision, by which the script finds a step


@dataclass(frozen=True, kw_only=True)
class View:
    label: str
    mirrored: str  # a sentence, if the class has no score of its own
    none_is_in_use: bool
    metric_is_one_sided: bool
    weighted: bool
    chart: str
    headings: list[Link]
    steps: list[Step]
    first_shown: int


def view(page: Page) -> View | None:
    terms, scores = page.terms, page.evaluation.scores
    if scores is None or scores.thresholds is None:
        return None
    thresholds = scores.leading_thresholds or scores.thresholds
    steps = _steps(terms, thresholds)
    marked = [place for place, step in enumerate(steps) if step.marks]
    in_use = [place for place in marked if thresholds.steps.thresholds[place] == thresholds.in_use]
    mirrored = ""
    if thresholds.is_mirrored:
        of_probability = N_("Its score here is 1 less the other class’s.")
        mirrored = terms.say(
            of_probability if scores.are_probabilities else N_("Its score here is minus the other class’s.")
        )
    return View(
        label=terms.label(thresholds.label),
        mirrored=mirrored,
        none_is_in_use=thresholds.in_use is None,
        metric_is_one_sided=_is_one_sided(terms),
        weighted=terms.weighted,
        chart=page.draw("thresholds", thresholds_chart(page.plain_terms, thresholds)),
        headings=[
            views.link(terms, "overall" if key in ("mcc", "cost") else "class", key)
            for key in thresholds.steps.values
        ],
        steps=steps,
        first_shown=[*in_use, *marked][0],
    )


def _steps(terms: Terms, thresholds: Thresholds) -> list[Step]:
    sweep, numbers, metric = thresholds.steps, terms.numbers, terms.evaluation.metric
    marks = [(terms.say("in use"), thresholds.in_use)]
    if metric and thresholds.best_by_metric is not None:
        marks.append(
            (terms.say("best by {metric}", metric=terms.metric_name(metric)), thresholds.best_by_metric)
        )
    else:
        marks += [
            (terms.say("best F1"), thresholds.best.get("f1")),
            (terms.say("best MCC"), thresholds.best.get("mcc")),
        ]
    return [
        Step(
            threshold=numbers.plain(threshold, 15),
            marks=[mark for mark, place in marks if place == threshold],
            counts=[numbers.amount(sweep.tables[quadrant, step]) for quadrant in (TP, FN, FP)],
            cleared=numbers.amount(sweep.tables[TN, step]),
            values=[numbers.score(values[step]) for values in sweep.values.values()],
            is_main=bool(thresholds.is_main[step]),
            reaches=" ".join(str(_whole_percent(sweep.values[key][step])) for key in ("recall", "precision")),
        )
        for step, threshold in enumerate(sweep.thresholds.tolist())
    ]


def _is_one_sided(terms: Terms) -> bool:
    """Whether the chosen metric sees only one kind of error, as a class's recall or precision does."""
    metric = terms.evaluation.metric
    figure = (
        terms.evaluation.figures.of_classes.get(metric.key) if metric and metric.label is not None else None
    )
    return isinstance(figure, TableFigure) and not {FN, FP} <= set(figure.uses)


def _whole_percent(share: float) -> int:
    return 0 if math.isnan(share) else math.floor(100 * share + 1e-9)


SECTION = Section("thresholds", N_("Thresholds"), view)
