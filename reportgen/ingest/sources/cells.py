"""Cells of any type as text or as numbers, the same way for every format."""

import datetime
import json
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import groupby, islice
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.ingest.spelling import NUMBER, tidy
from reportgen.sums import Floats

_CELLS_AT_ONCE = 50_000


def cell_text(value: object) -> str:
    """A Python value as a label. What is missing becomes empty."""
    if isinstance(value, str):
        return value
    if getattr(value, "shape", None) == ():  # a numpy or torch scalar
        value = np.asarray(value).item()
    if value is None or value is pd.NA or value is pd.NaT:
        return ""
    if isinstance(value, float):
        return "" if np.isnan(value) else repr(value + 0.0).removesuffix(".0")
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    if isinstance(value, dict):
        return json.dumps(
            {cell_text(key): item for key, item in value.items()}, ensure_ascii=False, default=_plain
        )
    if isinstance(value, list | tuple | set | frozenset | np.ndarray):
        items = [item if isinstance(item, dict | list | tuple) else cell_text(item) for item in value]
        return json.dumps(items, ensure_ascii=False, default=_plain)
    if isinstance(value, Decimal):
        return "" if value.is_nan() else f"{value.normalize():f}"
    return value.decode(errors="backslashreplace") if isinstance(value, bytes) else str(value)


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else str(value)


def text_array(values: Iterable[object]) -> pa.Array:
    items = list(values)
    try:
        return pa.array(items, pa.string()).fill_null("")
    except (pa.ArrowException, UnicodeError):
        # Escaping also keeps half an emoji, which Python and JSON can hold and UTF-8 cannot.
        return pa.array([cell_text(item).encode(errors="backslashreplace") for item in items], pa.string())


def as_text(array: pa.Array) -> pa.Array:
    kind = array.type
    if pa.types.is_dictionary(kind):
        return as_text(as_text(array.dictionary).take(array.indices))
    if pa.types.is_boolean(kind) or pa.types.is_temporal(kind) or _is_bytes(kind) or _is_compound(kind):
        return text_array(array.to_pylist())
    if pa.types.is_floating(kind):
        array = pc.if_else(pc.is_nan(array), None, pc.add(array, pa.scalar(0, kind)))  # which makes -0 into 0
    text = array.cast(pa.string())
    return text.fill_null("") if text.null_count else text


def as_coded_text(array: pa.Array) -> pa.DictionaryArray:
    """As `as_text`, but each distinct value is converted and stored once."""
    if pa.types.is_dictionary(array.type):
        used = array.indices.dictionary_encode(null_encoding="encode")
        return pa.DictionaryArray.from_arrays(used.indices, as_text(array.dictionary.take(used.dictionary)))
    if pa.types.is_null(array.type) or _is_compound(array.type):
        array = as_text(array)
    coded = array.dictionary_encode(null_encoding="encode")
    return pa.DictionaryArray.from_arrays(coded.indices, as_text(coded.dictionary), safe=False)


def distinct_texts(arrays: Iterable[pa.Array]) -> Iterator[str]:
    """The values that are not empty, each once."""
    seen = {""}
    for array in arrays:
        new = set(map(tidy, as_coded_text(array).dictionary.to_pylist())) - seen
        seen |= new
        yield from new


def is_list(kind: pa.DataType) -> bool:
    return bool(pa.types.is_list(kind) or pa.types.is_large_list(kind) or pa.types.is_fixed_size_list(kind))


def _is_bytes(kind: pa.DataType) -> bool:
    return "binary" in str(kind)


def _is_compound(kind: pa.DataType) -> bool:
    return pa.types.is_nested(kind) or isinstance(kind, pa.BaseExtensionType)


def as_numbers(array: pa.Array, decimal_comma: bool) -> Floats:
    """NaN where a cell is not a number."""
    if pa.types.is_nested(array.type):
        return np.full(len(array), np.nan)
    if not (pa.types.is_floating(array.type) or pa.types.is_integer(array.type)):
        array = as_text(array)
        if decimal_comma:
            array = pc.replace_substring(array, ",", ".")
    try:
        numbers = array.cast(pa.float64(), safe=False)
    except pa.ArrowInvalid:
        text = pc.utf8_trim_whitespace(array)
        numbers = pc.if_else(
            pc.match_substring_regex(text, f"^({NUMBER}|-[iI]nf(inity)?)$"), text, None
        ).cast(pa.float64())
    return np.asarray(numbers.to_numpy(zero_copy_only=False))


def as_number_columns(columns: Sequence[pa.Array], decimal_comma: bool) -> Iterator[Floats]:
    """`as_numbers` of each. Short ones are converted together, as every call has a fixed cost."""
    rows = len(columns[0])
    together = max(_CELLS_AT_ONCE // max(rows, 1), 1)
    for _, alike in groupby(columns, lambda column: column.type):
        while some := list(islice(alike, together)):
            joined = pa.concat_arrays(some) if len(some) > 1 else some[0]
            yield from as_numbers(joined, decimal_comma).reshape(len(some), rows)
