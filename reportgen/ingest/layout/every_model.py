"""Finding every model of a run: in the columns of each source of predictions, and the baseline."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from reportgen.errors import InputError, quoted, typed
from reportgen.ingest.column_names import PREDICTED, TRUE, is_id, is_index
from reportgen.ingest.layout.label_columns import as_labels, recognise, refuse_unrecognised
from reportgen.ingest.layout.model import KnownColumns, choose_model
from reportgen.ingest.layout.named import Named, NamedModel
from reportgen.ingest.layout.parts import ModelLayout, Sets, columns_of
from reportgen.ingest.layout.scores import Context
from reportgen.ingest.layout.set_model import choose_set_model
from reportgen.ingest.layout.true_sets import copy_in, is_free
from reportgen.ingest.sources.inputs import Inputs, public_name
from reportgen.ingest.sources.lookup import Column, find, matching_pattern, require
from reportgen.ingest.sources.model_names import joined_name, refuse_too_many_models
from reportgen.ingest.sources.named_scores import pair_keys
from reportgen.ingest.sources.table import Source
from reportgen.options import flag
from reportgen.text import plain

_WORD = re.compile(r"[^\W_]+")


def choose_models(inputs: Inputs, named: Named, context: Context) -> list[ModelLayout]:
    """The layout of every model, with the baseline last."""
    candidates = len(inputs.predictions) * len(named.models)
    refuse_too_many_models(candidates + sum(not stored.is_baseline for stored in inputs.stored))
    models: list[ModelLayout] = []
    for name, file, source in inputs.predictions:
        for wanted, own_context in zip(named.models, _contexts(source, named, context), strict=True):
            if source is inputs.first:
                model = _in_the_first_source(source, wanted, named, own_context)
            else:
                model = _in_another_source(source, wanted, models[0], named, own_context, is_baseline=False)
            models.append(replace(model, name=joined_name(name, wanted.name), file=file))
    _refuse_options_without_scores(models, context)

    if inputs.baseline:
        wanted = named.models[0] if len(named.models) == 1 else NamedModel(predicted=None)
        baseline = _in_another_source(inputs.baseline, wanted, models[0], named, context, is_baseline=True)
        models.append(replace(baseline, file=public_name(context.options.baseline)))
    elif named.baseline_predicted:
        known = KnownColumns(
            source=inputs.first,
            labels=named.baseline_predicted,
            keeps_labels=True,
            may_have_probabilities=False,
        )
        models.append(_baseline(known, context))
    return models


def _contexts(source: Source, named: Named, context: Context) -> Iterator[Context]:
    """Where models share a source, only the columns that bear a model's name can be its scores."""
    if len(named.models) == 1:
        yield context
        return
    words_of = {name: _WORD.findall(name.casefold()) for name in source.columns}
    predicted = {model.predicted.name for model in named.models if model.predicted}
    for own_words in _telling_words([_WORD.findall(model.name.casefold()) for model in named.models]):
        others = {name for name, words in words_of.items() if not own_words <= set(words)}
        yield replace(context, taken={*context.taken, *others, *predicted})


def _telling_words(names: Sequence[list[str]]) -> list[set[str]]:
    """Each name's words, without those that all start or end with, like pred in pred_tree and pred_forest."""
    start = len(os.path.commonprefix(names))  # noqa: RUF071 - these are no paths
    end = len(os.path.commonprefix([words[::-1] for words in names]))  # noqa: RUF071
    return [set(words[start : len(words) - end] or words) for words in names]


def _in_the_first_source(source: Source, wanted: NamedModel, named: Named, context: Context) -> ModelLayout:
    wanted = _with_pipeline_columns(source, wanted, context)
    predicted = wanted.predicted
    if predicted is None and len(named.models) == 1 and not wanted.label_pattern:
        predicted = recognise(source, PREDICTED, [named.true, *named.not_labels])
    if predicted and (predicted.source, predicted.name) == (context.true.source, context.true.name):
        raise InputError(
            f"--true and --pred both name the column {quoted(predicted.name)}. They must differ."
        )
    known = KnownColumns(
        source=source,
        labels=predicted or _submitted_column(source, wanted, context),
        score=wanted.score,
        confidence=wanted.confidence,
        class_scores=wanted.class_scores,
        label_columns=_label_columns(source, wanted, context),
        by_pattern=named.score_pattern is not None,
    )
    return _candidate(known, context)


