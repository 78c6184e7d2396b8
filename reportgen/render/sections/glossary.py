"""The explanation of each figure, worked with the reader's own numbers."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from markupsafe import escape

from reportgen.analysis.class_tables import SUPPORT, Quadrants, total
from reportgen.analysis.figures.figure import Figure
from reportgen.analysis.figures.of_tables import TableFigure
from reportgen.render.class_texts import COUNTS
from reportgen.render.sections.section import Page, Section
from reportgen.render.translator import N_
from reportgen.render.wording.class_sentences import ClassSentences
from reportgen.render.wording.explanations.explanation import TERMS_SHOWN, Explanation, Fraction, written_sum
from reportgen.render.wording.terms import Terms

_SYMBOLS = {name: name.upper() for name in COUNTS}
_AVERAGES_ARE_CLOSE = 0.02


class Working(NamedTuple):
    fraction: Fraction | None
    value: str
    sentence: str


class Card(NamedTuple):
    anchor: str
    text: Explanation
    formula: Fraction
    worked: Working
    blank: Working | None = None  # for a class's figure, to be filled for whichever is chosen
    uses: Quadrants = ()


class WorkedAverage(NamedTuple):
    worked: Fraction
    value: str


@dataclass(frozen=True, kw_only=True)
class View:
    positive: str
    blank_positive: str
    class_cards: list[Card]
    macro: WorkedAverage
    weighted: WorkedAverage
    micro: WorkedAverage | None
    samples: WorkedAverage | None
    averages_compared: str
    overall_cards: list[Card]
    accuracy: dict[str, str]  # its value, low and high


def view(page: Page) -> View:
    terms, positive = page.terms, page.written_out[0]
    macro, weighted = _worked_averages(terms)
    return View(
        positive=positive.label,
        blank_positive=page.blank.label,
        class_cards=list(_class_cards(terms, positive, page.blank)),
        macro=macro,
        weighted=weighted,
        micro=_worked_micro(terms) if "micro" in page.model.averages else None,
        samples=_worked_samples(terms) if "samples" in page.model.averages else None,
        averages_compared=_compare_averages(terms),
        overall_cards=list(_overall_cards(terms)),
        accuracy={name: terms.numbers.score(value) for name, value in vars(page.model.accuracy).items()},
    )


def _class_cards(terms: Terms, positive: ClassSentences, blank: ClassSentences) -> Iterator[Card]:
    def card(key: str, figure: Figure | None, uses: Quadrants) -> Card:
        text = terms.explanations[key]
        is_of_table = figure is None or not figure.needs_scores

        def filled(amounts: Mapping[str, str]) -> Fraction:
            return Fraction(*(escape(half).format(**amounts) for half in (text.top, text.bottom)))

        def working(texts: ClassSentences) -> Working:
            truly = terms.say("Truly {label}: {amount}.", label=texts.label, amount=texts["support"])
            return Working(
                filled(texts.amounts) if is_of_table else None,
                texts[key],
                texts.sentence(figure) if figure else truly,
            )

        formula = filled(_SYMBOLS) if is_of_table else _in_words(terms, text)
        return Card(f"class-{key}", text, formula, working(positive), working(blank), uses)

    yield card("support", None, SUPPORT)
    for key, figure in terms.evaluation.figures.of_classes.items():
        if key in terms.model.per_class:
            yield card(key, figure, figure.uses if isinstance(figure, TableFigure) else ())


def _overall_cards(terms: Terms) -> Iterator[Card]:
    for key, estimate in terms.model.scope("overall").items():
        text = terms.explanation("overall", key)
        assert text.work
        worked = text.work(terms, estimate.value)
        yield Card(
            anchor=f"overall-{key}",
            text=text,
            formula=_in_words(terms, text),
            worked=Working(worked.fraction, terms.numbers.score(estimate.value), worked.sentence),
        )


def _in_words(terms: Terms, text: Explanation) -> Fraction:
    return Fraction(terms.say(text.top), terms.say(text.bottom) if text.bottom else "")


def _worked_averages(terms: Terms) -> tuple[WorkedAverage, WorkedAverage]:
    """Macro and weighted F1, term by term."""
    model, numbers = terms.model, terms.numbers
    is_averaged = model.tables.is_averaged
    values = np.nan_to_num(model.per_class["f1"].value[is_averaged])
    f1 = [numbers.score(value) for value in values[: TERMS_SHOWN + 1]]
    sizes = model.tables.support[is_averaged]
    products = [f"{numbers.amount(size)} × {term}" for size, term in zip(sizes, f1, strict=False)]
    macro = Fraction(written_sum(f1), numbers.amount(len(values)))
    weighted = Fraction(written_sum(products), numbers.amount(model.tables.averaged_support))
    return (
        WorkedAverage(macro, numbers.score(model.summary["macro", "f1"].value)),
        WorkedAverage(weighted, numbers.score(model.summary["weighted", "f1"].value)),
    )


def _worked_micro(terms: Terms) -> WorkedAverage:
    tables, text = terms.model.tables, terms.explanations["f1"]
    pooled = tables.weight[:, tables.is_averaged].sum(axis=1)
    amounts = {
        name: terms.numbers.amount(float(total(pooled, quadrants))) for name, quadrants in COUNTS.items()
    }
    return WorkedAverage(
        Fraction(text.top.format(**amounts), text.bottom.format(**amounts)),
        terms.numbers.score(terms.model.summary["micro", "f1"].value),
    )


def _worked_samples(terms: Terms) -> WorkedAverage:
    value, rows = terms.model.summary["samples", "f1"].value, terms.model.matrix.total_weight
    return WorkedAverage(
        Fraction(terms.numbers.amount(value * rows), terms.numbers.amount(rows)), terms.numbers.score(value)
    )


def _compare_averages(terms: Terms) -> str:
    model = terms.model
    weighted = model.summary["weighted", "f1"].value
    gap = weighted - model.summary["macro", "f1"].value
    gap_by_size = (
        weighted - model.per_class["f1"].value[(model.tables.support > 0) & model.tables.is_averaged].mean()
    )
    if gap >= _AVERAGES_ARE_CLOSE > gap_by_size:
        return terms.say(
            "Here it is above the macro average, because that counts the classes with no support, at an F1 "
            "of 0."
        )
    if abs(gap_by_size) < _AVERAGES_ARE_CLOSE:
        return terms.say(
            "Here the two averages are close. A wide gap would mean that small and large classes fare "
            "differently."
        )
    if gap_by_size > 0:
        return terms.say(
            "Here it is above the macro average, so the small classes do worse than the large ones."
        )
    return terms.say("Here it is below the macro average, so the large classes do worse than the small ones.")


SECTION = Section("glossary", N_("What the metrics mean"), view, needs_class_data=True)
