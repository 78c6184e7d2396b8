"""What a two-class model would score at other thresholds."""

from dataclasses import dataclass
from typing import NamedTuple

from reportgen.render import views
from reportgen.render.charts.curves import thresholds_chart
from reportgen.render.sections.section import Page, Section
from reportgen.render.translator import N_
from reportgen.render.views import Link


class Step(NamedTuple):
    threshold: str
    marks: list[str]
    values: list[str]


@dataclass(frozen=True, kw_only=True)
class View:
    label: str
    none_is_in_use: bool
    chart: str
    headings: list[Link]
    steps: list[Step]


def view(page: Page) -> View | None:
    terms, scores = page.terms, page.evaluation.scores
    if scores is None or scores.thresholds is None:
        return None
    thresholds, sweep = scores.thresholds, scores.thresholds.steps
    marked = {
        terms.say("in use"): thresholds.in_use,
        terms.say("best F1"): thresholds.best.get("f1"),
        terms.say("best MCC"): thresholds.best.get("mcc"),
    }
    return View(
        label=terms.label(thresholds.label),
        none_is_in_use=thresholds.in_use is None,
        chart=page.drawing.add(thresholds_chart(page.plain_terms, thresholds)),
        headings=[views.link(terms, "overall" if key == "mcc" else "class", key) for key in sweep.values],
        steps=[
            Step(
                threshold=terms.numbers.plain(threshold, 15),
                marks=[mark for mark, place in marked.items() if place == threshold],
                values=[terms.numbers.score(values[step]) for values in sweep.values.values()],
            )
            for step, threshold in enumerate(sweep.thresholds.tolist())
        ],
    )


SECTION = Section("thresholds", N_("Thresholds"), view)
