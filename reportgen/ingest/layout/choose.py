"""Choosing the Layout, from the columns' names and what has been seen of their rows."""

from collections.abc import Sequence
from dataclasses import replace

from reportgen.errors import InputError, quoted, typed
from reportgen.ingest.column_names import PREDICTED, TRUE, is_id, is_index
from reportgen.ingest.layout.counts import count_column
from reportgen.ingest.layout.ids import choose_joins, searched_ids
from reportgen.ingest.layout.label_columns import as_labels, recognise, refuse_unrecognised
from reportgen.ingest.layout.model import KnownColumns, choose_model
from reportgen.ingest.layout.named import Named
from reportgen.ingest.layout.parts import Layout, ModelLayout
from reportgen.ingest.layout.scores import Context
from reportgen.ingest.layout.seen import Seen
from reportgen.ingest.sources.inputs import Inputs
from reportgen.ingest.sources.lookup import Column, find, matching_pattern
from reportgen.ingest.sources.named_scores import pair_keys
from reportgen.ingest.sources.table import Source
from reportgen.options import Options, flag
from reportgen.text import plain


def choose_layout(inputs: Inputs, named: Named, options: Options, seen: Seen) -> Layout:
    named = _with_pipeline_columns(inputs, named)
    true, predicted = _label_columns(inputs, named, options)
    carried_names = true.source.class_names.get(true.name, [])
    names = inputs.names or {str(code): name for code, name in enumerate(carried_names)}
    true = as_labels(true, inputs.classes, options)
    extras = [column for column in (named.count, named.weight, *named.by, *named.examples) if column]
    filtered = [column for name, _ in options.where if (column := find(inputs.predictions, name))]
    taken = [true, named.baseline_predicted, *extras, *filtered]
    context = Context(
        true=true,
        seen=seen,
        names=names,
        classes=inputs.classes,
        has_examples=bool(named.examples),
        taken={column.name for column in taken if column},
        options=options,
    )
    models = [_main_model(inputs.predictions, predicted, named, context)]
    if inputs.baseline:
        models.append(_baseline_file(inputs.baseline, models[0], named, context))
    elif named.baseline_predicted:
        known = KnownColumns(
            source=inputs.predictions,
            labels=named.baseline_predicted,
            keeps_labels=True,
            may_have_probabilities=False,
        )
        models.append(_baseline_model(known, context))

    count = named.count or _recognised_count(inputs, true, models, named, filtered, options)
    if count and inputs.baseline:
        raise InputError(
            f"{count.source.name} is a table of counts, which has no rows to pair. Evaluate the baseline "
            f"alone, save its JSON, and compare with that: --baseline {typed('main.json')}."
        )
    sources = [source for source in (inputs.predictions, inputs.truth, inputs.baseline) if source]
    not_ids = {true, *(column for model in models for column in model.columns)}
    return Layout(
        true=true,
        names=names,
        models=tuple(models),
        count=count,
        count_was_recognised=count != named.count,
        weight=named.weight,
        slices=named.by,
        examples=named.examples,
        joins=choose_joins(sources, not_ids, options),
        ids=() if count else searched_ids([inputs.predictions, true.source], not_ids, options),
        ids_were_named=options.id is not None,
    )


def _recognised_count(
    inputs: Inputs,
    true: Column,
    models: Sequence[ModelLayout],
    named: Named,
    filtered: list[Column],
    options: Options,
) -> Column | None:
    if options.no_counts or inputs.truth:
        return None
    labels = [true, *(column for model in models for column in (model.labels, model.true) if column)]
    scores = [column for model in models if model.scores for column in model.scores.columns]
    used = {
        *labels,
        *scores,
        *named.by,
        *named.examples,
        *filtered,
        *([named.weight] if named.weight else []),
    }
    for source in dict.fromkeys(model.source for model in models):
        own_labels = [column for column in (*labels, *named.by, *filtered) if column.source is source]
        if own_labels and (count := count_column(source, own_labels, used)):
            return count
    return None


