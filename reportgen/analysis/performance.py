"""Every figure of one model on one set of rows."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from reportgen.analysis.agreement import AGREEMENTS, agreement
from reportgen.analysis.confusion import Confusion
from reportgen.analysis.intervals import Estimate, Estimates, wilson
from reportgen.analysis.metrics import MARGINS, Metric, divide, total
from reportgen.analysis.sensitivity import ClassSensitivity, Perturbations, Sensitivity
from reportgen.tally import Floats, Mask

AVERAGES = ("macro", "weighted")
SMALLEST_TYPICAL_CLASS = 4
Address = tuple[str, str]  # "overall" or an average, and a metric's key


@dataclass(frozen=True)
class Figures:
    """Estimates by address, and by key for each class."""

    summary: Mapping[Address, Estimate]
    per_class: Mapping[str, Estimates]

    def scope(self, name: str) -> dict[str, Estimate]:
        return {key: estimate for (scope, key), estimate in self.summary.items() if scope == name}


@dataclass(frozen=True)
class Performance(Figures):
    confusion: Confusion
    withheld: bool  # the classes are too small for averages over them to have intervals
    pooled: Mapping[Address, bool]  # figures that are accuracy (True) or its complement by another name
    sensitivities: Mapping[Address, Sensitivity]
    class_sensitivities: Mapping[str, ClassSensitivity]

    @property
    def accuracy(self) -> Estimate:
        return self.summary["overall", "accuracy"]

    @property
    def guessing(self) -> float:
        """The accuracy of always answering with the largest class."""
        return float(self.confusion.support.max() / self.confusion.support.sum())

    def including(self, more: Figures) -> "Performance":
        return replace(
            self, summary={**self.summary, **more.summary}, per_class={**self.per_class, **more.per_class}
        )


def measure(confusion: Confusion, metrics: Sequence[Metric]) -> Performance:
    perturbations = Perturbations(confusion)
    tables = perturbations.tables
    every_class = np.ones(len(confusion.classes), dtype=bool)
    support_shares = np.nan_to_num(divide(total(tables, MARGINS["support"]), tables.sum(axis=0)))
    accuracy = wilson(confusion.right_weight / confusion.total_weight, confusion.effective_rows).single()

    per_class, class_sensitivities, sensitivities = {}, {}, {}
    pooled = {("overall", "accuracy"): True}
    for metric in metrics:
        values = metric.formula(tables)
        credited = np.nan_to_num(values, nan=metric.no_credit)
        sensitivity = replace(perturbations.read(credited), value=values[0])
        class_sensitivities[metric.key] = sensitivity
        per_class[metric.key] = _class_estimates(metric, confusion, sensitivity)

        averages: dict[Address, tuple[Floats, Floats | Mask]] = {
            ("macro", metric.key): (every_class / every_class.sum(), every_class),
            ("weighted", metric.key): (support_shares, confusion.support),
        }
        if metric.key == "recall":
            real = confusion.support > 0
            averages["overall", "balanced_accuracy"] = (real / real.sum(), real)
        for address, (shares, weights) in averages.items():
            defined = not np.isnan(values[0]).all()
            value = float(np.average(credited[0], weights=weights)) if defined else math.nan
            sensitivities[address] = perturbations.read(credited * shares).summed(
                confusion, value, metric.lowest
            )
        if metric.uses == MARGINS["support"]:  # weighted by support, it is a share of all rows
            pooled["weighted", metric.key] = metric.higher_is_better
    for key, formula in AGREEMENTS.items():
        sensitivities["overall", key] = agreement(confusion, formula)

    withheld = _too_small_to_average(confusion)
    summary = {("overall", "accuracy"): accuracy}
    for address, whole in sensitivities.items():
        is_average = address[0] != "overall" or address[1] not in AGREEMENTS
        if address in pooled:
            summary[address] = accuracy if pooled[address] else accuracy.subtracted_from(1)
        elif withheld and is_average:
            summary[address] = Estimate(whole.value)
        else:
            summary[address] = whole.estimate(confusion)
    return Performance(summary, per_class, confusion, withheld, pooled, sensitivities, class_sensitivities)


def _class_estimates(metric: Metric, confusion: Confusion, sensitivity: ClassSensitivity) -> Estimates:
    if not metric.part:
        return sensitivity.estimates(confusion, metric.lowest)
    size = divide(total(confusion.table, metric.uses) ** 2, total(confusion.squares, metric.uses))
    return wilson(np.minimum(sensitivity.value, 1), size)


def _too_small_to_average(confusion: Confusion) -> bool:
    sizes = confusion.true_rows[confusion.true_rows > 0]
    return bool(len(sizes) / (1 / sizes).sum() < SMALLEST_TYPICAL_CLASS)
