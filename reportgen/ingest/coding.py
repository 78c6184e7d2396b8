"""The one mapping from each column's spellings to the report's labels."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa

from reportgen.errors import InputError, listed, quoted
from reportgen.ingest.cells import as_text
from reportgen.ingest.collector import Collector
from reportgen.ingest.counting import MAX_LABELS
from reportgen.ingest.labels import Labeller
from reportgen.ingest.models import Model
from reportgen.ingest.plan import Plan
from reportgen.ingest.rows import ABOVE, BELOW
from reportgen.tally import NO_LABEL, Ints, Notice, add_up

Labels = Mapping[str, str | None]  # by spelling


@dataclass(frozen=True)
class Coding:
    """Labels are positions in `labels`. The mappings are by role."""

    labels: tuple[str, ...]
    codes: dict[str, Ints]  # the label of each spelling in the role's vocabulary
    score_labels: dict[str, list[int]]  # the label of each score column
    scored_class: dict[str, int]
    positive: int | None
    notices: list[Notice]

    def apply(self, cells: pd.DataFrame, **more: Ints) -> pd.DataFrame:
        """Cells of spellings as cells of labels, without the rows that have no true label."""
        codes = {**self.codes, **more}
        coded = cells.assign(**{role: mapping[cells[role]] for role, mapping in codes.items()})
        return add_up(coded[coded["true"] != NO_LABEL], list(codes)).astype({"count": np.int64})


def settle_labels(plan: Plan, collector: Collector, cells: pd.DataFrame, extra: Collection[str]) -> Coding:
    """`extra` are labels of a stored baseline, which need a place in the order too."""
    options = plan.options
    spellings = {role: vocabulary.spellings for role, vocabulary in collector.vocabularies.items()}

    def occurring(role: str, rows: pd.DataFrame) -> list[str]:
        return [spellings[role][code] for code in np.unique(rows[role]).tolist()]

    comma = any(reading.table.decimal_comma for reading in plan.readings)
    labeller = Labeller(occurring("true", cells), plan.place("true"), plan.names, options, comma)
    if not labeller.classes:
        raise InputError(
            f"{plan.place('true')} has no true labels left to score: every row is empty or ignored."
        )
    has_label = np.array([labeller.true.get(text) is not None for text in spellings["true"]])
    kept = cells[has_label[cells["true"]]]
    if collector.agreement:
        _check_agreement(plan, labeller, collector.agreement.frame(), spellings)

    mappings: dict[str, Labels] = {"true": labeller.true}
    score_labels: dict[str, list[str]] = {}
    scored_class: dict[str, str] = {}
    notices: list[Notice] = []
    for role, model in plan.models.items():
        translated = labeller.translate(model.class_columns)
        by_column = [translated[text] or text for text in model.class_columns]
        if scored := _scored_class(model, labeller, by_column):
            scored_class[role] = scored
        if scored and model.threshold is not None:
            mappings[role] = {ABOVE: scored, BELOW: _other_class(model, labeller, scored, by_column)}
            labeller.predictions(list(filter(None, mappings[role].values())), model.place)
        else:
            mappings[role] = labeller.predictions(occurring(role, kept), model.place)
        if unscored := _unscored(model, labeller, by_column):
            notices.append(Notice("scores_lack_classes", {"names": unscored}))
        elif role in collector.scored:
            score_labels[role] = [scored] if model.score and scored else by_column

    found = {label for mapping in mappings.values() for label in mapping.values() if label is not None}
    if len(found) > MAX_LABELS:
        raise InputError(
            f"{plan.main.table.name} has more than {MAX_LABELS:,} distinct labels. Are they ids?"
        )
    everything = found.union(extra, *score_labels.values())
    labels = labeller.in_order(everything, _ordered_categories(plan))
    position = {label: place for place, label in enumerate(labels)}
    notices += labeller.conclude([label for label in labels if label in found])
    shown = (
        labeller.classes
        if options.only_true_classes
        else labeller.classes.union(filter(None, mappings["predicted"].values()))
    )
    return Coding(
        labels,
        codes={
            role: np.array([position.get(mapping.get(text) or "", NO_LABEL) for text in spellings[role]])
            for role, mapping in mappings.items()
        },
        score_labels={role: [position[label] for label in names] for role, names in score_labels.items()},
        scored_class={role: position[label] for role, label in scored_class.items()},
        positive=None
        if options.positive is None
        else position[labeller.find(options.positive, "--positive", shown)],
        notices=notices,
    )


def _scored_class(model: Model, labeller: Labeller, by_column: list[str]) -> str | None:
    if not (model.score or model.class_columns):
        return None
    binary = labeller.binary_labels()
    if model.score_of is not None:
        return labeller.find(model.score_of, "--score-of", {*labeller.classes, *by_column, *(binary or ())})
    if model.score and not binary:
        raise InputError(
            f"{model.table.name}: say whose score {quoted(model.score)} is with --score-of and one of "
            f"{listed(sorted(labeller.classes), 6)}. If it is the predicted class's, "
            "use --confidence instead."
        )
    return binary[1] if binary and (model.score or binary[1] in by_column) else None


def _other_class(model: Model, labeller: Labeller, scored: str, by_column: list[str]) -> str:
    others = {*labeller.classes, *by_column, *(labeller.binary_labels() or ())} - {scored}
    if len(others) != 1:
        raise InputError(
            f"{model.place}: one score can only choose between two classes, but the true labels are "
            f"{listed(sorted(labeller.classes), 6)}. Give predicted labels with --pred."
        )
    return others.pop()


def _unscored(model: Model, labeller: Labeller, by_column: list[str]) -> list[str]:
    """Classes that have no score column of their own, or share it with another class."""
    if not by_column:
        return []
    columns = pd.Index(by_column)
    unscored = sorted(labeller.classes.difference(by_column).union(columns[columns.duplicated()]))
    if unscored and model.scores_asked_for:
        raise InputError(
            f"The scores need exactly one column for each class, which {listed(unscored, 6)} lack. "
            f"Their columns are for {listed(by_column, 6)}."
        )
    return unscored


def _check_agreement(
    plan: Plan, labeller: Labeller, pairs: pd.DataFrame, spellings: dict[str, list[str]]
) -> None:
    theirs = labeller.translate(spellings["baseline_true"])
    own = np.array([labeller.true.get(text) or "" for text in spellings["true"]], dtype=object)[pairs["true"]]
    other = np.array([theirs[text] or "" for text in spellings["baseline_true"]], dtype=object)[
        pairs["baseline_true"]
    ]
    differ = (own != other) & (own != "")
    if differ.any():
        baseline = plan.holder("baseline_true")
        advice = "Check that both files are of one test set, and that --id names the right column."
        if not baseline.id:
            advice = "If the rows are in another order, pair them with --id COL."
        raise InputError(
            f"{plan.holder('true').table.name} and {baseline.table.name} disagree on the true label of "
            f"{pairs['count'][differ].sum():,.0f} rows, such as {quoted(own[differ][0])} against "
            f"{quoted(other[differ][0])}. {advice}"
        )


def _ordered_categories(plan: Plan) -> list[str]:
    batch = next(plan.holder("true").table.sample([plan.texts["true"]]), None)
    is_ordered = batch is not None and pa.types.is_dictionary(batch[0].type) and batch[0].type.ordered
    return list(as_text(batch[0].dictionary).to_pylist()) if batch and is_ordered else []
