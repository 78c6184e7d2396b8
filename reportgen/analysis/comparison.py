"""How a model differs from a baseline, and the verdict."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np

from reportgen.analysis.figures.catalogue import Catalogue
from reportgen.analysis.intervals import Estimate, Estimates, newcombe
from reportgen.analysis.metric import Metric
from reportgen.analysis.paired import Pair, by_class_of
from reportgen.analysis.performance import Performance, over_true_classes
from reportgen.analysis.results import Results
from reportgen.analysis.scores import score_changes
from reportgen.analysis.significance import clear_changes, mcnemar
from reportgen.sums import Mask
from reportgen.tally import Address, Pairing

Verdict = Literal["better", "worse", "mixed", "unclear"]
DECIDING: tuple[Address, Address] = (("overall", "accuracy"), ("macro", "f1"))
DISSENTING: Address = ("overall", "balanced_accuracy")  # it can only make a verdict mixed


@dataclass(frozen=True, kw_only=True)
class Comparison(Results):
    """Its estimates are the model's less the baseline's; those per class follow the model's classes."""

    baseline: Performance
    # The two sides of each difference. Averages are over the true classes, so that one model's stray
    # answers cannot move them; they may therefore differ from a model's own.
    new: Mapping[Address, Estimate]
    old: Mapping[Address, Estimate]
    leaves_out_strays: bool
    baseline_per_class: dict[str, Estimates]
    metric: Metric | None  # which decides, if one was chosen
    metric_is_undefined: bool  # for the model; the verdict is then unclear, and meets no rule
    verdict: Verdict
    fixed: int | None
    broken: int | None
    p_value: float | None
    clear_changes: Mask  # classes whose change in F1 is beyond noise, allowing for their number

    @property
    def paired(self) -> bool:
        return self.baseline.model.pairing is not Pairing.UNPAIRED

    def movers(self, direction: int, limit: int) -> list[int]:
        """Positions of the classes whose F1 moved furthest up (1) or down (-1), clear changes first."""
        change = direction * self.per_class["f1"].value
        order = np.lexsort((-change, ~self.clear_changes))
        return list(order[change[order] > 0][:limit].tolist())

    def clear_count(self, direction: int) -> int:
        return int((self.clear_changes & (direction * self.per_class["f1"].value > 0)).sum())


def compare(
    model: Performance, baseline: Performance, figures: Catalogue, metric: Metric | None
) -> Comparison:
    is_paired = baseline.model.pairing is not Pairing.UNPAIRED
    new_side, old_side = over_true_classes(model, figures), over_true_classes(baseline, figures)
    sides = Pair(new_side, old_side) if is_paired else None
    # Pairing narrows the intervals of the figures whose influences are known.
    summary = {}
    for address in new_side.summary:
        if sides and address in new_side.influences:
            summary[address] = sides.summary_change(address)
        elif address in old_side.summary:
            summary[address] = newcombe(
                _unwithheld(new_side, address), _unwithheld(old_side, address)
            ).single()

    pair = Pair(model, baseline) if is_paired else None
    for top in figures.of_top_classes:
        if pair and ("overall", top.key) in summary:
            summary["overall", top.key] = pair.top_change(top.k)
    old = {key: _for_classes_of(model, baseline, found) for key, found in baseline.per_class.items()}
    per_class = {}
    for key, new in model.per_class.items():
        if pair and key in model.class_influences:
            per_class[key] = pair.class_changes(key, figures.of_classes[key].limits)
        elif key in old:
            per_class[key] = newcombe(new, old[key])

    if pair and model.forecast and baseline.forecast:
        of_scores = score_changes(model.forecast, baseline.forecast, model.tables, figures)
        summary |= of_scores.summary
        per_class |= of_scores.per_class
    changes = Results(summary=summary, per_class=per_class)

    fixed = broken = p_value = None
    if pair:
        outcomes = pair.outcomes(model.model.cells.count)
        fixed, broken = int(outcomes.fixed), int(outcomes.broken)
        matrix = model.matrix
        rows_are_plain = (matrix.weight == matrix.count).all() and (
            matrix.weight_squared == matrix.count
        ).all()
        p_value = mcnemar(fixed, broken) if rows_are_plain else None  # it assumes no weights or shared ids
    return Comparison(
        summary=summary,
        per_class=per_class,
        baseline=baseline,
        new=new_side.summary,
        old=old_side.summary,
        leaves_out_strays=new_side is not model or old_side is not baseline,
        baseline_per_class=old,
        verdict=_verdict_by(metric, metric.among(changes, model.tables)) if metric else _verdict(summary),
        metric=metric,
        metric_is_undefined=metric is not None and math.isnan(metric.of(model).value),
        fixed=fixed,
        broken=broken,
        p_value=p_value,
        clear_changes=clear_changes(per_class["f1"]),
    )


def _for_classes_of(model: Performance, baseline: Performance, estimates: Estimates) -> Estimates:
    parts = np.stack([estimates.value, estimates.low, estimates.high])
    return Estimates(*by_class_of(model, baseline, parts, np.nan))


def _unwithheld(performance: Performance, address: Address) -> Estimate:
    """Small classes bias both models alike, so a difference keeps its interval."""
    if performance.withheld and address in performance.influences:
        return performance.influences[address].estimate(performance.matrix)
    return performance.summary[address]


def _verdict_by(metric: Metric, change: Estimate) -> Verdict:
    if not change.direction:
        return "unclear"
    return "better" if change.direction == metric.sign else "worse"


def _verdict(changes: Mapping[Address, Estimate]) -> Verdict:
    accuracy, macro_f1 = (changes[address] for address in DECIDING)
    directions = {accuracy.direction, macro_f1.direction} - {0}
    if not directions:
        return "unclear"
    if len(directions) == 2:
        return "mixed"
    [direction] = directions
    # Giving up on a rare class can raise accuracy clearly while macro F1 falls further, but noisily.
    if direction * (accuracy.value + macro_f1.value) < 0:
        return "mixed"
    if changes[DISSENTING].direction == -direction:
        return "mixed"
    return "better" if direction > 0 else "worse"
