"""A confusion matrix as people write it, turned into a table of counts."""

import numpy as np
import pyarrow as pa

from reportgen.errors import InputError, quoted
from reportgen.ingest.cells import as_numbers, as_text, refuse_cells
from reportgen.ingest.columns import RECOGNISED, plain
from reportgen.ingest.spelling import is_number
from reportgen.ingest.table import MemoryTable, Table, concatenate
from reportgen.tally import Floats, Notice

_MARGIN_NAMES = {"all", "total", "totals", "grandtotal", "sum", "suma", "razem", "support"}


def counts_of_matrix(table: Table) -> tuple[Table, Notice]:
    corner, *predicted = table.columns
    predicted = [column for column in predicted if column]
    if plain(corner) in RECOGNISED["pred"][0]:
        raise InputError(
            f"{table.name}: the first column is {quoted(corner)}, but --matrix needs true labels as rows. "
            "Transpose the table."
        )
    if is_number(corner) or len({corner, *predicted}) <= len(predicted):
        raise _no_matrix(table)
    batches = list(table.batches([corner, *predicted]))
    if not predicted or not sum(map(len, batches)):
        raise _no_matrix(table)
    rows = concatenate(batches)
    true = as_text(rows.column(0)).to_pylist()
    counts = np.column_stack([_counts(table, column, rows[column]) for column in predicted])

    total_row, total_column = _ends_in_sums(counts), _ends_in_sums(counts.T)
    # In a 2×2 table, equal cells are sums of each other by chance.
    both = total_row and total_column and min(counts.shape) > 2
    margins = []
    if both or (total_row and plain(true[-1]) in _MARGIN_NAMES):
        counts, margins = counts[:-1], [true[-1]]
    if both or (total_column and plain(predicted[-1]) in _MARGIN_NAMES):
        counts, margins = counts[:, :-1], list(dict.fromkeys([*margins, predicted[-1]]))
    down, across = counts.nonzero()
    cells = {"true": pa.array(true).take(down), "predicted": pa.array(predicted).take(across)}
    notice = Notice("matrix_with_margins", {"names": margins}) if margins else Notice("matrix")
    return MemoryTable.of(table.name, {**cells, "count": pa.array(counts[down, across])}), notice


def _no_matrix(table: Table) -> InputError:
    return InputError(
        f"{table.name}: --matrix needs each class's label once along the top, and once down the first column."
    )


def _counts(table: Table, column: str, cells: pa.Array) -> Floats:
    blank = np.array([not text.strip() for text in as_text(cells).to_pylist()])
    counts = np.where(blank, 0, as_numbers(cells, table.decimal_comma))
    bad = ~(np.isfinite(counts) & (counts >= 0) & (counts == np.floor(counts)))
    refuse_cells(bad, cells, column, table.locate, "--matrix needs whole counts of 0 or more, not shares.")
    return counts


def _ends_in_sums(counts: Floats) -> bool:
    return len(counts) > 1 and bool((counts[:-1].sum(axis=0) == counts[-1]).all())
