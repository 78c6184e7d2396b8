"""Which classes a model's scores belong to."""

from collections import Counter
from dataclasses import dataclass

from reportgen.errors import InputError, listed, quoted
from reportgen.ingest.labels.true_labels import Codes, TrueLabels
from reportgen.ingest.layout.parts import ModelLayout, ScoresOf


@dataclass(frozen=True, kw_only=True)
class ScoreLabels:
    labels: tuple[str, ...] = ()  # of each score; none for a confidence
    scored: str | None = None  # the class that a single score or a threshold is about
    other: str | None = None  # the class beside it, if there are just two
    unscored: tuple[str, ...] = ()  # classes with no score of their own, which makes the others unusable

    @property
    def mentioned(self) -> set[str]:
        return {label for label in (*self.labels, self.scored, self.other) if label}


def label_scores(model: ModelLayout, true: TrueLabels, codes: Codes) -> ScoreLabels:
    """`codes` holds the code of each spelling in the names of the scores."""
    if not model.scores:
        return ScoreLabels()
    labels = tuple(true.rules.label_of(codes[text] or text) for text in model.scores.spellings)
    if not model.scores_classes or model.is_multilabel:
        return ScoreLabels(labels=labels)
    candidates = {*true.labels, *labels, *(true.binary_labels() or ())}
    scored = _scored_class(model, true, candidates)
    others = candidates - {scored}
    other = others.pop() if scored and len(others) == 1 else None
    if model.threshold and other is None:
        raise InputError(
            f"{model.place}: one score can only choose between two classes, but the true labels are "
            f"{listed(sorted(true.labels), 6)}. Give predicted labels with --pred."
        )
    if model.scores.of is ScoresOf.ONE_CLASS and scored:
        return ScoreLabels(labels=(scored,), scored=scored, other=other)
    scores_of = Counter(labels)
    unscored = sorted(label for label in {*true.labels, *labels} if scores_of[label] != 1)
    return ScoreLabels(labels=labels, scored=scored, other=other, unscored=tuple(unscored))


def _scored_class(model: ModelLayout, true: TrueLabels, candidates: set[str]) -> str | None:
    assert model.scores
    if model.score_of is not None:
        return true.find(model.score_of, "--score-of", candidates)
    if binary := true.binary_labels():
        return binary[1]
    if model.scores.of is ScoresOf.ONE_CLASS:
        raise InputError(
            f"{model.source.name}: say whose score {quoted(model.scores.columns[0].name)} is with --score-of "
            f"and one of {listed(sorted(true.labels), 6)}. If it is the predicted class's, use --confidence."
        )
    return None
