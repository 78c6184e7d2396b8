"""How a model differs from a baseline, and the verdict."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np

from reportgen.analysis.changes import Changes, Side
from reportgen.analysis.figures.catalogue import Catalogue
from reportgen.analysis.intervals import Estimate, Estimates
from reportgen.analysis.metric import Metric
from reportgen.analysis.performance import Performance
from reportgen.analysis.results import Results
from reportgen.analysis.significance import clear_changes, mcnemar
from reportgen.analysis.task import Task
from reportgen.sums import Mask
from reportgen.tally import Address

Verdict = Literal["better", "worse", "mixed", "unclear"]


@dataclass(frozen=True, kw_only=True)
class Comparison(Results):
    """Its estimates are the model's less the baseline's; those per class follow the model's classes."""

    baseline: Performance
    paired: bool
    # The two sides of each difference. Averages are over the true classes, so that one model's stray
    # answers cannot move them; they may therefore differ from a model's own.
    new: Mapping[Address, Estimate]
    old: Mapping[Address, Estimate]
    leaves_out_strays: bool
    baseline_per_class: Mapping[str, Estimates]
    metric: Metric | None  # which decides, if one was chosen
    metric_is_undefined: bool  # for the model; the verdict is then unclear, and meets no rule
    verdict: Verdict
    fixed: int | None
    broken: int | None
    p_value: float | None
    clear_changes: Mask  # classes whose change in F1 is beyond noise, allowing for their number

    def change(self, metric: Metric, model: Performance) -> Estimate:
        return metric.change(self, model, self.baseline)

    def movers(self, direction: int, limit: int, *, only_clear: bool = False) -> list[int]:
        """Positions of the classes whose F1 moved furthest up (1) or down (-1)."""
        change = direction * self.per_class["f1"].value
        if only_clear:
            change = np.where(self.clear_changes, change, 0)
        order = np.argsort(-change, kind="stable")
        return list(order[change[order] > 0][:limit].tolist())

    def clear_count(self, direction: int) -> int:
        return int((self.clear_changes & (direction * self.per_class["f1"].value > 0)).sum())


def compare(
    model: Performance, baseline: Performance, figures: Catalogue, metric: Metric | None
) -> Comparison:
    new, old = Side.of(model, figures), Side.of(baseline, figures)
    changes = Changes(new, old, figures)
    found = changes.of_every_figure()

    fixed = broken = p_value = None
    if changes.pair:
        outcomes = changes.pair.outcomes(by_weight=False)
        fixed, broken = round(outcomes.fixed), round(outcomes.broken)
        if _has_plain_rows(model):
            p_value = mcnemar(fixed, broken)

    if metric:
        verdict = _verdict_by(metric, metric.change(found, model, baseline))
    else:
        verdict = _verdict(found.summary, figures.task)
    return Comparison(
        summary=found.summary,
        per_class=found.per_class,
        baseline=baseline,
        paired=changes.pair is not None,
        new=new.over_true_classes.summary,
        old=old.over_true_classes.summary,
        leaves_out_strays=new.has_strays or old.has_strays,
        baseline_per_class=baseline.for_classes_of(model).per_class,
        verdict=verdict,
        metric=metric,
        metric_is_undefined=metric is not None and math.isnan(metric.of(model).value),
        fixed=fixed,
        broken=broken,
        p_value=p_value,
        clear_changes=clear_changes(found.per_class["f1"]),
    )


def _has_plain_rows(model: Performance) -> bool:
    """McNemar's test assumes no weights, shared ids or runs."""
    matrix = model.matrix
    each_counts_once = (matrix.weight == matrix.count) & (matrix.weight_squared == matrix.count)
    return bool(each_counts_once.all()) and not model.runs


def _verdict_by(metric: Metric, change: Estimate) -> Verdict:
    if not change.direction:
        return "unclear"
    return "better" if change.direction == metric.sign else "worse"


def _verdict(changes: Mapping[Address, Estimate], task: Task) -> Verdict:
    of_rows, macro_f1 = (changes[address] for address in task.deciding)
    directions = {of_rows.direction, macro_f1.direction} - {0}
    if not directions:
        return "unclear"
    if len(directions) == 2:
        return "mixed"
    [direction] = directions
    # Giving up on a rare class can raise accuracy clearly while macro F1 falls further, but noisily.
    if direction * (of_rows.value + macro_f1.value) < 0:
        return "mixed"
    if task.dissenting and changes[task.dissenting].direction == -direction:
        return "mixed"
    return "better" if direction > 0 else "worse"
