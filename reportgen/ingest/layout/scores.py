"""Which columns or cells hold a model's scores, and of which classes."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from reportgen.errors import InputError
from reportgen.ingest import spelling
from reportgen.ingest.column_names import is_index, score_cell_rank
from reportgen.ingest.layout.cell_shapes import HoldsNamedScores, HoldsVectors, shape_of_cells
from reportgen.ingest.layout.class_columns import find_class_columns
from reportgen.ingest.layout.label_columns import classes_by_position
from reportgen.ingest.layout.parts import ScoreColumns, ScoresOf, Shape
from reportgen.ingest.layout.seen import Seen
from reportgen.ingest.limits import MAX_LABELS
from reportgen.ingest.sources.cells import distinct_texts
from reportgen.ingest.sources.lookup import Column
from reportgen.ingest.sources.table import Source, Table
from reportgen.ingest.spelling import folded, natural_key
from reportgen.options import Options
from reportgen.tally import Notice


@dataclass(frozen=True, kw_only=True)
class Context:
    """What helps to tell scores from other columns."""

    true: Column
    seen: Seen
    names: Mapping[str, str]
    classes: Sequence[str]
    taken: Collection[str]  # the names of the columns that play other parts
    has_examples: bool
    options: Options

    @property
    def scores_may_be_any_numbers(self) -> bool:
        return self.options.scores_are in ("logits", "ranks")

    def folded_label(self, text: str) -> str:
        """A form in which a code and its name are equal, whatever their case."""
        return folded(self.names.get(text, text))


def named_score(column: Column, context: Context) -> ScoreColumns:
    lone = ScoreColumns(of=ScoresOf.ONE_CLASS, columns=(column,), asked_for=True)
    return _in_cells(column, shape_of_cells(column), context, asked_for=True) or lone


def named_class_scores(columns: Mapping[str, Column], context: Context, *, by_pattern: bool) -> ScoreColumns:
    """`columns` is by what each name says of its class. In a pattern's case that may be nothing."""
    scores = of_each_class(columns, asked_for=True, may_be_logits=True)
    are_classes = set(map(folded, columns)) == set(map(folded, context.classes))
    if by_pattern and (context.options.no_header or context.classes) and not are_classes:
        return _unnamed(scores, len(columns), context)
    return scores


def scores_in_predictions(column: Column, context: Context) -> ScoreColumns | None:
    """What a column of predictions holds, if that is scores and not labels."""
    if context.options.exact_labels:
        return None
    shape = shape_of_cells(column)
    if shape is None:
        is_score = _holds_one_score(column, context)
        return ScoreColumns(of=ScoresOf.ONE_CLASS, columns=(column,), asked_for=False) if is_score else None
    # Whole numbers may be the labels of the best few classes, and a range such as [0.5, 1] is a label too.
    if isinstance(shape, HoldsVectors):
        are_labels = shape.are_whole and not context.options.scores_are
        if are_labels or _shares_a_value_with_the_truth(column, context):
            return None
    return _in_cells(column, shape, context, asked_for=False)


def recognised_scores(
    source: Source, predictions: Column | None, context: Context
) -> tuple[ScoreColumns | None, list[Notice]]:
    if not isinstance(source, Table):
        return None, []
    taken = {*context.taken, predictions and predictions.name}
    free = [name for name in dict.fromkeys(source.columns) if name not in taken and not is_index(name)]
    scores, notices = recognised_cells(source, free, context)
    if scores or notices or len(free) < 2:
        return scores, notices

    labels = {*context.seen.values(context.true), *context.names, *context.names.values(), *context.classes}
    if predictions:
        labels |= context.seen.values(predictions)
    any_numbers = context.scores_may_be_any_numbers
    found, notices = find_class_columns(source, free, labels, any_numbers)
    is_named_by_label = not {folded(label) for label in labels}.isdisjoint(map(folded, free))
    truth = context.true.source
    if not found and not predictions and is_named_by_label and isinstance(truth, Table):
        # A sorted file shows few labels at first, and with no predictions there will be no second look.
        every_true = distinct_texts(batch.column(0) for batch in truth.batches([context.true.name]))
        found, notices = find_class_columns(
            source, free, {*labels, *islice(every_true, MAX_LABELS)}, any_numbers
        )
    if not found:
        return None, notices
    columns = {label: Column(source, name) for label, name in found.columns.items()}
    return of_each_class(columns, asked_for=False, may_be_logits=found.may_be_logits), notices


