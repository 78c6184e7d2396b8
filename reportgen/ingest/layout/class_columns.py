"""Recognising one column of probabilities for each class."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

import numpy as np

from reportgen.ingest.sources.table import Table
from reportgen.ingest.spelling import folded
from reportgen.sums import Floats
from reportgen.tally import PROBABILITY_TOLERANCE, Notice

_LONGEST_PREFIX = 40


def find_class_columns(
    table: Table, free: Sequence[str], labels: Collection[str]
) -> tuple[dict[str, str], list[Notice]]:
    """Among the `free` columns, those of probabilities by the label in their names."""
    named = _named_after_labels(free, labels)
    if not named:
        return {}, []
    groups = {
        prefix: [name for name in free if name.startswith(prefix) and name != prefix] for prefix in named
    }
    wanted = list(dict.fromkeys(name for group in groups.values() for name in group))
    numbers = dict(zip(wanted, table.head_numbers(wanted), strict=True))

    found = []
    for prefix, group in groups.items():
        candidates = [group]
        if not prefix:  # named by the label alone, a class with no true rows looks like any other column
            candidates = [named[prefix], [name for name in group if _are_shares(numbers[name])]]
        if best := _closest_to_one(candidates, numbers):
            found.append({name.removeprefix(prefix): name for name in best})
    if len(found) > 1:  # beside real probabilities, 0s and 1s are a label again
        found = [one for one in found if any((numbers[name] % 1 > 0).any() for name in one.values())] or found
    if len(found) == 1:
        return found[0], []
    if found:
        first_names = [next(iter(columns.values())) for columns in found]
        return {}, [Notice("scores_ambiguous", {"names": first_names})]
    lookalikes = next(iter(named.values()))
    return {}, [Notice("scores_not_probabilities", {"names": lookalikes})] if len(lookalikes) > 1 else []


def are_distributions(columns: Floats) -> bool:
    """Whether the scores of each row, one in each column, are probabilities that sum to 1."""
    in_range = (
        np.nanmin(columns, initial=0) >= 0 and np.max(columns, initial=0, where=np.isfinite(columns)) <= 1
    )
    return bool(in_range and _gaps(columns).max(initial=0) <= PROBABILITY_TOLERANCE)


def _gaps(columns: Floats) -> Floats:
    """How far from 1 the rows sum. Rows of zeros are padding, and a bad cell is reported with its line."""
    sums = columns.sum(axis=0, dtype=np.float64)
    return np.asarray(np.abs(sums[np.isfinite(sums) & (sums != 0)] - 1))


def _named_after_labels(names: Sequence[str], labels: Collection[str]) -> dict[str, list[str]]:
    """By prefix, the names that are a prefix and a label. Only the commonest prefixes count."""
    known = {folded(label) for label in labels} - {""}
    by_prefix = defaultdict(list)
    for name in names:
        for cut in range(min(len(name), _LONGEST_PREFIX)):
            if not name[cut].isspace() and folded(name[cut:]) in known:
                by_prefix[name[:cut]].append(name)
    most = max(map(len, by_prefix.values()), default=0)
    return {prefix: matches for prefix, matches in by_prefix.items() if len(matches) == most}


def _closest_to_one(candidates: list[list[str]], numbers: Mapping[str, Floats]) -> list[str] | None:
    """Of the sets of columns whose rows sum to 1, the one that does so best."""
    best, best_gap = None, np.inf
    for names in candidates:
        if len(names) < 2 or not all(_are_shares(numbers[name]) for name in names):
            continue
        columns = np.stack([numbers[name] for name in names])
        gaps = _gaps(columns)
        if len(gaps) and are_distributions(columns) and gaps.mean() < best_gap:
            best, best_gap = names, gaps.mean()
    return best


def _are_shares(values: Floats) -> bool:
    numbers = values[np.isfinite(values)]
    return len(numbers) > len(values) / 2 and bool(((numbers >= 0) & (numbers <= 1)).all())
