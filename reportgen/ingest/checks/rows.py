"""Rows that are damaged, or that may not be what they are taken for."""

from collections.abc import Iterator

import numpy as np

from reportgen.errors import InputError, quoted
from reportgen.ingest.checks.evidence import Evidence
from reportgen.ingest.column_names import is_count
from reportgen.ingest.layout.counts import unused_columns
from reportgen.ingest.sources.cells import as_text
from reportgen.ingest.sources.table import Table
from reportgen.tally import MIN_TOTAL_WEIGHT, Notice


def scored_row_has_a_bad_cell(evidence: Evidence) -> None:
    codes = evidence.labels.true_labels.by_spelling
    for cell in evidence.counts.bad_cells:
        if codes.get(cell.true) is not None:
            assert isinstance(cell.column.source, Table)
            cell.column.source.refuse_cell(cell.row, cell.column.name, cell.requirement)


def all_weights_are_zero(evidence: Evidence) -> None:
    cells, column = evidence.counts.cells, evidence.layout.weight
    is_scored = np.array([label is not None for label in evidence.labels.true])[cells.keys[0]]
    if column and cells.amounts[1][is_scored].sum() < MIN_TOTAL_WEIGHT:
        raise InputError(f"The weights in {quoted(column.name)} are all 0, so nothing is left to score.")


def count_column_is_unused(evidence: Evidence) -> Iterator[Notice]:
    layout = evidence.layout
    if layout.count:
        return
    for column in unused_columns(layout.sources[0], layout.columns):
        if is_count(column.name):
            yield Notice("count_column_unused", {"column": column.name})
            return


def ids_repeat(evidence: Evidence) -> Iterator[Notice]:
    """Ids that repeat among the first rows suggest several models in one file."""
    table = evidence.layout.sources[0]
    ids = [name for name in table.columns if name.casefold() == (evidence.options.id or "id").casefold()]
    if len(ids) == 1 and isinstance(table, Table):
        [pieces] = table.head(ids)
        texts = [text for piece in pieces for text in as_text(piece).to_pylist() if text]
        if len(set(texts)) < len(texts):
            yield Notice("ids_repeat", {"column": ids[0]})
