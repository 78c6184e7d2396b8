"""Each class in turn as the positive one: its 2×2 table, and its figures in sentences."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from reportgen.analysis.figures.of_tables import TableFigure
from reportgen.render import views
from reportgen.render.class_rows import Cell
from reportgen.render.sections.section import Page, Section
from reportgen.render.translator import N_
from reportgen.render.views import Link
from reportgen.render.wording.class_sentences import BlankSentences, ClassSentences
from reportgen.render.wording.terms import Terms


class Mirror(NamedTuple):
    """What happens to a figure when the other of two classes is positive."""

    kind: str
    text: str


class Line(NamedTuple):
    name: Link
    mirror: Mirror | None
    cell: Cell
    sentence: str


class Panel(NamedTuple):
    position: int
    label: str
    amounts: dict[str, str]
    lines: list[Line]


@dataclass(frozen=True, kw_only=True)
class View:
    class_count: int
    is_multilabel: bool
    mirrored: bool
    weighted: bool
    panels: list[Panel]
    blank_panel: Panel | None  # for the script to fill, if not every class has its own


def view(page: Page) -> View:
    terms, model = page.terms, page.model
    is_one_or_the_other = page.class_count == 2 and not terms.is_multilabel
    mirrored = is_one_or_the_other and bool(np.isin(model.matrix.predicted, model.tables.classes).all())

    def panel(sentences: ClassSentences) -> Panel:
        lines = [
            Line(
                name=views.link(terms, "class", figure.key),
                mirror=_mirror(terms, figure) if mirrored else None,
                cell=sentences.cells[figure.key],
                sentence=sentences.sentence(figure),
            )
            for figure in page.evaluation.figures.of_tables
        ]
        return Panel(sentences.position, sentences.label, sentences.amounts, lines)

    return View(
        class_count=page.class_count,
        is_multilabel=terms.is_multilabel,
        mirrored=mirrored,
        weighted=terms.weighted,
        panels=[panel(sentences) for sentences in page.written_out],
        blank_panel=panel(BlankSentences(terms)) if len(page.written_out) < page.class_count else None,
    )


def _mirror(terms: Terms, figure: TableFigure) -> Mirror:
    if figure.twin is None:
        return Mirror("changes", terms.say("changes"))
    if figure.twin == figure.key:
        return Mirror("stays", terms.say("stays the same"))
    twin = terms.explanations[figure.twin]
    name = twin.short or terms.say(twin.name).lower()
    return Mirror("trades", terms.say("trades places with {metric}", metric=name))


SECTION = Section("positive", N_("The positive class"), view)
