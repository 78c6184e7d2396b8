"""Counted combinations of spellings as cells of labels."""

from collections.abc import Sequence

import numpy as np

from reportgen.ingest.collect.counting import Combinations
from reportgen.ingest.labels.label_map import LabelMap
from reportgen.saved import SavedCell, SavedReport
from reportgen.sums import Ints
from reportgen.tally import NO_LABEL, Cells, SavedEstimate, SavedFigures


def with_labels(counted: Combinations, positions: Sequence[Ints]) -> Combinations:
    """`positions` turns the numbers of each column into labels. Rows with no true label are left out."""
    keys = [lookup[numbers] for lookup, numbers in zip(positions, counted.keys, strict=True)]
    is_scored = keys[0] != NO_LABEL
    return Combinations.of(
        [key[is_scored] for key in keys], [amount[is_scored] for amount in counted.amounts]
    )


def cells_by_model(labelled: Combinations, models: int, rows_per_id: float) -> tuple[Cells, ...]:
    """Rows that share an id tell no more than one heavier row would, so their squared weights grow."""
    true, *predictions = labelled.keys[: 1 + models]
    count, weight, weight_squared = labelled.amounts
    weight_squared = weight_squared * rows_per_id
    whole_count = count.astype(np.int64)
    return tuple(
        Cells(true=true, predicted=predicted, count=whole_count, weight=weight, weight_squared=weight_squared)
        for predicted in predictions
    )


def saved_cells(saved: SavedReport, labels: LabelMap) -> Cells:
    true, predicted, count, weight, weight_squared = zip(*_without_padding(saved, labels), strict=True)
    return Cells(
        true=labels.positions(labels.saved[text] for text in true),
        predicted=labels.positions(labels.saved.get(text) for text in predicted),
        count=np.array(count, np.int64),
        weight=np.array(weight),
        weight_squared=np.array(weight_squared),
    )


def _without_padding(saved: SavedReport, labels: LabelMap) -> list[SavedCell]:
    """A report that took padding for a class is compared without it, as the model is."""
    return [cell for cell in saved.cells if not labels.true_labels.rules.is_padding(cell.true)]


def saved_figures(saved: SavedReport, labels: LabelMap) -> SavedFigures:
    per_class: dict[str, dict[int, SavedEstimate]] = {}
    for (text, key), value in saved.per_class.items():
        if (label := labels.position(labels.saved.get(text))) is not None:
            per_class.setdefault(key, {})[label] = value
    return SavedFigures(saved.summary, per_class)
