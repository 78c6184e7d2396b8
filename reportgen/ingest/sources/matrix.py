"""A confusion matrix as people write it, turned into a table of counts."""

import re

import numpy as np
import pyarrow as pa

from reportgen.errors import InputError, quoted
from reportgen.ingest.column_names import PREDICTED, TRUE
from reportgen.ingest.sources.cells import as_numbers, as_text
from reportgen.ingest.sources.table import MemoryTable, Table, concatenate
from reportgen.ingest.spelling import is_number
from reportgen.sums import Floats
from reportgen.tally import Notice
from reportgen.text import plain

TRUE_COLUMN, PREDICTED_COLUMN, COUNT_COLUMN = "true", "predicted", "count"
_MARGIN_NAMES = {"all", "total", "totals", "grandtotal", "sum", "suma", "razem", "support"}


def counts_of_matrix(table: Table) -> tuple[Table, list[Notice]]:
    corner, *across = table.columns
    across = [column for column in across if column]
    repeats_a_name = len({corner, *across}) < 1 + len(across)
    if is_number(corner) or repeats_a_name:
        raise _no_matrix(table)
    batches = list(table.batches([corner, *across]))
    if not across or not sum(map(len, batches)):
        raise _no_matrix(table)
    rows = concatenate(batches)
    down = as_text(rows.column(0)).to_pylist()
    counts = np.column_stack([_counts(table, column, rows[column]) for column in across])

    # pandas may print the name of the rows on a line of its own, under the name of the columns.
    rows_are = re.split(r"[\\/]", corner)[0]
    is_a_title = TRUE.is_named_by(down[0]) or PREDICTED.is_named_by(down[0])
    if is_a_title and down[0] not in across and not counts[0].any():
        rows_are, *down = down
        counts = counts[1:]
    if not down:
        raise _no_matrix(table)
    if rows_are == corner and PREDICTED.is_named_by(corner):
        raise InputError(
            f"{table.name}: the first column is {quoted(corner)}, but --matrix needs true labels as rows. "
            "Transpose the table."
        )
    counts, margins = _without_margins(counts, down[-1], across[-1])
    row, column = counts.nonzero()
    true, predicted = pa.array(down).take(row), pa.array(across).take(column)
    is_transposed = PREDICTED.is_named_by(rows_are)
    if is_transposed:
        true, predicted = predicted, true
    cells = {TRUE_COLUMN: true, PREDICTED_COLUMN: predicted, COUNT_COLUMN: pa.array(counts[row, column])}
    notices = [Notice("matrix_transposed", {"name": rows_are.strip()}) if is_transposed else Notice("matrix")]
    if margins:
        notices.append(Notice("matrix_with_margins", {"names": margins}))
    return MemoryTable.of(table.name, cells), notices


def _without_margins(counts: Floats, last_row: str, last_column: str) -> tuple[Floats, list[str]]:
    """The counts without a last row or column of sums, and the names of what was taken off."""
    row_is_sums = _ends_in_sums(counts)
    column_is_sums = _ends_in_sums(counts.T)
    # In a 2×2 table, equal cells are sums of each other by chance.
    both_are_sums = row_is_sums and column_is_sums and min(counts.shape) > 2
    margins = []
    if both_are_sums or (row_is_sums and plain(last_row) in _MARGIN_NAMES):
        counts = counts[:-1]
        margins.append(last_row)
    if both_are_sums or (column_is_sums and plain(last_column) in _MARGIN_NAMES):
        counts = counts[:, :-1]
        margins.append(last_column)
    return counts, list(dict.fromkeys(margins))


def _no_matrix(table: Table) -> InputError:
    return InputError(
        f"{table.name}: --matrix needs each class's label once along the top, and once down the first column."
    )


def _counts(table: Table, column: str, cells: pa.Array) -> Floats:
    blank = np.array([not text.strip() for text in as_text(cells).to_pylist()])
    counts = np.where(blank, 0, as_numbers(cells, table.decimal_comma))
    bad = ~(np.isfinite(counts) & (counts >= 0) & (counts == np.floor(counts)))
    if bad.any():
        table.refuse_cell(int(bad.argmax()), column, "--matrix needs whole counts of 0 or more, not shares.")
    return counts


def _ends_in_sums(counts: Floats) -> bool:
    return len(counts) > 1 and bool((counts[:-1].sum(axis=0) == counts[-1]).all())
