"""The arrays given to `evaluate`, each under the title by which messages call it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from reportgen.errors import InputError
from reportgen.ingest.sources.arrays import as_numpy, sparse_as_lists, table_of_columns, to_arrow
from reportgen.ingest.sources.cells import cell_text, distinct_texts
from reportgen.ingest.sources.model_names import refuse_too_many_models
from reportgen.ingest.sources.table import Table
from reportgen.ingest.sources.titles import in_order_of_classes, is_untitled_frame, titles_by_label, titles_of
from reportgen.ingest.spelling import are_truth_values
from reportgen.options import TAKE_ONE_ARRAY, TAKE_SEVERAL_ARRAYS, is_path


@dataclass(frozen=True, kw_only=True)
class ModelArrays:
    """The titles of one model's columns."""

    name: str
    predicted: str | None
    score: str | None
    confidence: str | None
    class_scores: Mapping[str, str]  # by label


@dataclass(frozen=True, kw_only=True)
class Arrays:
    """The table has a column for each keyword that took one array, under that keyword's name."""

    table: Table
    keywords: frozenset[str]
    models: tuple[ModelArrays, ...]
    by: tuple[str, ...]
    examples: tuple[str, ...]


class _Output(NamedTuple):
    """What one model gave."""

    y_pred: Any
    scores: Any
    confidence: Any


def gather(y_true: Any, y_pred: Any, scores: Any, given: Mapping[str, Any]) -> tuple[Arrays, dict[str, Any]]:
    """The arguments that hold data, and the other options. `classes` must be a list of labels by now."""
    options = {name: value for name, value in given.items() if value is not None}
    if options.keys() & {"true", "pred", "truth_file"} or options.get("matrix"):
        raise InputError("evaluate takes the labels themselves. For a table or a file, use evaluate_table.")
    if "baseline" in options and _is_array(options["baseline"]):
        options["baseline_pred"] = options.pop("baseline")
    has_column_for_each_label = len(titles_of(y_true)) > 1  # as `get_dummies` makes them
    if has_column_for_each_label and "classes" not in options:
        options["classes"] = list(titles_by_label(y_true, (), "y_true"))
    classes = options.get("classes", ())
    y_true = in_order_of_classes(y_true, classes, "y_true")
    if "baseline_pred" in options:
        options["baseline_pred"] = in_order_of_classes(options["baseline_pred"], classes, "baseline_pred")

    # Telling scores by class from scores by model takes a look at the values, which would use up an iterator.
    if isinstance(scores, Mapping):
        scores = {key: _rereadable(values) for key, values in scores.items()}
    y_true = _rereadable(y_true)

    lone_score = options.pop("score", None)
    output = _Output(y_pred, lone_score if scores is None else scores, options.pop("confidence", None))
    columns = {"y_true": y_true}
    models = tuple(
        _add_model(columns, name, one, classes) for name, one in _by_model(output, y_true, options).items()
    )
    for keyword in TAKE_ONE_ARRAY:
        is_name_of_id = keyword == "id" and isinstance(options.get(keyword), str)
        if keyword in options and not is_name_of_id:
            columns[keyword] = options.pop(keyword)
    columns = _by_token(_without_sparse(columns, options))
    keywords = frozenset(columns)
    by, examples = (
        _add_titled(columns, options.pop(keyword, None), keyword) for keyword in TAKE_SEVERAL_ARRAYS
    )
    table = table_of_columns("the data", columns)
    return Arrays(table=table, keywords=keywords, models=models, by=by, examples=examples), options


def _rereadable(values: Any) -> Any:
    return list(values) if isinstance(values, Iterator) else values


