"""Recognising one column of scores for each class."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from reportgen.ingest.affixes import named_after_labels, names_with
from reportgen.ingest.column_names import suggests_logits
from reportgen.ingest.sources.table import Table
from reportgen.sums import Floats
from reportgen.tally import PROBABILITY_TOLERANCE, Notice


class ClassColumns(NamedTuple):
    columns: dict[str, str]  # by the label in the name
    may_be_logits: bool


def find_class_columns(
    table: Table, free: Sequence[str], labels: Collection[str], any_numbers: bool
) -> tuple[ClassColumns | None, list[Notice]]:
    """Probabilities are known by their sums, and logits by their names unless `any_numbers` will do."""
    named = named_after_labels(free, labels)
    if not named:
        return None, []
    groups = names_with(named, free)
    wanted = list(dict.fromkeys(name for group in groups.values() for name in group))
    numbers = dict(zip(wanted, table.head_numbers(wanted), strict=True))

    probabilities, logits = [], []
    for affixes, group in groups.items():
        candidates = [group]
        if not any(affixes):
            # Named by the label alone, a class with no true rows looks like any other column.
            candidates = [named[affixes], [name for name in group if _are_shares(numbers[name])]]
        may_be_logits = any_numbers or suggests_logits(" ".join(affixes))
        if best := _closest_to_one(candidates, numbers):
            probabilities.append(ClassColumns({affixes.label_in(name): name for name in best}, may_be_logits))
        elif (
            may_be_logits
            and len(candidates[0]) > 1
            and all(_are_numbers(numbers[name]) for name in candidates[0])
        ):
            logits.append(ClassColumns({affixes.label_in(name): name for name in candidates[0]}, True))
    # Beside real scores, 0s and 1s are a label again.
    fractional = [
        one for one in probabilities if any(_has_fractions(numbers[name]) for name in one.columns.values())
    ]
    found = fractional or logits or probabilities
    if len(found) == 1:
        return found[0], []
    if found:
        first_names = [next(iter(one.columns.values())) for one in found]
        return None, [Notice("scores_ambiguous", {"names": first_names})]
    look_alikes = next(iter(named.values()))
    if len(look_alikes) > 1:
        return None, [Notice("scores_not_probabilities", {"names": look_alikes})]
    return None, []


def _closest_to_one(candidates: list[list[str]], numbers: Mapping[str, Floats]) -> list[str] | None:
    """Of the sets of columns whose rows mostly sum to 1, the one that does so best.

    A row that does not may be a total or padding. The checks look at every row that is scored.
    """
    best, best_gap = None, np.inf
    for names in candidates:
        if len(names) < 2 or not all(_are_shares(numbers[name]) for name in names):
            continue
        sums = np.sum([numbers[name] for name in names], axis=0)
        gaps = np.abs(sums[np.isfinite(sums) & (sums != 0)] - 1).clip(max=2 * PROBABILITY_TOLERANCE)
        if (gaps <= PROBABILITY_TOLERANCE).sum() > len(gaps) / 2 and gaps.mean() < best_gap:
            best, best_gap = names, gaps.mean()
    return best


def _are_numbers(values: Floats) -> bool:
    return bool((~np.isnan(values)).sum() > len(values) / 2)


def _are_shares(values: Floats) -> bool:
    return bool(((values >= 0) & (values <= 1)).sum() > len(values) / 2)


def _has_fractions(values: Floats) -> bool:
    return bool((values > np.floor(values)).any())