def _in_another_source(
    source: Source,
    wanted: NamedModel,
    first: ModelLayout,
    named: Named,
    context: Context,
    *,
    is_baseline: bool,
) -> ModelLayout:
    """Its columns are looked for under the names that the first source has, then under the usual ones."""

    def like(column: Column | None) -> Column | None:
        return find(source, column.name) if column and source.has_header else None

    class_scores = {label: found for label, column in wanted.class_scores.items() if (found := like(column))}
    own = NamedModel(
        predicted=(named.baseline_predicted if is_baseline else None) or like(wanted.predicted),
        score=like(wanted.score),
        confidence=like(wanted.confidence),
        class_scores=matching_pattern(source, named.score_pattern) if named.score_pattern else class_scores,
    )
    own = _with_pipeline_columns(source, own, context)
    in_columns_for_labels = isinstance(first.labels, Sets) and first.labels.column_names
    if wanted.name:  # one of several, for which no other column will do
        predicted = wanted.predicted and require([source], wanted.predicted.name, "--pred")
    else:
        predicted = (
            own.predicted
            or recognise(source, PREDICTED, [named.true, *named.not_labels])
            or (None if in_columns_for_labels else like(first.labels))
            or _submitted_column(source, own, context)
        )
    true: Column | None = None
    if isinstance(context.true, Sets):
        true = copy_in(source, context.true, context.options)
    elif source.has_header:
        true = like(context.true) or recognise(source, TRUE, [wanted.predicted, *named.not_labels])
    if predicted and true and predicted.name == true.name:
        true = None  # it is a submission file
    elif true and not isinstance(true, Sets):
        true = as_labels(true, context.classes, context.options)
    known = KnownColumns(
        source=source,
        labels=predicted,
        score=own.score,
        confidence=own.confidence,
        class_scores=own.class_scores,
        label_columns=_label_columns(source, wanted, context),
        by_pattern=named.score_pattern is not None,
        keeps_labels=is_baseline and named.baseline_predicted is not None,
    )
    if true:
        context = replace(context, taken={*context.taken, *(column.name for column in columns_of(true))})
    model = _baseline(known, context) if is_baseline else _candidate(known, context)
    return replace(model, true=true)


def _with_pipeline_columns(source: Source, wanted: NamedModel, context: Context) -> NamedModel:
    """Beside a truth file, a table of just a label and its score is a pipeline's output."""
    others = _beside_ids(source, context)
    keys = pair_keys(others) if len(others) == 2 else None
    has_named_columns = wanted.predicted or wanted.score or wanted.confidence
    if not keys or context.options.truth_file is None or has_named_columns:
        return wanted
    return replace(wanted, predicted=Column(source, keys[0]), confidence=Column(source, keys[1]))


def _submitted_column(source: Source, wanted: NamedModel, context: Context) -> Column | None:
    """A submission file holds ids and predictions, and calls the latter by the name of the target."""
    has_named_scores = wanted.score or wanted.class_scores
    if context.options.truth_file is None or has_named_scores or len(columns_of(context.true)) > 1:
        return None
    return find(source, context.true.name) if len(_beside_ids(source, context)) == 1 else None


def _beside_ids(source: Source, context: Context) -> list[str]:
    options = context.options
    keys = {plain(name) for name in (options.id, options.models, options.fold, options.run) if name}
    return [name for name in source.columns if not (is_index(name) or is_id(name) or plain(name) in keys)]


def _label_columns(source: Source, wanted: NamedModel, context: Context) -> dict[str, Column]:
    if not wanted.label_pattern:
        return {}
    true_names = {column.name for column in columns_of(context.true) if column.source is source}
    matches = matching_pattern(source, wanted.label_pattern).items()
    return {
        label: one
        for label, one in matches
        if one.name not in true_names and is_free(one.name, context.options)
    }


def _choose(known: KnownColumns, context: Context) -> ModelLayout | None:
    if isinstance(context.true, Sets):
        return choose_set_model(known, context.true, context)
    return choose_model(known, context)


def _candidate(known: KnownColumns, context: Context) -> ModelLayout:
    model = _choose(known, context)
    if model is None:
        advice = "For scores, add --score COL; for a file with no header, --no-header."
        if isinstance(context.true, Sets):
            advice = f"For a column for each label, that is a pattern, as in --pred {typed('pred_*')}."
        refuse_unrecognised(known.source, context.true, None, advice)
    return model


def _baseline(known: KnownColumns, context: Context) -> ModelLayout:
    model = _choose(known, context)
    if model is None:
        raise InputError(
            f"{known.source.name}: cannot tell which column holds the predictions. Add --baseline-pred COL."
        )
    return replace(model, is_baseline=True)


def _refuse_options_without_scores(models: Sequence[ModelLayout], context: Context) -> None:
    if context.options.scores_are and not any(model.scores for model in models):
        raise InputError("--scores-are needs scores. Name their column with --score COL.")
    if any(model.scores_classes for model in models):
        return
    for option in ("threshold", "score_of"):
        if getattr(context.options, option) not in (None, ()):
            raise InputError(f"{flag(option)} needs scores. Name their column with --score COL.")
