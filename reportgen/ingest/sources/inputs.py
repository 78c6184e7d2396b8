"""Every input of one run, opened and filtered."""

import os
from collections import defaultdict
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from reportgen.errors import InputError
from reportgen.ingest.sources.filtered import Filtered
from reportgen.ingest.sources.lazy_frames import LazyFrame
from reportgen.ingest.sources.lookup import find, require
from reportgen.ingest.sources.matrix import counts_of_matrix
from reportgen.ingest.sources.names import read_classes, read_names
from reportgen.ingest.sources.nested import with_nested_fields
from reportgen.ingest.sources.open import STANDARD_INPUT, Opener, name_of
from reportgen.ingest.sources.table import Source, Table, rereading
from reportgen.options import Data, Options, is_path
from reportgen.saved import SavedReport, read_report
from reportgen.tally import Notice


@dataclass(frozen=True, kw_only=True)
class Inputs:
    predictions: Source
    truth: Source | None
    baseline: Source | None
    saved: SavedReport | None  # a baseline that is an earlier report
    names: dict[str, str]  # by code
    classes: tuple[str, ...]
    file: str | None  # the name of the predictions' file
    notices: tuple[Notice, ...]


def open_inputs(data: Data, options: Options, opener: Opener) -> Inputs:
    def with_fields(source: Source) -> Source:
        return rereading(lambda: with_nested_fields(source, options.column_names))

    predictions = with_fields(opener.open(data, "the table"))
    notices = list(predictions.notices)
    if options.matrix:
        predictions, about_matrix = _read_matrix(predictions, options)
        notices += about_matrix

    truth = None
    if options.truth_file is not None:
        truth = with_fields(opener.open(options.truth_file, "truth_file"))
    elif not predictions.has_header:
        raise InputError(
            f"{predictions.name} holds only a prediction for each row. Give the true labels with "
            "--truth-file FILE."
        )

    baseline = saved = None
    if options.baseline is not None:
        opened = opener.open_source_or_report(options.baseline, "baseline")
        if isinstance(opened, Source):
            baseline = with_fields(opened)
        else:
            saved = read_report(name_of(options.baseline, "baseline"), opened)

    others = [source for source in (truth, baseline) if source]
    notices += [notice for source in others for notice in source.notices]
    for name, _ in options.where:
        rereading(partial(require, [predictions, *others], name, "--where"))
    opener.refuse_unused_sheet()
    return Inputs(
        predictions=_filtered(predictions, options),
        truth=truth and _filtered(truth, options),
        baseline=baseline and _filtered(baseline, options),
        saved=saved,
        names=read_names(options.names, opener),
        classes=read_classes(options.classes, opener),
        file=public_name(data),
        notices=tuple(notices),
    )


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
