"""From what was collected to the Tally."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from reportgen.errors import InputError, listed, quoted
from reportgen.ingest.coding import Coding, settle_labels
from reportgen.ingest.collector import Collector
from reportgen.ingest.formats.label_list import LabelList
from reportgen.ingest.formats.open import public_name
from reportgen.ingest.models import sampled_labels
from reportgen.ingest.plan import EXAMPLE, SLICE, Plan
from reportgen.ingest.rows import SCORES
from reportgen.ingest.spelling import is_number, looks_missing, natural_key, plain_number, tidy
from reportgen.ingest.stored import read_stored, stored_labels, with_label_positions
from reportgen.tally import NO_LABEL, Example, Ints, Notice, Scores, SliceTally, Source, Tally

MAX_ROWS = 10**12
MIN_TOTAL_WEIGHT = 1e-100


def assemble(plan: Plan, collector: Collector, name: str | None) -> Tally:
    counted = collector.cells.frame()
    _refuse_if_unusable(plan, counted)
    settings = _settings(plan)
    stored = read_stored(plan.stored, settings) if plan.stored else None
    coding = settle_labels(plan, collector, counted, stored_labels(stored) if stored else ())
    cells = coding.apply(counted)
    if cells["weight"].sum() < MIN_TOTAL_WEIGHT:
        raise InputError(
            f"The weights in {quoted(plan.amounts['weight'])} are all 0, so nothing is left to score."
        )
    skipped = int(counted["count"].sum()) - int(cells["count"].sum())

    slices, slice_codes = [], {}
    for role, counter in collector.slices.items():
        values, slice_codes[role] = _slice_values(collector.vocabularies[role].spellings)
        sliced = coding.apply(counter.frame().rename(columns={role: "slice"}), slice=slice_codes[role])
        slices.append(SliceTally(role.removeprefix(SLICE), values, sliced))
    scores = _scores(plan, collector, coding, slice_codes)
    notices = [*plan.notices, *collector.notices, *coding.notices]
    if skipped and plan.options.ignore:
        notices.insert(0, Notice("rows_ignored", {"rows": skipped, "names": list(plan.options.ignore)}))
    elif skipped:
        notices.insert(0, Notice("rows_skipped", {"rows": skipped}))
    return Tally(
        coding.labels,
        cells,
        _source(plan, name, coding),
        settings,
        skipped,
        tuple(notices),
        coding.positive,
        tuple(slices),
        scores.get("predicted"),
        scores.get("baseline"),
        with_label_positions(stored, coding.labels) if stored else None,
        _examples(plan, collector, coding, cells),
    )


def _refuse_if_unusable(plan: Plan, counted: pd.DataFrame) -> None:
    name = plan.main.table.name
    if counted["count"].sum() > MAX_ROWS:
        raise InputError(f"{name}: the counts add up to more than {MAX_ROWS:,} rows, which is the limit.")
    if len(counted):
        return
    for reading in plan.readings:
        for column in reading.where:
            seen = sorted(sampled_labels(reading.table, column), key=natural_key)
            hint = f" Column {quoted(column)} starts with the values {listed(seen)}." if seen else ""
            raise InputError(f"{reading.table.name}: no rows match --where.{hint}")
    raise InputError(f"{name} has no rows to score. It needs a row for each prediction under the header.")


def _settings(plan: Plan) -> dict[str, Any]:
    options = plan.options
    return {
        "ignore": sorted(options.ignore),
        "names": dict(plan.names),
        "only_true_classes": bool(options.only_true_classes),
        "ignore_case": bool(options.ignore_case),
        "exact_labels": bool(options.exact_labels),
        "weighted": "weight" in plan.amounts,
        "threshold": plan.models["predicted"].threshold,
        "score_of": options.score_of,
        "where": [list(pair) for pair in options.where],
        "betas": list(options.betas),
    }


def _source(plan: Plan, name: str | None, coding: Coding) -> Source:
    def named() -> Iterator[tuple[str, str | None]]:
        for reading in plan.readings:
            if not isinstance(reading.table, LabelList):
                for role, column in reading.texts.items():
                    yield role[: role.find(":") + 1] or role, column
                yield from ((role, model.labels) for role, model in reading.models.items())
            yield from reading.amounts.items()
            if reading is not plan.main:
                yield "baseline_id" if "baseline" in reading.models else "truth_id", reading.id
        model = plan.models["predicted"]
        if "predicted" in coding.score_labels or not model.labels:
            yield from (
                ("confidence" if model.confidence else "scores", column) for column in model.score_columns
            )

    roles = {SLICE: "by", EXAMPLE: "examples"}
    columns: dict[str, list[str]] = {}
    for role, column in named():
        if column is not None and role != "baseline_true" and not plan.options.matrix:
            columns.setdefault(roles.get(role, role), []).append(column)
    baseline = plan.readings[-1]
    pairing = "id" if baseline.id else "position"
    return Source(
        name,
        {role: tuple(names) for role, names in columns.items()},
        public_name(plan.options.truth_file),
        public_name(plan.options.baseline),
        pairing=pairing if baseline is not plan.main and "baseline" in baseline.models else "row",
        scored_class=coding.scored_class.get("predicted"),
    )


def _slice_values(spellings: list[str]) -> tuple[tuple[str | None, ...], Ints]:
    """The distinct values in order, with None for missing ones last, and each spelling's place there."""
    texts = [plain_number(tidy(text)) for text in spellings]
    # Among words, NA may be a region and None a category.
    numeric = all(is_number(text) for text in texts if text and not looks_missing(text))
    values = [None if not text or (numeric and looks_missing(text)) else text for text in texts]
    ordered = (*sorted({value for value in values if value is not None}, key=natural_key), None)
    return ordered, np.array([ordered.index(value) for value in values])


def _scores(
    plan: Plan, collector: Collector, coding: Coding, slice_codes: dict[str, Ints]
) -> dict[str, Scores]:
    if not coding.score_labels:
        return {}
    true = coding.codes["true"][collector.kept("true")]
    scored, weight = true != NO_LABEL, None
    if plan.amounts:
        scored &= collector.kept("count")
        weight = collector.kept("weight")[scored]
    rows = slice(None) if scored.all() else scored
    slices = {
        role.removeprefix(SLICE): codes[collector.kept(role)[rows]] for role, codes in slice_codes.items()
    }
    found = {}
    for role, labels in coding.score_labels.items():
        model, values = plan.models[role], collector.kept(role + SCORES)[:, rows]
        found[role] = Scores(
            true[rows],
            coding.codes[role][collector.kept(role)[rows]],
            weight,
            columns={} if model.confidence else dict(zip(labels, values, strict=True)),
            confidence=values[0] if model.confidence else None,
            slices=slices,
            threshold=model.threshold,
            threshold_class=coding.scored_class.get(role),
        )
    return found


def _examples(plan: Plan, collector: Collector, coding: Coding, cells: pd.DataFrame) -> tuple[Example, ...]:
    if not collector.examples:
        return ()
    model = plan.models["predicted"]
    score_of = coding.scored_class["predicted"] if model.score else None
    return collector.examples.examples(
        coding.codes["true"], coding.codes["predicted"], cells, bool(model.score_columns), score_of
    )
