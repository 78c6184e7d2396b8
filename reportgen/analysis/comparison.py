"""How a model differs from a baseline, and the verdict."""

from dataclasses import dataclass
from itertools import product
from typing import Literal

import numpy as np
import pandas as pd

from reportgen.analysis.confusion import Confusion, sum_by
from reportgen.analysis.intervals import (
    Estimate,
    Estimates,
    Z,
    newcombe,
    paired_jackknife,
    paired_newcombe,
)
from reportgen.analysis.metrics import FN, FP, TN, TP, divide
from reportgen.analysis.performance import Address, Figures, Performance
from reportgen.analysis.significance import discoveries, mcnemar, normal_p_values
from reportgen.tally import Floats, Ints, Mask

Verdict = Literal["better", "worse", "mixed", "unclear"]
DECIDING: tuple[Address, Address] = (("overall", "accuracy"), ("macro", "f1"))


@dataclass(frozen=True)
class Comparison(Figures):
    """Its estimates are the model's less the baseline's; those per class follow the model's classes."""

    baseline: Performance
    baseline_per_class: dict[str, Estimates]
    verdict: Verdict
    paired: bool
    fixed: int | None
    broken: int | None
    p_value: float | None
    clear_changes: Mask  # classes whose change in F1 is beyond noise, allowing for their number

    def movers(self, direction: int, limit: int) -> list[int]:
        """Positions of the classes whose F1 moved furthest up (1) or down (-1), clear changes first."""
        change = direction * self.per_class["f1"].value
        order = np.lexsort((-change, ~self.clear_changes))
        return list(order[change[order] > 0][:limit].tolist())

    def clear_count(self, direction: int) -> int:
        return int((self.clear_changes & (direction * self.per_class["f1"].value > 0)).sum())


def compare(
    model: Performance, baseline: Performance, joint: pd.DataFrame | None, weighted: bool
) -> Comparison:
    """`joint` holds the cells of both models on the same rows, or is None when rows cannot be paired."""
    position = baseline.confusion.position[model.confusion.classes]
    old = {
        key: Estimates(*(_take(part, position, np.nan) for part in (found.value, found.low, found.high)))
        for key, found in baseline.per_class.items()
    }
    summary = {
        address: newcombe(_unwithheld(model, address), _unwithheld(baseline, address)).single()
        for address in model.summary
        if address in baseline.summary
    }
    per_class = {key: newcombe(new, old[key]) for key, new in model.per_class.items() if key in old}
    fixed = broken = p_value = None
    # Pairing narrows the intervals of what comes from the matrix. Score metrics have none to narrow.
    if joint is not None:
        pairs = _Pairs(model, baseline, joint)
        summary |= {address: pairs.summary_change(address) for address in model.sensitivities}
        change = pairs.accuracy_change()
        summary |= {
            address: change if same else change.subtracted_from(0) for address, same in model.pooled.items()
        }
        per_class |= {key: pairs.class_changes(key, position) for key in model.class_sensitivities}
        _, fixed, broken, _ = map(int, pairs.outcomes("count"))
        p_value = None if weighted else mcnemar(fixed, broken)
    summary |= _allowing_for_strays(summary, model, baseline)
    return Comparison(
        summary,
        per_class,
        baseline,
        old,
        verdict=_verdict(*(summary[address] for address in DECIDING)),
        paired=joint is not None,
        fixed=fixed,
        broken=broken,
        p_value=p_value,
        clear_changes=_clear_changes(per_class["f1"]),
    )


