"""The familiar classification report, the overall figures, and both averages of every figure."""

from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple

from reportgen.analysis.figures.of_tables import FAMILIAR
from reportgen.analysis.results import AVERAGES
from reportgen.render import views
from reportgen.render.class_rows import Cell
from reportgen.render.classification_text import classification_text
from reportgen.render.sections.section import Page, Section
from reportgen.render.translator import N_
from reportgen.render.views import Link, Shown

_AVERAGE_NAMES = {
    "macro": N_("Macro average"),
    "weighted": N_("Weighted average"),
    "micro": N_("Micro average"),
    "samples": N_("Average per row"),
}


class ClassLine(NamedTuple):
    label: str
    cells: list[Cell]
    support: str


class TotalLine(NamedTuple):
    name: Link
    values: list[str]


class Averaged(NamedTuple):
    name: Link
    is_undefined_somewhere: bool
    averages: list[Shown]


@dataclass(frozen=True, kw_only=True)
class View:
    report_headings: list[Link]
    report_classes: list[ClassLine]  # none if there are many
    report_totals: list[TotalLine]
    report_text: str
    overall: list[tuple[Link, Shown]]
    background: str
    average_names: list[Link]
    averaged: list[Averaged]
    undefined: list[tuple[str, str]]  # a figure's name, and the classes for which it is undefined
    rankings_are_undefined: bool


def view(page: Page) -> View:
    terms, model = page.terms, page.model
    names = {scope: Link(scope, terms.say(_AVERAGE_NAMES[scope])) for scope in model.averages}
    tabulated = model.averages if terms.is_multilabel else AVERAGES
    undefined = _undefined_classes(page)
    return View(
        report_headings=[views.link(terms, "class", key) for key in (*FAMILIAR, "support")],
        report_classes=[
            ClassLine(row.label, [row.cells[key] for key in FAMILIAR], row.amounts["support"])
            for row in ([] if page.has_many_classes else page.class_rows)
        ],
        report_totals=_totals(page, list(names.values())),
        report_text=classification_text(page.plain_terms, page.class_rows),
        overall=[
            (views.link(terms, "overall", key), views.shown(terms, estimate))
            for key, estimate in model.scope("overall").items()
        ],
        background=terms.some_labels(page.evaluation.figures.background),
        average_names=[names[scope] for scope in tabulated],
        averaged=[
            Averaged(
                name=views.link(terms, "class", key),
                is_undefined_somewhere=key in undefined,
                averages=[
                    views.shown(terms, model.summary[scope, key])
                    if (scope, key) in model.summary
                    else Shown("", "")
                    for scope in tabulated
                ],
            )
            for key in model.scope("macro")
        ],
        undefined=[
            (terms.name("class", key), terms.translator.quote_some(labels))
            for key, labels in undefined.items()
        ],
        rankings_are_undefined="roc_auc" in undefined,
    )


def _undefined_classes(page: Page) -> dict[str, list[str]]:
    """For each averaged figure, the labels of the classes for which it is undefined."""
    averaged = list(page.model.scope("macro"))
    undefined: dict[str, list[str]] = {}
    for row in compress(page.class_rows, page.model.tables.is_averaged):
        for key in averaged:
            if not row.cells[key].defined:
                undefined.setdefault(key, []).append(row.label)
    return undefined


def _totals(page: Page, average_names: list[Link]) -> list[TotalLine]:
    model, score = page.model, page.terms.numbers.score
    total = page.terms.numbers.amount(model.matrix.total_weight)
    lines = [
        TotalLine(views.link(page.terms, "overall", "accuracy"), ["", "", score(model.accuracy.value), total])
    ]
    support = page.terms.numbers.amount(model.tables.averaged_support)
    for scope, name in zip(model.averages, average_names, strict=True):
        lines.append(
            TotalLine(name, [*(score(model.summary[scope, key].value) for key in FAMILIAR), support])
        )
    return lines


SECTION = Section("averages", N_("Averages"), view)