def _with_pipeline_columns(inputs: Inputs, named: Named) -> Named:
    """Beside a truth file, a table of just a label and its score is a pipeline's output."""
    source = inputs.predictions
    others = [name for name in source.columns if not is_index(name) and not is_id(name)]
    keys = pair_keys(others) if len(others) == 2 else None
    if not keys or not inputs.truth or named.predicted or named.score or named.confidence:
        return named
    return replace(named, predicted=Column(source, keys[0]), confidence=Column(source, keys[1]))


def _other_parts(named: Named) -> list[Column | None]:
    """Columns that cannot hold the labels, whatever their names."""
    return [named.baseline_predicted, named.score, named.confidence, named.weight]


def _label_columns(inputs: Inputs, named: Named, options: Options) -> tuple[Column, Column | None]:
    truth = inputs.truth or inputs.predictions
    true = named.true or recognise(truth, TRUE, [named.predicted, *_other_parts(named)])
    predicted = named.predicted or recognise(
        inputs.predictions, PREDICTED, [named.true, *_other_parts(named)]
    )
    if true is None:
        advice = (
            "For true labels in another file, add --truth-file FILE; for a file with no header, --no-header."
        )
        refuse_unrecognised(truth, None, predicted, advice)
    if true == predicted:
        raise InputError(f"--true and --pred both name the column {quoted(true.name)}. They must differ.")
    if predicted is None and inputs.truth and not named.score and not named.class_scores:
        predicted = _submitted_column(inputs.predictions, true, options)
    return true, predicted


def _submitted_column(source: Source, true: Column, options: Options) -> Column | None:
    """A submission file holds ids and predictions, and calls the latter by the name of the target."""
    named_id = plain(options.id or "")
    others = [
        name for name in source.columns if not (is_index(name) or is_id(name) or plain(name) == named_id)
    ]
    return find(source, true.name) if len(others) == 1 else None


def _main_model(source: Source, predicted: Column | None, named: Named, context: Context) -> ModelLayout:
    known = KnownColumns(
        source=source,
        labels=predicted,
        score=named.score,
        confidence=named.confidence,
        class_scores=named.class_scores,
        by_pattern=named.score_pattern is not None,
    )
    model = choose_model(known, context)
    if model is None:
        refuse_unrecognised(
            source, context.true, None, "For scores, add --score COL; for a file with no header, --no-header."
        )
    if context.options.scores_are and not model.scores:
        raise InputError("--scores-are needs scores. Name their column with --score COL.")
    for option in ("threshold", "score_of"):
        if getattr(context.options, option) is not None and not model.scores_classes:
            raise InputError(f"{flag(option)} needs scores. Name their column with --score COL.")
    return model


def _baseline_file(source: Source, main: ModelLayout, named: Named, context: Context) -> ModelLayout:
    """Its columns are looked for under the names that the first file has, then under the usual ones."""

    def like(column: Column | None) -> Column | None:
        return find(source, column.name) if column and source.has_header else None

    true = None
    if source.has_header:
        true = like(context.true) or recognise(source, TRUE, [named.predicted, *_other_parts(named)])
    predicted = (
        named.baseline_predicted
        or like(named.predicted)
        or recognise(source, PREDICTED, [named.true, *_other_parts(named)])
        or like(main.labels)
    )
    if predicted == true:
        true = None  # it is another submission file
    known = KnownColumns(
        source=source,
        labels=predicted,
        score=like(named.score),
        confidence=like(named.confidence),
        class_scores=matching_pattern(source, named.score_pattern) if named.score_pattern else {},
        by_pattern=True,
        keeps_labels=named.baseline_predicted is not None,
    )
    taken = {*context.taken, true.name} if true else context.taken
    true = true and as_labels(true, context.classes, context.options)
    return replace(_baseline_model(known, replace(context, taken=taken)), true=true)


def _baseline_model(known: KnownColumns, context: Context) -> ModelLayout:
    model = choose_model(known, context)
    if model is None:
        raise InputError(
            f"{known.source.name}: cannot tell which column holds the predictions. Add --baseline-pred COL."
        )
    return replace(model, is_baseline=True)
