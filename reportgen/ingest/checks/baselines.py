"""Baselines that were not tested on the same rows, or not in the same way."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from reportgen.errors import InputError, listed, quoted
from reportgen.ingest.checks.evidence import Evidence
from reportgen.ingest.settings import settings_of
from reportgen.ingest.spelling import PADDING
from reportgen.saved import SavedReport
from reportgen.sums import Floats, Ints, divide, sum_by
from reportgen.tally import NO_LABEL, Notice

# Settings under which the same predictions would get other numbers, and the options behind them.
_MUST_AGREE = {
    "ignore": "--ignore",
    "names": "--names",
    "only_true_classes": "--only-true-classes",
    "ignore_case": "--ignore-case",
    "exact_labels": "--exact-labels",
    "weighted": "--weight",
    "prevalence": "--prevalence",
    "background": "--background",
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
            advice = "If the rows are in another order, sort them alike or pair them with --id COL."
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
    settings = vars(
        settings_of(evidence.inputs, evidence.layout, evidence.labels.priorities, evidence.options)
    )
    then, now = (_with_padding_ignored(one) for one in (saved.settings, settings))
    if differing := [option for key, option in _MUST_AGREE.items() if then.get(key) != now[key]]:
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


def saved_report_has_another_filter(evidence: Evidence) -> Iterator[Notice]:
    saved = evidence.inputs.saved
    if saved and (then := _filters_of(saved)) != _filters(evidence.options.where):
        if then:
            yield Notice("baseline_other_filter", {"names": then})
        else:
            yield Notice("baseline_unfiltered", {"names": _filters(evidence.options.where)})


def saved_report_has_other_weights(evidence: Evidence) -> None:
    """The same rows weighted in another way give other figures with no change in the model."""
    saved, labels, weight = evidence.inputs.saved, evidence.labels, evidence.layout.weight
    if not saved or not weight or _filters_of(saved) != _filters(evidence.options.where):
        return
    cells = evidence.counts.cells
    now = _amounts_by_class(labels.positions(labels.true)[cells.keys[0]], cells.amounts, len(labels.labels))
    true, _, *amounts = zip(*saved.cells, strict=True)
    saved_true = labels.positions(None if text == PADDING else labels.saved[text] for text in true)
    then = _amounts_by_class(saved_true, [np.array(amount) for amount in amounts], len(labels.labels))
    if (now[0] != then[0]).any():
        return  # these are other rows, which gets a notice
    # Shares, because scaling every weight changes no figure.
    shares_now, shares_then = (one[1:] / one[1:].sum(axis=1, keepdims=True) for one in (now, then))
    if evidence.labels.priorities.prevalence:  # which scaled each class's weights, but not their spread
        shares_now, shares_then = (
            np.nan_to_num(divide(one[0] ** 2, one[1])) for one in (shares_now, shares_then)
        )
        shares_now, shares_then = shares_now / shares_now.sum(), shares_then / shares_then.sum()
    if not np.allclose(shares_now, shares_then, rtol=1e-4, atol=1e-12):
        raise InputError(
            f"{saved.name} has the same rows, but other weights than those in {quoted(weight.name)}, so its "
            "numbers are not comparable. Use the same --weight, or make the baseline again."
        )


def _amounts_by_class(true: Ints, amounts: Sequence[Floats], size: int) -> Floats:
    is_scored = true != NO_LABEL
    return np.stack([sum_by(true[is_scored], amount[is_scored], size) for amount in amounts])


def _filters(pairs: Iterable[Sequence[str]]) -> list[str]:
    return sorted({"=".join(map(str, pair)) for pair in pairs})


def _filters_of(saved: SavedReport) -> list[str]:
    return _filters(saved.settings["where"])


def _with_padding_ignored(settings: Mapping[str, Any]) -> dict[str, Any]:
    """Padding is left out whether `--ignore` names it or not."""
    implied = [] if settings.get("exact_labels") else [PADDING]
    return {**settings, "ignore": {*settings["ignore"], *implied}}
