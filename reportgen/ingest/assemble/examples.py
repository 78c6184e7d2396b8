"""Choosing the examples from the rows that were kept."""

import numpy as np

from reportgen.ingest.checks.evidence import Evidence
from reportgen.ingest.collect.examples import MAX_CHARACTERS, ROWS_EACH, ExampleRows
from reportgen.ingest.layout.parts import ScoresOf
from reportgen.label_sets import LabelSets
from reportgen.sums import Floats, Ints, add_up
from reportgen.tally import NO_LABEL, Cells, Example

CONFUSIONS_QUOTED = 6


def examples_of(evidence: Evidence, position: int, cells: Cells) -> tuple[Example, ...]:
    """A few rows behind each of a model's commonest confusions, the most confident first."""
    by_model, labels = evidence.counts.examples, evidence.labels
    kept = by_model[position] if position < len(by_model) else None
    if kept is None:
        return ()
    lookups = evidence.lookups
    true, predicted = lookups.true[kept.true], lookups.predicted[position][kept.predicted]
    if lookups.sets is not None:
        return _of_sets(kept, true, predicted, cells, lookups.sets)

    scores = evidence.layout.models[position].scores
    is_lone = scores and scores.of is ScoresOf.ONE_CLASS
    lone_class = labels.position(labels.models[position].scores.scored) if is_lone else None
    examples = []
    for true_label, predicted_label in _commonest(cells.true, cells.predicted, cells.weight):
        behind = np.flatnonzero((true == true_label) & (predicted == predicted_label))
        low_is_confident = lone_class is not None and predicted_label != lone_class
        doubt = kept.score[behind] if low_is_confident else -kept.score[behind]
        for row in behind[np.argsort(doubt, kind="stable")[:ROWS_EACH]].tolist():
            score = float(kept.score[row]) if scores else None
            examples.append(
                Example(true=true_label, predicted=predicted_label, texts=_texts(kept, row), score=score)
            )
    return tuple(examples)


def _of_sets(
    kept: ExampleRows, true: Ints, predicted: Ints, cells: Cells, sets: LabelSets
) -> tuple[Example, ...]:
    """The first rows that miss one label for another, or for nothing."""
    in_cells = sets.compare(cells.true, cells.predicted).swaps()
    swaps = sets.compare(true, predicted).swaps()
    examples = []
    for missed, extra in _commonest(in_cells.missed, in_cells.extra, cells.weight[in_cells.row]):
        behind = swaps.row[(swaps.missed == missed) & (swaps.extra == extra) & (true[swaps.row] != NO_LABEL)]
        for row in behind[:ROWS_EACH].tolist():
            its_sets = int(true[row]), int(predicted[row])
            examples.append(
                Example(true=missed, predicted=extra, texts=_texts(kept, row), score=None, sets=its_sets)
            )
    return tuple(examples)


def _commonest(true: Ints, predicted: Ints, weight: Floats) -> list[tuple[int, int]]:
    (true, predicted), [weight] = add_up([true, predicted], [weight])
    wrong = np.flatnonzero((true != predicted) & (weight > 0))
    largest = wrong[np.argsort(-weight[wrong], kind="stable")[:CONFUSIONS_QUOTED]]
    return list(zip(true[largest].tolist(), predicted[largest].tolist(), strict=True))


def _texts(kept: ExampleRows, row: int) -> tuple[str, ...]:
    return tuple(_clip(column[row].as_py()) for column in kept.texts)


def _clip(text: str) -> str:
    return text if len(text) <= MAX_CHARACTERS else text[:MAX_CHARACTERS] + "…"
