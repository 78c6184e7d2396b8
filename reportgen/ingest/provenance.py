"""The record of how the input was read, which every report shows."""

from collections.abc import Iterator
from typing import Any

from reportgen.ingest.coding import Coding
from reportgen.ingest.formats.label_list import LabelList
from reportgen.ingest.formats.open import public_name
from reportgen.ingest.plan import EXAMPLE, SLICE, Plan
from reportgen.tally import Source


def settings_of(plan: Plan) -> dict[str, Any]:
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


def source_of(plan: Plan, name: str | None, coding: Coding) -> Source:
    columns: dict[str, tuple[str, ...]] = {}
    for role, column in () if plan.options.matrix else _columns(plan, coding):
        if column is not None:
            columns[role] = (*columns.get(role, ()), column)
    has_baseline_file = "baseline" in plan.readings[-1].models and len(plan.readings) > 1
    pairing = "id" if "baseline_id" in columns else "position" if has_baseline_file else "row"
    return Source(
        name,
        columns,
        public_name(plan.options.truth_file),
        public_name(plan.options.baseline),
        pairing,
        coding.scored_class.get("predicted"),
    )


def _columns(plan: Plan, coding: Coding) -> Iterator[tuple[str, str | None]]:
    for reading in plan.readings:
        if not isinstance(reading.table, LabelList):
            yield "true", reading.texts.get("true")
            yield from ((role, model.labels) for role, model in reading.models.items())
        if reading.pairs_with:
            yield "baseline_id" if "baseline" in reading.models else "truth_id", reading.id
    yield from plan.amounts.items()
    for option, prefix in [("by", SLICE), ("examples", EXAMPLE)]:
        yield from ((option, column) for role, column in plan.texts.items() if role.startswith(prefix))
    model = plan.models["predicted"]
    if "predicted" in coding.score_labels or not model.labels:
        yield from (("confidence" if model.confidence else "scores", name) for name in model.score_columns)
