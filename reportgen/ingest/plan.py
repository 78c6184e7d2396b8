"""Which file and column plays which role, settled before any counting starts."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from reportgen.errors import InputError, quoted
from reportgen.ingest import columns
from reportgen.ingest.formats.json_files import StoredReport
from reportgen.ingest.formats.label_list import ONLY_COLUMN, LabelList
from reportgen.ingest.formats.matrix import counts_of_matrix
from reportgen.ingest.formats.open import Opener
from reportgen.ingest.formats.shards import Shards
from reportgen.ingest.models import Hints, Model, plan_model, sampled_labels
from reportgen.ingest.names import read_names
from reportgen.ingest.spelling import plain_number, tidy, truth_value
from reportgen.ingest.table import Table
from reportgen.options import Data, Options, flag
from reportgen.tally import Notice

# Roles that can occur several times carry their column's name after these.
SLICE, EXAMPLE = "slice:", "example:"


@dataclass
class Reading:
    """What to take from one table. Each mapping is by role."""

    table: Table
    texts: dict[str, str] = field(default_factory=dict)
    amounts: dict[str, str] = field(default_factory=dict)
    models: dict[str, Model] = field(default_factory=dict)
    where: dict[str, list[str]] = field(default_factory=dict)  # accepted spellings by column
    id: str | None = None

    @property
    def columns(self) -> list[str]:
        of_models = [name for model in self.models.values() for name in (model.labels, *model.score_columns)]
        used = [*self.texts.values(), *of_models, *self.amounts.values(), *self.where, self.id]
        return [name for name in dict.fromkeys(used) if name is not None]


@dataclass(frozen=True)
class Plan:
    options: Options
    names: Mapping[str, str]
    readings: list[Reading]  # the predictions, then any truth file, then any baseline file
    stored: StoredReport | None
    notices: list[Notice]

    @property
    def main(self) -> Reading:
        return self.readings[0]

    @property
    def models(self) -> dict[str, Model]:
        return {role: model for reading in self.readings for role, model in reading.models.items()}

    @property
    def texts(self) -> dict[str, str]:
        return {role: column for reading in self.readings for role, column in reading.texts.items()}

    @property
    def amounts(self) -> dict[str, str]:
        return {role: column for reading in self.readings for role, column in reading.amounts.items()}

    def holder(self, role: str) -> Reading:
        return next(reading for reading in self.readings if role in reading.texts)

    def place(self, role: str) -> str:
        if role in self.models:
            return self.models[role].place
        return f"{self.holder(role).table.name}: column {quoted(self.texts[role])}"


def make_plan(source: Data, options: Options, opener: Opener, class_columns: Mapping[str, str]) -> Plan:
    main = Reading(_predictions_table(opener, source, "the table"))
    if options.matrix:
        main = Reading(counts_of_matrix(main.table))
        options = replace(options, true="true", pred="predicted", count="count")
    truth = main
    if options.truth_file is not None:
        truth = Reading(_predictions_table(opener, options.truth_file, "truth_file"))
    elif isinstance(main.table, LabelList):
        raise InputError(
            f"{main.table.name} holds only one label a row. Give the true ones with --truth-file."
        )
    plan = Plan(
        options, read_names(options.names, opener), [main] if truth is main else [main, truth], None, []
    )

    _assign_extras(plan)
    hints = _assign_labels(plan, truth, class_columns)
    if options.baseline is not None:
        plan = _add_baseline(plan, opener.open(options.baseline, "baseline"), hints)
    elif options.baseline_pred:
        _, column = columns.require([main.table], options.baseline_pred, "--baseline-pred")
        plain = replace(hints, class_columns={}, search=False)
        main.models["baseline"], _ = plan_model(main.table, column, None, None, plain, options)
    _assign_filters(plan)
    _assign_ids(plan)
    if isinstance(main.table, Shards):
        plan.notices.append(Notice("shards", {"files": len(main.table)}))
    return plan


def _predictions_table(opener: Opener, source: Data, name: str) -> Table:
    table = opener.open(source, name)
    if isinstance(table, StoredReport):
        raise InputError(f"{table.name} is a finished report, not predictions. Give it as --baseline.")
    return table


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
    hints = Hints(sampled_labels(truth.table, true), plan.names, taken, class_columns, not options.no_scores)
    model, notices = plan_model(main.table, predicted, score, confidence, hints, options)
    if not (model.labels or model.score or model.class_columns):
        columns.refuse_unrecognised(main.table, ["pred"], " For a column of scores, add --score COL.")
    for option in ("threshold", "score_of"):
        if getattr(options, option) is not None and not (model.score or model.class_columns):
            raise InputError(f"{flag(option)} needs scores. Name their column with --score COL.")
    main.models["predicted"] = model
    plan.notices.extend(notices)
    plan.notices.extend(_assign_counts(main) if not options.count else ())
    return hints


def _others(table: Table, *names: str | None) -> int:
    known = {columns.plain(name) for name in names if name}
    return sum(not columns.is_index(name) and columns.plain(name) not in known for name in table.columns)


def _assign_counts(reading: Reading) -> Iterator[Notice]:
    """A count column beside nothing but the labels means counts. Beside more, it may be a feature."""
    table, used = reading.table, reading.columns
    for name in table.columns:
        if columns.plain(name) in columns.COUNT_NAMES and name not in used:
            if len(used) == 2 and not reading.amounts and _others(table, *used) == 1:
                reading.amounts["count"] = name
            else:
                yield Notice("count_column_unused", {"column": name})


def _add_baseline(plan: Plan, table: Table, hints: Hints) -> Plan:
    options = plan.options
    if isinstance(table, StoredReport):
        return replace(plan, stored=table)
    reading = Reading(table)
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
    score, confidence = (
        columns.find(table, name) if name else None for name in (options.score, options.confidence)
    )
    hints = replace(hints, taken=[*hints.taken, *reading.columns], class_columns={})
    model, _ = plan_model(table, predicted, score, confidence, hints, options)
    if not (model.labels or model.score or model.class_columns):
        raise InputError(
            f"{table.name}: cannot tell which column holds the predictions. Add --baseline-pred COL."
        )
    reading.models["baseline"] = model
    list(_assign_counts(reading))
    if "count" in plan.amounts or reading.amounts:
        raise InputError(
            f"Tables of counts have no rows to pair with {table.name}. Run the baseline alone with "
            "--json main.json, then compare with --baseline main.json."
        )
    return replace(plan, readings=[*plan.readings, reading])


def _assign_filters(plan: Plan) -> None:
    """Each file that has the column is filtered. Values for one column are alternatives."""
    for name, value in plan.options.where:
        columns.require([reading.table for reading in plan.readings], name, "--where")
        value = tidy(value)
        spellings = [value, plain_number(value)]
        if spellings[1].lstrip("-").isdigit():
            spellings.append(f"{spellings[1]}.0")
        elif truth_value(value) is not None:
            spellings += [value.lower(), value.title(), value.upper()]
        for reading in plan.readings:
            if column := columns.find(reading.table, name):
                reading.where.setdefault(column, []).extend(spellings)


def _assign_ids(plan: Plan) -> None:
    """Ids pair a file with the predictions when both have them."""
    name = plan.options.id
    if name:
        for reading in plan.readings:
            columns.require([reading.table], name, "--id")
    for reading in plan.readings[1:]:
        ids = [columns.find(one.table, name or "id") for one in (plan.main, reading)]
        if all(ids):
            plan.main.id, reading.id = ids
