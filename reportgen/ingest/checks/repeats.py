"""How many rows share an id, once it is known which rows are scored."""

from collections.abc import Sequence
from dataclasses import dataclass

from reportgen.ingest.collect.ids import SharedIds
from reportgen.ingest.sources.lookup import Column
from reportgen.sums import Ints, Mask, add_up


@dataclass(frozen=True)
class Repeats:
    column: Column
    rows_per_id: float  # the size of the group that the average row is in
    within_slices: tuple[float, ...]  # the same, counting only the rows of one slice


def finest_repeats(
    searched: Sequence[SharedIds], has_true_label: Mask, rows: float, runs: int | None
) -> Repeats | None:
    """Of several columns of ids, the one that tells most rows apart is taken for the rows' own.

    Each of the `runs` is meant to have the same ids again, so only repeats within one count.
    """

    def rows_per_id(shared: SharedIds, *more_keys: Ints) -> float:
        of_runs = shared.groupings[-1:] if runs else ()
        keys = [shared.ids, *more_keys, *of_runs]
        is_scored = has_true_label[shared.true]
        _, [sizes] = add_up([key[is_scored] for key in keys], None)
        ordered_pairs = (sizes * (sizes - 1)).sum() / shared.share
        return float(1 + ordered_pairs / rows)

    if not searched:
        return None
    shared = min(searched, key=rows_per_id)
    size = rows_per_id(shared)
    has_fewer_ids_than_rows_each = size**2 > rows / (runs or 1)
    if size == 1 or (has_fewer_ids_than_rows_each and not shared.is_certain):
        return None
    return Repeats(shared.column, size, tuple(rows_per_id(shared, values) for values in shared.groupings))
