"""What a reviewer should notice, most serious first."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from reportgen.analysis.leaning import leaning
from reportgen.analysis.mistakes import commonest_mistakes
from reportgen.analysis.performance import Performance
from reportgen.analysis.slices import Slice
from reportgen.sums import Ints, is_tied, sum_by
from reportgen.tally import NO_LABEL, Notice, Tally

NAMED = 3
SMALL_CLASS = 10
WIDE_INTERVAL = 0.2
AVERAGES_APART = 0.05


@dataclass(frozen=True)
class Findings:
    """Facts name labels by their position in `Tally.labels`."""

    warnings: tuple[Notice, ...]
    observations: tuple[Notice, ...]


def find(
    model: Performance,
    slices: Sequence[Slice],
    tally: Tally,
    accuracy_matters: bool,
    of_task: Sequence[Notice],
) -> Findings:
    """The findings where each row has one label. `of_task` holds what grades or a hierarchy add."""
    miscoded = [*_inverted(model), *_shuffled(model)]
    warnings = (
        *(miscoded or _guessing(model, accuracy_matters)),
        *_costlier_than_guessing(model, tally.costs),
        *never_predicted(model),
        *missing_predictions(model),
        *_strays(model, tally.settings.only_true_classes),
        *imbalance(model),
        *too_few_rows(model),
    )
    observations = (
        errors(model),
        *of_task,
        *weak_slices(slices),
        *weakest(model),
        *confusions(model),
        *leaning(model),
    )
    return Findings(warnings, observations)


def weakest_first(model: Performance) -> Ints:
    """Positions of the classes with true rows, by F1, then of the others."""
    support = model.tables.support
    return np.lexsort((-support, model.per_class["f1"].value, support == 0))


def macro_f1_of_true_classes(model: Performance) -> float:
    counted = model.tables.has_true_rows & model.tables.is_averaged
    if not counted.any():
        return math.nan
    return float(np.nan_to_num(model.per_class["f1"].value[counted]).mean())


def _whole_rows(count: float) -> int:
    """A count rounded up, because a mean over runs may be a fraction of a row."""
    return math.ceil(round(count, 6))


def _inverted(model: Performance) -> Iterator[Notice]:
    matrix, classes = model.matrix, model.tables.true_classes
    if len(classes) == 2 and model.summary["overall", "mcc"].high < 0:
        swapped = matrix.is_wrong & np.isin(matrix.predicted, classes)
        yield Notice("inverted", {"accuracy": matrix.weight[swapped].sum() / matrix.total_weight})


def _shuffled(model: Performance) -> Iterator[Notice]:
    """Class codes in the wrong order: each class has a favourite answer of its own."""
    matrix, classes = model.matrix, model.tables.true_classes
    if len(classes) <= 2 or model.accuracy.value >= 0.5 or matrix.rows < 5 * len(classes):
        return
    order = np.lexsort((-matrix.weight, matrix.true))
    _, first_of_each_class = np.unique(matrix.true[order], return_index=True)
    favourites = order[first_of_each_class]
    # Where classes share a favourite answer, only one of them can be given it.
    gained = np.zeros(len(model.tables.position))
    np.maximum.at(gained, matrix.predicted[favourites], matrix.weight[favourites])
    accuracy_if_renamed = gained[classes].sum() / matrix.total_weight
    is_one_to_one = np.count_nonzero(gained[classes]) >= 0.9 * len(classes)
    if is_one_to_one and accuracy_if_renamed >= max(0.6, 1.5 * model.accuracy.high):
        yield Notice("shuffled", {"accuracy": accuracy_if_renamed})


def _guessing(model: Performance, accuracy_matters: bool) -> Iterator[Notice]:
    beats_chance = model.summary["overall", "mcc"].low > 0
    # Finding a rare class is often worth more false alarms than accuracy allows.
    misleads = beats_chance and not accuracy_matters
    facts = {"label": model.commonest_truth, "guessing": model.guessing, "accuracy_misleads": misleads}
    if np.count_nonzero(model.tables.support) == 1:
        yield Notice("one_class", facts)
    elif model.accuracy.value <= model.guessing + 1e-12:
        yield Notice("no_better_than_guessing", facts)
    elif model.accuracy.low <= model.guessing and not beats_chance:
        yield Notice("not_clearly_better_than_guessing", facts)


def _costlier_than_guessing(model: Performance, costs: Mapping[int, float]) -> Iterator[Notice]:
    if not costs:
        return
    tables = model.tables
    at_stake = tables.support * [costs.get(label, 1.0) for label in tables.classes.tolist()]
    cheapest = float(at_stake.sum() - at_stake.max()) / tables.total_weight
    if model.summary["overall", "cost"].value > cheapest + 1e-12:
        yield Notice(
            "costlier_than_guessing", {"label": int(tables.classes[at_stake.argmax()]), "cost": cheapest}
        )


def never_predicted(model: Performance) -> Iterator[Notice]:
    tables = model.tables
    order = np.argsort(-tables.support, kind="stable")
    never = order[(tables.support[order] > 0) & (tables.predicted_total[order] == 0)]
    if len(never):
        yield Notice("never_predicted", {"labels": tables.classes[never].tolist()})


def missing_predictions(model: Performance) -> Iterator[Notice]:
    matrix = model.matrix
    if rows := _whole_rows(matrix.count[matrix.predicted == NO_LABEL].sum()):
        yield Notice("missing_predictions", {"rows": rows})


def _strays(model: Performance, only_true_classes: bool) -> Iterator[Notice]:
    matrix = model.matrix
    is_stray = (matrix.predicted != NO_LABEL) & ~np.isin(matrix.predicted, matrix.true)
    if is_stray.any():
        labels, group = np.unique(matrix.predicted[is_stray], return_inverse=True)
        rows = sum_by(group, matrix.count[is_stray], len(labels))
        facts = {
            "labels": labels[np.argsort(-rows, kind="stable")].tolist(),
            "rows": _whole_rows(rows.sum()),
            "macro_f1": macro_f1_of_true_classes(model),
        }
        yield Notice("stray_answers" if only_true_classes else "stray_classes", facts)


def imbalance(model: Performance) -> Iterator[Notice]:
    has_support = (model.tables.support > 0) & model.tables.is_averaged
    support = model.tables.support[has_support]
    if not len(support):
        return
    weighted = model.summary["weighted", "f1"].value
    # Stray labels split the averages too, but have a warning of their own.
    gap = weighted - model.per_class["f1"].value[has_support].mean()
    if abs(gap) >= AVERAGES_APART and support.max() >= 2 * support.min():
        facts = {"macro": model.summary["macro", "f1"].value, "weighted": weighted}
        yield Notice("small_classes_worse" if gap > 0 else "large_classes_worse", facts)


def too_few_rows(model: Performance) -> Iterator[Notice]:
    tables = model.tables
    order = np.argsort(tables.true_rows, kind="stable")
    small = order[tables.has_true_rows[order] & (tables.true_rows[order] < SMALL_CLASS)]
    if model.accuracy.high - model.accuracy.low > WIDE_INTERVAL:
        yield Notice("too_few_rows", {"low": model.accuracy.low, "high": model.accuracy.high})
    elif len(small):
        yield Notice("small_classes", {"labels": tables.classes[small].tolist(), "limit": SMALL_CLASS})


def errors(model: Performance) -> Notice:
    wrong, total = model.matrix.wrong_weight, model.matrix.total_weight
    if not wrong:
        return Notice("no_errors", {"low": model.accuracy.low})
    return Notice("errors", {"wrong": wrong, "total": total, "share": wrong / total})


def weak_slices(slices: Sequence[Slice]) -> Iterator[Notice]:
    weak = sorted((part for part in slices if part.is_weak), key=lambda part: part.rank)
    for part in weak[:2]:
        facts = {"label": part.gap.label, "own": part.gap.own, "rest": part.gap.rest}
        yield Notice("weak_slice", {"column": part.column, "value": part.value, **facts})


def weakest(model: Performance) -> Iterator[Notice]:
    """Classes that tie are named together, and if all do then none is the weakest."""
    tables, f1 = model.tables, model.per_class["f1"].value
    order = weakest_first(model)[: np.count_nonzero(tables.support)]
    if not len(order):
        return
    tied = order[is_tied(f1[order], f1[order[0]])]
    if len(tied) == len(order):
        return
    if len(tied) > 1:
        yield Notice(
            "weakest", {"labels": tables.classes[tied].tolist(), "f1": f1[tied].tolist(), "tie": True}
        )
        return
    weaker_half = order[: len(order) // 2]
    named = [position for position in weaker_half[:NAMED] if f1[position] < np.nanmax(f1)]
    facts = {
        "labels": tables.classes[named].tolist(),
        "f1": f1[named].tolist(),
        "recall": model.per_class["recall"][named[0]].value,
        "precision": model.per_class["precision"][named[0]].value,
        "tie": False,
    }
    yield Notice("weakest", facts)


def confusions(model: Performance) -> Iterator[Notice]:
    mistakes = commonest_mistakes(model, 2, between_labels=True)
    if mistakes:
        matrix = model.matrix.confusions
        weights = matrix.weight[matrix.is_wrong & matrix.is_between_labels]
        tied = int(is_tied(weights, mistakes[0].weight).sum())
        yield Notice("confusions", {"mistakes": mistakes, "tied": tied})
