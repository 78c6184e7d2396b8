"""What a reviewer should notice about a multi-label model."""

from collections.abc import Iterator, Sequence

import numpy as np

from reportgen.analysis import findings
from reportgen.analysis.class_tables import FN, FP
from reportgen.analysis.findings import NAMED, Findings
from reportgen.analysis.intervals import Range
from reportgen.analysis.matrix import Matrix
from reportgen.analysis.performance import Performance, mean_with_runs
from reportgen.analysis.set_matrix import SetMatrix
from reportgen.analysis.slices import Slice
from reportgen.analysis.spread import ANYWHERE
from reportgen.sums import Floats
from reportgen.tally import Notice


def find_in_sets(model: Performance, slices: Sequence[Slice]) -> Findings:
    warnings = (
        *findings.never_predicted(model),
        *findings.missing_predictions(model),
        *_never_true(model),
        *findings.imbalance(model),
        *findings.too_few_rows(model),
    )
    if not model.matrix.wrong_weight:
        return Findings(warnings, (findings.errors(model),))
    observations = (
        _labels_a_row(model),
        *findings.weak_slices(slices),
        *_most_errors(model, FN, "labels_missed", model.tables.support),
        *_most_errors(model, FP, "labels_overused", model.tables.predicted_total),
        *findings.confusions(model),
        *findings.weakest(model),
    )
    return Findings(warnings, observations)


def _never_true(model: Performance) -> Iterator[Notice]:
    tables = model.tables
    order = np.argsort(-tables.predicted_total, kind="stable")
    never = order[~tables.has_true_rows[order] & tables.is_averaged[order]]
    if len(never):
        macro_f1 = findings.macro_f1_of_true_classes(model)
        yield Notice("labels_never_true", {"labels": tables.classes[never].tolist(), "macro_f1": macro_f1})


def _labels_a_row(model: Performance) -> Notice:
    matrix = model.matrix
    assert isinstance(matrix, SetMatrix)
    size_of = matrix.sets.size_of

    def surplus(entries: Matrix) -> Floats:
        return (size_of(entries.predicted) - size_of(entries.true)).astype(float)

    direction = mean_with_runs(model, surplus, ANYWHERE, unseen=Range(-1, 1)).direction
    true = float(np.average(size_of(matrix.true), weights=matrix.weight))
    predicted = float(np.average(size_of(matrix.predicted), weights=matrix.weight))
    code = {1: "too_many_labels", -1: "too_few_labels", 0: "enough_labels"}[direction]
    return Notice(code, {"true": true, "predicted": predicted})


def _most_errors(model: Performance, quadrant: int, code: str, out_of: Floats) -> Iterator[Notice]:
    errors = model.tables.weight[quadrant]
    worst = [place for place in np.lexsort((out_of, -errors))[:NAMED].tolist() if errors[place]]
    if worst:
        labels = model.tables.classes[worst].tolist()
        yield Notice(
            code, {"labels": labels, "errors": errors[worst].tolist(), "out_of": out_of[worst].tolist()}
        )
