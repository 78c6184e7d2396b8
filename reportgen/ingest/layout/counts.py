"""Recognising a table whose rows each stand for many."""

from collections.abc import Collection, Iterable, Sequence

import numpy as np
import pandas as pd
import pyarrow as pa

from reportgen.errors import InputError, quoted, typed
from reportgen.ingest.column_names import is_count, is_id, is_index, is_surely_count
from reportgen.ingest.sources.cells import as_numbers, as_text
from reportgen.ingest.sources.lookup import Column
from reportgen.ingest.sources.table import HEAD_ROWS, Source

_FEWEST_TO_SUSPECT = 4
_MOST_UNUSED_GROUPINGS = 3  # rows differ in more columns than this by being features
_MOST_COLUMNS = 30
_MOST_ROWS = 1_000_000  # no more are searched for a repeat


def unused_columns(source: Source, used: Iterable[Column]) -> list[Column]:
    taken = {column.name for column in used if column.source is source}
    return [Column(source, name) for name in source.columns if name not in taken and not is_index(name)]


def count_column(source: Source, labels: Sequence[Column], used: Collection[Column]) -> Column | None:
    """A table is counts if no row repeats in its label and grouping columns, and a column is named as one.

    `labels` holds the columns that group rows for certain, and `used` all that play some part.
    """
    unused = [column for column in unused_columns(source, used) if not is_id(column.name)]
    named = [column for column in unused if is_count(column.name)]
    if not unused or len(unused) > (_MOST_COLUMNS if named else _MOST_UNUSED_GROUPINGS + 1):
        return None
    is_alone = len(unused_columns(source, labels)) == 1
    if is_alone and is_surely_count(unused[0].name):
        candidates = unused  # if it holds anything but whole numbers, that is an error with its line
    else:
        candidates = [column for column in named or unused if _holds_whole_numbers(column)]
    if not candidates or (not named and len(candidates) > 1):
        return None

    candidate = candidates[0]
    others = unused_columns(source, [*labels, *candidates])
    for most_rows in (HEAD_ROWS, _MOST_ROWS):
        rows = _first_rows(source, [*labels, *others], most_rows)
        groupings = [column for column in others if _groups_rows(rows[column.name])]
        if rows.duplicated([column.name for column in (*labels, *groupings)]).any():
            if is_alone and is_surely_count(candidate.name):
                raise _ambiguous(candidate, "is named like a count, but some pairs of labels occur twice")
            return None
        if len(rows) < most_rows:
            break
    # Rows that only an id or many columns tell apart are as likely to be single cases.
    by_ids = any(is_id(column.name) for column in groupings)
    may_be_cases = by_ids or len(set(groupings) - set(used)) > _MOST_UNUSED_GROUPINGS
    if not named and (may_be_cases or len(rows) < _FEWEST_TO_SUSPECT):
        return None
    if not named or may_be_cases or len(candidates) > 1:
        raise _ambiguous(candidate, "holds whole numbers, and no two rows are alike, as in a table of counts")
    return candidate


def _ambiguous(column: Column, sign: str) -> InputError:
    return InputError(
        f"{column.source.name}: column {quoted(column.name)} {sign}. If it says how many rows each row "
        f"stands for, add --count {typed(column.name)}; if each row is one case, add --no-counts."
    )


def _holds_whole_numbers(column: Column) -> bool:
    """A few cells may hold no number at all. They are reported with their line if the column is used."""
    source = column.source
    batches = source.first_batches([column.name], HEAD_ROWS)
    values = np.concatenate([[], *(as_numbers(batch.column(0), source.decimal_comma) for batch in batches)])
    numbers = values[np.isfinite(values)]
    return len(numbers) > len(values) / 2 and bool(((numbers >= 0) & (numbers == np.floor(numbers))).all())


def _first_rows(source: Source, columns: Sequence[Column], most_rows: int) -> pd.DataFrame:
    """The first rows of the columns, with a number in place of each distinct text."""
    names = list(dict.fromkeys(column.name for column in columns))
    batches = list(source.first_batches(names, most_rows))
    numbered = {}
    for name in names:
        texts = pa.chunked_array([as_text(batch[name]) for batch in batches], pa.string())
        numbered[name] = texts.cast(pa.large_string()).combine_chunks().dictionary_encode().indices.to_numpy()
    return pd.DataFrame(numbered)


def _groups_rows(values: "pd.Series[int]") -> bool:
    """Values that are all distinct group nothing. Nor do those of a measure, which tie now and then."""
    rows = len(values)
    too_many = rows if rows <= 20 else 0.9 * rows
    return values.nunique() < too_many
