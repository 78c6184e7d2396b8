"""Cells whose scores carry their labels: an object of label to score, or one or more {label, score}."""

import math
from collections.abc import Collection
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.ingest.sources.arrow_types import simplified_array
from reportgen.ingest.sources.cells import as_numbers, as_text, is_list, text_array
from reportgen.ingest.sources.literals import python_values
from reportgen.sums import Floats, Ints

_LABEL_KEYS = ("label", "name", "class", "class_name", "category", "intent")
_SCORE_KEYS = ("score", "confidence", "probability", "prob")
_UNREADABLE = [("", math.nan)]
Pairs = list[tuple[Any, Any]]


def named_scores(cells: pa.Array) -> pa.ListArray:
    """A list of label and score for each cell. An empty cell has none, and an unreadable one a NaN."""
    is_one_pair = pa.types.is_struct(cells.type) and pair_keys([field.name for field in cells.type])
    if is_one_pair and not cells.null_count:
        cells = pa.ListArray.from_arrays(np.arange(len(cells) + 1, dtype=np.int32), cells)
    if is_list(cells.type) and pa.types.is_struct(cells.type.value_type):
        entries = cells.flatten()
        if keys := pair_keys([field.name for field in entries.type]):
            labels, scores = (simplified_array(pc.struct_field(entries, [key])) for key in keys)
            lengths = np.asarray(pc.list_value_length(cells).fill_null(0))
            return _lists(lengths, as_text(labels), as_numbers(scores, decimal_comma=False))

    rows = [_pairs_in(value) for value in python_values(cells)]
    labels = text_array(label for pairs in rows for label, _ in pairs)
    scores = np.array([_number(score) for pairs in rows for _, score in pairs], float)
    return _lists(np.array([len(pairs) for pairs in rows], np.int64), labels, scores)


def pair_keys(keys: Collection[str]) -> tuple[str, str] | None:
    """The keys of the label and the score, if an object with these keys is one such pair."""
    label = next((key for key in _LABEL_KEYS if key in keys), None)
    score = next((key for key in _SCORE_KEYS if key in keys), None)
    return (label, score) if label and score else None


def _lists(lengths: Ints, labels: pa.Array, scores: Floats) -> pa.ListArray:
    offsets = np.append(0, np.cumsum(lengths)).astype(np.int32)
    entries = pa.StructArray.from_arrays([labels, pa.array(scores)], ["label", "score"])
    return pa.ListArray.from_arrays(offsets, entries)


def _pairs_in(value: Any) -> Pairs:
    if value is None:
        return []
    if isinstance(value, dict):
        return _pairs_in_object(value)
    if not isinstance(value, list | tuple):
        return _UNREADABLE
    pairs: Pairs = []
    for item in value:
        if isinstance(item, dict):
            pairs += _pairs_in_object(item)
        elif isinstance(item, list | tuple) and len(item) == 2:  # as an Arrow map gives them
            pairs.append((item[0], item[1]))
        else:
            return _UNREADABLE
    return pairs


def _pairs_in_object(value: dict[Any, Any]) -> Pairs:
    if keys := pair_keys(value):
        return [(value[keys[0]], value[keys[1]])]
    labels, scores = value.get("labels"), value.get("scores")
    if isinstance(labels, list) and isinstance(scores, list):  # as a zero-shot pipeline gives them
        return list(zip(labels, scores, strict=True)) if len(labels) == len(scores) else _UNREADABLE
    return [(label, score) for label, score in value.items() if score is not None]


def _number(score: Any) -> float:
    try:
        return float(score)
    except (TypeError, ValueError, OverflowError):
        return math.nan
