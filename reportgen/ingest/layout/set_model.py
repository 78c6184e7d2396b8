"""Where a multi-label model's predictions and scores come from."""

from collections.abc import Mapping
from dataclasses import replace

from reportgen.errors import InputError, listed, quoted, suggestion, typed
from reportgen.ingest.affixes import groups_named_after
from reportgen.ingest.column_names import PREDICTED
from reportgen.ingest.layout.cell_shapes import HoldsNamedScores, HoldsVectors, shape_of_cells
from reportgen.ingest.layout.label_columns import classes_by_position
from reportgen.ingest.layout.model import DEFAULT_THRESHOLD, KnownColumns
from reportgen.ingest.layout.parts import ModelLayout, ScoreColumns, ScoresOf, Sets
from reportgen.ingest.layout.scores import (
    Context,
    named_class_scores,
    named_score,
    of_each_class,
    recognised_cells,
)
from reportgen.ingest.layout.true_sets import (
    are_indicators,
    hold_0_or_1,
    labels_in_head,
    refuse_sequences,
    sets_in_columns,
)
from reportgen.ingest.sources.lookup import Column
from reportgen.ingest.sources.table import Table
from reportgen.tally import Notice

Output = Sets | ScoreColumns


def choose_set_model(known: KnownColumns, true: Sets, context: Context) -> ModelLayout | None:
    """None if the columns give no predictions."""
    options = context.options
    context = replace(context, classes=context.classes or true.spellings)
    outputs, notices = _outputs(known, true, context)
    labels = next((one for one in outputs if isinstance(one, Sets)), None)
    scores = next((one for one in outputs if isinstance(one, ScoreColumns)), None)
    if scores and scores.of is not ScoresOf.EACH_CLASS:
        raise InputError(
            f"{scores.columns[0].place} lacks the scores of some labels, and multi-label data needs every "
            "label's in each row. Give them all, or only the predicted labels."
        )
    if not options.multilabel:
        refuse_sequences(true, labels)
    if labels and scores and options.threshold and not known.keeps_labels:
        notices.append(Notice("threshold_replaces_labels", {"column": labels.name}))
        labels = None
    if labels is None and scores is None:
        return None

    facts = context.seen.scores.get(scores.columns) if scores else None
    if options.scores_are:
        are_logits = options.scores_are == "logits"
        only_rank = options.scores_are == "ranks"
    else:
        are_logits = facts is not None and facts.lowest < 0
        only_rank = facts is not None and facts.highest > 1 and not are_logits
    thresholds = _thresholds(scores, only_rank, context) if scores and not labels else ()
    return ModelLayout(
        source=known.source,
        labels=labels,
        scores=scores,
        threshold=None,
        score_of=None,
        is_multilabel=True,
        label_thresholds=thresholds,
        only_rank=only_rank,
        must_be_probabilities=options.scores_are == "probabilities",
        are_logits=bool(scores and are_logits),
        converts_while_reading=bool(thresholds and are_logits),
        notices=tuple(notices),
    )


def _outputs(known: KnownColumns, true: Sets, context: Context) -> tuple[list[Output], list[Notice]]:
    """The model's labels and scores. Named ones come first, and win over those that are recognised."""
    outputs: list[Output] = []
    if known.score:
        outputs.append(named_score(known.score, context))
    elif known.class_scores and known.by_pattern:
        outputs.append(named_class_scores(known.class_scores, context, by_pattern=context.options.no_header))
    elif known.class_scores:
        outputs.append(_in_columns(known.class_scores, true, context))
    if known.label_columns:
        outputs.append(_in_columns(known.label_columns, true, context))
    elif known.labels:
        outputs.append(_in_cells(known.labels, true, context))
    source = known.source
    if not known.may_have_probabilities or not isinstance(source, Table) or not source.has_header:
        return outputs, []

    used = {name for one in outputs if isinstance(one, Sets) for name in one.column_names or [one.name]}
    taken = {*context.taken, *used} if source is true.source or context.options.true else used
    free = [name for name in dict.fromkeys(source.columns) if name not in taken]
    has_scores = any(isinstance(one, ScoreColumns) for one in outputs)
    wants_scores = not has_scores and not context.options.no_scores
    found, notices = recognised_cells(source, free, context) if wants_scores else (None, [])
    candidates = [found] if found else []
    for affixes, names in groups_named_after(free, labels_in_head(true)).items():
        columns = {label: Column(source, name) for label, name in names.items()}
        are_predictions = not outputs and (not affixes or PREDICTED.is_named_by(affixes))
        if are_predictions:
            outputs.append(_in_columns(columns, true, context))
        elif wants_scores and _hold_scores(columns, source):
            candidates.append(of_each_class(columns, asked_for=False, may_be_logits=True))
    if len(candidates) > 1:
        return outputs, [Notice("scores_ambiguous", {"names": [one.columns[0].name for one in candidates]})]
    return [*outputs, *candidates], notices


def _hold_scores(columns: Mapping[str, Column], table: Table) -> bool:
    numbers = table.head_numbers([column.name for column in columns.values()])
    return len(columns) > 1 and all((values % 1 > 0).any() for values in numbers)


def _in_columns(columns: Mapping[str, Column], true: Sets, context: Context) -> Output:
    known = set(map(context.folded_label, columns))
    if lacking := [label for label in true.spellings if context.folded_label(label) not in known]:
        source = next(iter(columns.values())).source
        raise InputError(
            f"{source.name} has no column of predictions for {listed(lacking, 6)}. It needs one for each "
            "label; to choose the true labels' columns, give --true a pattern with *."
        )
    if hold_0_or_1(list(columns.values())) and not context.options.scores_are:
        return sets_in_columns(columns)
    return of_each_class(columns, asked_for=False, may_be_logits=True)


def _in_cells(column: Column, true: Sets, context: Context) -> Output:
    shape = shape_of_cells(column)
    if isinstance(shape, HoldsVectors) and not context.options.scores_are:
        is_as_wide_as_the_truth = shape.width == len(true.spellings) and shape.are_even
        if shape.are_0_or_1 and (is_as_wide_as_the_truth or (are_indicators(shape) and shape.width > 2)):
            spellings = classes_by_position(column, shape.width, context.classes)
            return Sets(column.source, column.name, spellings=spellings)
        if shape.are_whole:
            shape = None  # the numbers are labels
    if isinstance(shape, HoldsVectors | HoldsNamedScores):
        return replace(named_score(column, context), asked_for=False)
    return Sets(column.source, column.name, separator=context.options.separator)


def _thresholds(scores: ScoreColumns, only_rank: bool, context: Context) -> tuple[float, ...]:
    """The threshold of each score: its label's own, or else the common one."""
    options, names = context.options, context.names
    by_label = {context.folded_label(text): text for text in scores.spellings}
    own = {}
    for label, threshold in options.threshold:
        if label is not None:
            if (spelling := by_label.get(context.folded_label(label))) is None:
                nearest = suggestion(label, (names.get(text, text) for text in scores.spellings))
                raise InputError(f"--threshold {typed(label)}: no such label has a score. {nearest}")
            own[spelling] = threshold
    common = options.common_threshold
    if common is None and only_rank and len(own) < len(scores.spellings):
        raise InputError(
            f"{scores.source.name}: scores such as {quoted(scores.columns[0].name)} are no probabilities, so "
            f"they need --threshold T to predict. If they are logits, add --scores-are {typed('logits')}."
        )
    return tuple(own.get(text, DEFAULT_THRESHOLD if common is None else common) for text in scores.spellings)
