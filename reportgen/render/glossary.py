"""The explanation of each metric, worked with the reader's own numbers."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from reportgen.analysis.agreement import chance_terms
from reportgen.analysis.metrics import Quadrants
from reportgen.render.classes import COUNTS, Panel
from reportgen.render.wording.explanations import Explanation
from reportgen.render.wording.summary import Summary

_SYMBOLS = {name: name.upper() for name in COUNTS}
_TERMS_SHOWN = 4
Fraction = tuple[str, str]  # with an empty bottom for a formula that is no fraction


class Card(NamedTuple):
    scope: str
    key: str
    text: Explanation
    formula: Fraction
    worked: Fraction | None
    value: str
    sentence: str
    uses: Quadrants = ()


def class_cards(summary: Summary, panel: Panel) -> Iterator[Card]:
    def card(key: str, value: str, sentence: str, uses: Quadrants) -> Card:
        text = summary.explanations[key]
        formula, worked = (
            (text.top.format(**terms), text.bottom.format(**terms)) for terms in (_SYMBOLS, panel.amounts)
        )
        return Card("class", key, text, formula, worked, value, sentence, uses)

    support = summary.amount(summary.evaluation.model.confusion.support[panel.position])
    sentence = summary.say("Truly {label}: {amount}.", label=panel.label, amount=support)
    yield card("support", panel.amounts["support"], sentence, COUNTS["support"])
    for metric in summary.evaluation.metrics:
        yield card(metric.key, panel.cells[metric.key].value, panel.sentence(metric), metric.uses)


def ranking_cards(summary: Summary, panel: Panel) -> Iterator[Card]:
    evaluation = summary.evaluation
    for key in evaluation.model.per_class:
        if all(metric.key != key for metric in evaluation.metrics):
            text, cell = summary.explanations[key], panel.cells[key]
            sentence = panel.undefined(cell.note)
            if cell.defined:
                percent = summary.numbers.percent(evaluation.model.per_class[key][panel.position].value)
                sentence = summary.say(text.sentence, label=panel.label, percent=percent)
            yield Card("class", key, text, _in_words(summary, text), None, cell.value, sentence)


def overall_cards(summary: Summary) -> Iterator[Card]:
    for key, estimate in summary.evaluation.model.scope("overall").items():
        text = summary.explanation("overall", key)
        worked, sentence = _work_overall(summary, key, estimate.value)
        yield Card(
            "overall",
            key,
            text,
            _in_words(summary, text),
            worked,
            summary.numbers.score(estimate.value),
            sentence,
        )


def worked_averages(summary: Summary) -> dict[str, Fraction]:
    """Both averages of F1, term by term."""
    model, numbers = summary.evaluation.model, summary.numbers
    f1 = [numbers.score(value) for value in np.nan_to_num(model.per_class["f1"].value[: _TERMS_SHOWN + 1])]
    weighted = [
        f"{numbers.amount(size)} × {term}" for size, term in zip(model.confusion.support, f1, strict=False)
    ]
    return {
        "macro": (_sum(f1), numbers.amount(len(model.confusion.classes))),
        "weighted": (_sum(weighted), numbers.amount(model.confusion.total_weight)),
    }


def _sum(terms: list[str]) -> str:
    return " + ".join(terms if len(terms) <= _TERMS_SHOWN else [*terms[: _TERMS_SHOWN - 1], "…"])


def _in_words(summary: Summary, text: Explanation) -> Fraction:
    return summary.say(text.top), text.bottom and summary.say(text.bottom)


def _work_overall(summary: Summary, key: str, value: float) -> tuple[Fraction | None, str]:
    model, numbers, say = summary.evaluation.model, summary.numbers, summary.say
    confusion, score, scores = model.confusion, numbers.score, summary.evaluation.scores
    disagreement, true_spread, predicted_spread = chance_terms(confusion)
    chance = score(1 - disagreement)
    above_chance = f"{score(model.accuracy.value)} − {chance}"
    match key:
        case "accuracy":
            return (
                numbers.amount(confusion.right_weight),
                numbers.amount(confusion.total_weight),
            ), summary.guessing()
        case "balanced_accuracy":
            recalls = model.per_class["recall"].value[confusion.support > 0]
            worked = (
                _sum([score(recall) for recall in recalls[: _TERMS_SHOWN + 1]]),
                numbers.amount(len(recalls)),
            )
            return worked, say(
                "On average, the model finds {share} of a class.", share=numbers.percent(value)
            )
        case "mcc":
            worked = above_chance, f"√({score(true_spread)} × {score(predicted_spread)})"
            return worked, say("Spread is how often two labels drawn from a column differ.")
        case "kappa":
            sentence = say(
                "Dealt to the rows at random, these predictions would agree with the "
                "truth {share} of the time.",
                share=numbers.percent(1 - disagreement),
            )
            return (above_chance, f"1 − {chance}"), sentence
        case "log_loss":
            return None, say(
                "The true class typically gets a probability of {share} (the geometric mean).",
                share=numbers.percent(math.exp(-value)),
            )
        case "ece" if scores and scores.reliability:
            return None, say(
                "On average the model is {confidence} sure, and right {accuracy} of the time.",
                confidence=numbers.percent(scores.reliability.mean_confidence),
                accuracy=numbers.percent(scores.reliability.mean_accuracy),
            )
    return None, say("A model that is always certain and right scores 0.")
