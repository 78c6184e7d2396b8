"""Stored reports that were not made on the same test set, or not in the same way."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from reportgen.errors import InputError, listed
from reportgen.ingest.checks.evidence import Evidence
from reportgen.ingest.labels.label_map import LabelMap
from reportgen.ingest.labels.lookups import Lookups, look_up
from reportgen.ingest.layout.true_sets import refuse_single_label_options
from reportgen.ingest.sources.inputs import Inputs, Stored
from reportgen.ingest.spelling import PADDING
from reportgen.options import Options, flag
from reportgen.saved import MULTI_LABEL, SINGLE_LABEL, SavedReport
from reportgen.sums import Floats, Ints, divide, sum_by
from reportgen.tally import NO_LABEL, Notice, Settings

# Settings under which the same predictions would get other numbers, and the options behind them.
_MUST_AGREE = {
    "ignore": "ignore",
    "names": "names",
    "only_true_classes": "only_true_classes",
    "ignore_case": "ignore_case",
    "exact_labels": "exact_labels",
    "weighted": "weight",
    "prevalence": "prevalence",
    "background": "background",
}
_NEED_ROWS = ("by", "examples", "fold", "baseline_pred")


class _Weighted(NamedTuple):
    """What a stored report's weights are held against."""

    name: str
    filters: list[str]
    amounts: Floats  # by kind of amount, and class


def reports_have_other_settings(evidence: Evidence) -> None:
    for stored in evidence.inputs.stored:
        _refuse_other_settings(stored.report, vars(evidence.settings), evidence.layout.is_multilabel)


def reports_have_other_rows(evidence: Evidence) -> Iterator[Notice]:
    inputs, labels, weight = evidence.inputs, evidence.labels, evidence.layout.weight
    weighted = None
    if weight and inputs.stored:
        cells = evidence.counts.cells
        amounts = _amounts_by_class(evidence.lookups.true[cells.keys[0]], cells.amounts, evidence.lookups)
        weighted = _Weighted(weight.place, _filters(evidence.options.where), amounts)
    for number, stored in enumerate(inputs.stored):
        amounts = _saved_amounts(stored.report, number, evidence.lookups)
        yield from _check_rows(stored, amounts, labels, _filters(evidence.options.where), weighted)


def check_only_stored(
    inputs: Inputs, labels: LabelMap, settings: Settings, options: Options
) -> Iterator[Notice]:
    """With no predictions to read, the reports must agree with each other and with the options."""
    first = inputs.stored[0].report
    if inputs.baseline:
        raise InputError(
            f"{inputs.baseline.name} holds predictions, but every model is a stored report. Give it as one "
            "more model, or give its stored report as --baseline FILE."
        )
    if options.weight and not first.settings["weighted"]:
        raise InputError(f"{first.name} is a stored report with no rows to weight. Leave out --weight.")
    if options.where and _filters(options.where) != _filters_of(first):
        raise InputError(f"{first.name} is a stored report with no rows to filter. Leave out --where.")
    stored_thresholds = [stored.report.settings.get("threshold") for stored in inputs.stored]
    if options.common_threshold is not None and options.common_threshold not in stored_thresholds:
        raise InputError(f"{first.name} is a stored report with no scores to cut. Leave out --threshold.")
    if first.is_multilabel:
        refuse_single_label_options(options, has_confidence=False)
    for stored in inputs.stored:
        _refuse_other_settings(stored.report, vars(settings), first.is_multilabel)
    lookups = look_up(labels, inputs.stored, None)
    filters = _filters_of(first)
    weighted = (
        _Weighted(first.name, filters, _saved_amounts(first, 0, lookups)) if settings.weighted else None
    )
    for number, stored in enumerate(inputs.stored):
        amounts = _saved_amounts(stored.report, number, lookups)
        yield from _check_rows(stored, amounts, labels, filters, weighted)
    if unused := [flag(name) for name in _NEED_ROWS if getattr(options, name)]:
        yield Notice("stored_has_no_rows", {"names": unused})


