"""The arrays given to `evaluate`, each under the title by which messages call it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from reportgen.errors import InputError
from reportgen.ingest.sources.arrays import table_of_columns
from reportgen.ingest.sources.cells import cell_text
from reportgen.ingest.sources.table import Table
from reportgen.options import is_path

# Options that name a column on the command line, and take its values in `evaluate`.
_ONE_COLUMN = ("weight", "count", "baseline_pred", "score", "confidence")
_SEVERAL_COLUMNS = ("by", "examples")


@dataclass(frozen=True, kw_only=True)
class Arrays:
    """The table has a column for each keyword that took one array, under that keyword's name."""

    table: Table
    keywords: frozenset[str]
    by: tuple[str, ...]
    examples: tuple[str, ...]
    class_scores: Mapping[str, str]  # the title of each label's scores


def gather(
    y_true: Any, y_pred: Any, scores: Any, classes: Any, given: Mapping[str, Any]
) -> tuple[Arrays, dict[str, Any]]:
    """The arguments that hold data, and the other options."""
    options = {name: value for name, value in given.items() if value is not None}
    if options.keys() & {"true", "pred", "truth_file"} or options.get("matrix"):
        raise InputError("evaluate takes the labels themselves. For a table or a file, use evaluate_table.")
    if "baseline" in options and _is_array(options["baseline"]):
        options["baseline_pred"] = options.pop("baseline")
    if scores is not None and not _titles(scores) and _is_one_column(scores):
        options["score"] = np.ravel(scores)
        scores = None
    if y_pred is None and scores is None and "score" not in options:
        raise InputError("evaluate needs y_pred, or scores to predict from.")
    if "score" in options and "confidence" in options:
        raise InputError("--score and --confidence contradict each other. Give one of them.")

    columns = {"y_true": y_true}
    if y_pred is not None:
        columns["y_pred"] = y_pred
    columns |= {keyword: options.pop(keyword) for keyword in _ONE_COLUMN if keyword in options}
    if not isinstance(options.get("id", ""), str):
        columns["id"] = options.pop("id")
    keywords = frozenset(columns)
    by, examples = (_add_titled(columns, options.pop(keyword, None), keyword) for keyword in _SEVERAL_COLUMNS)
    class_scores = {}
    for label, values in _score_columns(scores, classes):
        class_scores[label] = f"scores[{label}]"
        columns[class_scores[label]] = values
    table = table_of_columns("the data", columns)
    return Arrays(
        table=table, keywords=keywords, by=by, examples=examples, class_scores=class_scores
    ), options


def _is_array(baseline: Any) -> bool:
    return not (is_path(baseline) or isinstance(baseline, Mapping) or _titles(baseline))


def _is_one_column(scores: Any) -> bool:
    try:
        return np.shape(scores)[1:] in [(), (1,)]
    except ValueError:
        raise InputError("The rows of scores differ in length. Each needs a score for every class.") from None


def _titles(data: Any) -> list[Any]:
    """The column names of a frame or mapping; none for anything else."""
    if isinstance(data, Mapping):
        return list(data)
    return list(data.column_names if hasattr(data, "column_names") else getattr(data, "columns", []))


def _add_titled(columns: dict[str, Any], data: Any, keyword: str) -> tuple[str, ...]:
    """Add one array or the columns of a frame, and return their titles."""
    if data is None:
        return ()
    if titles := _titles(data):
        titled = {str(title): data[title] for title in titles}
    else:
        titled = {str(getattr(data, "name", None) or keyword): data}
    for title, values in titled.items():
        earlier = columns.setdefault(title, values)
        if earlier is not values and not np.array_equal(earlier, values):
            raise InputError(f"{keyword}= has a column called {title!r}, which is taken. Rename it.")
    return tuple(titled)


def _score_columns(scores: Any, classes: Any) -> list[tuple[str, Any]]:
    """Each label with its scores."""
    if scores is None:
        return []
    if titles := _titles(scores):
        columns = [scores[title] for title in titles]
    elif classes is None:
        raise InputError(
            "scores is an array, so the order of its columns is unknown. Add classes=model.classes_, "
            "or give a frame whose columns are named by label."
        )
    elif (matrix := np.asarray(scores)).ndim == 2:
        columns = list(np.ascontiguousarray(matrix.T))
    else:
        raise InputError(
            f"scores has the shape {matrix.shape}, but needs a row for each row and a column for each class."
        )
    own_labels = [cell_text(title) for title in titles]
    labels = own_labels if classes is None else [cell_text(label) for label in classes]
    is_named = not isinstance(getattr(scores, "columns", None), pd.RangeIndex)
    if is_named and set(labels) == set(own_labels):
        labels = own_labels  # in whatever order `classes` has them
    if not len(columns) == len(labels) == len(set(labels)) > 1:
        raise InputError(
            f"scores has {len(columns)} columns for {len(set(labels))} distinct classes. It needs one for "
            "each class; give a single class's scores as a flat array with score_of."
        )
    return list(zip(labels, columns, strict=True))
