"""The best threshold of each label in multi-label data."""

from dataclasses import dataclass
from typing import NamedTuple

from reportgen.render import views
from reportgen.render.numbers import DASH
from reportgen.render.sections.section import Page, Section
from reportgen.render.translator import N_
from reportgen.render.views import Link
from reportgen.render.wording.task_findings import threshold_gain


class Line(NamedTuple):
    label: str
    cells: list[str]  # support; the threshold in use and its figure; the best and its figure; the gain


@dataclass(frozen=True, kw_only=True)
class View:
    gain: str
    caution: str
    figure: Link
    support: Link
    lines: list[Line]


def view(page: Page) -> View | None:
    terms, tuned, tables = page.terms, page.evaluation.label_thresholds, page.model.tables
    if tuned is None:
        return None
    numbers, support = terms.numbers, tables.support
    lines = [
        Line(
            terms.label(one.label),
            [
                numbers.amount(support[tables.position[one.label]]),
                DASH if one.in_use is None else numbers.plain(one.in_use, 15),
                numbers.score(one.value),
                numbers.plain(one.best, 15),
                numbers.score(one.best_value),
                numbers.change(one.best_value - one.value),
            ],
        )
        for one in tuned.labels
    ]
    gain, caution = threshold_gain(terms)
    return View(
        gain=gain,
        caution=caution,
        figure=views.link(terms, "class", tuned.key),
        support=views.link(terms, "class", "support"),
        lines=lines,
    )


SECTION = Section("thresholds", N_("Thresholds"), view, partial="label_thresholds")
