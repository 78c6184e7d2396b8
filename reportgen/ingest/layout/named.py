"""The columns that the caller names: with options, or by handing over their values."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from reportgen.errors import InputError, listed, typed
from reportgen.ingest.column_names import TRUE, is_id, is_index
from reportgen.ingest.layout.label_columns import recognise
from reportgen.ingest.layout.parts import Sets
from reportgen.ingest.layout.seen import Seen
from reportgen.ingest.layout.true_sets import in_cells, in_columns, labels_in_head
from reportgen.ingest.sources import matrix
from reportgen.ingest.sources.arguments import Arrays
from reportgen.ingest.sources.inputs import Inputs
from reportgen.ingest.sources.lookup import Column, columns_matching, is_pattern, matching_pattern, require
from reportgen.ingest.sources.table import Source
from reportgen.ingest.spelling import folded
from reportgen.options import Options, flag
from reportgen.text import plain

_NO_MODELS = {"fold", "split", "seed", "run", "weight"}


@dataclass(frozen=True, kw_only=True)
class NamedModel:
    """One model's columns in the first source."""

    name: str = ""  # if the source has several
    predicted: Column | None
    label_pattern: str | None = None  # of a column of predictions for each label
    score: Column | None = None
    confidence: Column | None = None
    class_scores: Mapping[str, Column] = field(default_factory=dict)  # by the spelling of the class


@dataclass(frozen=True, kw_only=True)
class Named:
    true: Column | None
    models: tuple[NamedModel, ...]
    score_pattern: str | None = None  # which gave the `class_scores`
    baseline_predicted: Column | None
    count: Column | None
    weight: Column | None
    fold: Column | None
    run: Column | None
    by: tuple[Column, ...]
    examples: tuple[Column, ...]

    @property
    def groupings(self) -> list[Column]:
        return [column for column in (*self.by, self.fold, self.run) if column]

    @property
    def not_labels(self) -> list[Column | None]:
        """Columns that cannot hold the labels, whatever their names."""
        of_scores = [column for model in self.models for column in (model.score, model.confidence)]
        return [self.baseline_predicted, self.weight, *of_scores]


def named_by_options(inputs: Inputs, options: Options) -> Named:
    first = inputs.first
    any_file = [source for source in inputs.sources if source is not inputs.baseline]

    def one(option: str, *sources: Source) -> Column | None:
        name = getattr(options, option)
        return require(sources, name, flag(option)) if name else None

    def several(option: str) -> tuple[Column, ...]:
        columns = (require(any_file, name, flag(option)) for name in getattr(options, option))
        return tuple(dict.fromkeys(columns))

    for stored in inputs.stored:
        if options.baseline_pred and stored.is_baseline:
            raise InputError(
                f"{stored.report.name} is a stored report, so --baseline-pred has no column to name."
            )
    true: Column | None
    count: Column | None
    patterns = []
    if options.matrix:
        true = Column(first, matrix.TRUE_COLUMN)
        predicted = [Column(first, matrix.PREDICTED_COLUMN)]
        count = Column(first, matrix.COUNT_COLUMN)
    else:
        truth = inputs.source_of_truth
        true = in_columns(inputs, options) or (one("true", truth) if truth.has_header else None)
        patterns = [name for name in options.pred if _is_for_labels(name, true, inputs, options)]
        names = [name for name in options.pred if name not in patterns]
        predicted = _predicted_columns(first, names, options) if first.has_header else []
        count = one("count", *any_file)

    score_pattern = options.score if options.score and is_pattern(first, options.score) else None
    if len(predicted) + len(patterns) > 1:
        _refuse_shared_scores(options)
        models = [NamedModel(name=column.name, predicted=column) for column in predicted]
        models += [
            NamedModel(name=one.strip("*_-. ") or one, predicted=None, label_pattern=one) for one in patterns
        ]
    else:
        only = NamedModel(
            predicted=next(iter(predicted), None),
            label_pattern=next(iter(patterns), None),
            score=None if score_pattern else one("score", first),
            confidence=one("confidence", first),
            class_scores=_class_scores(first, score_pattern, [true, *predicted]) if score_pattern else {},
        )
        models = [only]
    return Named(
        true=true,
        models=tuple(models),
        score_pattern=score_pattern,
        baseline_predicted=one("baseline_pred", inputs.baseline or first),
        count=count,
        weight=one("weight", *any_file),
        fold=one("fold", *any_file),
        run=one("run", *inputs.sources),
        by=several("by"),
        examples=several("examples"),
    )


