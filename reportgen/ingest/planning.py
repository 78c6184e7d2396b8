"""Choosing the columns, before any counting starts."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import islice

from reportgen.errors import InputError, quoted
from reportgen.ingest import columns
from reportgen.ingest.cells import distinct_texts
from reportgen.ingest.counting import MAX_LABELS
from reportgen.ingest.filters import Filtered
from reportgen.ingest.formats.json_files import StoredReport
from reportgen.ingest.formats.label_list import ONLY_COLUMN, LabelList
from reportgen.ingest.formats.matrix import counts_of_matrix
from reportgen.ingest.formats.open import Opener
from reportgen.ingest.formats.shards import Shards
from reportgen.ingest.models import Hints, Model, plan_model
from reportgen.ingest.names import read_names
from reportgen.ingest.plan import EXAMPLE, SLICE, Plan, Reading
from reportgen.ingest.spelling import folded
from reportgen.ingest.table import EngineTable, Table
from reportgen.options import Data, Options, flag
from reportgen.tally import Notice


def make_plan(source: Data, options: Options, opener: Opener, class_columns: Mapping[str, str]) -> Plan:
    table = _predictions_table(opener, source, "the table")
    notices = [Notice("shards", {"files": len(table)})] if isinstance(table, Shards) else []
    if options.matrix:
        if options.true or options.pred or options.count or options.truth_file is not None:
            raise InputError(
                "--matrix takes labels and counts from the whole table. Leave out the column options."
            )
        table, notice = counts_of_matrix(table)
        notices.append(notice)
        options = replace(options, true="true", pred="predicted", count="count")
    tables = [table]
    if options.truth_file is not None:
        tables.append(_predictions_table(opener, options.truth_file, "truth_file"))
    elif isinstance(table, LabelList):
        raise InputError(f"{table.name} holds only one label a row. Give the true ones with --truth-file.")
    baseline = None if options.baseline is None else opener.open(options.baseline, "baseline")
    for name, _ in options.where:
        columns.require([*tables, baseline] if baseline else tables, name, "--where")

    readings = [_filtered(table, options) for table in tables]
    plan = Plan(options, read_names(options.names, opener), readings, notices)
    _assign_extras(plan)
    hints = _assign_labels(plan, readings[-1], class_columns)
    if isinstance(baseline, StoredReport):
        if options.baseline_pred:
            raise InputError(f"{baseline.name} is a stored report, so --baseline-pred has no column to name.")
        plan.stored = baseline
    elif baseline is not None:
        _add_baseline_file(plan, _filtered(baseline, options), hints)
    elif options.baseline_pred:
        _, column = columns.require([table], options.baseline_pred, "--baseline-pred")
        _add_baseline_model(plan, plan.main, column, replace(hints, search=False))
    _assign_ids(plan)
    return plan


def _predictions_table(opener: Opener, source: Data, name: str) -> Table:
    table = opener.open(source, name)
    if isinstance(table, StoredReport):
        raise InputError(f"{table.name} is a finished report, not predictions. Give it as --baseline.")
    return table


def _filtered(table: Table, options: Options) -> Reading:
    """Each file that has the column is filtered. Values for one column are alternatives."""
    where: dict[str, list[str]] = {}
    for name, value in options.where:
        if column := columns.find(table, name):
            where.setdefault(column, []).append(value)
    return Reading(
        Filtered(table, where) if where and not isinstance(table, EngineTable) else table, where=where
    )


def _assign_extras(plan: Plan) -> None:
    options, by_table = plan.options, {id(reading.table): reading for reading in plan.readings}

    def locate(name: str, option: str) -> tuple[Reading, str]:
        table, column = columns.require([reading.table for reading in plan.readings], name, flag(option))
        return by_table[id(table)], column

    for role in ("count", "weight"):
        if name := getattr(options, role):
            reading, column = locate(name, role)
            reading.amounts[role] = column
    for prefix, option in [(SLICE, "by"), (EXAMPLE, "examples")]:
        for name in getattr(options, option):
            reading, column = locate(name, option)
            reading.texts[prefix + column] = column


def _label_column(
    table: Table, role: str, options: Options, name: str | None, *, must_exist: bool
) -> str | None:
    if isinstance(table, LabelList):
        return ONLY_COLUMN
    if name and must_exist:
        return columns.require([table], name, flag(role))[1]
    if name and (found := columns.find(table, name)):
        return found
    others = [options.pred if role == "true" else options.true, options.baseline_pred]
    return columns.recognise(table, role, [*others, options.score, options.confidence, options.weight])


def _assign_labels(plan: Plan, truth: Reading, class_columns: Mapping[str, str]) -> Hints:
    options, main = plan.options, plan.main
    true = _label_column(truth.table, "true", options, options.true, must_exist=True)
    predicted = _label_column(main.table, "pred", options, options.pred, must_exist=True)
    if true is None:
        missing = ["true", "pred"] if predicted is None and truth is main else ["true"]
        columns.refuse_unrecognised(
            truth.table, missing, " For true labels in another file, add --truth-file."
        )
    if truth is main and true == predicted:
        raise InputError(f"--true and --pred both name the column {quoted(true)}. They must differ.")
    truth.texts["true"] = true
    if predicted is None and truth is not main and not (options.score or class_columns):
        # A submission file calls its predictions by the name of the target.
        predicted = columns.find(main.table, true) if _others(main.table, "id", options.id) == 1 else None

    score, confidence = (
        columns.require([main.table], name, flag(option))[1] if (name := getattr(options, option)) else None
        for option in ("score", "confidence")
    )
    taken = [*main.columns, options.baseline_pred, *(name for name, _ in options.where)]
    hints = Hints(_true_labels(truth.table, true, main.table), plan.names, taken, not options.no_scores)
    model, notices = plan_model(
        Model(main.table, predicted, class_columns, score, confidence), hints, options
    )
    if not model.can_predict:
        columns.refuse_unrecognised(main.table, ["pred"], " For a column of scores, add --score COL.")
    for option in ("threshold", "score_of"):
        if getattr(options, option) is not None and not model.scores_classes:
            raise InputError(f"{flag(option)} needs scores. Name their column with --score COL.")
    main.models["predicted"] = model
    plan.notices.extend(notices)
    if not options.count and (count := _count_column(main)):
        if _holds_only_counts(main):
            main.amounts["count"] = count
        else:
            plan.notices.append(Notice("count_column_unused", {"column": count}))
    return hints


def _others(table: Table, *names: str | None) -> int:
    known = {columns.plain(name) for name in names if name}
    return sum(not columns.is_index(name) and columns.plain(name) not in known for name in table.columns)


def _true_labels(truth: Table, column: str, scored: Table) -> frozenset[str]:
    """Those of the first rows; but all if columns are named by them, as a sorted file shows few at first."""
    first = frozenset(distinct_texts(truth.sample([column])))
    if set(map(folded, first)).isdisjoint(map(folded, scored.columns)):
        return first
    return frozenset(islice(distinct_texts(truth.batches([column])), MAX_LABELS))


def _count_column(reading: Reading) -> str | None:
    free = (name for name in reading.table.columns if name not in reading.columns)
    return next((name for name in free if columns.plain(name) in columns.COUNT_NAMES), None)


def _holds_only_counts(reading: Reading) -> bool:
    """Beside more than the two label columns, a count column may be a feature."""
    return len(reading.columns) == 2 and not reading.amounts and _others(reading.table, *reading.columns) == 1


def _add_baseline_file(plan: Plan, reading: Reading, hints: Hints) -> None:
    options, table = plan.options, reading.table
    if not isinstance(table, LabelList):
        true = _label_column(table, "true", options, plan.texts["true"], must_exist=False)
        reading.texts = {"baseline_true": true} if true else {}
    if options.baseline_pred:
        predicted: str | None = columns.require([table], options.baseline_pred, "--baseline-pred")[1]
    else:
        predicted = _label_column(table, "pred", options, options.pred, must_exist=False)
    own = plan.main.models["predicted"].labels
    if predicted is None and own and (predicted := columns.find(table, own)) in reading.texts.values():
        reading.texts = {}  # another submission file
    _add_baseline_model(plan, reading, predicted, replace(hints, taken=[*hints.taken, *reading.columns]))
    if "count" in plan.amounts or (_count_column(reading) and _holds_only_counts(reading)):
        raise InputError(
            f"Tables of counts have no rows to pair with {table.name}. Run the baseline alone with "
            "--json main.json, then compare with --baseline main.json."
        )
    plan.readings.append(reading)


def _add_baseline_model(plan: Plan, reading: Reading, predicted: str | None, hints: Hints) -> None:
    options, table = plan.options, reading.table
    score, confidence = (
        columns.find(table, name) if name and reading is not plan.main else None
        for name in (options.score, options.confidence)
    )
    named = Model(table, predicted, {}, score, confidence)
    model, notices = plan_model(named, hints, options, keep_labels=bool(options.baseline_pred))
    if not model.can_predict:
        raise InputError(
            f"{table.name}: cannot tell which column holds the predictions. Add --baseline-pred COL."
        )
    reading.models["baseline"] = model
    plan.notices.extend(replace(notice, about_baseline=True) for notice in notices)


def _assign_ids(plan: Plan) -> None:
    """The files that have ids pair by them. Any other pairs by position."""
    name = plan.options.id
    for reading in plan.readings:
        if name and not isinstance(reading.table, LabelList):
            columns.require([reading.table], name, "--id")
    if len(plan.readings) == 1:
        return
    with_ids = [reading for reading in plan.readings if columns.find(reading.table, name or "id")]
    if len(with_ids) > 1:
        for reading in with_ids:
            reading.id = columns.find(reading.table, name or "id")
        for reading in with_ids[1:]:
            reading.pairs_with = with_ids[0]
    elif name:
        raise InputError("--id needs that column in two files. A list of labels can only pair by position.")
