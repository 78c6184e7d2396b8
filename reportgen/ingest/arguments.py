"""The arrays given to `evaluate`, gathered into one table with options that name its columns."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from reportgen.errors import InputError
from reportgen.ingest.cells import cell_text
from reportgen.ingest.formats.arrays import table_of_columns
from reportgen.ingest.table import Table
from reportgen.options import is_path

_ONE_COLUMN = ("weight", "count", "baseline_pred", "score", "confidence")
_SEVERAL_COLUMNS = ("by", "examples")


def gather(
    y_true: Any, y_pred: Any, scores: Any, classes: Any, given: Mapping[str, Any]
) -> tuple[Table, dict[str, Any], dict[str, str]]:
    """The table, the options for it, and the score column of each label."""
    options = {name: value for name, value in given.items() if value is not None}
    baseline = options.get("baseline")
    if baseline is not None and not (is_path(baseline) or isinstance(baseline, Mapping) or _titles(baseline)):
        options["baseline_pred"] = options.pop("baseline")
    if scores is not None and not _titles(scores) and _is_one_column(scores):
        options["score"], scores = np.ravel(scores), None

    columns = {"y_true": y_true} | ({} if y_pred is None else {"y_pred": y_pred})
    if y_pred is None and scores is None and "score" not in options:
        raise InputError("evaluate needs y_pred, or scores to predict from.")
    for name in _ONE_COLUMN:
        if name in options:
            columns[name], options[name] = options[name], name
    for name in _SEVERAL_COLUMNS:
        if name in options:
            named = _named_columns(options[name], name)
            for title, values in named.items():
                if columns.setdefault(title, values) is not values and not np.array_equal(
                    columns[title], values
                ):
                    raise InputError(f"{name}= has a column called {title!r}, which is taken. Rename it.")
            options[name] = list(named)
    class_columns = {}
    for label, values in _score_columns(scores, classes):
        class_columns[label] = f"scores[{label}]"
        columns[class_columns[label]] = values
    options |= {"true": "y_true", "pred": None if y_pred is None else "y_pred", "no_scores": True}
    return table_of_columns("the data", columns), options, class_columns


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


def _named_columns(data: Any, fallback: str) -> dict[str, Any]:
    if titles := _titles(data):
        return {str(title): data[title] for title in titles}
    return {str(getattr(data, "name", None) or fallback): data}


def _score_columns(scores: Any, classes: Any) -> list[tuple[str, Any]]:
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
    labels = [cell_text(label) for label in (titles if classes is None else classes)]
    if not isinstance(getattr(scores, "columns", None), pd.RangeIndex) and set(labels) == set(
        map(cell_text, titles)
    ):
        labels = list(map(cell_text, titles))  # the columns' own names, in whatever order `classes` has them
    if not len(columns) == len(labels) == len(set(labels)) > 1:
        raise InputError(
            f"scores has {len(columns)} columns for {len(set(labels))} distinct classes. It needs one for "
            "each class; give a single class's scores as a flat array with score_of."
        )
    return list(zip(labels, columns, strict=True))
