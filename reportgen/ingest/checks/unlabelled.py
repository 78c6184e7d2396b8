"""True labels that may only mark the rows which nobody labelled."""

from itertools import product

import numpy as np

from reportgen.errors import InputError, quoted, typed
from reportgen.ingest.checks.evidence import Evidence
from reportgen.ingest.spelling import whole_number
from reportgen.sums import Mask
from reportgen.text import plain

_NAMES_OF_TOTALS = ("total", "totals", "grandtotal", "sum")


def missing_mark_is_never_predicted(evidence: Evidence) -> None:
    true = evidence.labels.true_labels
    for code in sorted(true.codes):
        if true.rules.is_missing_mark(code) and not _is_known_to_the_model(code, evidence):
            raise _unlabelled(code, "which is never predicted", evidence)


def missing_mark_fills_both_columns(evidence: Evidence) -> None:
    """Rows with no label often have no prediction either, and would all count as right."""
    labels = evidence.labels
    rules = labels.true_labels.rules
    marks = [code for code in labels.true_labels.codes if rules.is_missing_mark(code)]
    _, *predicted_numbers = evidence.counts.cells.keys
    for code, (position, _, model) in product(sorted(marks), evidence.candidates()):
        is_true = _cells_with_true_label(code, evidence)
        is_predicted = np.array([label == code for label in model.predicted])[predicted_numbers[position]]
        always_agree = (is_true == is_predicted)[evidence.cell_is_scored].all()
        # "None" is a usual name for a class, and the other marks are not.
        if code.casefold() != "none" and always_agree:
            raise _unlabelled(code, "and the prediction is the same in exactly those rows", evidence)


def a_row_holds_totals(evidence: Evidence) -> None:
    true = evidence.labels.true_labels
    if true.rules.exact:
        return
    for code in sorted(code for code in true.codes if plain(code) in _NAMES_OF_TOTALS):
        is_in_one_cell = _cells_with_true_label(code, evidence).sum() == 1
        if is_in_one_cell and not _is_known_to_the_model(code, evidence):
            raise _unlabelled(code, "which is never predicted and may head a row of sums", evidence)


def minus_one_is_never_predicted(evidence: Evidence) -> None:
    true = evidence.labels.true_labels
    if "-1" not in true.codes or true.rules.exact or "-1" in true.rules.known_to_names:
        return
    others = [whole_number(code) for code in true.codes - {"-1"}]
    are_class_numbers = len(others) >= 3 and all(number is not None and number >= 0 for number in others)
    if are_class_numbers and not _is_known_to_the_model("-1", evidence):
        raise _unlabelled("-1", "which is never predicted", evidence)


def _cells_with_true_label(label: str, evidence: Evidence) -> Mask:
    is_that_label: Mask = np.array([one == label for one in evidence.labels.true])
    return is_that_label[evidence.counts.cells.keys[0]]


def _is_known_to_the_model(label: str, evidence: Evidence) -> bool:
    """The baseline has no say, so that it never changes how a model is read."""
    return any(
        label in model.answers or label in model.scores.labels for _, _, model in evidence.candidates()
    )


def _unlabelled(code: str, sign: str, evidence: Evidence) -> InputError:
    return InputError(
        f"{evidence.layout.true.place} holds {quoted(code)}, {sign}. If it marks rows with no true label, "
        f"add --ignore {typed(code)}; if it is a class, add --exact-labels."
    )