class _Pairs:
    """Differences on the same rows: a row that both models treat alike adds no noise."""

    def __init__(self, model: Performance, baseline: Performance, joint: pd.DataFrame) -> None:
        self.model, self.baseline, self.joint = model, baseline, joint
        self.true, self.new, self.old = (joint[name].to_numpy() for name in ("true", "predicted", "baseline"))
        self.squares = joint["weight_squared"].to_numpy()
        self.squares_by_quadrants = self._cross_quadrants(model.confusion)

    def outcomes(self, amount: str) -> Floats:
        """Totals of the rows that are right in both, fixed, broken, and wrong in both."""
        outcome = 2 * (self.new != self.true) + (self.old != self.true)
        return sum_by(outcome, self.joint[amount].to_numpy(), 4)

    def accuracy_change(self) -> Estimate:
        confusion = self.model.confusion
        return paired_newcombe(*self.outcomes("weight") * (confusion.effective_rows / confusion.total_weight))

    def summary_change(self, address: Address) -> Estimate:
        new, old = self.model.sensitivities[address], self.baseline.sensitivities[address]
        slopes = new.slopes(self.true, self.new) - old.slopes(self.true, self.old)
        unseen_row = max(new.rise, new.fall, old.rise, old.fall)
        variance = (self.squares * slopes**2).sum() + unseen_row**2
        return paired_jackknife(new.value - old.value, variance, new.bias - old.bias, new.lowest).single()

    def class_changes(self, key: str, position: Ints) -> Estimates:
        new, old = self.model.class_sensitivities[key], self.baseline.class_sensitivities[key]
        old_slopes = _take(old.slopes, position, 0)
        variance = np.maximum(np.abs(new.gains), np.abs(_take(old.gains, position, 0))).max(axis=0) ** 2
        for (new_quadrant, old_quadrant), squares in self.squares_by_quadrants.items():
            variance += squares * (new.slopes[new_quadrant] - old_slopes[old_quadrant]) ** 2
        change, bias = new.value - _take(old.value, position, np.nan), new.bias - _take(old.bias, position, 0)
        return paired_jackknife(change, variance, bias, self.model.sensitivities["macro", key].lowest)

    def _cross_quadrants(self, confusion: Confusion) -> dict[tuple[int, int], Floats]:
        """For each class, the squared weight in each pair of the model's and the baseline's quadrants."""

        def squares(label: Ints, rows: Mask) -> Floats:
            return sum_by(confusion.position[label], self.squares * rows, len(confusion.classes))

        new_right, old_right, agree = self.new == self.true, self.old == self.true, self.new == self.old
        crossed = {
            (new, old): squares(self.true, (new_right == (new == TP)) & (old_right == (old == TP)))
            for new, old in product((TP, FN), repeat=2)
        }
        crossed[FP, FP] = squares(self.new, ~new_right & agree)
        crossed[FP, TN] = squares(self.new, ~new_right & ~agree)
        crossed[TN, FP] = squares(self.old, ~old_right & ~agree)
        crossed[TN, TN] = np.maximum(confusion.squares[TN] - crossed[TN, FP], 0)
        return crossed


def _take(by_class: Floats, position: Ints, absent: float) -> Floats:
    padding = np.full((*by_class.shape[:-1], 1), absent)
    return np.concatenate([by_class, padding], axis=-1)[..., position]


def _unwithheld(performance: Performance, address: Address) -> Estimate:
    """Small classes bias both models alike, so a difference keeps its interval."""
    if performance.withheld and address in performance.sensitivities:
        return performance.sensitivities[address].estimate(performance.confusion)
    return performance.summary[address]


def _allowing_for_strays(
    changes: dict[Address, Estimate], model: Performance, baseline: Performance
) -> dict[Address, Estimate]:
    """One stray answer adds a whole class to one model's macro average, and that may be chance."""
    share = 0.0
    for one, other in [(model.confusion, baseline.confusion), (baseline.confusion, model.confusion)]:
        rows = sum_by(one.position[one.predicted], one.count.astype(float), len(one.classes))
        own = (one.true_rows == 0) & ~np.isin(one.classes, other.classes)
        share += float((1 / rows[own]).sum()) / len(one.classes) ** 2
    if not share:
        return {}
    reach = Z * share**0.5
    return {
        address: Estimate(
            change.value,
            max(change.value - float(np.hypot(change.value - change.low, reach)), min(change.low, -1)),
            min(change.value + float(np.hypot(change.high - change.value, reach)), max(change.high, 1)),
        )
        for address, change in changes.items()
        if address[0] == "macro"
    }


def _clear_changes(change: Estimates) -> Mask:
    arm_towards_zero = np.where(change.value > 0, change.value - change.low, change.high - change.value)
    return discoveries(normal_p_values(divide(Z * change.value, arm_towards_zero)))


def _verdict(accuracy: Estimate, macro_f1: Estimate) -> Verdict:
    directions = {accuracy.direction, macro_f1.direction} - {0}
    if not directions:
        return "unclear"
    # Giving up on a rare class can raise accuracy clearly while macro F1 falls further, but noisily.
    if len(directions) == 2 or (direction := directions.pop()) * (accuracy.value + macro_f1.value) < 0:
        return "mixed"
    return "better" if direction > 0 else "worse"
