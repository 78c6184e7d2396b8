"""Column names that are not where the header is."""

import numpy as np
import pyarrow.compute as pc

from reportgen.errors import InputError, quoted, typed
from reportgen.ingest.checks.evidence import Evidence
from reportgen.ingest.column_names import PREDICTED, TRUE, LabelKind
from reportgen.ingest.layout.counts import unused_columns
from reportgen.ingest.sources.cells import as_text
from reportgen.ingest.sources.lookup import Column
from reportgen.ingest.sources.table import Table
from reportgen.text import plain


def a_row_holds_headings(evidence: Evidence) -> None:
    """A second row of headings, or the header of an appended file whose columns are in another order."""
    layout, counts = evidence.layout, evidence.counts
    predicted = layout.models[0].labels
    if evidence.options.exact_labels or not predicted or not predicted.source.has_header:
        return
    names = {plain(name) for name in (*layout.true.source.columns, *predicted.source.columns)} - {""}

    def headings(column: Column) -> dict[int, str]:
        return {
            number: text
            for number, text in enumerate(counts.spellings[column])
            if not text.isdigit()
            and (plain(text) in names or TRUE.is_named_by(text) or PREDICTED.is_named_by(text))
        }

    if not (in_true := headings(layout.true)) or not (in_predicted := headings(predicted)):
        return
    true_numbers, predicted_numbers = counts.cells.keys[:2]
    for true_number, true_text in in_true.items():
        is_true = true_numbers == true_number
        for predicted_number in np.unique(predicted_numbers[is_true]).tolist():
            text = in_predicted.get(predicted_number)
            # Real labels may share names with columns, but do not keep to one wrong pair.
            keep_to_each_other = (is_true == (predicted_numbers == predicted_number)).all()
            if text and text != true_text and keep_to_each_other and _is_rare(evidence, is_true):
                raise InputError(
                    f"{predicted.source.name} has a row that holds the headings {quoted(true_text)} and "
                    f"{quoted(text)}. Keep one row of headings; if files were joined, give their folder "
                    "instead, as their columns may be in another order. If these are labels, add "
                    "--exact-labels."
                )


def labels_move_to_another_column(evidence: Evidence) -> None:
    """As when a key is renamed part of the way through a log."""
    columns = [(TRUE, evidence.layout.true), *((PREDICTED, model.labels) for model in evidence.layout.models)]
    for kind, column in columns:
        if not column or "" not in evidence.counts.spellings[column]:
            continue
        if rival := _stand_in(evidence, kind, column):
            raise InputError(
                f"{column.source.name}: some rows have their {kind.meaning} in {quoted(column.name)} and "
                f"others in {quoted(rival.name)}. Give them one name, or to use only the first add "
                f"{kind.option} {typed(column.name)}."
            )


def _is_rare(evidence: Evidence, cells: np.ndarray) -> bool:
    count = evidence.counts.cells.count
    return bool(count[cells].sum() < count.sum() / 2)


def _stand_in(evidence: Evidence, kind: LabelKind, column: Column) -> Column | None:
    """Another column of that kind that is filled only where this one is empty."""
    was_named = evidence.options.true if kind is TRUE else evidence.options.pred
    table = column.source
    if was_named or not isinstance(table, Table):
        return None
    for rival in unused_columns(table, evidence.layout.columns):
        if kind.is_named_by(rival.name):
            stands_in = overlaps = False
            for batch in table.batches([column.name, rival.name]):
                own, other = (np.asarray(pc.not_equal(as_text(cells), "")) for cells in batch.columns)
                stands_in |= bool((other & ~own).any())
                overlaps |= bool((other & own).any())
            if stands_in and not overlaps:
                return rival
    return None
