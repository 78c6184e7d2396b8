"""Every input of one run, opened and filtered."""

import os
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from reportgen.errors import InputError
from reportgen.ingest.sources.filtered import Filtered
from reportgen.ingest.sources.hierarchy import Hierarchy, read_hierarchy
from reportgen.ingest.sources.lazy_frames import LazyFrame
from reportgen.ingest.sources.lookup import find, require
from reportgen.ingest.sources.matrix import counts_of_matrix
from reportgen.ingest.sources.model_names import joined_name, refuse_too_many_models
from reportgen.ingest.sources.names import read_classes, read_names
from reportgen.ingest.sources.nested import with_nested_fields
from reportgen.ingest.sources.open import STANDARD_INPUT, Opener, name_of, no_report
from reportgen.ingest.sources.runs import in_runs
from reportgen.ingest.sources.stacked import take_apart
from reportgen.ingest.sources.table import Source, Table, rereading
from reportgen.options import Data, Options, is_path
from reportgen.saved import SavedReport, read_report
from reportgen.tally import Notice


class Predictions(NamedTuple):
    """A source of one model's predictions, or of several in columns of their own."""

    name: str  # empty if there is no other
    file: str | None
    source: Source


class Stored(NamedTuple):
    """An earlier report, as a model."""

    name: str
    file: str | None
    report: SavedReport
    is_baseline: bool


@dataclass(frozen=True, kw_only=True)
class Inputs:
    predictions: tuple[Predictions, ...]  # none if every model is a stored report
    truth: Source | None
    baseline: Source | None
    stored: tuple[Stored, ...]
    names: dict[str, str]  # by code
    classes: tuple[str, ...]
    hierarchy: Hierarchy | None
    notices: tuple[Notice, ...]

    @property
    def first(self) -> Source:
        """The source whose rows those of all the others are put beside."""
        return self.predictions[0].source

    @property
    def source_of_truth(self) -> Source:
        """The source that holds the true labels."""
        return self.truth or self.first

    @property
    def sources(self) -> list[Source]:
        """Every source, in the order in which they are joined."""
        others = [one.source for one in self.predictions[1:]]
        return [source for source in (self.first, self.truth, *others, self.baseline) if source]


def open_inputs(given: Mapping[str, Data], options: Options, opener: Opener) -> Inputs:
    """`given` holds each file, frame or stored report by its name, which is empty if there is just one."""

    def with_fields(source: Source) -> Source:
        return rereading(lambda: with_nested_fields(source, options.column_names))

    predictions, stored = [], []
    notices: list[Notice] = []
    for name, data in given.items():
        opened = opener.open_source_or_report(data, name or "the table")
        if len(given) > 1 and not isinstance(opened, Source):
            report = read_report(name_of(data, name), opened)
            stored.append(Stored(name, public_name(data), report, is_baseline=False))
            continue
        source = with_fields(no_report(opened, name_of(data, "the table")))
        notices += source.notices
        if options.matrix:
            source, about_matrix = _read_matrix(source, options)
            notices += about_matrix
        if not source.has_header and options.truth_file is None:
            raise InputError(
                f"{source.name} holds only a prediction for each row. Give the true labels with "
                "--truth-file FILE."
            )
        predictions.append(Predictions(name, public_name(data), source))

    truth = baseline = None
    if options.truth_file is not None and predictions:
        truth = with_fields(opener.open(options.truth_file, "truth_file"))
        notices += truth.notices
    if options.baseline is not None:
        opened = opener.open_source_or_report(options.baseline, "baseline")
        if isinstance(opened, Source):
            baseline = with_fields(opened)
            notices += baseline.notices
        else:
            report = read_report(name_of(options.baseline, "baseline"), opened)
            stored.append(Stored("", public_name(options.baseline), report, is_baseline=True))

    inputs = Inputs(
        predictions=tuple(predictions),
        truth=truth,
        baseline=baseline,
        stored=tuple(stored),
        names=read_names(options.names, opener),
        classes=read_classes(options.classes, opener),
        hierarchy=read_hierarchy(options.hierarchy, opener),
        notices=tuple(notices),
    )
    if not predictions:
        return inputs
    opener.refuse_unused_sheet()
    for name, _ in options.where:
        rereading(partial(require, inputs.sources, name, "--where"))
    inputs = _with_views(inputs, {source: _filtered(source, options) for source in inputs.sources})
    inputs = _unstacked(inputs, options, opener)
    return _with_views(inputs, in_runs(inputs.sources, options, opener))


def _with_views(inputs: Inputs, views: Mapping[Source, Source]) -> Inputs:
    """The inputs with each source replaced by its view, if it has one."""
    return replace(
        inputs,
        predictions=tuple(
            one._replace(source=views.get(one.source, one.source)) for one in inputs.predictions
        ),
        truth=inputs.truth and views.get(inputs.truth, inputs.truth),
        baseline=inputs.baseline and views.get(inputs.baseline, inputs.baseline),
    )


def _unstacked(inputs: Inputs, options: Options, opener: Opener) -> Inputs:
    """Each model of a stacked table becomes a source, just as if it had a file of its own."""
    if not options.models:
        return inputs
    rereading(partial(require, [one.source for one in inputs.predictions], options.models, "--models"))
    predictions = []
    for name, file, source in inputs.predictions:
        if column := find(source, options.models):
            parts = take_apart(column, "--models", options.column_names, opener)
            predictions += [Predictions(joined_name(name, part.value), file, part) for part in parts]
        else:
            predictions.append(Predictions(name, file, source))
    refuse_too_many_models(len(predictions))
    return replace(inputs, predictions=tuple(predictions))


def public_name(data: Data) -> str | None:
    """Reports get published, so they name a file without its folders."""
    if not is_path(data) or data == STANDARD_INPUT or Path(data).is_fifo():
        return None
    return Path(os.path.abspath(data)).name  # noqa: PTH100 - resolving would swap a link for its target


def _read_matrix(source: Source, options: Options) -> tuple[Table, list[Notice]]:
    if options.true or options.pred or options.count or options.truth_file is not None:
        raise InputError(
            "--matrix takes labels and counts from the whole table. Leave out the column options."
        )
    if not isinstance(source, Table):
        raise InputError(f"{source.name} is lazy, and --matrix needs its rows: collect the frame first.")
    return rereading(lambda: counts_of_matrix(source))


def _filtered(source: Source, options: Options) -> Source:
    """Each source that has the column is filtered. Values for one column are alternatives."""
    conditions = defaultdict(list)
    for name, value in options.where:
        if column := find(source, name):
            conditions[column.name].append(value)
    if conditions and isinstance(source, Table):
        return Filtered(source, conditions)
    if conditions and isinstance(source, LazyFrame):
        return source.where(conditions)
    return source
