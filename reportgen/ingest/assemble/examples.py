"""Choosing the examples from the rows that were kept."""

import numpy as np

from reportgen.ingest.checks.evidence import Evidence
from reportgen.ingest.collect.examples import MAX_CHARACTERS, ROWS_EACH
from reportgen.ingest.layout.parts import ScoresOf
from reportgen.tally import Cells, Example

CONFUSIONS_QUOTED = 6


def examples_of(evidence: Evidence, position: int, cells: Cells) -> tuple[Example, ...]:
    """A few rows behind each of a model's commonest confusions, the most confident first."""
    by_model, labels = evidence.counts.examples, evidence.labels
    kept = by_model[position] if position < len(by_model) else None
    if kept is None:
        return ()
    scores = evidence.layout.models[position].scores
    lone_class = (
        labels.position(labels.models[position].scores.scored)
        if scores and scores.of is ScoresOf.ONE_CLASS
        else None
    )
    true = labels.positions(labels.true)[kept.true]
    predicted = labels.positions(labels.models[position].predicted)[kept.predicted]

    examples = []
    for true_label, predicted_label in _commonest_confusions(cells):
        behind = np.flatnonzero((true == true_label) & (predicted == predicted_label))
        low_is_confident = lone_class is not None and predicted_label != lone_class
        doubt = kept.score[behind] if low_is_confident else -kept.score[behind]
        for row in behind[np.argsort(doubt, kind="stable")[:ROWS_EACH]].tolist():
            texts = tuple(_clip(column[row].as_py()) for column in kept.texts)
            score = float(kept.score[row]) if scores else None
            examples.append(Example(true=true_label, predicted=predicted_label, texts=texts, score=score))
    return tuple(examples)


def _commonest_confusions(cells: Cells) -> list[tuple[int, int]]:
    merged = cells.merged()
    wrong = merged.subset((merged.true != merged.predicted) & (merged.weight > 0))
    largest = np.argsort(-wrong.weight, kind="stable")[:CONFUSIONS_QUOTED]
    return list(zip(wrong.true[largest].tolist(), wrong.predicted[largest].tolist(), strict=True))


def _clip(text: str) -> str:
    return text if len(text) <= MAX_CHARACTERS else text[:MAX_CHARACTERS] + "…"
