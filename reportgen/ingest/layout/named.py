"""The columns that the caller names: with options, or by handing over their values."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from reportgen.errors import InputError, listed, typed
from reportgen.ingest.sources import matrix
from reportgen.ingest.sources.arguments import Arrays
from reportgen.ingest.sources.inputs import Inputs
from reportgen.ingest.sources.lookup import Column, matching_pattern, require
from reportgen.ingest.sources.table import Source
from reportgen.options import Options, flag


@dataclass(frozen=True, kw_only=True)
class Named:
    true: Column | None
    predicted: Column | None
    baseline_predicted: Column | None
    count: Column | None
    weight: Column | None
    score: Column | None
    confidence: Column | None
    class_scores: Mapping[str, Column] = field(default_factory=dict)  # by the spelling of the class
    score_pattern: str | None = None  # which gave `class_scores`
    by: tuple[Column, ...]
    examples: tuple[Column, ...]


def named_by_options(inputs: Inputs, options: Options) -> Named:
    predictions = inputs.predictions
    either_file = [predictions, inputs.truth] if inputs.truth else [predictions]

    def one(option: str, *sources: Source) -> Column | None:
        name = getattr(options, option)
        return require(sources, name, flag(option)) if name else None

    def several(option: str) -> tuple[Column, ...]:
        columns = (require(either_file, name, flag(option)) for name in getattr(options, option))
        return tuple(dict.fromkeys(columns))

    def labels(option: str, source: Source) -> Column | None:
        return one(option, source) if source.has_header else None

    if options.baseline_pred and inputs.saved:
        raise InputError(f"{inputs.saved.name} is a stored report, so --baseline-pred has no column to name.")
    true: Column | None
    predicted: Column | None
    count: Column | None
    if options.matrix:
        true = Column(predictions, matrix.TRUE_COLUMN)
        predicted = Column(predictions, matrix.PREDICTED_COLUMN)
        count = Column(predictions, matrix.COUNT_COLUMN)
    else:
        true = labels("true", inputs.truth or predictions)
        predicted = labels("pred", predictions)
        count = one("count", *either_file)
    is_pattern = (
        options.score is not None and "*" in options.score and options.score not in predictions.columns
    )
    class_scores = {}
    if options.score and is_pattern:
        used = {column.name for column in (true, predicted) if column and column.source is predictions}
        matches = matching_pattern(predictions, options.score)
        class_scores = {label: column for label, column in matches.items() if column.name not in used}
        if len(class_scores) < 2:
            raise InputError(
                f"{predictions.name}: --score {typed(options.score)} must match a column for each class, but "
                f"matches {len(class_scores)}. The columns are {listed(predictions.columns)}."
            )
    return Named(
        true=true,
        predicted=predicted,
        baseline_predicted=one("baseline_pred", inputs.baseline or predictions),
        count=count,
        weight=one("weight", *either_file),
        score=None if is_pattern else one("score", predictions),
        class_scores=class_scores,
        score_pattern=options.score if is_pattern else None,
        confidence=one("confidence", predictions),
        by=several("by"),
        examples=several("examples"),
    )


def named_by_arrays(inputs: Inputs, arrays: Arrays) -> Named:
    table = inputs.predictions

    def given(keyword: str) -> Column | None:
        return Column(table, keyword) if keyword in arrays.keywords else None

    if given("baseline_pred") and (inputs.baseline or inputs.saved):
        raise InputError("Give baseline or baseline_pred, not both.")
    return Named(
        true=given("y_true"),
        predicted=given("y_pred"),
        baseline_predicted=given("baseline_pred"),
        count=given("count"),
        weight=given("weight"),
        score=given("score"),
        confidence=given("confidence"),
        class_scores={label: Column(table, title) for label, title in arrays.class_scores.items()},
        by=tuple(Column(table, title) for title in arrays.by),
        examples=tuple(Column(table, title) for title in arrays.examples),
    )
