"""A few rows behind each of the commonest confusions."""

from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from reportgen.render.sections.section import Page, Section
from reportgen.render.translator import N_
from reportgen.render.wording.terms import Terms
from reportgen.tally import NO_LABEL, Example


class Quoted(NamedTuple):
    texts: list[str]
    score: str
    sets: str  # all its true and predicted labels, in multi-label data


class Card(NamedTuple):
    heading: str
    rows: list[Quoted]


@dataclass(frozen=True, kw_only=True)
class View:
    columns: tuple[str, ...]
    scored: bool
    cards: list[Card]


def view(page: Page) -> View | None:
    tally = page.evaluation.tally
    if not tally.models[0].examples:
        return None
    by_cell = groupby(tally.models[0].examples, lambda example: (example.true, example.predicted))
    return View(
        columns=tally.models[0].origin.examples,
        scored=tally.models[0].examples[0].score is not None,
        cards=[
            Card(_heading(page.terms, *cell), [_quoted(page.terms, example) for example in examples])
            for cell, examples in by_cell
        ],
    )


def _heading(terms: Terms, true: int, predicted: int) -> str:
    if true == NO_LABEL:
        return terms.say("{predicted} wrongly added", predicted=terms.label(predicted))
    if predicted == NO_LABEL and terms.is_multilabel:
        return terms.say("{true} missed", true=terms.label(true))
    if predicted == NO_LABEL:
        return terms.say("{true} with no prediction", true=terms.label(true))
    return terms.say("{true} taken for {predicted}", true=terms.label(true), predicted=terms.label(predicted))


def _quoted(terms: Terms, example: Example) -> Quoted:
    on_one_line = [" ".join(text.split()) for text in example.texts]
    score = "" if example.score is None else terms.numbers.score(example.score)
    return Quoted(
        on_one_line, score, terms.translator.join(list(map(terms.answer, example.sets or ())), " → ")
    )


SECTION = Section("examples", N_("Examples"), view)