def _is_for_labels(name: str, true: Column | None, inputs: Inputs, options: Options) -> bool:
    """Whether a `--pred` is a pattern of a column for each label, and not for each model."""
    if not is_pattern(inputs.first, name):
        return False
    if isinstance(true, Sets):
        return True
    true = true or recognise(inputs.source_of_truth, TRUE, [])
    sets = true and in_cells(true, inputs.classes, options, Seen())
    if not isinstance(sets, Sets):
        return False
    labels = {*labels_in_head(sets), *inputs.names, *inputs.names.values()}
    return not set(map(folded, labels)).isdisjoint(map(folded, matching_pattern(inputs.first, name)))


def _predicted_columns(source: Source, names: Sequence[str], options: Options) -> list[Column]:
    """A pattern passes over the columns that plainly play another part, so that * alone will do."""
    other_parts = {plain(name) for name in options.column_names if name not in options.pred} | _NO_MODELS

    def is_free(name: str) -> bool:
        is_truth = not options.true and TRUE.is_named_by(name)
        return not (plain(name) in other_parts or is_truth or is_id(name) or is_index(name))

    columns = []
    for name in names:
        if not is_pattern(source, name):
            columns.append(require([source], name, "--pred"))
        elif matches := [column for column in columns_matching(source, name) if is_free(column.name)]:
            columns += matches
        else:
            raise InputError(
                f"{source.name}: --pred {typed(name)} matches no column of predictions. The columns are "
                f"{listed(source.columns)}."
            )
    return list(dict.fromkeys(columns))


def _refuse_shared_scores(options: Options) -> None:
    for option in ("score", "confidence"):
        if getattr(options, option):
            raise InputError(
                f"{flag(option)} names one model's scores, and --pred names several models. Name each "
                "model's scores with --pred instead, or put its name in those of its probability columns, "
                "as in forest_p_cat."
            )


def _class_scores(source: Source, pattern: str, used: Sequence[Column | None]) -> dict[str, Column]:
    matches = matching_pattern(source, pattern)
    class_scores = {label: column for label, column in matches.items() if column not in used}
    if len(class_scores) < 2:
        raise InputError(
            f"{source.name}: --score {typed(pattern)} must match a column for each class, but "
            f"matches {len(class_scores)}. The columns are {listed(source.columns)}."
        )
    return class_scores


def named_by_arrays(inputs: Inputs, arrays: Arrays) -> Named:
    table = inputs.first

    def titled(title: str | None) -> Column | None:
        return Column(table, title) if title in arrays.keywords else None

    if titled("baseline_pred") and (inputs.baseline or inputs.stored):
        raise InputError("Give baseline or baseline_pred, not both.")
    models = [
        NamedModel(
            name=model.name,
            predicted=titled(model.predicted),
            score=titled(model.score),
            confidence=titled(model.confidence),
            class_scores={label: Column(table, title) for label, title in model.class_scores.items()},
        )
        for model in arrays.models
    ]
    return Named(
        true=titled("y_true"),
        models=tuple(models),
        baseline_predicted=titled("baseline_pred"),
        count=titled("count"),
        weight=titled("weight"),
        fold=titled("fold"),
        run=titled("run"),
        by=tuple(Column(table, title) for title in arrays.by),
        examples=tuple(Column(table, title) for title in arrays.examples),
    )
