"""The familiar classification report, the overall figures, and both averages of every figure."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from reportgen.analysis.figures.of_tables import FAMILIAR
from reportgen.analysis.results import AVERAGES
from reportgen.render import views
from reportgen.render.classification_text import classification_text
from reportgen.render.numbers import DASH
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
    cells: list[tuple[str, str]]  # each value, and why it is undefined if it is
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
        report_classes=[]
        if page.has_many_classes
        else [_line(page, place) for place in range(page.class_count)],
        report_totals=_totals(page, list(names.values())),
        report_text=classification_text(page.plain_terms, page.class_texts),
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
            (terms.name("class", key), terms.some_labels(labels)) for key, labels in undefined.items()
        ],
        rankings_are_undefined="roc_auc" in undefined,
    )


def _line(page: Page, position: int) -> ClassLine:
    texts = {key: column[position] for key, column in page.class_texts.items()}
    cells = [(texts[key], texts[f"{key}:note"] if texts[key] == DASH else "") for key in FAMILIAR]
    return ClassLine(page.terms.class_label(position), cells, texts["support"])


def _undefined_classes(page: Page) -> dict[str, list[int]]:
    """For each averaged figure that has any, the classes for which it is undefined."""
    model, tables = page.model, page.model.tables
    undefined = {
        key: np.isnan(model.per_class[key].value) & tables.is_averaged for key in model.scope("macro")
    }
    return {key: tables.classes[mask].tolist() for key, mask in undefined.items() if mask.any()}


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