def _by_model(output: _Output, y_true: Any, options: Mapping[str, Any]) -> dict[str, _Output]:
    if not isinstance(output.y_pred, Mapping) and not _are_scores_by_model(output, y_true, options):
        return {"": output}
    if not all(isinstance(values, Mapping | None) for values in output):
        raise InputError(
            "With several models, y_pred, scores and confidence must each map the models' names to values."
        )
    by_name = [{cell_text(name): own for name, own in (values or {}).items()} for values in output]
    names = list(dict.fromkeys(name for values in by_name for name in values))
    refuse_too_many_models(len(names))
    if not names or "" in names:
        raise InputError("The mapping of models needs at least one, and each needs a name.")
    return {name: _Output(*(values.get(name) for values in by_name)) for name in names}


def _are_scores_by_model(output: _Output, y_true: Any, options: Mapping[str, Any]) -> bool:
    """A mapping of scores is by class unless each value is all of a model's output."""
    scores = output.scores
    if output.y_pred is not None or not isinstance(scores, Mapping) or not scores:
        return False
    if any(titles_of(values) or _has_several_a_row(values) for values in scores.values()):
        return True
    keys = [cell_text(key) for key in scores]
    if "score_of" in options:
        return cell_text(options["score_of"]) not in keys and "classes" not in options
    if options.keys() & {"names", "classes"} or are_truth_values(keys):
        return False
    true = list(distinct_texts(pa.table({"y_true": to_arrow(y_true, "y_true")})["y_true"].chunks))
    return are_truth_values(true) and not set(true) <= set(keys)


def _has_several_a_row(values: Any) -> bool:
    first = next(iter(values), None) if isinstance(values, Iterable) else None
    return isinstance(first, list | tuple | dict) or bool(getattr(first, "shape", ()))


def _add_model(columns: dict[str, Any], name: str, output: _Output, classes: Sequence[str]) -> ModelArrays:
    def add(title: str, values: Any) -> str | None:
        if values is None:
            return None
        columns[title] = values
        return title

    y_pred, scores, confidence = output
    if scores is None and len(titles_of(y_pred)) > 1 and not isinstance(y_pred, Mapping):
        scores, y_pred = y_pred, None
    if is_untitled_frame(scores):
        scores = scores.to_numpy()
    if y_pred is None and scores is None:
        raise InputError("evaluate needs y_pred, or scores to predict from.")
    lone_score = None if titles_of(scores) else scores
    if lone_score is not None and confidence is not None:
        raise InputError("--score and --confidence contradict each other. Give one of them.")

    whose = f"[{name}]" if name else ""
    predicted = add(f"y_pred{whose}", y_pred)
    class_scores = {}
    for label, title in titles_by_label(scores, classes, f"scores{whose}").items():
        class_scores[label] = f"scores{whose}[{label}]"
        columns[class_scores[label]] = scores[title]
    return ModelArrays(
        name=name,
        predicted=predicted,
        score=add(f"score{whose}", lone_score),
        confidence=add(f"confidence{whose}", confidence),
        class_scores=class_scores,
    )


def _without_sparse(columns: dict[str, Any], options: dict[str, Any]) -> dict[str, Any]:
    """Sparse matrices become lists of labels, and the options say what their columns were."""
    sparse = {title: values for title, values in columns.items() if hasattr(values, "tocsr")}
    if not sparse:
        return columns
    width = next(iter(sparse.values())).shape[1]
    options.setdefault("classes", [str(position) for position in range(width)])
    options["multilabel"] = True
    return columns | {title: sparse_as_lists(one, options["classes"], title) for title, one in sparse.items()}


def _is_array(baseline: Any) -> bool:
    return not (is_path(baseline) or isinstance(baseline, Mapping) or titles_of(baseline))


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
    if titles := titles_of(data):
        titled = {str(title): data[title] for title in titles}
    else:
        titled = {str(getattr(data, "name", None) or keyword): data}
    for title, values in titled.items():
        earlier = columns.setdefault(title, values)
        if earlier is not values and not np.array_equal(earlier, values):
            raise InputError(f"{keyword}= has a column called {title!r}, which is taken. Rename it.")
    return tuple(titled)
