"""The Python API: ingest, then analysis, then a Report that renders on request."""

import os
from pathlib import Path
from typing import Any

import pandas as pd

from reportgen.analysis.evaluation import Evaluation, analyse
from reportgen.analysis.gates import parse_rule
from reportgen.errors import InputError
from reportgen.ingest.collect.collect import Progress
from reportgen.ingest.read import read_arrays, read_table
from reportgen.ingest.sources.arguments import gather
from reportgen.options import Options, parse_options
from reportgen.outputs import check_outputs, write_outputs
from reportgen.render import document, terminal
from reportgen.saved import to_json


class Report:
    """A finished evaluation. Make one with `evaluate` or `evaluate_table`."""

    def __init__(self, evaluation: Evaluation, options: Options, inputs: list[str]) -> None:
        self._evaluation, self._options, self._inputs = evaluation, options, inputs

    @property
    def passed(self) -> bool:
        """Whether every `require` rule holds. True when there are none."""
        return self._evaluation.passed

    def to_html(self, fragment: bool = False) -> str:
        """The standalone page, or with `fragment` its scoped body for use inside another page."""
        from reportgen.render.page import render_page  # loads Altair

        return render_page(self._evaluation, self._options, fragment)

    def to_markdown(self) -> str:
        from reportgen.render.markdown import render_markdown  # loads Jinja2

        return render_markdown(self._evaluation, self._options)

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
        """Write JSON to a .json path, Markdown to a .md path, and HTML to any other."""
        target = Path(path)
        check_outputs({"save": str(target)}, self._inputs)
        render = {".json": self.to_json, ".md": self.to_markdown}.get(target.suffix.lower())
        write_outputs({str(target): render() if render else self.to_html(fragment)})
        return target

    def notices(self) -> list[str]:
        """Warnings about the model, and notes on how the input was read."""
        return terminal.notice_lines(self._evaluation, self._options.lang)

    def failures(self) -> list[str]:
        """A line for each `require` rule that does not hold."""
        return terminal.failure_lines(self._evaluation, self._options.lang)

    def __repr__(self) -> str:
        return "\n".join(terminal.summary_lines(self._evaluation, self._options.lang))

    def _repr_html_(self) -> str:
        return self.to_html(fragment=True)


def evaluate(
    y_true: Any,
    y_pred: Any = None,
    *,
    scores: Any = None,
    classes: Any = None,
    sample_weight: Any = None,
    **options: Any,
) -> Report:
    """Evaluate lists, arrays or Series, paired by position.

    `scores` is a frame with a column for each class, an array whose columns are `classes`, or one
    class's scores. Other keywords are the command's options; those that name a column take its values.
    """
    if sample_weight is not None:
        if options.get("weight") is not None:
            raise InputError("Give sample_weight or weight, not both.")
        options["weight"] = sample_weight
    arrays, other_options = gather(y_true, y_pred, scores, classes, _reports_as_documents(options))
    parsed = parse_options(other_options)
    rules = [parse_rule(text) for text in parsed.require]
    return Report(analyse(read_arrays(arrays, parsed), rules), parsed, parsed.input_paths(None))


def evaluate_table(source: Any, *, progress: Progress | None = None, **options: Any) -> Report:
    """Evaluate a file, a folder of shards, or a pandas, Arrow, Polars, DuckDB or Spark frame.

    Keywords are the command's options. `progress` is told the rows read and the rows expected.
    """
    parsed = parse_options(_reports_as_documents(options))
    rules = [parse_rule(text) for text in parsed.require]
    return Report(analyse(read_table(source, parsed, progress), rules), parsed, parsed.input_paths(source))


def _reports_as_documents(options: dict[str, Any]) -> dict[str, Any]:
    baseline = options.get("baseline")
    return options | {"baseline": baseline.to_dict()} if isinstance(baseline, Report) else options
