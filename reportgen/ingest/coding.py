"""The one mapping from each column's spellings to the report's labels."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa

from reportgen.errors import InputError, quoted
from reportgen.ingest.cells import as_text
from reportgen.ingest.collector import Collector
from reportgen.ingest.counting import MAX_LABELS
from reportgen.ingest.labels import Labeller
from reportgen.ingest.plan import Plan
from reportgen.ingest.rows import ABOVE, BELOW
from reportgen.ingest.score_labels import label_scores
from reportgen.ingest.stored import respell, stored_labels, with_label_positions
from reportgen.tally import NO_LABEL, Ints, Notice, StoredBaseline, add_up

Labels = Mapping[str, str | None]  # by spelling


@dataclass(frozen=True)
class Coding:
    """Labels are positions in `labels`. The mappings are by role."""

    labels: tuple[str, ...]
    codes: dict[str, Ints]  # the label of each spelling in the role's vocabulary
    score_labels: dict[str, list[int]]  # the label of each score column
    scored_class: dict[str, int]
    other_class: dict[str, int]
    positive: int | None
    stored: StoredBaseline | None
    notices: list[Notice]

    def apply(self, cells: pd.DataFrame, **more: Ints) -> pd.DataFrame:
        """Cells of spellings as cells of labels, without the rows that have no true label."""
        codes = {**self.codes, **more}
        coded = cells.assign(**{role: mapping[cells[role]] for role, mapping in codes.items()})
        return add_up(coded[coded["true"] != NO_LABEL], list(codes)).astype({"count": np.int64})


def settle_labels(
    plan: Plan, collector: Collector, cells: pd.DataFrame, stored: StoredBaseline | None
) -> Coding:
    options = plan.options
    spellings = {role: vocabulary.spellings for role, vocabulary in collector.vocabularies.items()}

    def occurring(role: str, rows: pd.DataFrame) -> list[str]:
        return [spellings[role][code] for code in np.unique(rows[role]).tolist()]

    comma = any(reading.table.decimal_comma for reading in plan.readings)
    labeller = Labeller(occurring("true", cells), plan.place("true"), plan.names, options, comma)
    if collector.agreement:
        _check_agreement(plan, labeller, collector.agreement.frame(), spellings)
    has_label = np.array([labeller.true.get(text) is not None for text in spellings["true"]])
    kept = cells[has_label[cells["true"]]]

    scores = {role: label_scores(model, labeller) for role, model in plan.models.items()}
    mappings: dict[str, Labels] = {"true": labeller.true}
    for role, model in plan.models.items():
        if model.threshold is None:
            mappings[role] = labeller.predictions(occurring(role, kept), model.place)
        else:
            mappings[role] = labeller.settled({ABOVE: scores[role].scored, BELOW: scores[role].other})
    found = {label for mapping in mappings.values() for label in mapping.values() if label is not None}
    if len(found) > MAX_LABELS:
        raise InputError(
            f"{plan.main.table.name} has more than {MAX_LABELS:,} distinct labels. Are they ids?"
        )

    stored = respell(stored, labeller) if stored else None
    elsewhere = [label for one in scores.values() for label in (*one.columns, one.scored, one.other) if label]
    labels = labeller.in_order(
        found.union(elsewhere, stored_labels(stored) if stored else ()), _ordered_categories(plan)
    )
    position = {label: place for place, label in enumerate(labels)}
    notices = [
        Notice("scores_lack_classes", {"names": one.unscored}, about_baseline=role == "baseline")
        for role, one in scores.items()
        if one.unscored
    ]
    positive = None
    if options.positive is not None:
        strays = () if options.only_true_classes else filter(None, mappings["predicted"].values())
        positive = position[labeller.find(options.positive, "--positive", labeller.classes.union(strays))]
    return Coding(
        labels,
        codes={
            role: np.array([position.get(mapping.get(text) or "", NO_LABEL) for text in spellings[role]])
            for role, mapping in mappings.items()
        },
        score_labels={
            role: [position[label] for label in one.columns]
            for role, one in scores.items()
            if collector.scores.has(role) and not one.unscored
        },
        scored_class={role: position[one.scored] for role, one in scores.items() if one.scored},
        other_class={role: position[one.other] for role, one in scores.items() if one.other},
        positive=positive,
        stored=with_label_positions(stored, labels) if stored else None,
        notices=[*notices, *labeller.conclude([label for label in labels if label in found])],
    )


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
        if not baseline.pairs_with:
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
