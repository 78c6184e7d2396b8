"""The arrays given to `evaluate`, each under the title by which messages call it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from reportgen.errors import InputError
from reportgen.ingest.affixes import groups_named_after
from reportgen.ingest.sources.arrays import as_numpy, sparse_as_lists, table_of_columns, to_arrow
from reportgen.ingest.sources.cells import cell_text, distinct_texts
from reportgen.ingest.sources.model_names import refuse_too_many_models
from reportgen.ingest.sources.table import Table
from reportgen.ingest.spelling import are_truth_values, folded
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
    """The arguments that hold data, and the other options."""
    options = {name: value for name, value in given.items() if value is not None}
    if options.keys() & {"true", "pred", "truth_file"} or options.get("matrix"):
        raise InputError("evaluate takes the labels themselves. For a table or a file, use evaluate_table.")
    if "baseline" in options and _is_array(options["baseline"]):
        options["baseline_pred"] = options.pop("baseline")
    if len(_titles(y_true)) > 1:  # a column for each label, as `get_dummies` makes them
        options.setdefault("classes", _titles(y_true))

    # Telling scores by class from scores by model takes a look at the values, which would use up an iterator.
    if isinstance(scores, Mapping):
        scores = {key: _rereadable(values) for key, values in scores.items()}
    y_true = _rereadable(y_true)

    lone_score = options.pop("score", None)
    output = _Output(y_pred, lone_score if scores is None else scores, options.pop("confidence", None))
    columns = {"y_true": y_true}
    models = tuple(
        _add_model(columns, name, one, options.get("classes"))
        for name, one in _by_model(output, y_true, options).items()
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
    if any(_titles(values) or _has_several_a_row(values) for values in scores.values()):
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


def _add_model(columns: dict[str, Any], name: str, output: _Output, classes: Any) -> ModelArrays:
    def add(title: str, values: Any) -> str | None:
        if values is None:
            return None
        columns[title] = values
        return title

    y_pred, scores, confidence = output
    if scores is None and len(_titles(y_pred)) > 1 and not isinstance(y_pred, Mapping):
        scores, y_pred = y_pred, None
    if isinstance(scores, pd.DataFrame) and isinstance(scores.columns, pd.RangeIndex):
        scores = scores.to_numpy()  # its columns have no names
    if y_pred is None and scores is None:
        raise InputError("evaluate needs y_pred, or scores to predict from.")
    lone_score = None if _titles(scores) else scores
    if lone_score is not None and confidence is not None:
        raise InputError("--score and --confidence contradict each other. Give one of them.")

    whose = f"[{name}]" if name else ""
    predicted = add(f"y_pred{whose}", y_pred)
    class_scores = {}
    for label, title in _labels_of_columns(scores, classes).items():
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
    classes = options.get("classes")
    if classes is None:
        classes = range(next(iter(sparse.values())).shape[1])
    elif is_path(classes):
        raise InputError("Beside a sparse matrix, classes must be a list of labels.")
    options.update(multilabel=True, classes=[cell_text(label) for label in classes])
    return columns | {title: sparse_as_lists(one, options["classes"], title) for title, one in sparse.items()}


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
        if set(given) != set(labels):
            labels = _as_titles_order_them(given, labels)
    has_one_for_each_class = len(titles) == len(labels) == len(set(labels))
    if titles and (len(titles) == 1 or not has_one_for_each_class):
        raise InputError(
            f"scores has {len(titles)} columns for {len(set(labels))} distinct classes. It needs one for "
            "each class; give a single class's scores as a flat array with score_of."
        )
    return dict(zip(labels, titles, strict=True))


def _as_titles_order_them(classes: list[str], titles: list[str]) -> list[str]:
    """The classes in the order of titles that each hold one, as Cat and p_cat do; otherwise as given."""
    by_spelling = {folded(label): label for label in classes}
    positions = [str(position) for position in range(len(titles))]
    for group in groups_named_after([title.strip() for title in titles], classes).values():
        by_title = {title: by_spelling.get(folded(label), "") for label, title in group.items()}
        held = [by_title.get(title.strip(), "") for title in titles]
        if sorted(held) == sorted(classes) and held != positions:  # p0, p1 and so on only count the columns
            return held
    return classes
