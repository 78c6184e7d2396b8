"""Scores that cannot be used, or that are not the ones behind the predictions."""

from collections.abc import Iterator

import numpy as np

from reportgen.errors import InputError, listed, quoted, typed
from reportgen.ingest.checks.evidence import Evidence, UnusedScores
from reportgen.ingest.checks.explanation import unexplained_share
from reportgen.ingest.collect.scores import most_scores
from reportgen.ingest.layout.parts import ModelLayout, ScoresOf
from reportgen.ingest.model_notices import ModelNotice
from reportgen.ingest.spelling import natural_key
from reportgen.tally import Notice, Scores

# The share of predictions that scores may leave unexplained. Named ones get more of the doubt.
_IF_RECOGNISED, _IF_NAMED = 0.1, 0.2


def too_many_scores(evidence: Evidence) -> Iterator[Notice]:
    for position, model, _ in evidence.models():
        if model.scores and not evidence.counts.has_scores(position):
            yield UnusedScores("too_many_scores", {"limit": most_scores(evidence.layout)}, model=position)


def order_of_scores_is_unknown(evidence: Evidence) -> None:
    """Unnamed scores are those of 0, 1, 2 and so on only if every true label is one of these."""
    for _, model, labels in evidence.models():
        if not model.scores or not model.scores.is_by_position:
            continue
        if others := evidence.labels.true_labels.labels - set(labels.scores.labels):
            way_out = ", or add --no-scores" if model.can_do_without_scores else ""
            raise InputError(
                f"{model.scores.columns[0].place} has {len(model.scores.spellings):,} scores a row with no "
                f"labels, and true labels such as {listed(sorted(others, key=natural_key)[:3])} are no "
                "positions among them. Name the class of each score, in their order, with --classes "
                f"A,B,C{way_out}."
            )


def logits_were_converted(evidence: Evidence) -> Iterator[Notice]:
    for position, model, labels in evidence.models():
        if model.are_logits and model.scores and not labels.scores.unscored:
            stand_alone = model.scores.of is ScoresOf.ONE_CLASS or model.is_multilabel
            yield ModelNotice("logits_sigmoid" if stand_alone else "logits_softmax", {}, model=position)


def only_the_best_few_have_scores(evidence: Evidence) -> Iterator[Notice]:
    for position, model, _ in evidence.models():
        scores = evidence.scores[position]
        if not scores or not scores.best_few or not model.scores:
            continue
        names = [model.scores.columns[0].name]
        is_first = scores.best_few.rank_of_truth == 1
        if model.labels and np.mean(is_first != (scores.true == scores.predicted)) > _IF_NAMED:
            yield UnusedScores("scores_contradict_predictions", {"names": names}, model=position)
        elif scores.best_few.length > 1:
            yield ModelNotice("only_best_few", {"column": names[0]}, model=position)


def a_class_has_no_score(evidence: Evidence) -> Iterator[Notice]:
    for position, model, labels in evidence.models():
        unscored = list(labels.scores.unscored)
        if unscored and model.scores and model.scores.asked_for:
            raise InputError(
                f"{model.source.name}: each class needs exactly one score, and {listed(unscored, 6)} have "
                f"not. The scores are for {listed(labels.scores.labels, 6)}. Name them with --classes or "
                "--names."
            )
        if unscored:
            yield UnusedScores("scores_lack_classes", {"names": unscored}, model=position)


def recognised_scores_are_something_else(evidence: Evidence) -> Iterator[Notice]:
    for position, model, scores in _class_scores(evidence, asked_for=False):
        assert model.scores
        if model.scores.of is not ScoresOf.EACH_CLASS:
            continue
        if not model.scores.may_be_logits and not scores.are_probabilities():
            code, problem = "scores_not_probabilities", "are not probabilities that sum to 1 in every row"
        elif _repeat_the_true_label(scores):
            code, problem = "scores_repeat_truth", "only repeat the true label"
        elif model.labels and _belong_to_another_model(evidence, position, scores):
            code, problem = "scores_contradict_predictions", ""
        else:
            continue
        names = [column.name for column in model.scores.columns]
        if not model.labels:
            option = "--baseline-pred" if model.is_baseline else "--pred"
            raise InputError(
                f"{model.source.name}: the columns {listed(names, 4)} {problem}, so they give no "
                f"predictions. Name the column of predicted labels with {option} COL"
                + (", and leave out --threshold." if model.threshold else ".")
            )
        yield UnusedScores(code, {"names": names}, model=position)


def named_scores_contradict_the_predictions(evidence: Evidence) -> None:
    for position, model, scores in _class_scores(evidence, asked_for=True):
        if not model.labels:
            continue
        assert model.scores
        unexplained = unexplained_share(scores, scores.predicted)
        if model.scores.of is ScoresOf.EACH_CLASS and unexplained > _IF_NAMED:
            raise InputError(
                f"{model.place} often names another class than the highest score does. Check that the "
                "scores are this model's, and which class each is of. For one class's score use --score with "
                "--score-of, and for the predicted class's --confidence. To judge the scores alone, leave "
                "out the predictions."
            )
        if model.scores.of is ScoresOf.ONE_CLASS:
            could_be_confidence = all(0.5 <= one.min() <= one.max() <= 1 for one in scores.columns.values())
            if unexplained > (_IF_RECOGNISED / 2 if could_be_confidence else _IF_NAMED):
                name, scored = model.scores.columns[0].name, evidence.labels.models[position].scores.scored
                raise InputError(
                    f"{model.source.name}: {quoted(name)} is not higher where {quoted(scored)} is "
                    "predicted, so it is not that class's score. If it is the predicted class's, give it "
                    f"as --confidence {typed(name)} instead; if it is another's, name that with --score-of. "
                    "To judge the score alone, add --threshold T."
                )


def _class_scores(evidence: Evidence, *, asked_for: bool) -> Iterator[tuple[int, ModelLayout, Scores]]:
    for position, model, labels in evidence.models():
        scores = evidence.scores[position]
        if not scores or not model.scores or labels.scores.unscored:
            continue
        if model.scores.belong_to_classes and model.scores.asked_for == asked_for:
            yield position, model, scores


def _repeat_the_true_label(scores: Scores) -> bool:
    return all(np.array_equal(column, scores.true == label) for label, column in scores.columns.items())


def _belong_to_another_model(evidence: Evidence, position: int, scores: Scores) -> bool:
    """Whether they fail to explain the predictions, or explain those of a model in the same file better."""
    unexplained = unexplained_share(scores, scores.predicted)
    source = evidence.layout.models[position].source
    # The scores of several models in one file are told apart by their names.
    neighbours = [
        other
        for other, model, _ in evidence.models()
        if model.source is source and model.is_baseline and other != position
    ]
    return unexplained > _IF_RECOGNISED or any(
        unexplained_share(scores, evidence.predictions_by_row(other)) < unexplained / 2
        for other in neighbours
    )
