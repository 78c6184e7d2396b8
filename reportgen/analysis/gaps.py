"""Each slice of one column against all the others together."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from reportgen.analysis.class_tables import NEGATIVES, SUPPORT, TP, total
from reportgen.analysis.intervals import Estimate, Estimates, Z
from reportgen.analysis.metric import OF_NEGATIVE_ROWS, Metric
from reportgen.analysis.performance import Performance
from reportgen.analysis.significance import normal_p_values
from reportgen.sums import Floats, Ints, divide


@dataclass(frozen=True, kw_only=True)
class Gap:
    shortfall: float = math.nan  # how much worse the slice is than the rest
    p_value: float = 1.0
    label: int | None = None  # the class behind most of a gap in mean recall
    own: float = math.nan  # that class's recall in the slice, or else the metric
    rest: float = math.nan


def recall_gaps(slices: Sequence[Performance]) -> list[Gap]:
    """Each slice's gap in mean recall over the shared classes, which the mix of classes does not move."""
    totals = np.zeros((4, len(slices[0].tables.position)))
    own_sums = [_sums_by_class(model) for model in slices]
    for labels, sums in own_sums:
        totals[:, labels] += sums
    return [_recall_gap(labels, sums, totals[:, labels] - sums) for labels, sums in own_sums]


def _sums_by_class(model: Performance) -> tuple[Ints, Floats]:
    """The labels, and for each its right weight, weight, squared weight and a 1 that counts slices."""
    tables = model.tables
    counted = (tables.support > 0) & tables.is_averaged
    sums = np.stack([tables.weight[TP], tables.support, total(tables.squares, SUPPORT), counted])
    return tables.classes[counted], sums[:, counted]


def _recall_gap(labels: Ints, own: Floats, rest: Floats) -> Gap:
    _, _, own_squares, _ = own
    _, rest_weight, rest_squares, other_slices = rest
    # The rest comes from a subtraction, so only the count of slices is free of rounding dust.
    shared = (other_slices > 0) & (rest_weight > 0) & (rest_squares > 0) & (own_squares > 0)
    if not shared.any():
        return Gap()
    recall, size = _recall_and_size(own[:, shared])
    rest_recall, rest_size = _recall_and_size(rest[:, shared])
    shortfalls = rest_recall - recall
    pooled = (recall * size + rest_recall * rest_size) / (size + rest_size)

    def variance(share: Floats, rest_share: Floats) -> float:
        return float((share * (1 - share) / size + rest_share * (1 - rest_share) / rest_size).sum())

    # Near 0 and 1 the pooled variance is too small. Half a row's grace keeps tiny slices from crying wolf.
    noise = math.sqrt(
        max(variance(pooled, pooled), variance((recall + pooled) / 2, (rest_recall + pooled) / 2))
    )
    grace = float((0.5 / size + 0.5 / rest_size).max())
    beyond_grace = max(abs(shortfalls.sum()) - grace, 0)
    worst = int(shortfalls.argmax())
    return Gap(
        shortfall=float(shortfalls.mean()),
        p_value=_p_value(beyond_grace, noise),
        label=int(labels[shared][worst]),
        own=float(recall[worst]),
        rest=float(rest_recall[worst]),
    )


def _recall_and_size(sums: Floats) -> tuple[Floats, Floats]:
    right, weight, squares, _ = sums
    return np.clip(right / weight, 0, 1), weight**2 / squares


def metric_gaps(slices: Sequence[Performance], metric: Metric) -> list[Gap]:
    """Each slice's gap from the mean of the others' values, weighted by the rows that each rests on."""
    estimates = Estimates.of(
        [metric.of(model) if metric.applies_to(model) else Estimate(math.nan) for model in slices]
    )
    sizes = np.array([_size(model, metric) for model in slices]) * ~np.isnan(estimates.value)
    arms = {1: estimates.high - estimates.value, -1: estimates.value - estimates.low}
    gaps = []
    for position, own in enumerate(estimates.value.tolist()):
        others = (sizes > 0) & (np.arange(len(slices)) != position)
        if math.isnan(own) or not others.any():
            gaps.append(Gap(own=own))
            continue
        shares = sizes[others] / sizes[others].sum()
        rest = float(shares @ estimates.value[others])
        towards_rest = 1 if rest > own else -1
        own_arm = arms[towards_rest][position]
        rest_arm = np.linalg.norm(shares * arms[-towards_rest][others])
        p_value = _p_value(Z * (rest - own), np.hypot(own_arm, rest_arm))
        gaps.append(Gap(shortfall=metric.sign * (rest - own), p_value=p_value, own=own, rest=rest))
    return gaps


def _p_value(difference: float, standard_error: float) -> float:
    return float(normal_p_values(divide(np.array([difference]), standard_error))[0])


def _size(model: Performance, metric: Metric) -> float:
    """The weight of the rows that a slice's value rests on."""
    tables = model.tables
    if metric.label is None or metric.key == "accuracy":
        return tables.total_weight
    rows, absent = (NEGATIVES, tables.total_weight) if metric.key in OF_NEGATIVE_ROWS else (SUPPORT, 0)
    return float(tables.by_label(total(tables.weight, rows), absent)[metric.label])
