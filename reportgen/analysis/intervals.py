"""Estimates and the formulas for their 95% intervals. docs/metrics.md explains the method."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from reportgen.sums import Floats, Mask, divide

Z = 1.959963984540054
Numbers = Floats | float


class Range(NamedTuple):
    """The values that a figure can take."""

    lowest: float
    highest: float


@dataclass(frozen=True)
class Estimate:
    """NaN marks an undefined value, or an interval that is not given."""

    value: float
    low: float = math.nan
    high: float = math.nan

    @property
    def direction(self) -> int:
        """For a difference: 1 or -1 when the interval excludes zero, else 0."""
        return int(self.low > 0) - int(self.high < 0)

    def subtracted_from(self, whole: float) -> "Estimate":
        return Estimate(whole - self.value, whole - self.high, whole - self.low)


@dataclass(frozen=True)
class Estimates:
    """One estimate for each class."""

    value: Floats
    low: Floats
    high: Floats

    @classmethod
    def of(cls, estimates: Sequence[Estimate]) -> "Estimates":
        return cls(*np.array([(one.value, one.low, one.high) for one in estimates]).reshape(-1, 3).T)

    @classmethod
    def without_intervals(cls, value: Floats) -> "Estimates":
        return cls(value, np.full_like(value, np.nan), np.full_like(value, np.nan))

    def __getitem__(self, position: int) -> Estimate:
        return Estimate(float(self.value[position]), float(self.low[position]), float(self.high[position]))

    def where(self, wanted: Mask, others: "Estimates") -> "Estimates":
        """These where they are wanted and have an interval, and the others elsewhere."""
        use = wanted & ~np.isnan(self.low)
        return Estimates(
            others.value, np.where(use, self.low, others.low), np.where(use, self.high, others.high)
        )

    def single(self) -> Estimate:
        return Estimate(self.value.item(), self.low.item(), self.high.item())


def wilson(share: Numbers, size: Numbers) -> Estimates:
    share = np.asarray(share)
    pull = divide(Z**2, size)
    centre = (share + pull / 2) / (1 + pull)
    margin = np.sqrt(share * (1 - share) * pull + pull**2 / 4) / (1 + pull)
    return Estimates(share, np.clip(centre - margin, 0, share), np.clip(centre + margin, share, 1))


def ratio_of(top: Estimates, bottom: Estimates) -> Estimates:
    """The interval of a ratio of independent estimates, from their own: Donner and Zou's MOVER.

    Each end is a root of a quadratic, written so that it holds when a term vanishes.
    """
    product = top.value * bottom.value

    def term(estimates: Estimates, end: Floats) -> Floats:
        return end * (2 * estimates.value - end)

    def plus_root(top_end: Floats, bottom_end: Floats) -> Floats:
        return product + np.sqrt(np.maximum(product**2 - term(top, top_end) * term(bottom, bottom_end), 0))

    value = divide(top.value, bottom.value)
    low = np.nan_to_num(divide(term(top, top.low), plus_root(top.low, bottom.high)))
    high = divide(plus_root(top.high, bottom.low), term(bottom, bottom.low))
    has_interval = ~np.isnan(value) & np.isfinite(high)
    return Estimates(
        value,
        np.where(has_interval, np.minimum(low, value), np.nan),
        np.where(has_interval, np.maximum(high, value), np.nan),
    )


def jackknife(
    value: Numbers,
    *,
    variance: Numbers,
    bias: Numbers,
    rise: Numbers,
    fall: Numbers,
    limits: Range,
    rows: float,
) -> Estimates:
    """A normal interval, stretched for the bias and for the one unseen row that would matter most.

    That row would raise the value by `rise`, or lower it by `fall`. It keeps the interval honest
    when a kind of error has not been observed yet.
    """
    low = np.maximum(value - np.maximum(bias, 0) - fall - Z * np.sqrt(variance + fall**2), limits.lowest)
    high = np.minimum(value - np.minimum(bias, 0) + rise + Z * np.sqrt(variance + rise**2), limits.highest)
    # In a degenerate table it can take two rows to move a figure, and that is still no certainty.
    extra = np.where(high - low < 1e-12, (1 + Z) / rows, 0)
    return Estimates(np.asarray(value), np.clip(low - extra, *limits), np.clip(high + extra, *limits))


def paired_jackknife(change: Numbers, variance: Numbers, bias: Numbers, limits: Range) -> Estimates:
    margin = Z * np.sqrt(variance)
    span = limits.highest - limits.lowest
    low = change - np.maximum(bias, 0) - margin
    high = change - np.minimum(bias, 0) + margin
    return Estimates(np.asarray(change), np.clip(low, -span, span), np.clip(high, -span, span))


def newcombe(new: Estimate | Estimates, old: Estimate | Estimates, correlation: float = 0.0) -> Estimates:
    """The interval of `new - old`, by squaring and adding the arms of their own intervals."""

    def arm(first: Numbers, second: Numbers) -> Floats:
        return np.sqrt(np.maximum(first**2 - 2 * correlation * first * second + second**2, 0.0))

    change = np.asarray(new.value - old.value)
    return Estimates(
        change,
        change - arm(new.value - new.low, old.high - old.value),
        change + arm(new.high - new.value, old.value - old.low),
    )


def paired_newcombe(both: float, fixed: float, broken: float, neither: float) -> Estimate:
    """Newcombe's method 10 for the difference between two accuracies on the same rows."""
    size = both + fixed + broken + neither
    spread = math.sqrt((both + fixed) * (broken + neither) * (both + broken) * (fixed + neither))
    cross = both * neither - fixed * broken
    corrected = max(cross - size / 2, 0) if cross > 0 else cross
    new, old = (wilson(min((both + only) / size, 1), size) for only in (fixed, broken))
    return newcombe(new, old, corrected / spread if spread else 0.0).single()