def recognised_cells(
    table: Table, free: Sequence[str], context: Context
) -> tuple[ScoreColumns | None, list[Notice]]:
    """Probabilities come before logits, as Spark's `probability` does before its `rawPrediction`."""
    ranks = {name: rank for name in free if (rank := score_cell_rank(name)) is not None}
    for rank in sorted(set(ranks.values())):
        columns = [Column(table, name) for name in ranks if ranks[name] == rank]
        shapes = {column: shape for column in columns if (shape := shape_of_cells(column))}
        if len(shapes) > 1:
            return None, [Notice("scores_ambiguous", {"names": [column.name for column in shapes]})]
        for column, shape in shapes.items():
            return _in_cells(column, shape, context, asked_for=False), []
    return None, []


def _in_cells(
    column: Column, shape: HoldsVectors | HoldsNamedScores | None, context: Context, *, asked_for: bool
) -> ScoreColumns | None:
    scores = ScoreColumns(of=ScoresOf.EACH_CLASS, columns=(column,), asked_for=asked_for, may_be_logits=True)
    if isinstance(shape, HoldsVectors):
        scores = replace(scores, shape=Shape.VECTOR)
        if shape.width == 1:
            return replace(scores, of=ScoresOf.ONE_CLASS, may_be_logits=False)
        return _unnamed(scores, shape.width, context)
    if isinstance(shape, HoldsNamedScores):
        facts = context.seen.scores.get(scores.columns)
        labels = shape.labels | facts.labels if facts else shape.labels
        fewest = min(shape.fewest, facts.fewest_named) if facts else shape.fewest
        if len(labels) > MAX_LABELS:
            raise InputError(
                f"{column.place} has more than {MAX_LABELS:,} distinct labels. Are they free text?"
            )
        every_row_has_all = len(labels) > 1 and fewest >= len(labels)
        of = ScoresOf.EACH_CLASS if every_row_has_all else ScoresOf.THE_BEST_FEW
        return replace(scores, of=of, shape=Shape.NAMED, spellings=tuple(sorted(labels, key=natural_key)))
    return None


def of_each_class(columns: Mapping[str, Column], *, asked_for: bool, may_be_logits: bool) -> ScoreColumns:
    return ScoreColumns(
        of=ScoresOf.EACH_CLASS,
        columns=tuple(columns.values()),
        spellings=tuple(columns),
        asked_for=asked_for,
        may_be_logits=may_be_logits,
    )


def _unnamed(scores: ScoreColumns, width: int, context: Context) -> ScoreColumns:
    spellings = classes_by_position(scores.columns[0], width, context.classes)
    return replace(scores, spellings=spellings, is_by_position=not context.classes)


def _shares_a_value_with_the_truth(column: Column, context: Context) -> bool:
    assert isinstance(column.source, Table)
    true = context.seen.values(context.true)
    has_brackets = any(text.startswith(("[", "(")) for text in true)
    return has_brackets and not true.isdisjoint(context.seen.values(column))


def _holds_one_score(predictions: Column, context: Context) -> bool:
    true = {folded(text) for text in context.seen.values(context.true) if not spelling.looks_missing(text)}
    ignored = {folded(label) for label in context.options.ignore}
    ignored |= {folded(code) for code, name in context.names.items() if folded(name) in ignored}
    values_of_true = {spelling.truth_value(text) for text in true - ignored - {spelling.PADDING}}
    is_binary = bool(values_of_true) and None not in values_of_true
    if not is_binary and context.options.score_of is None:
        return False
    values = [spelling.with_decimal_point(text) for text in context.seen.values(predictions)]
    numbers = [value for value in values if spelling.is_number(value)]
    return (
        len(numbers) > len(values) / 2
        and any(map(spelling.is_fraction, numbers))
        and (context.scores_may_be_any_numbers or all(0 <= float(number) <= 1 for number in numbers))
    )