def _refuse_other_settings(saved: SavedReport, settings: Mapping[str, Any], is_multilabel: bool) -> None:
    if saved.is_multilabel != is_multilabel:
        kinds = (MULTI_LABEL, SINGLE_LABEL) if saved.is_multilabel else (SINGLE_LABEL, MULTI_LABEL)
        raise InputError(
            f"{saved.name} is a report of {kinds[0]} data, and this is {kinds[1]}, so their numbers are not "
            "comparable. Make that report again."
        )
    then, now = (_with_padding_ignored(one) for one in (saved.settings, settings))
    if differing := [flag(option) for key, option in _MUST_AGREE.items() if then.get(key) != now[key]]:
        raise InputError(
            f"{saved.name} was made with other settings for {' and '.join(differing)}, so its numbers are "
            "not comparable. Use the same settings, or make that report again."
        )


def _check_rows(
    stored: Stored, amounts: Floats, labels: LabelMap, filters: list[str], weighted: _Weighted | None
) -> Iterator[Notice]:
    saved = stored.report
    classes = {labels.saved[label] for label in saved.true_labels}
    if classes.isdisjoint(labels.true_labels.labels):
        raise InputError(
            f"The stored report {saved.name} has no class in common with this run: it has "
            f"{listed(sorted(classes), 4)}. Make it again, from the same test set."
        )
    then = _filters_of(saved)
    if weighted and then == weighted.filters:
        _refuse_other_weights(saved, amounts, labels, weighted)
    if then != filters and not stored.is_baseline:
        yield Notice("stored_other_filter", {"name": stored.name})
    elif then != filters:
        yield Notice("baseline_other_filter" if then else "baseline_unfiltered", {"names": then or filters})


def _refuse_other_weights(saved: SavedReport, then: Floats, labels: LabelMap, weighted: _Weighted) -> None:
    """The same rows weighted in another way give other figures with no change in the model."""
    now = weighted.amounts
    if (now[0] != then[0]).any():
        return  # these are other rows, which gets a notice
    has_prevalence = bool(labels.priorities.prevalence)
    shares_now, shares_then = _shares(now, has_prevalence), _shares(then, has_prevalence)
    if not np.allclose(shares_now, shares_then, rtol=1e-4, atol=1e-12):
        raise InputError(
            f"{saved.name} has the same rows, but other weights than those in {weighted.name}, so its "
            "numbers are not comparable. Use the same --weight, or make that report again."
        )


def _shares(amounts: Floats, has_prevalence: bool) -> Floats:
    """Each class's share of the weights and of their squares, as scaling every weight changes no figure."""
    weights = amounts[1:]
    shares: Floats = weights / weights.sum(axis=1, keepdims=True)
    if has_prevalence:  # which scaled each class's weights, but not their spread
        weight, weight_squared = shares
        effective_rows = np.nan_to_num(divide(weight**2, weight_squared))
        shares = effective_rows / effective_rows.sum()
    return shares


def _saved_amounts(saved: SavedReport, number: int, lookups: Lookups) -> Floats:
    texts, _, *amounts, _ = zip(*saved.cells, strict=True)
    true = np.where([text == PADDING for text in texts], NO_LABEL, lookups.stored[number][0])
    return _amounts_by_class(true, [np.array(amount) for amount in amounts], lookups)


def _amounts_by_class(true: Ints, amounts: Sequence[Floats], lookups: Lookups) -> Floats:
    is_scored = true != NO_LABEL
    return np.stack([sum_by(true[is_scored], amount[is_scored], lookups.size) for amount in amounts])


def _filters(pairs: Iterable[Sequence[str]]) -> list[str]:
    return sorted({"=".join(map(str, pair)) for pair in pairs})


def _filters_of(saved: SavedReport) -> list[str]:
    return _filters(saved.settings["where"])


def _with_padding_ignored(settings: Mapping[str, Any]) -> dict[str, Any]:
    """Padding is left out whether `--ignore` names it or not."""
    implied = [] if settings.get("exact_labels") else [PADDING]
    return {**settings, "ignore": {*settings["ignore"], *implied}}
