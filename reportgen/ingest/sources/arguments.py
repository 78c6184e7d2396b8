"""The arrays given to `evaluate`, each under the title by which messages call it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from reportgen.errors import InputError
from reportgen.ingest.sources.arrays import as_numpy, table_of_columns
from reportgen.ingest.sources.cells import cell_text
from reportgen.ingest.sources.table import Table
from reportgen.options import TAKE_ONE_ARRAY, TAKE_SEVERAL_ARRAYS, is_path


@dataclass(frozen=True, kw_only=True)
class Arrays:
    """The table has a column for each keyword that took one array, under that keyword's name."""

    table: Table
    keywords: frozenset[str]
    by: tuple[str, ...]
    examples: tuple[str, ...]
    class_scores: Mapping[str, str]  # the title of each label's scores


def gather(y_true: Any, y_pred: Any, scores: Any, given: Mapping[str, Any]) -> tuple[Arrays, dict[str, Any]]:
    """The arguments that hold data, and the other options."""
    options = {name: value for name, value in given.items() if value is not None}
    if options.keys() & {"true", "pred", "truth_file"} or options.get("matrix"):
        raise InputError("evaluate takes the labels themselves. For a table or a file, use evaluate_table.")
    if "baseline" in options and _is_array(options["baseline"]):
        options["baseline_pred"] = options.pop("baseline")
    if len(_titles(y_true)) > 1:  # one-hot columns, as `get_dummies` makes them
        options.setdefault("classes", _titles(y_true))
    if scores is None and len(_titles(y_pred)) > 1 and not isinstance(y_pred, Mapping):
        scores, y_pred = y_pred, None
    if isinstance(scores, pd.DataFrame) and isinstance(scores.columns, pd.RangeIndex):
        scores = scores.to_numpy()  # its columns have no names
    if scores is not None and not _titles(scores):
        options["score"], scores = scores, None
    if y_pred is None and scores is None and "score" not in options:
        raise InputError("evaluate needs y_pred, or scores to predict from.")
    if "score" in options and "confidence" in options:
        raise InputError("--score and --confidence contradict each other. Give one of them.")

    columns = {"y_true": y_true}
    if y_pred is not None:
        columns["y_pred"] = y_pred
    for keyword in TAKE_ONE_ARRAY:
        is_name_of_id = keyword == "id" and isinstance(options.get(keyword), str)
        if keyword in options and not is_name_of_id:
            columns[keyword] = options.pop(keyword)
    columns = _by_token(columns)
    keywords = frozenset(columns)
    by, examples = (
        _add_titled(columns, options.pop(keyword, None), keyword) for keyword in TAKE_SEVERAL_ARRAYS
    )
    class_scores = {}
    for label, title in _labels_of_columns(scores, options.get("classes")).items():
        class_scores[label] = f"scores[{label}]"
        columns[class_scores[label]] = scores[title]
    table = table_of_columns("the data", columns)
    return Arrays(
        table=table, keywords=keywords, by=by, examples=examples, class_scores=class_scores
    ), options


def _is_array(baseline: Any) -> bool:
    return not (is_path(baseline) or isinstance(baseline, Mapping) or _titles(baseline))


def _titles(data: Any) -> list[Any]:
    """The column names of a frame or mapping; none for anything else."""
    if isinstance(data, Mapping):
        return list(data)
    return list(data.column_names if hasattr(data, "column_names") else getattr(data, "columns", []))


def _by_token(columns: dict[str, Any]) -> dict[str, Any]:
    """A tagger gives labels by sentence and token, and scores by class too. Each token becomes a row."""
    shapes = {title: tuple(getattr(values, "shape", ())) for title, values in columns.items()}
    tokens = shapes["y_true"]
    if len(tokens) != 2 or not any(len(shape) == 3 and shape[:2] == tokens for shape in shapes.values()):
        return columns
    return {
        title: as_numpy(values).reshape(-1, *shapes[title][2:]) if shapes[title][:2] == tokens else values
        for title, values in columns.items()
    }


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


def _labels_of_columns(scores: Any, classes: Any) -> dict[str, Any]:
    """The title of each label's column in a frame of scores. Titles that are labels outrank `classes`."""
    titles = _titles(scores)
    labels = [cell_text(title) for title in titles]
    if titles and classes is not None and not is_path(classes):
        given = [cell_text(label) for label in classes]
        labels = labels if set(given) == set(labels) else given
    if titles and not len(titles) == len(labels) == len(set(labels)) > 1:
        raise InputError(
            f"scores has {len(titles)} columns for {len(set(labels))} distinct classes. It needs one for "
            "each class; give a single class's scores as a flat array with score_of."
        )
    return dict(zip(labels, titles, strict=True))
