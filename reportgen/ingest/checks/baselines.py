"""Baselines that were not tested on the same rows, or not in the same way."""

import numpy as np

from reportgen.errors import InputError, listed, quoted
from reportgen.ingest.checks.evidence import Evidence
from reportgen.ingest.settings import settings_of

# Settings under which the same predictions would get other numbers, and the options behind them.
_MUST_AGREE = {
    "ignore": "--ignore",
    "names": "--names",
    "only_true_classes": "--only-true-classes",
    "ignore_case": "--ignore-case",
    "exact_labels": "--exact-labels",
    "weighted": "--weight",
}


def files_disagree_on_true_labels(evidence: Evidence) -> None:
    layout, labels = evidence.layout, evidence.labels
    for column, pairs in evidence.counts.copies_of_truth.items():
        real = np.array([label or "" for label in labels.true], dtype=object)[pairs.keys[0]]
        copy = np.array([label or "" for label in labels.copies_of_truth[column]], dtype=object)[
            pairs.keys[1]
        ]
        differ = (real != copy) & (real != "")
        if differ.any():
            advice = "If the rows are in another order, pair them with --id COL."
            if layout.ids_of(column.source):
                advice = "Check that both files are of one test set, and that --id names the right column."
            raise InputError(
                f"{layout.true.source.name} and {column.source.name} disagree on the true label of "
                f"{pairs.count[differ].sum():,.0f} rows, such as {quoted(real[differ][0])} against "
                f"{quoted(copy[differ][0])}. {advice}"
            )


def saved_report_has_other_settings(evidence: Evidence) -> None:
    if not (saved := evidence.inputs.saved):
        return
    settings = vars(settings_of(evidence.inputs, evidence.layout, evidence.options))
    if differing := [
        option for key, option in _MUST_AGREE.items() if saved.settings.get(key) != settings[key]
    ]:
        raise InputError(
            f"{saved.name} was made with other settings for {' and '.join(differing)}, so its numbers are "
            "not comparable. Use the same settings, or make the baseline again."
        )


def saved_report_has_other_classes(evidence: Evidence) -> None:
    if not (saved := evidence.inputs.saved):
        return
    classes = {evidence.labels.saved[cell.true] for cell in saved.cells}
    if classes.isdisjoint(evidence.labels.true_labels.labels):
        raise InputError(
            "The stored baseline has no class in common with this run: it has "
            f"{listed(sorted(classes), 4)}. Make it again, from the same test set."
        )
