"""Choosing the Layout, from the columns' names and what has been seen of their rows."""

from dataclasses import replace

from reportgen.errors import InputError, quoted
from reportgen.ingest.column_names import PREDICTED, TRUE, is_index, plain
from reportgen.ingest.layout.counts import count_column
from reportgen.ingest.layout.joins import choose_joins
from reportgen.ingest.layout.label_columns import recognise, refuse_unrecognised
from reportgen.ingest.layout.model import Context, KnownColumns, choose_model
from reportgen.ingest.layout.named import Named
from reportgen.ingest.layout.parts import Layout, ModelLayout
from reportgen.ingest.layout.seen import Seen
from reportgen.ingest.sources.inputs import Inputs
from reportgen.ingest.sources.lookup import Column, find
from reportgen.ingest.sources.table import Source
from reportgen.options import Options, flag


def choose_layout(inputs: Inputs, named: Named, options: Options, seen: Seen) -> Layout:
    true, predicted = _label_columns(inputs, named, options)
    extras = [column for column in (named.count, named.weight, *named.by, *named.examples) if column]
    filtered = [column for name, _ in options.where if (column := find(inputs.predictions, name))]
    taken = [true, named.baseline_predicted, *extras, *filtered]
    context = Context(
        true=true,
        seen=seen,
        names=inputs.names,
        taken={column.name for column in taken if column},
        options=options,
    )
    models = [_main_model(inputs.predictions, predicted, named, context)]
    count = named.count
    if not count and not named.weight:
        count = count_column(inputs.predictions, [true, *models[0].columns, *extras])

    if inputs.baseline:
        models.append(_baseline_file(inputs.baseline, models[0], named, context))
        if count or count_column(inputs.baseline, models[-1].columns):
            raise InputError(
                f"Tables of counts have no rows to pair with {inputs.baseline.name}. Run the baseline alone "
                "with --json main.json, then compare with --baseline main.json."
            )
    elif named.baseline_predicted:
        known = KnownColumns(
            source=inputs.predictions,
            labels=named.baseline_predicted,
            keeps_labels=True,
            may_have_probabilities=False,
        )
        models.append(_baseline_model(known, context))

    sources = [source for source in (inputs.predictions, inputs.truth, inputs.baseline) if source]
    return Layout(
        true=true,
        models=tuple(models),
        count=count,
        weight=named.weight,
        slices=named.by,
        examples=named.examples,
        joins=choose_joins(sources, options.id),
    )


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
        missing = [TRUE] if predicted or inputs.truth else [TRUE, PREDICTED]
        refuse_unrecognised(truth, missing, "For true labels in another file, add --truth-file.")
    if true == predicted:
        raise InputError(f"--true and --pred both name the column {quoted(true.name)}. They must differ.")
    if predicted is None and inputs.truth and not named.score:
        predicted = _submitted_column(inputs.predictions, true, options)
    return true, predicted


def _submitted_column(source: Source, true: Column, options: Options) -> Column | None:
    """A submission file holds ids and predictions, and calls the latter by the name of the target."""
    id_names = {"id", plain(options.id or "id")}
    others = [name for name in source.columns if not is_index(name) and plain(name) not in id_names]
    return find(source, true.name) if len(others) == 1 else None


def _main_model(source: Source, predicted: Column | None, named: Named, context: Context) -> ModelLayout:
    known = KnownColumns(
        source=source,
        labels=predicted,
        score=named.score,
        confidence=named.confidence,
        class_scores=named.class_scores,
    )
    model = choose_model(known, context)
    if model is None:
        refuse_unrecognised(source, [PREDICTED], "For a column of scores, add --score COL.")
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
        keeps_labels=named.baseline_predicted is not None,
    )
    taken = {*context.taken, true.name} if true else context.taken
    return replace(_baseline_model(known, replace(context, taken=taken)), true=true)


def _baseline_model(known: KnownColumns, context: Context) -> ModelLayout:
    model = choose_model(known, context)
    if model is None:
        raise InputError(
            f"{known.source.name}: cannot tell which column holds the predictions. Add --baseline-pred COL."
        )
    return replace(model, is_baseline=True)
