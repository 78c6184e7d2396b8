"""What a reviewer should notice, most serious first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from reportgen.analysis.confusion import sum_by
from reportgen.analysis.metrics import FN, FP, divide
from reportgen.analysis.mistakes import commonest_mistakes
from reportgen.analysis.performance import Performance
from reportgen.analysis.significance import discoveries, normal_p_values
from reportgen.analysis.slices import Slice, gaps
from reportgen.tally import NO_LABEL, Ints, Notice

NAMED = 3
SMALL_CLASS = 10
WIDE_INTERVAL = 0.2
AVERAGES_APART = 0.05
LOPSIDED = 1.1


@dataclass(frozen=True)
class Findings:
    """Facts name labels by their position in `Tally.labels`."""

    warnings: tuple[Notice, ...]
    observations: tuple[Notice, ...]


def find(model: Performance, slices: Sequence[Slice], only_true_classes: bool) -> Findings:
    warnings = (
        *(list(_inverted(model)) or _guessing(model)),
        *_never_predicted(model),
        *_missing_predictions(model),
        *_strays(model, only_true_classes),
        *_imbalance(model),
        *_too_few_rows(model),
    )
    observations = (
        _errors(model),
        *_weak_slices(slices),
        *_weakest(model),
        *_confusions(model),
        *_lopsided(model),
    )
    return Findings(warnings, observations)


def weakest_first(model: Performance) -> Ints:
    """Positions of the classes with true rows, by F1, then of the others."""
    confusion = model.confusion
    return np.lexsort((-confusion.support, model.per_class["f1"].value, confusion.support == 0))


def _inverted(model: Performance) -> Iterator[Notice]:
    confusion = model.confusion
    real = confusion.classes[confusion.true_rows > 0]
    if len(real) == 2 and model.summary["overall", "mcc"].high < 0:
        swapped = (confusion.true != confusion.predicted) & np.isin(confusion.predicted, real)
        yield Notice("inverted", {"accuracy": confusion.weight[swapped].sum() / confusion.total_weight})
    elif len(real) > 2 and model.accuracy.value < 0.5 and confusion.rows >= 5 * len(real):
        # Class codes in the wrong order: each class has a favourite answer of its own.
        order = np.lexsort((-confusion.weight, confusion.true))
        favourite = order[np.unique(confusion.true[order], return_index=True)[1]]
        # Where classes share a favourite answer, only one of them can be given it.
        gained = np.zeros(len(confusion.position))
        np.maximum.at(gained, confusion.predicted[favourite], confusion.weight[favourite])
        renamed = gained[real].sum() / confusion.total_weight
        if np.count_nonzero(gained[real]) >= 0.9 * len(real) and renamed >= max(
            0.6, 1.5 * model.accuracy.high
        ):
            yield Notice("shuffled", {"accuracy": renamed})


def _guessing(model: Performance) -> Iterator[Notice]:
    confusion = model.confusion
    facts = {"label": int(confusion.classes[confusion.support.argmax()]), "guessing": model.guessing}
    if np.count_nonzero(confusion.support) == 1:
        yield Notice("one_class", facts)
    elif model.accuracy.value <= model.guessing + 1e-12:
        yield Notice("no_better_than_guessing", facts)
    elif model.accuracy.low <= model.guessing and not model.summary["overall", "mcc"].low > 0:
        yield Notice("not_clearly_better_than_guessing", facts)


def _never_predicted(model: Performance) -> Iterator[Notice]:
    confusion = model.confusion
    order = np.argsort(-confusion.support, kind="stable")
    never = order[(confusion.support[order] > 0) & (confusion.predicted_total[order] == 0)]
    if len(never):
        yield Notice("never_predicted", {"labels": confusion.classes[never].tolist()})


def _missing_predictions(model: Performance) -> Iterator[Notice]:
    confusion = model.confusion
    if rows := int(confusion.count[confusion.predicted == NO_LABEL].sum()):
        yield Notice("missing_predictions", {"rows": rows})


def _strays(model: Performance, only_true_classes: bool) -> Iterator[Notice]:
    confusion = model.confusion
    stray = (confusion.predicted != NO_LABEL) & ~np.isin(confusion.predicted, confusion.true)
    if stray.any():
        labels, group = np.unique(confusion.predicted[stray], return_inverse=True)
        rows = sum_by(group, confusion.count[stray].astype(float), len(labels))
        facts = {
            "labels": labels[np.argsort(-rows, kind="stable")].tolist(),
            "rows": int(rows.sum()),
            "macro_f1": float(np.nan_to_num(model.per_class["f1"].value[confusion.true_rows > 0]).mean()),
        }
        yield Notice("stray_answers" if only_true_classes else "stray_classes", facts)


def _imbalance(model: Performance) -> Iterator[Notice]:
    real = model.confusion.support > 0
    support, weighted = model.confusion.support[real], model.summary["weighted", "f1"].value
    # Stray labels split the averages too, but have a warning of their own.
    gap = weighted - model.per_class["f1"].value[real].mean()
    if abs(gap) >= AVERAGES_APART and support.max() >= 2 * support.min():
        facts = {"macro": model.summary["macro", "f1"].value, "weighted": weighted}
        yield Notice("small_classes_worse" if gap > 0 else "large_classes_worse", facts)


def _too_few_rows(model: Performance) -> Iterator[Notice]:
    confusion = model.confusion
    order = np.argsort(confusion.true_rows, kind="stable")
    small = order[(confusion.true_rows[order] > 0) & (confusion.true_rows[order] < SMALL_CLASS)]
    if model.accuracy.high - model.accuracy.low > WIDE_INTERVAL:
        yield Notice("too_few_rows", {"low": model.accuracy.low, "high": model.accuracy.high})
    elif len(small):
        yield Notice("small_classes", {"labels": confusion.classes[small].tolist(), "limit": SMALL_CLASS})


def _errors(model: Performance) -> Notice:
    confusion = model.confusion
    wrong = float(confusion.weight[confusion.true != confusion.predicted].sum())
    if not wrong:
        return Notice("no_errors", {"low": model.accuracy.low})
    facts = {"wrong": wrong, "total": confusion.total_weight, "share": wrong / confusion.total_weight}
    return Notice("errors", facts)


def _weak_slices(slices: Sequence[Slice]) -> Iterator[Notice]:
    tested = [gap for _, parts in groupby(slices, lambda part: part.column) for gap in gaps(list(parts))]
    clear = discoveries(np.array([gap.p_value for gap in tested]))
    weak = [
        (part, gap)
        for part, gap, is_clear in zip(slices, tested, clear, strict=True)
        if is_clear and part.performance.accuracy.value < gap.rest_accuracy
    ]
    weak.sort(key=lambda found: found[0].performance.accuracy.value - found[1].rest_accuracy)
    for part, gap in weak[:2]:
        facts = {"accuracy": part.performance.accuracy.value, "rest": gap.rest_accuracy}
        yield Notice("weak_slice", {"column": part.column, "value": part.value, **facts})


def _weakest(model: Performance) -> Iterator[Notice]:
    confusion, f1 = model.confusion, model.per_class["f1"].value
    real = np.count_nonzero(confusion.support)
    best = np.nanmax(f1)
    weakest = [place for place in weakest_first(model)[: min(NAMED, real // 2)] if f1[place] < best]
    if weakest:
        worst = {key: model.per_class[key][weakest[0]].value for key in ("recall", "precision")}
        yield Notice(
            "weakest", {"labels": confusion.classes[weakest].tolist(), "f1": f1[weakest].tolist(), **worst}
        )


def _confusions(model: Performance) -> Iterator[Notice]:
    mistakes = [m for m in commonest_mistakes(model.confusion, 10) if m.predicted != NO_LABEL]
    if mistakes:
        yield Notice("confusions", {"mistakes": mistakes[:2]})


def _lopsided(model: Performance) -> Iterator[Notice]:
    """Classes that gain or lose more rows than a fair exchange of errors would explain."""
    confusion = model.confusion
    support, predicted = confusion.support, confusion.predicted_total
    surplus = predicted - support
    noise = np.sqrt(confusion.squares[FP] + confusion.squares[FN])
    clear = discoveries(normal_p_values(divide(surplus, noise))) & (support > 0) & (predicted > 0)
    for code, size in [
        ("predicted_too_rarely", -surplus * (clear & (support >= LOPSIDED * predicted))),
        ("predicted_too_often", surplus * (clear & (predicted >= LOPSIDED * support))),
    ]:
        if size[worst := int(size.argmax())] > 0:
            facts = {"support": float(support[worst]), "predicted": float(predicted[worst])}
            yield Notice(code, {"label": int(confusion.classes[worst]), **facts})
