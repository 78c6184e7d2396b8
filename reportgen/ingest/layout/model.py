"""Where one model's predictions and scores come from."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from reportgen.errors import InputError, listed
from reportgen.ingest import spelling
from reportgen.ingest.layout.label_columns import as_labels
from reportgen.ingest.layout.parts import ModelLayout, OneHot, ScoreColumns, ScoresOf, Threshold
from reportgen.ingest.layout.scores import (
    Context,
    named_class_scores,
    named_score,
    recognised_scores,
    scores_in_predictions,
)
from reportgen.ingest.sources.lookup import Column
from reportgen.ingest.sources.table import Source
from reportgen.ingest.spelling import folded
from reportgen.tally import Notice

DEFAULT_THRESHOLD = 0.5


@dataclass(frozen=True, kw_only=True)
class KnownColumns:
    """The columns of a model that were named or recognised by name."""

    source: Source
    labels: Column | None
    score: Column | None = None
    confidence: Column | None = None
    class_scores: Mapping[str, Column] = field(default_factory=dict)
    label_columns: Mapping[str, Column] = field(default_factory=dict)  # of multi-label predictions
    by_pattern: bool = False  # then the classes in `class_scores` are what the pattern's * stands for
    keeps_labels: bool = False  # then no threshold replaces them
    may_have_probabilities: bool = True


def choose_model(known: KnownColumns, context: Context) -> ModelLayout | None:
    """None if the columns give no predictions."""
    options = context.options
    if any(label is not None for label, _ in options.threshold):
        raise InputError(
            "--threshold takes a label only for multi-label data. Give the number alone, and name the class "
            "with --score-of."
        )
    labels, scores, notices = _labels_and_scores(known, context)
    can_choose = scores is not None and scores.of is not ScoresOf.THE_PREDICTION
    if labels is None and not can_choose:
        return None
    threshold = None
    if scores and scores.belong_to_classes:
        threshold = _threshold(scores, labels, known.keeps_labels, context)
    if threshold and labels:
        notices.append(Notice("threshold_replaces_labels", {"column": labels.name}))
        labels = None
    score_of = options.score_of
    if threshold and scores and scores.of is ScoresOf.EACH_CLASS:
        score_of = scores.spellings[threshold.score]
    are_logits = scores is not None and _are_logits(scores, context)
    return ModelLayout(
        source=known.source,
        labels=labels,
        scores=scores,
        threshold=threshold,
        score_of=score_of,
        only_rank=options.scores_are == "ranks",
        must_be_probabilities=options.scores_are == "probabilities",
        are_logits=are_logits,
        converts_while_reading=are_logits and (threshold is not None or context.has_examples),
        notices=tuple(notices),
    )


def _labels_and_scores(
    known: KnownColumns, context: Context
) -> tuple[Column | None, ScoreColumns | None, list[Notice]]:
    labels = known.labels and as_labels(known.labels, context.classes, context.options)
    if known.score:
        return labels, named_score(known.score, context), []
    if known.class_scores:
        return labels, named_class_scores(known.class_scores, context, by_pattern=known.by_pattern), []
    if labels and not isinstance(labels, OneHot) and (scores := scores_in_predictions(labels, context)):
        if scores.of is ScoresOf.ONE_CLASS:
            return None, scores, [Notice("predictions_are_scores", {"column": labels.name})]
        return None, scores, []
    if known.confidence:
        confidence = ScoreColumns(of=ScoresOf.THE_PREDICTION, columns=(known.confidence,), asked_for=True)
        return labels, confidence, []
    if known.may_have_probabilities and not context.options.no_scores:
        return labels, *recognised_scores(known.source, labels, context)
    return labels, None, []


def _are_logits(scores: ScoreColumns, context: Context) -> bool:
    if not scores.belong_to_classes:
        return False  # softmax needs every class's
    if context.options.scores_are:
        return context.options.scores_are == "logits"
    facts = context.seen.scores.get(scores.columns)
    return scores.may_be_logits and facts is not None and facts.look_like_logits


def _threshold(
    scores: ScoreColumns, labels: Column | None, keeps_labels: bool, context: Context
) -> Threshold | None:
    given = context.options.common_threshold
    if labels and (keeps_labels or given is None):
        return None
    if scores.of is ScoresOf.ONE_CLASS:
        if given is None and context.options.scores_are == "ranks":
            raise InputError(
                f"{scores.columns[0].place} only ranks the rows, so it needs --threshold T to predict."
            )
        return Threshold(
            value=DEFAULT_THRESHOLD if given is None else given, given=given is not None, score=0
        )
    if given is None:
        return None
    return Threshold(value=given, given=True, score=_score_to_cut(scores, context))


def _score_to_cut(scores: ScoreColumns, context: Context) -> int:
    if len(scores.spellings) != 2:
        raise InputError(
            f"{scores.source.name} has scores for {len(scores.spellings)} classes, but --threshold needs two."
        )
    score_of = context.options.score_of
    is_binary = spelling.are_truth_values([folded(text) for text in scores.spellings])
    for position, text in enumerate(scores.spellings):
        if score_of is None and is_binary and spelling.truth_value(folded(text)):
            return position
        if score_of is not None and context.folded_label(score_of) == context.folded_label(text):
            return position
    raise InputError(
        f"--threshold needs --score-of with one of {listed(scores.spellings)}, to say whose score it cuts."
    )
