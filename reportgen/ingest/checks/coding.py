"""Predictions that are in another coding than the true labels."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from reportgen.errors import InputError, listed, quoted, typed
from reportgen.ingest.checks.evidence import Evidence
from reportgen.ingest.layout.parts import ModelLayout
from reportgen.ingest.spelling import loose_likeness, natural_key, whole_number

_PAIRS_SPELT_OUT = 30
_IF_IT_IS_RIGHT = "If the coding is right as it is, add --exact-labels."


class _Numbered(NamedTuple):
    """A model whose predictions are whole numbers, as the true labels are. Each comes with its code."""

    position: int
    model: ModelLayout
    true: dict[int, str]
    predicted: dict[int, str]


def signs_stand_for_0_and_1(evidence: Evidence) -> None:
    for _, model, true, predicted in _numbered_models(evidence):
        if set(true) == {0, 1} and -1 in predicted and set(predicted) <= {-1, 1}:
            raise InputError(
                f"{model.place} holds signs, -1 and 1, but the true labels are {listed(true.values())}. "
                f"Add {_recoding({'-1': '0'})}, or for an outlier detector, whose -1 is an outlier, "
                f"{_recoding({'-1': '1', '1': '0'})}. {_IF_IT_IS_RIGHT}"
            )
        if set(true) == {-1, 1} and 0 in predicted and set(predicted) <= {0, 1}:
            raise InputError(
                f"{model.place} holds 0 and 1, but the true labels are signs, -1 and 1. "
                f"Add {_recoding({predicted[0]: '-1'})}. {_IF_IT_IS_RIGHT}"
            )


def codes_are_shifted_by_one(evidence: Evidence) -> None:
    for numbered in _numbered_models(evidence):
        true, predicted = numbered.true, numbered.predicted
        for shift, first, last in [(1, min(true), max(true)), (-1, max(true), min(true))]:
            # The predictions overshoot one end of the true labels, and never reach the other.
            fits = len(true) > 1 and last + shift in predicted and first not in predicted
            if fits and _right_rows(evidence, numbered, shift) > _right_rows(evidence, numbered, 0):
                pairs = {code: str(number - shift) for number, code in predicted.items()}
                raise InputError(
                    f"{numbered.model.place} runs from {min(predicted)} to {max(predicted)} and the true "
                    f"labels from {min(true)} to {max(true)}, so one seems to be shifted by 1. Add "
                    f"{_recoding(pairs)}. {_IF_IT_IS_RIGHT}"
                )


def a_class_is_only_predicted_in_another_spelling(evidence: Evidence) -> None:
    """As when a model answers 1 for the code 01, or credit card for credit_card."""
    true = evidence.labels.true_labels
    if true.rules.exact:
        return
    for _, model, labels in evidence.models():
        if not (strays := labels.answers - true.labels):
            continue
        never_predicted = {loose_likeness(label): label for label in sorted(true.labels - labels.answers)}
        pairs = {
            stray: never_predicted[loose_likeness(stray)]
            for stray in sorted(strays, key=natural_key)
            if len(stray) > 1 or not stray.isalpha()  # a lone letter's case matters
            if loose_likeness(stray) in never_predicted
        }
        if pairs:
            stray, label = next(iter(pairs.items()))
            raise InputError(
                f"{model.place} never holds the true label {quoted(label)}, but holds {quoted(stray)}. If "
                f"they are one, add {_recoding(pairs)}; if not, add --exact-labels."
            )


def _numbered_models(evidence: Evidence) -> Iterator[_Numbered]:
    true = _by_number(evidence.labels.true_labels.codes)
    if evidence.options.exact_labels or not true:
        return
    for position, model, labels in evidence.models():
        if predicted := _by_number(frozenset(code for code in labels.codes if code is not None)):
            yield _Numbered(position, model, true, predicted)


def _by_number(codes: frozenset[str]) -> dict[int, str]:
    """The codes by their numbers, in order. Empty unless every code is a whole number."""
    numbers = {}
    for code in codes:
        if (number := whole_number(code)) is None:
            return {}
        numbers[number] = code
    return dict(sorted(numbers.items()))


def _right_rows(evidence: Evidence, numbered: _Numbered, shift: int) -> float:
    """How many rows have a prediction that is the true label plus `shift`."""
    labels, cells = evidence.labels, evidence.counts.cells
    true_codes = [
        labels.true_labels.by_spelling.get(text) for text in evidence.counts.spellings[evidence.layout.true]
    ]
    true, predicted = (
        np.array([whole_number(code) if code else None for code in codes], float)
        for codes in (true_codes, labels.models[numbered.position].codes)
    )
    is_right = true[cells.keys[0]] + shift == predicted[cells.keys[1 + numbered.position]]
    return float(cells.count[is_right].sum())


def _recoding(pairs: Mapping[str, str]) -> str:
    options = [f"--recode {typed(f'{old}={new}')}" for old, new in pairs.items()]
    if len(options) > _PAIRS_SPELT_OUT:
        return f"{' '.join(options[:3])} and so on for all {len(options):,}, or mend the column"
    return " ".join(options)
