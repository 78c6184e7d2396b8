"""Choosing the Layout, from the columns' names and what has been seen of their rows."""

from collections.abc import Sequence

from reportgen.errors import InputError, typed
from reportgen.ingest.column_names import PREDICTED, TRUE, is_count
from reportgen.ingest.layout.counts import count_column
from reportgen.ingest.layout.every_model import choose_models
from reportgen.ingest.layout.ids import choose_joins, searched_ids
from reportgen.ingest.layout.label_columns import as_labels, recognise, refuse_unrecognised
from reportgen.ingest.layout.named import Named
from reportgen.ingest.layout.parts import Layout, ModelLayout, Sets, columns_of
from reportgen.ingest.layout.scores import Context
from reportgen.ingest.layout.seen import Seen
from reportgen.ingest.layout.true_sets import in_cells, refuse_single_label_options
from reportgen.ingest.sources.inputs import Inputs
from reportgen.ingest.sources.lookup import Column, find
from reportgen.ingest.sources.table import Source
from reportgen.options import Options


def choose_layout(inputs: Inputs, named: Named, options: Options, seen: Seen) -> Layout:
    true = _true_column(inputs, named)
    carried_names = true.source.class_names.get(true.name, [])
    names = inputs.names or {str(code): name for code, name in enumerate(carried_names)}
    if not isinstance(true, Sets):
        true = in_cells(true, inputs.classes, options, seen) or as_labels(true, inputs.classes, options)
    if isinstance(true, Sets):
        refuse_single_label_options(options, has_confidence=any(model.confidence for model in named.models))

    extras = [named.count, named.weight, *named.groupings, *named.examples]
    taken = [*columns_of(true), named.baseline_predicted, *extras, *selecting_columns(inputs.first, options)]
    context = Context(
        true=true,
        seen=seen,
        names=names,
        classes=inputs.classes,
        has_examples=bool(named.examples),
        taken={column.name for column in taken if column},
        options=options,
    )
    models = choose_models(inputs, named, context)

    count = named.count or _recognised_count(inputs, true, models, named, options)
    if count and (inputs.baseline or len(inputs.predictions) > 1):
        way_out = "each model alone, save its JSON, and give those files together."
        if len(inputs.predictions) == 1:
            way_out = (
                f"the baseline alone, save its JSON, and compare with that: --baseline {typed('main.json')}."
            )
        raise InputError(
            f"{count.source.name} is a table of counts, which has no rows to pair. Evaluate {way_out}"
        )
    not_ids = {*columns_of(true), *(column for model in models for column in model.columns)}
    return Layout(
        true=true,
        names=names,
        models=tuple(models),
        count=count,
        count_was_recognised=count != named.count,
        weight=named.weight,
        by=named.by,
        fold=named.fold,
        copies_of_fold=_copies(named.fold, [one.source for one in inputs.predictions]),
        run=named.run,
        examples=named.examples,
        joins=choose_joins(inputs.sources, not_ids, options),
        ids=() if count else searched_ids([inputs.first, true.source], not_ids, options),
        ids_were_named=options.id is not None,
    )


def selecting_columns(source: Source, options: Options) -> list[Column]:
    """The columns by which the source's rows were picked from a larger table."""
    names = [*(name for name, _ in options.where), options.models]
    return [column for name in names if (column := find(source, name))]


def _copies(column: Column | None, sources: Sequence[Source]) -> tuple[Column, ...]:
    if column is None:
        return ()
    others = (find(source, column.name) for source in sources if source is not column.source)
    return tuple(filter(None, others))


def _true_column(inputs: Inputs, named: Named) -> Column:
    truth = inputs.source_of_truth
    predicted = [model.predicted for model in named.models]
    if true := named.true or recognise(truth, TRUE, [*predicted, *named.not_labels]):
        return true
    advice = "For true labels in another file, add --truth-file FILE; for a file with no header, --no-header."
    if inputs.truth:
        advice = "If both files have a column for each label, add --multilabel; for no header, --no-header."
    refuse_unrecognised(
        truth, None, predicted[0] or recognise(inputs.first, PREDICTED, named.not_labels), advice
    )


def _recognised_count(
    inputs: Inputs, true: Column, models: Sequence[ModelLayout], named: Named, options: Options
) -> Column | None:
    if options.no_counts or inputs.truth:
        return None
    if isinstance(true, Sets) and not any(map(is_count, inputs.first.columns)):
        return None  # sets of labels seldom repeat, so that is no sign of counts
    whole = [true, *(column for model in models for column in (model.labels, model.true) if column)]
    labels = [part for column in whole for part in columns_of(column)]
    scores = [column for model in models if model.scores for column in model.scores.columns]
    for source in dict.fromkeys(model.source for model in models):
        # A later source's own copy of a grouping column groups its rows too.
        groupings = [own for column in named.groupings if (own := find(source, column.name))]
        own_labels = [column for column in labels if column.source is source]
        own_labels += [*groupings, *selecting_columns(source, options)]
        used = {*own_labels, *scores, *named.examples, *filter(None, [named.weight])}
        if own_labels and (count := count_column(source, own_labels, used)):
            return count
    return None
