"""Where one model's predictions and scores come from."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from itertools import islice

from reportgen.errors import InputError, listed
from reportgen.ingest import spelling
from reportgen.ingest.column_names import is_index
from reportgen.ingest.layout.class_columns import find_class_columns
from reportgen.ingest.layout.parts import ModelLayout, ScoreColumns, ScoresOf, Threshold
from reportgen.ingest.layout.seen import Seen
from reportgen.ingest.limits import MAX_LABELS
from reportgen.ingest.sources.cells import distinct_texts
from reportgen.ingest.sources.lookup import Column
from reportgen.ingest.sources.table import Source, Table
from reportgen.ingest.spelling import folded
from reportgen.options import Options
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
    keeps_labels: bool = False  # then no threshold replaces them
    may_have_probabilities: bool = True


@dataclass(frozen=True, kw_only=True)
class Context:
    """What helps to tell scores from other columns."""

    true: Column
    seen: Seen
    names: Mapping[str, str]
    taken: Collection[str]  # the names of the columns that play other parts
    options: Options


def choose_model(known: KnownColumns, context: Context) -> ModelLayout | None:
    """None if the columns give no predictions."""
    options = context.options
    labels = known.labels
    scores = _named_scores(known)
    notices = []
    if labels and not known.score and not options.exact_labels and _holds_scores(labels, context):
        notices.append(Notice("predictions_are_scores", {"column": labels.name}))
        scores = ScoreColumns(of=ScoresOf.ONE_CLASS, columns=(labels,), asked_for=False)
        labels = None
    if scores is None and known.may_have_probabilities and not options.no_scores:
        scores, notices = _recognised_scores(known.source, labels, context)
    if scores is None or scores.of is ScoresOf.THE_PREDICTION:
        if labels is None:
            return None
        threshold = None
    else:
        threshold = _threshold(scores, labels, known.keeps_labels, context)

    if threshold and labels:
        notices.append(Notice("threshold_replaces_labels", {"column": labels.name}))
        labels = None
    score_of = options.score_of
    if threshold and scores and scores.of is ScoresOf.EACH_CLASS:
        score_of = scores.spellings[threshold.score]
    return ModelLayout(
        source=known.source,
        labels=labels,
        scores=scores,
        threshold=threshold,
        score_of=score_of,
        notices=tuple(notices),
    )


def _named_scores(known: KnownColumns) -> ScoreColumns | None:
    if known.score:
        return ScoreColumns(of=ScoresOf.ONE_CLASS, columns=(known.score,), asked_for=True)
    if known.confidence:
        return ScoreColumns(of=ScoresOf.THE_PREDICTION, columns=(known.confidence,), asked_for=True)
    return _of_each_class(known.class_scores, asked_for=True)


def _of_each_class(columns: Mapping[str, Column], *, asked_for: bool) -> ScoreColumns | None:
    if not columns:
        return None
    return ScoreColumns(
        of=ScoresOf.EACH_CLASS, columns=tuple(columns.values()), spellings=tuple(columns), asked_for=asked_for
    )


def _holds_scores(predictions: Column, context: Context) -> bool:
    """Whether a prediction column holds the probability of 1."""
    true = {folded(text) for text in context.seen.values(context.true) if not spelling.looks_missing(text)}
    ignored = {folded(label) for label in context.options.ignore}
    ignored |= {folded(code) for code, name in context.names.items() if folded(name) in ignored}
    values_of_true = {spelling.truth_value(text) for text in true - ignored - {spelling.PADDING}}
    if not values_of_true or None in values_of_true:
        return False
    values = [spelling.with_decimal_point(text) for text in context.seen.values(predictions)]
    numbers = [value for value in values if spelling.is_number(value)]
    return (
        len(numbers) > len(values) / 2
        and any(map(spelling.is_fraction, numbers))
        and all(0 <= float(number) <= 1 for number in numbers)
    )


def _recognised_scores(
    source: Source, predictions: Column | None, context: Context
) -> tuple[ScoreColumns | None, list[Notice]]:
    taken = {*context.taken, predictions and predictions.name}
    free = [name for name in dict.fromkeys(source.columns) if name not in taken and not is_index(name)]
    if len(free) < 2 or not isinstance(source, Table):
        return None, []
    labels = {*context.seen.values(context.true), *context.names, *context.names.values()}
    if predictions:
        labels |= context.seen.values(predictions)
    columns, notices = find_class_columns(source, free, labels)
    if not columns and not predictions and isinstance(truth := context.true.source, Table):
        # A sorted file shows few labels at first, and with no predictions there will be no second look.
        every_true = distinct_texts(batch.column(0) for batch in truth.batches([context.true.name]))
        if not {folded(label) for label in labels}.isdisjoint(map(folded, free)):
            columns, notices = find_class_columns(source, free, {*labels, *islice(every_true, MAX_LABELS)})
    by_label = {label: Column(source, name) for label, name in columns.items()}
    return _of_each_class(by_label, asked_for=False), notices


def _threshold(
    scores: ScoreColumns, labels: Column | None, keeps_labels: bool, context: Context
) -> Threshold | None:
    given = context.options.threshold
    if labels and (keeps_labels or given is None):
        return None
    if scores.of is ScoresOf.ONE_CLASS:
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
    score_of, names = context.options.score_of, context.names
    is_binary = spelling.are_truth_values([folded(text) for text in scores.spellings])
    for position, text in enumerate(scores.spellings):
        if score_of is None and is_binary and spelling.truth_value(folded(text)):
            return position
        if score_of is not None and folded(names.get(score_of, score_of)) == folded(names.get(text, text)):
            return position
    raise InputError(
        f"--threshold needs --score-of with one of {listed(scores.spellings)}, to say whose score it cuts."
    )
