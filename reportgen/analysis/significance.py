"""P-values, and the control of false discoveries among many of them."""

import math
from functools import cache

import numpy as np

from reportgen.analysis.intervals import Estimates, Z
from reportgen.sums import Floats, Mask, divide

FALSE_DISCOVERY_RATE = 0.05


def mcnemar(fixed: int, broken: int) -> float:
    """The exact two-sided test: a binomial tail at one half."""
    size, fewer = fixed + broken, min(fixed, broken)
    log_largest_term = (
        math.lgamma(size + 1) - math.lgamma(fewer + 1) - math.lgamma(size - fewer + 1) - size * math.log(2)
    )
    # Terms further than twelve standard deviations down add nothing in float64.
    steps = np.arange(fewer, max(fewer - 6 * math.isqrt(size) - 50, 0), -1, dtype=float)
    tail = 1 + np.cumprod(steps / (size - steps + 1)).sum()
    return min(1.0, 2 * math.exp(log_largest_term) * float(tail))


def normal_p_values(z: Floats) -> Floats:
    return np.array([math.erfc(abs(value) / math.sqrt(2)) for value in np.nan_to_num(z).tolist()])


@cache
def student_quantile(tail: float, freedom: int) -> float:
    """The value of Student's t that is passed with the probability `tail`."""
    # With t = √freedom × tan(angle), the density of the angle is a power of its cosine.
    angles = np.linspace(math.pi / 2, 0, 20_001)
    density = np.cos(angles) ** (freedom - 1)
    beyond = np.append(0, np.cumsum(density[1:] + density[:-1]))
    return math.sqrt(freedom) * math.tan(float(np.interp(tail, beyond / beyond[-1] / 2, angles)))


def benjamini_hochberg(p_values: Floats) -> Mask:
    """Which p-values are discoveries, if no more than 5% of those may be false."""
    ranked = np.sort(p_values)
    allowed = FALSE_DISCOVERY_RATE * np.arange(1, len(ranked) + 1) / max(len(ranked), 1)
    passing = ranked[ranked <= allowed]
    return p_values <= float(passing.max(initial=-1.0))


def clear_changes(changes: Estimates) -> Mask:
    """Which of many differences are beyond noise, allowing for their number."""
    arm_towards_zero = np.where(changes.value > 0, changes.value - changes.low, changes.high - changes.value)
    return benjamini_hochberg(normal_p_values(divide(Z * changes.value, arm_towards_zero)))
