"""Counted combinations of spellings as cells of labels."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from reportgen.ingest.collect.counting import Combinations
from reportgen.ingest.labels.label_map import LabelMap
from reportgen.ingest.sources.inputs import Stored
from reportgen.label_sets import LabelSets
from reportgen.saved import SavedReport
from reportgen.sums import Ints, narrowed
from reportgen.tally import NO_LABEL, Cells, Model, Origin, Pairing, SavedEstimate, SavedFigures


def with_labels(counted: Combinations, positions: Sequence[Ints]) -> Combinations:
    """`positions` turns the numbers of each column into labels. Rows with no true label are left out."""
    is_scored = positions[0][counted.keys[0]] != NO_LABEL
    entries = slice(None) if is_scored.all() else is_scored
    keys = [
        narrowed(lookup)[numbers[entries]] for lookup, numbers in zip(positions, counted.keys, strict=True)
    ]
    return Combinations.of(keys, [amount[entries] for amount in counted.amounts])


def cells_by_model(
    labelled: Combinations, models: int, rows_per_id: float, runs: int | None
) -> tuple[Cells, ...]:
    """Rows that share an id tell no more than one heavier row would, so their squared weights grow."""
    true, *predictions = labelled.keys[: 1 + models]
    count, weight, weight_squared = (amount / (runs or 1) for amount in labelled.amounts)
    shared = Cells(
        true=true,
        predicted=predictions[0],
        count=count,
        weight=weight,
        weight_squared=weight_squared * rows_per_id,
        run=labelled.keys[1 + models] if runs else None,
    )
    return tuple(replace(shared, predicted=predicted) for predicted in predictions)


def stored_model(
    stored: Stored, answers: tuple[Ints, Ints], labels: LabelMap, sets: LabelSets | None
) -> Model:
    """`answers` holds the true and the predicted label of each cell."""
    saved = stored.report
    texts, _, count, weight, weight_squared, run = zip(*saved.cells, strict=True)
    cells = Cells(
        true=answers[0],
        predicted=answers[1],
        count=np.array(count),
        weight=np.array(weight),
        weight_squared=np.array(weight_squared),
        run=np.array(run) if saved.runs else None,
    )
    if sets is None:  # a report that took padding for a class is compared without it, as the model is
        cells = cells.subset(np.array([not labels.true_labels.rules.is_padding(text) for text in texts]))
    classes = [] if sets is None else labels.positions(labels.saved[text] for text in saved.classes).tolist()
    run_count = len(saved.runs) or 1
    threshold = saved.settings.get("threshold")
    return Model(
        name=stored.name,
        file=stored.file,
        cells=cells.times(1 / run_count),
        pairing=Pairing.UNPAIRED,
        is_baseline=stored.is_baseline,
        saved_figures=_saved_figures(saved, labels),
        sets=sets,
        known_labels=tuple(classes),
        run_count=run_count,
        run_names=saved.runs,
        origin=Origin(threshold=threshold if isinstance(threshold, float) else None),
    )


def _saved_figures(saved: SavedReport, labels: LabelMap) -> SavedFigures:
    per_class: dict[str, dict[int, SavedEstimate]] = {}
    for (text, key), value in saved.per_class.items():
        if (label := labels.position(labels.saved.get(text))) is not None:
            per_class.setdefault(key, {})[label] = value
    return SavedFigures(saved.summary, per_class)
