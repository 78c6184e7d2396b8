"""Which classes a model's score columns belong to."""

from collections import Counter
from dataclasses import dataclass

from reportgen.errors import InputError, listed, quoted
from reportgen.ingest.labels import Labeller
from reportgen.ingest.models import Model


@dataclass(frozen=True)
class ScoreLabels:
    columns: list[str]  # the label of each score column; none for a confidence
    scored: str | None  # the class that a single score or a threshold is about
    other: str | None  # the class beside it, if there are just two
    unscored: list[str]  # classes with no column of their own, which makes the scores unusable


def label_scores(model: Model, labeller: Labeller) -> ScoreLabels:
    translated = labeller.translate(model.class_columns)
    columns = [translated[text] or text for text in model.class_columns]
    candidates = {*labeller.classes, *columns, *(labeller.binary_labels() or ())}
    scored = _scored_class(model, labeller, candidates)
    others = candidates - {scored}
    other = others.pop() if scored and len(others) == 1 else None
    if model.threshold is not None and other is None:
        raise InputError(
            f"{model.place}: one score can only choose between two classes, but the true labels are "
            f"{listed(sorted(labeller.classes), 6)}. Give predicted labels with --pred."
        )
    if model.score and scored:
        return ScoreLabels([scored], scored, other, [])
    counted = Counter(columns)
    unscored = sorted(label for label in {*labeller.classes, *columns} if columns and counted[label] != 1)
    if unscored and model.scores_asked_for:
        raise InputError(
            f"The scores need exactly one column for each class, which {listed(unscored, 6)} lack. "
            f"Their columns are for {listed(columns, 6)}."
        )
    return ScoreLabels(columns, scored, other, unscored)


def _scored_class(model: Model, labeller: Labeller, candidates: set[str]) -> str | None:
    if not model.scores_classes:
        return None
    if model.score_of is not None:
        return labeller.find(model.score_of, "--score-of", candidates)
    binary = labeller.binary_labels()
    if model.score and not binary:
        raise InputError(
            f"{model.table.name}: say whose score {quoted(model.score)} is with --score-of and one of "
            f"{listed(sorted(labeller.classes), 6)}. If it is the predicted class's, use --confidence."
        )
    return binary[1] if binary else None
