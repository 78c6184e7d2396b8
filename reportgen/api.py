"""The Python API: ingest, then analysis, then a Report that renders on request."""

import math
import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from reportgen.analysis.addresses import estimate_at
from reportgen.analysis.evaluation import analyse
from reportgen.analysis.rules import parse_rule
from reportgen.config import with_config
from reportgen.errors import InputError
from reportgen.ingest.collect.collect import Progress
from reportgen.ingest.read import classes_listed, read_arrays, read_tables
from reportgen.ingest.sources.arguments import gather
from reportgen.ingest.sources.model_names import by_name
from reportgen.keywords import NAME_COLUMNS, with_option_keywords
from reportgen.note import read_note
from reportgen.options import OUTPUT_OPTIONS, Options
from reportgen.outputs import check_folder, check_outputs, format_of, is_standard_output, write_outputs
from reportgen.parsing import parse_options
from reportgen.render import document, terminal
from reportgen.render.charts import compiler  # it must be loaded before any fork
from reportgen.saved import to_json
from reportgen.tally import Tally

if TYPE_CHECKING:
    import altair

    from reportgen.render.charts.style import Chart


class Estimate(dict[str, float | None]):
    """A value and its 95% interval, as the JSON has them. None is undefined, or not given."""

    @property
    def value(self) -> float | None:
        return self["value"]

    @property
    def low(self) -> float | None:
        return self["low"]

    @property
    def high(self) -> float | None:
        return self["high"]

    def __float__(self) -> float:
        return math.nan if self.value is None else self.value


class Report:
    """A finished evaluation. Make one with `evaluate` or `evaluate_table`."""

    def __init__(self, tally: Tally, options: Options, inputs: list[str]) -> None:
        """`options.note` must hold the note's text by now."""
        self._tally = tally
        self._evaluation = analyse(tally, [parse_rule(text) for text in options.require])
        # The data behind these has been read, and a report should not keep it alive.
        self._options = replace(
            options, baseline=None, truth_file=None, names=None, classes=None, hierarchy=None
        )
        self._inputs = inputs

    def __bool__(self) -> bool:
        """As `passed`, so that `assert report` is a gate."""
        return self.passed

    def __getitem__(self, address: str) -> Estimate:
        """The estimate at an address such as "accuracy", "macro.f1" or "recall[spam]"."""
        evaluation = self._evaluation
        found = estimate_at(address, evaluation.model, evaluation.tally, evaluation.figures)
        return Estimate(document.estimate(found.value, found.low, found.high))

    __iter__ = None  # or Python would try the addresses 0, 1, 2 and so on

    def __reduce__(self) -> tuple[Any, ...]:
        # Figures hold their formulas, which cannot be pickled, so they are worked out again.
        return Report, (self._tally, self._options, self._inputs)

    @property
    def passed(self) -> bool:
        """Whether every `require` rule holds. True when there are none."""
        return self._evaluation.passed

    def to_html(self, fragment: bool = False) -> str:
        """The standalone page, or with `fragment` its scoped body for use inside another page."""
        return self._html("FRAGMENT" if fragment else "PAGE")

    def to_markdown(self) -> str:
        """With `charts`, it links those files as seen from the working folder."""
        return self._markdown(".")

    def charts(self) -> "dict[str, altair.LayerChart]":
        """The page's charts as Altair objects, by name."""
        return {name: compiler.build(chart.recipe()) for name, chart in self._charts.items()}

    def to_dict(self) -> dict[str, Any]:
        return document.build_document(self._evaluation, self._options)

    def to_json(self) -> str:
        return to_json(self.to_dict())

    def to_frame(self) -> pd.DataFrame:
        """A row for each class, indexed by label, with its counts and metrics. NaN is undefined."""
        model = self._evaluation.model
        counts = pd.DataFrame(document.class_counts(self._evaluation.tally, model)).set_index("label")
        return counts.assign(**{key: estimates.value for key, estimates in model.per_class.items()})

    def save(self, path: str | os.PathLike[str], fragment: bool = False) -> Path:
        """Write JSON to a .json path, Markdown to a .md path and HTML to any other; and any `charts`."""
        name = os.fspath(path)
        check_outputs({"save": name}, self._inputs)
        self._write({name: format_of(name, "save", fragment=fragment)}, fragment)
        return Path(path)

    def notices(self) -> list[str]:
        """Warnings about the model, and notes on how the input was read."""
        return terminal.notice_lines(self._evaluation, self._options.lang)

    def failures(self) -> list[str]:
        """A line for each `require` rule that does not hold."""
        return terminal.failure_lines(self._evaluation, self._options.lang)

    def __repr__(self) -> str:
        return "\n".join(terminal.summary_lines(self._evaluation, self._options.lang))

    def _repr_html_(self) -> str:
        return self._html("NOTEBOOK")

    def _write(self, formats: Mapping[str, str], fragment: bool) -> None:
        """`formats` holds that of each path. No file is replaced until all are ready."""
        files: dict[str, str | bytes] = {}
        for path, kind in formats.items():
            if kind == "markdown":
                files[path] = self._markdown("." if is_standard_output(path) else str(Path(path).parent))
            else:
                files[path] = self.to_json() if kind == "json" else self.to_html(fragment)
        if (folder := self._options.charts) is not None:
            from reportgen.render.charts.files import chart_files

            check_folder(os.fspath(folder), self._inputs)
            files |= {str(Path(folder, name)): content for name, content in chart_files(self._charts).items()}
        write_outputs(files)

    def _html(self, medium: str) -> str:
        from reportgen.render.page import render_page  # loads Jinja2
        from reportgen.render.sections.section import Medium

        return render_page(self._evaluation, self._options, Medium[medium])

    def _markdown(self, own_folder: str) -> str:
        from reportgen.render.markdown import render_markdown  # loads Jinja2

        images = {}
        if (folder := self._options.charts) is not None:
            for name, chart in self._charts.items():
                images[Path(os.path.relpath(folder, own_folder), f"{name}.svg").as_posix()] = (
                    chart.description
                )
        return render_markdown(self._evaluation, self._options, images)

    @property
    def _charts(self) -> "dict[str, Chart]":
        from reportgen.render.page import charts_of

        return charts_of(self._evaluation, self._options)


