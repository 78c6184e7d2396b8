"""From what was collected to the Tally."""

import numpy as np
import pandas as pd

from reportgen.errors import InputError, quoted
from reportgen.ingest.coding import Coding, settle_labels
from reportgen.ingest.collector import Collector
from reportgen.ingest.plan import SLICE, Plan
from reportgen.ingest.provenance import settings_of, source_of
from reportgen.ingest.score_keeper import ScoreKeeper
from reportgen.ingest.spelling import canonical, is_number, looks_missing, natural_key
from reportgen.ingest.stored import read_stored
from reportgen.tally import MIN_TOTAL_WEIGHT, NO_LABEL, Example, Ints, Notice, Scores, SliceTally, Tally

MAX_ROWS = 10**12


def assemble(plan: Plan, collector: Collector, name: str | None) -> Tally:
    counted = collector.cells.frame()
    _refuse_if_unusable(plan, counted)
    settings = settings_of(plan)
    stored = read_stored(plan.stored, settings) if plan.stored else None
    coding = settle_labels(plan, collector, counted, stored)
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
    scores = _scores(plan, collector.scores, coding, slice_codes)
    notices = [*plan.notices, *collector.scores.notices, *coding.notices]
    if skipped and plan.options.ignore:
        notices.insert(0, Notice("rows_ignored", {"rows": skipped, "names": list(plan.options.ignore)}))
    elif skipped:
        notices.insert(0, Notice("rows_skipped", {"rows": skipped}))
    return Tally(
        coding.labels,
        cells,
        source_of(plan, name, coding),
        settings,
        skipped,
        tuple(notices),
        coding.positive,
        tuple(slices),
        scores.get("predicted"),
        scores.get("baseline"),
        coding.stored,
        _examples(plan, collector, coding, cells),
    )


def _refuse_if_unusable(plan: Plan, counted: pd.DataFrame) -> None:
    name = plan.main.table.name
    if counted["count"].sum() > MAX_ROWS:
        raise InputError(f"{name}: the counts add up to more than {MAX_ROWS:,} rows, which is the limit.")
    if counted.empty:
        raise InputError(f"{name} has no rows to score. It needs a row for each prediction under the header.")


def _slice_values(spellings: list[str]) -> tuple[tuple[str | None, ...], Ints]:
    """The distinct values in order, with None for missing ones last, and each spelling's place there."""
    texts = [canonical(text) for text in spellings]
    # Among words, NA may be a region and None a category.
    numeric = all(is_number(text) for text in texts if text and not looks_missing(text))
    values = [None if not text or (numeric and looks_missing(text)) else text for text in texts]
    ordered = (*sorted({value for value in values if value is not None}, key=natural_key), None)
    return ordered, np.array([ordered.index(value) for value in values])


def _scores(
    plan: Plan, keeper: ScoreKeeper, coding: Coding, slice_codes: dict[str, Ints]
) -> dict[str, Scores]:
    if not coding.score_labels:
        return {}
    true = coding.codes["true"][keeper.codes("true")]
    scored, weight = true != NO_LABEL, None
    if (amounts := keeper.counts_and_weights()) is not None:
        scored &= amounts[0] > 0
        weight = amounts[1][scored]
    rows = slice(None) if scored.all() else scored
    slices = {
        role.removeprefix(SLICE): codes[keeper.codes(role)[rows]] for role, codes in slice_codes.items()
    }
    found = {}
    for role, labels in coding.score_labels.items():
        model, values = plan.models[role], keeper.take_scores(role)[:, rows]
        found[role] = Scores(
            true[rows],
            coding.codes[role][keeper.codes(role)[rows]],
            weight,
            columns={} if model.confidence else dict(zip(labels, values, strict=True)),
            confidence=values[0] if model.confidence else None,
            slices=slices,
            threshold=model.threshold,
            scored_class=coding.scored_class.get(role),
            other_class=coding.other_class.get(role),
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
