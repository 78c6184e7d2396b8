"""Arithmetic on arrays that several stages need: totals by group, and division that may be undefined."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]

_MOST_GROUPS = 2**62  # group numbers must fit an int64


def sum_by(groups: Ints, amounts: Floats | Ints, size: int) -> Floats:
    """The totals of the first `size` groups."""
    return np.bincount(groups, amounts, size)[:size].astype(np.float64, copy=False)


def add_up(keys: Sequence[Ints], amounts: Sequence[Floats | Ints] | None) -> tuple[list[Ints], list[Floats]]:
    """Each distinct combination of keys once, in order, with the total of each kind of amount.

    With no amounts, the one total is the number of times that the combination occurs.
    """
    group, size = _number_combinations(keys)
    occurrences = np.bincount(group, minlength=size)
    used = np.flatnonzero(occurrences)
    members = one_member_of_each(group, size)[used]
    distinct = [key[members] for key in keys]
    if amounts is None:
        return distinct, [occurrences[used].astype(np.float64)]
    return distinct, [sum_by(group, amount, size)[used] for amount in amounts]


def number_distinct(keys: Sequence[Ints]) -> tuple[list[Ints], Ints]:
    """Each distinct combination of keys once, in order, and each entry's place among them."""
    group, size = _without_gaps(_number_combinations(keys)[0])
    members = one_member_of_each(group, size)
    return [key[members] for key in keys], group


def one_member_of_each(group: Ints, size: int) -> Ints:
    """For each group, the position of some entry in it. That of an empty group means nothing."""
    members = np.empty(size, np.int64)
    members[group] = np.arange(len(group))
    return members


def _number_combinations(keys: Sequence[Ints]) -> tuple[Ints, int]:
    """A number for each entry that sorts as its keys do, and a bound on those numbers."""
    group = np.zeros(len(keys[0]), np.int64)
    size = 1
    for key in keys:
        lowest = int(key.min(initial=0))
        width = int(key.max(initial=0)) - lowest + 1
        if size * width > _MOST_GROUPS:
            group, size = _without_gaps(group)
        group *= width
        group += key
        group -= lowest
        size *= width
    if size > 4 * len(group):  # callers make arrays of this size
        return _without_gaps(group)
    return group, size


def _without_gaps(group: Ints) -> tuple[Ints, int]:
    renumbered, distinct = pd.factorize(group, sort=True)
    return renumbered.astype(np.int64, copy=False), len(distinct)


def divide(top: Floats | float, bottom: Floats | float) -> Floats:
    """NaN where the bottom is 0. It stands for undefined throughout the analysis."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(np.greater(bottom, 0), np.divide(top, bottom), np.nan)


def is_tied(values: Floats, others: Floats | float) -> Mask:
    """Whether they are equal but for rounding, which depends on the order in which weights were added."""
    return np.isclose(values, others, rtol=1e-9, atol=0)


def narrowed(numbers: Ints) -> Ints:
    """The numbers in the smallest signed type that holds them, as there may be one a row for every model.

    They are for looking things up and for `add_up`; other arithmetic on them could overflow.
    """
    largest = int(numbers.max(initial=0))
    return numbers.astype(np.min_scalar_type(-largest - 1))  # a negative number asks for a signed type
