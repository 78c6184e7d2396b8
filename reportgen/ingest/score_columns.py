"""Recognising one column of probabilities for each class."""

from collections import defaultdict
from collections.abc import Collection, Sequence

import numpy as np

from reportgen.ingest.cells import as_numbers
from reportgen.ingest.columns import is_index
from reportgen.ingest.spelling import folded
from reportgen.ingest.table import Table
from reportgen.tally import PROBABILITY_TOLERANCE, Floats, Notice


def find_class_columns(
    table: Table, taken: Collection[str | None], labels: Collection[str]
) -> tuple[dict[str, str], list[Notice]]:
    """The columns by the label in their names, given some of the labels."""
    free = [column for column in dict.fromkeys(table.columns) if column not in taken and not is_index(column)]
    known = set(map(folded, labels)) - {""}
    matches = defaultdict(list)
    for column in free if len(free) > 1 else ():
        for cut in range(min(len(column), 40)):
            if not column[cut].isspace() and folded(column[cut:]) in known:
                matches[column[:cut]].append(column)
    most = max(map(len, matches.values()), default=0)
    prefixes = [prefix for prefix, columns in matches.items() if len(columns) == most]
    groups = {prefix: [c for c in free if c.startswith(prefix) and c != prefix] for prefix in prefixes}
    values = _sample(table, list({column: None for group in groups.values() for column in group}))

    found = []
    for prefix, group in groups.items():
        # Named by the label alone, a class with no true rows looks like any other column.
        tries = [group] if prefix else [matches[prefix], [c for c in group if _are_shares(values[c])]]
        summing = (
            columns for columns in tries if len(columns) > 1 and _sum_to_one([values[c] for c in columns])
        )
        if columns := max(
            summing, key=lambda columns: _closeness([values[c] for c in columns]), default=None
        ):
            found.append({column.removeprefix(prefix): column for column in columns})
    if len(found) == 1:
        return found[0], []
    if found:
        return {}, [Notice("scores_ambiguous", {"names": [next(iter(one.values())) for one in found]})]
    return {}, [Notice("scores_not_probabilities", {"names": matches[prefixes[0]]})] if most > 1 else []


def _sample(table: Table, columns: Sequence[str]) -> dict[str, Floats]:
    batches = list(table.sample(columns)) if columns else []
    return {
        column: np.concatenate([[], *(as_numbers(batch[column], table.decimal_comma) for batch in batches)])
        for column in columns
    }


def _are_shares(values: Floats) -> bool:
    numbers = values[np.isfinite(values)]
    return len(numbers) > len(values) / 2 and bool(((numbers >= 0) & (numbers <= 1)).all())


def _gaps(columns: list[Floats]) -> Floats:
    """How far from 1 the rows sum. Rows with a bad cell are left to the reader, which names their line."""
    gaps: Floats = np.abs(np.sum(columns, axis=0) - 1)
    return gaps[np.isfinite(gaps)]


def _sum_to_one(columns: list[Floats]) -> bool:
    gaps = _gaps(columns)
    return len(gaps) > 0 and all(map(_are_shares, columns)) and bool(gaps.max() <= PROBABILITY_TOLERANCE)


def _closeness(columns: list[Floats]) -> float:
    return -float(_gaps(columns).mean())
