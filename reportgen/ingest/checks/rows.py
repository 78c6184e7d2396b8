"""Rows that are damaged, or that are not what they are taken for."""

from collections.abc import Iterator

from reportgen.errors import InputError, listed, quoted, typed
from reportgen.ingest.checks.evidence import Evidence
from reportgen.ingest.column_names import is_surely_count, tells_runs_apart
from reportgen.ingest.layout.choose import selecting_columns
from reportgen.ingest.layout.counts import unused_columns
from reportgen.ingest.rows.bad_cells import ANY_SET
from reportgen.ingest.sources.table import Table
from reportgen.ingest.spelling import natural_key
from reportgen.tally import MIN_TOTAL_WEIGHT, Notice


def scored_row_has_a_bad_cell(evidence: Evidence) -> None:
    codes = evidence.labels.true_labels.by_spelling
    for cell in evidence.counts.bad_cells:
        if evidence.layout.is_multilabel:
            is_scored = cell.true == ANY_SET
        else:
            is_scored = codes.get(cell.true) is not None
        if is_scored:
            assert isinstance(cell.column.source, Table)
            cell.column.source.refuse_cell(cell.row, cell.column.name, cell.requirement)


def all_weights_are_zero(evidence: Evidence) -> None:
    cells, column = evidence.counts.cells, evidence.layout.weight
    if column and cells.weight[evidence.cell_is_scored].sum() < MIN_TOTAL_WEIGHT:
        raise InputError(f"The weights in {quoted(column.name)} are all 0, so nothing is left to score.")


def counts_were_recognised(evidence: Evidence) -> Iterator[Notice]:
    layout = evidence.layout
    if layout.count_was_recognised and layout.count:
        yield Notice("counts_recognised", {"column": layout.count.name})


def count_column_is_unused(evidence: Evidence) -> Iterator[Notice]:
    layout = evidence.layout
    if layout.count or evidence.options.no_counts:
        return
    for column in unused_columns(layout.sources[0], layout.columns):
        if is_surely_count(column.name):
            yield Notice("count_column_unused", {"column": column.name})
            return


def models_or_runs_are_stacked(evidence: Evidence) -> None:
    if not evidence.repeats:
        return
    layout, source = evidence.layout, evidence.layout.sources[0]
    for column in unused_columns(source, [*layout.columns, *selecting_columns(source, evidence.options)]):
        if tells_runs_apart(column.name) and len(values := column.source.some_values(column.name)) > 1:
            values = sorted(values, key=natural_key)
            raise InputError(
                f"{evidence.repeats.column.place} repeats its ids, and {quoted(column.name)} varies "
                f"({listed(values, 4)}), so the file seems to stack several models or runs. Rank them with "
                f"--models {typed(column.name)}, pool the runs of one method with --run "
                f"{typed(column.name)}, or keep one with --where {typed(f'{column.name}={values[0]}')}. If "
                "the rows are all different cases, add --no-ids."
            )


def slices_are_models(evidence: Evidence) -> Iterator[Notice]:
    repeats = evidence.repeats
    for number, column in enumerate(evidence.layout.by):
        if repeats and tells_runs_apart(column.name) and repeats.within_slices[number] < repeats.rows_per_id:
            yield Notice("slices_are_models", {"column": column.name})


def ids_repeat(evidence: Evidence) -> Iterator[Notice]:
    if repeats := evidence.repeats:
        yield Notice("ids_repeat", {"column": repeats.column.name, "size": repeats.rows_per_id})
