"""Files and runs that should hold the same rows, and do not."""

from collections.abc import Iterator

import numpy as np

from reportgen.errors import InputError, OtherRows, quoted, typed
from reportgen.ingest.checks.evidence import Evidence
from reportgen.ingest.spelling import canonical
from reportgen.sums import Floats, add_up, sum_by
from reportgen.tally import NO_LABEL, Notice


def files_disagree_on_true_labels(evidence: Evidence) -> None:
    layout, lookups = evidence.layout, evidence.lookups
    for column, lookup in lookups.copies_of_truth.items():
        pairs = evidence.counts.copies[column]
        real, copy = lookups.true[pairs.keys[0]], lookup[pairs.keys[1]]
        differ = (real != copy) & (real != NO_LABEL)
        if differ.any():
            advice = "If the rows are in another order, sort them alike or pair them with --id COL."
            if layout.ids_of(column.source):
                advice = "Check that both files are of one test set, and that --id names the right column."
            raise OtherRows(
                f"{layout.true.source.name} and {column.source.name} disagree on the true label of "
                f"{pairs.count[differ].sum():,.0f} rows, such as {_written(real[differ][0], evidence)} "
                f"against {_written(copy[differ][0], evidence)}. {advice}"
            )


def _written(answer: int, evidence: Evidence) -> str:
    labels, sets = evidence.labels.labels, evidence.lookups.sets
    if answer == NO_LABEL:
        return quoted("")
    return quoted(labels[answer] if sets is None else ", ".join(labels[label] for label in sets[answer]))


def files_disagree_on_folds(evidence: Evidence) -> None:
    """They may call a fold by different names, as long as they put the same rows in it."""
    fold, spellings = evidence.layout.fold, evidence.counts.spellings
    for column in evidence.layout.copies_of_fold:
        assert fold
        pairs = {
            (canonical(spellings[fold][first]), canonical(spellings[column][second]))
            for first, second in zip(*evidence.counts.copies[column].keys, strict=True)
        }
        match_one_to_one = all(len(set(side)) == len(pairs) for side in zip(*pairs, strict=True))
        if not match_one_to_one:
            raise InputError(
                f"{fold.source.name} and {column.source.name} put the rows in different folds, so their "
                "folds cannot be set side by side. Leave out --fold to compare the pooled figures."
            )


def runs_differ_in_size(evidence: Evidence) -> None:
    runs, column = evidence.runs, evidence.layout.run
    if not runs or not column:
        return
    sizes = _rows_by_class_and_run(evidence).sum(axis=0)
    if sizes.min() < sizes.max():
        smallest, largest = (runs.names[place] or "" for place in (sizes.argmin(), sizes.argmax()))
        raise InputError(
            f"{column.place} has {sizes.max():,.0f} rows for {quoted(largest)} and {sizes.min():,.0f} for "
            f"{quoted(smallest)}, but runs must be the same rows again. If they are disjoint parts of the "
            f"data, use --fold {typed(column.name)} instead; if one is unfinished, keep the others with "
            "--where."
        )


def runs_differ_in_classes(evidence: Evidence) -> Iterator[Notice]:
    if evidence.runs and np.ptp(_rows_by_class_and_run(evidence), axis=1).any():
        yield Notice("runs_have_other_rows")


def _rows_by_class_and_run(evidence: Evidence) -> Floats:
    runs, cells, lookups = evidence.runs, evidence.counts.cells, evidence.lookups
    assert runs
    is_scored = evidence.cell_is_scored
    keys = [lookups.true[cells.keys[0]], runs.of_spelling[cells.keys[-1]]]
    (true, run), [rows] = add_up([key[is_scored] for key in keys], [cells.count[is_scored]])
    width = len(runs.names)
    return sum_by(true * width + run, rows, lookups.size * width).reshape(-1, width)
