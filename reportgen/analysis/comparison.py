"""How a model differs from a baseline, and the verdict."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from reportgen.analysis.figures.catalogue import Catalogue
from reportgen.analysis.intervals import Estimate, Estimates, Z, newcombe
from reportgen.analysis.paired import Pair, by_class_of
from reportgen.analysis.performance import Performance
from reportgen.analysis.results import Results
from reportgen.analysis.significance import benjamini_hochberg, mcnemar, normal_p_values
from reportgen.sums import Mask, divide, sum_by
from reportgen.tally import Address, Pairing

Verdict = Literal["better", "worse", "mixed", "unclear"]
DECIDING: tuple[Address, Address] = (("overall", "accuracy"), ("macro", "f1"))


@dataclass(frozen=True, kw_only=True)
class Comparison(Results):
    """Its estimates are the model's less the baseline's; those per class follow the model's classes."""

    baseline: Performance
    baseline_per_class: dict[str, Estimates]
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


def compare(model: Performance, baseline: Performance, figures: Catalogue, weighted: bool) -> Comparison:
    old = {key: _for_classes_of(model, baseline, found) for key, found in baseline.per_class.items()}
    pair = None if baseline.model.pairing is Pairing.UNPAIRED else Pair(model, baseline)

    # Pairing narrows the intervals of the figures whose influences are known.
    summary = {}
    for address in model.summary:
        if pair and address in model.influences:
            summary[address] = pair.summary_change(address)
        elif address in baseline.summary:
            summary[address] = newcombe(_unwithheld(model, address), _unwithheld(baseline, address)).single()
    summary |= _allowing_for_strays(summary, model, baseline)
    per_class = {}
    for key, new in model.per_class.items():
        if pair and key in model.class_influences:
            per_class[key] = pair.class_changes(key, figures.of_classes[key].limits)
        elif key in old:
            per_class[key] = newcombe(new, old[key])

    fixed = broken = p_value = None
    if pair:
        outcomes = pair.outcomes(model.model.cells.count)
        fixed, broken = int(outcomes.fixed), int(outcomes.broken)
        p_value = None if weighted else mcnemar(fixed, broken)
    return Comparison(
        summary=summary,
        per_class=per_class,
        baseline=baseline,
        baseline_per_class=old,
        verdict=_verdict(*(summary[address] for address in DECIDING)),
        fixed=fixed,
        broken=broken,
        p_value=p_value,
        clear_changes=_clear_changes(per_class["f1"]),
    )


def _for_classes_of(model: Performance, baseline: Performance, estimates: Estimates) -> Estimates:
    parts = np.stack([estimates.value, estimates.low, estimates.high])
    return Estimates(*by_class_of(model, baseline, parts, np.nan))


def _unwithheld(performance: Performance, address: Address) -> Estimate:
    """Small classes bias both models alike, so a difference keeps its interval."""
    if performance.withheld and address in performance.influences:
        return performance.influences[address].estimate(performance.matrix)
    return performance.summary[address]


def _allowing_for_strays(
    changes: dict[Address, Estimate], model: Performance, baseline: Performance
) -> dict[Address, Estimate]:
    """One stray answer adds a whole class to one model's macro average, and that may be chance."""
    share = 0.0
    for one, other in [(model, baseline), (baseline, model)]:
        tables = one.tables
        rows = sum_by(tables.position[one.matrix.predicted], one.matrix.count, len(tables))
        is_own_stray = ~tables.has_true_rows & ~np.isin(tables.classes, other.tables.classes)
        share += float((1 / rows[is_own_stray]).sum()) / len(tables) ** 2
    if not share:
        return {}
    arm = Z * share**0.5
    return {
        address: Estimate(
            change.value,
            max(change.value - float(np.hypot(change.value - change.low, arm)), min(change.low, -1)),
            min(change.value + float(np.hypot(change.high - change.value, arm)), max(change.high, 1)),
        )
        for address, change in changes.items()
        if address[0] == "macro"
    }


def _clear_changes(change: Estimates) -> Mask:
    arm_towards_zero = np.where(change.value > 0, change.value - change.low, change.high - change.value)
    return benjamini_hochberg(normal_p_values(divide(Z * change.value, arm_towards_zero)))


def _verdict(accuracy: Estimate, macro_f1: Estimate) -> Verdict:
    directions = {accuracy.direction, macro_f1.direction} - {0}
    if not directions:
        return "unclear"
    if len(directions) == 2:
        return "mixed"
    [direction] = directions
    # Giving up on a rare class can raise accuracy clearly while macro F1 falls further, but noisily.
    if direction * (accuracy.value + macro_f1.value) < 0:
        return "mixed"
    return "better" if direction > 0 else "worse"
