"""How a figure varies over runs or folds, and what the spread between runs adds to its interval."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from reportgen.analysis.intervals import Estimate, Estimates, Range, Z
from reportgen.analysis.results import Results
from reportgen.analysis.significance import student_quantile
from reportgen.sums import Floats, Ints, divide

TAIL = 0.025  # on each side of a 95% interval
ANYWHERE = Range(-math.inf, math.inf)


@dataclass(frozen=True)
class Spread:
    """The mean and deviation of the values that are defined, for one figure or for each class."""

    mean: Floats
    deviation: Floats  # the sample's standard deviation; NaN with fewer than two values
    count: Ints

    @classmethod
    def of(cls, values: Sequence[float] | Sequence[Floats]) -> "Spread":
        table = np.array(values, float)
        count = np.asarray((~np.isnan(table)).sum(axis=0))
        mean = divide(np.nansum(table, axis=0), count)
        variance = divide(np.nansum((table - mean) ** 2, axis=0), count - 1)
        return cls(mean, np.sqrt(variance), count)

    def margin(self, tail: float = TAIL) -> Floats:
        """How far the mean of endless runs may lie from this one, by Student's t."""
        quantiles = np.zeros(self.count.shape)
        for count in np.unique(self.count[self.count > 1]).tolist():
            quantiles[self.count == count] = student_quantile(tail, count - 1)
        return np.nan_to_num(quantiles * divide(self.deviation, np.sqrt(self.count)))


def widened(found: Estimate | Estimates, margin: Floats, limits: Range = ANYWHERE) -> Estimates:
    """The rows and the runs are separate sources of doubt, so their arms are squared and added."""
    low = np.maximum(found.value - np.hypot(found.value - found.low, margin), limits.lowest)
    high = np.minimum(found.value + np.hypot(found.high - found.value, margin), limits.highest)
    return Estimates(np.asarray(found.value), low, high)


def widened_by_runs(found: Estimate, by_run: Sequence[float], tail: float = TAIL) -> Estimate:
    """One estimate, widened for the spread of its values in the runs, if there are any."""
    if not by_run:
        return found
    return widened(found, Spread.of(by_run).margin(tail)).single()


def at_tail(found: Estimate, tail: float) -> Estimate:
    """A 95% interval stretched until it misses on each side with the probability `tail`."""
    stretch = NormalDist().inv_cdf(1 - tail) / Z
    value = found.value
    return Estimate(value, value - stretch * (value - found.low), value + stretch * (found.high - value))


def with_spread(pooled: Results, runs: Sequence[Results], limits: Callable[[str, str], Range]) -> Results:
    """The runs' classes must be in the order of the pooled ones. `limits` takes a scope and a key."""
    summary, per_class = dict(pooled.summary), dict(pooled.per_class)
    for address, found in pooled.summary.items():
        if values := [run.summary[address].value for run in runs if address in run.summary]:
            summary[address] = widened(found, Spread.of(values).margin(), limits(*address)).single()
    for key, by_class in pooled.per_class.items():
        if rows := [run.per_class[key].value for run in runs if key in run.per_class]:
            per_class[key] = widened(by_class, Spread.of(rows).margin(), limits("class", key))
    return Results(summary=summary, per_class=per_class)
