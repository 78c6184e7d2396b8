"""Each class in turn as the positive one: its 2×2 table, and its figures in sentences."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from reportgen.analysis.figures.of_tables import FAMILIAR, TableFigure
from reportgen.render import views
from reportgen.render.charts.curves import empty_curve_charts
from reportgen.render.charts.drawing import Drawing
from reportgen.render.sections.section import Page, Section
from reportgen.render.translator import N_
from reportgen.render.views import Link
from reportgen.render.wording.class_sentences import ClassSentences
from reportgen.render.wording.terms import Terms
from reportgen.text import width

_SHORT = 10


class Mirror(NamedTuple):
    """What happens to a figure when the other of two classes is positive."""

    kind: str
    text: str


class Line(NamedTuple):
    name: Link
    mirror: Mirror | None
    value: str
    note: str
    sentence: str


class Partner(NamedTuple):
    label: str
    amount: str
    share: str


class Partners(NamedTuple):
    name: str  # in the class data
    heading: str
    share_heading: str
    listed: list[Partner] | None  # None for the script to list
    rest: str


class Changed(NamedTuple):
    name: Link
    old: str
    new: str
    change: str
    interval: str


class Panel(NamedTuple):
    position: int
    label: str
    full_name: str
    amounts: dict[str, str]
    partners: list[Partners]
    changes: list[Changed]
    lines: list[Line]


@dataclass(frozen=True, kw_only=True)
class View:
    is_pair: bool  # then both panels stand side by side, and there is nothing to choose
    is_multilabel: bool
    names_are_short: bool  # enough to head the 2×2 table
    mirrored: bool
    weighted: bool
    amount_heading: str
    panels: list[Panel]
    are_all_written: bool
    blank_panel: Panel
    curves: list[tuple[str, Link, str]]  # each one's key in the class data, its figure and its empty chart


def view(page: Page) -> View:
    terms, model = page.terms, page.model
    is_pair = page.class_count == 2 and not terms.is_multilabel
    mirrored = is_pair and bool(np.isin(model.matrix.predicted, model.tables.classes).all())

    def panel(texts: ClassSentences) -> Panel:
        lines = [
            Line(
                name=views.link(terms, "class", figure.key),
                mirror=_mirror(terms, figure) if mirrored else None,
                value=texts[figure.key],
                note=texts[f"{figure.key}:note"],
                sentence=texts.sentence(figure),
            )
            for figure in page.evaluation.figures.of_tables
        ]
        changes = [
            Changed(
                views.link(terms, "class", key),
                texts[f"old_{key}"],
                texts[key],
                texts.styled(f"change_{key}"),
                texts[f"change_{key}:note"],
            )
            for key in (FAMILIAR if page.evaluation.comparison and not is_pair else ())
        ]
        partners = [] if is_pair else _partners(page, texts)
        return Panel(texts.position, texts.label, texts.full_name, texts.amounts, partners, changes, lines)

    return View(
        is_pair=is_pair,
        is_multilabel=terms.is_multilabel,
        names_are_short=all(
            width(name.short) <= _SHORT for name in terms.class_names(range(page.class_count))
        ),
        mirrored=mirrored,
        weighted=terms.weighted,
        amount_heading=terms.amount_heading(),
        panels=[panel(texts) for texts in page.written_out],
        are_all_written=len(page.written_out) == page.class_count,
        blank_panel=panel(page.blank),
        curves=[] if is_pair else _empty_curves(page),
    )


def _partners(page: Page, texts: ClassSentences) -> list[Partners]:
    say = page.terms.say
    headings = {
        "taken_for": (say("It is taken for"), say("Of its rows")),
        "taken_for_it": (say("Taken for it"), say("Of its predictions")),
    }
    found = []
    for name, own in page.partners.items():
        listed, rest = None, page.blank[f"{name}:rest"]
        if texts is not page.blank:
            places = range(*own.starts[texts.position : texts.position + 2])
            listed = [
                Partner(page.terms.label(own.labels[place]), own.amounts[place], own.shares[place])
                for place in places
            ]
            rest = own.rest[texts.position]
        found.append(Partners(name, *headings[name], listed, rest))
    return found


def _empty_curves(page: Page) -> list[tuple[str, Link, str]]:
    forecast = page.model.forecast
    if not forecast or not forecast.curves or not isinstance(page.drawing, Drawing):
        return []
    roc, precision_recall = (page.draw("empty", chart) for chart in empty_curve_charts(page.plain_terms))
    return [
        ("roc", views.link(page.terms, "class", "roc_auc"), roc),
        ("precision_recall", views.link(page.terms, "class", "average_precision"), precision_recall),
    ]


def _mirror(terms: Terms, figure: TableFigure) -> Mirror:
    if figure.twin is None:
        return Mirror("changes", terms.say("changes"))
    if figure.twin == figure.key:
        return Mirror("stays", terms.say("stays the same"))
    twin = terms.explanations[figure.twin]
    name = twin.short or terms.say(twin.name).lower()
    return Mirror("trades", terms.say("trades places with {metric}", metric=name))


SECTION = Section("positive", N_("One class at a time"), view, needs_class_data=True)