@with_option_keywords(of_arrays=True)
def evaluate(
    y_true: Any, y_pred: Any = None, *, scores: Any = None, sample_weight: Any = None, **options: Any
) -> Report:
    """Evaluate lists, arrays, tensors or Series, paired by position.

    `y_true` holds labels or one-hot rows. `y_pred` holds labels, or a model's output as its framework gives
    it: probabilities, logits, or a pipeline's labels and scores. Beside predicted labels, that output goes
    in `scores`, which also takes one class's scores. Keywords that name a column take its values instead.
    To rank several models, give `y_pred` or `scores` as a mapping from their names.
    """
    if sample_weight is not None:
        if options.get("weight") is not None:
            raise InputError("Give sample_weight or weight, not both.")
        options["weight"] = sample_weight
    # The columns that a config file names are not among these arrays.
    leave_out = (*OUTPUT_OPTIONS, *NAME_COLUMNS)
    # The classes say which column of a frame or sparse matrix is which, so they are read first.
    of_classes = {name: options.get(name) for name in ("classes", "encoding", "config")}
    listing = parse_options(with_config(of_classes, leave_out))
    options["classes"] = classes_listed(listing) or None
    arrays, other_options = gather(y_true, y_pred, scores, _reports_as_documents(options))
    parsed = _parse(with_config(other_options, leave_out))
    with_note = replace(parsed, note=read_note(parsed.note))
    return Report(read_arrays(arrays, parsed), with_note, parsed.input_paths([listing.classes]))


@with_option_keywords(of_arrays=False)
def evaluate_table(source: Any, *, progress: Progress | None = None, **options: Any) -> Report:
    """Evaluate a file, a folder, a Hugging Face dataset, or a pandas, Arrow, Polars, DuckDB or Spark frame.

    Several of them, or stored reports, are ranked as models: give a list, or a mapping from their names.
    `progress` is told the rows read and the rows expected.
    """
    parsed = _parse(with_config(_reports_as_documents(options), leave_out=OUTPUT_OPTIONS))
    sliced_by_rules = [column for text in parsed.require if (column := parse_rule(text).column)]
    parsed = replace(parsed, by=tuple(dict.fromkeys([*parsed.by, *sliced_by_rules])))
    given = by_name(_documents_for_reports(source))
    with_note = replace(parsed, note=read_note(parsed.note))
    return Report(read_tables(given, parsed, progress), with_note, parsed.input_paths(given.values()))


def _documents_for_reports(source: Any) -> Any:
    if isinstance(source, Report):
        return source.to_dict()
    if isinstance(source, list | tuple):
        return [one.to_dict() if isinstance(one, Report) else one for one in source]
    if isinstance(source, dict) and any(isinstance(one, Report) for one in source.values()):
        return dict(zip(source, _documents_for_reports(list(source.values())), strict=True))
    return source


def _reports_as_documents(options: dict[str, Any]) -> dict[str, Any]:
    baseline = options.get("baseline")
    return options | {"baseline": baseline.to_dict()} if isinstance(baseline, Report) else options


def _parse(given: Mapping[str, Any]) -> Options:
    options = parse_options(given)
    for text in options.require:
        parse_rule(text)  # a mistyped rule should not wait for a long read
    return options
