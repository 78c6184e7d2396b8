"""Cells that hold a list of numbers or a Spark vector, natively or as text."""

from contextlib import suppress
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.ingest.limits import MAX_LABELS
from reportgen.ingest.sources.arrow_types import simplified_array
from reportgen.ingest.sources.cells import as_numbers, as_text, is_list
from reportgen.ingest.sources.literals import python_values
from reportgen.sums import Floats, Ints

_SPARK_FIELDS = {"type", "size", "indices", "values"}


class Vectors:
    """The numbers of all the cells end to end, and how many each has. A cell with no vector has 0."""

    def __init__(self, cells: pa.Array) -> None:
        lists = _as_lists(cells)
        self.lengths: Ints = np.asarray(pc.list_value_length(lists).fill_null(0))
        values = simplified_array(lists.flatten())
        if pa.types.is_boolean(values.type):
            values = values.cast(pa.int8())
        # Single precision stays, which saves a copy, and a float32 0.7 is below a double 0.7.
        is_single = pa.types.is_float32(values.type)
        self.values: Floats = (
            values.to_numpy(zero_copy_only=False) if is_single else as_numbers(values, decimal_comma=False)
        )

    def matrix(self, width: int) -> Floats:
        """A row for each cell. One of another length is all NaN."""
        fits = self.lengths == width
        if fits.all():
            return self.values.reshape(-1, width)
        matrix = np.full((len(fits), width), np.nan, self.values.dtype)
        matrix[fits] = self.values[np.repeat(fits, self.lengths)].reshape(-1, width)
        return matrix


def _as_lists(cells: pa.Array) -> pa.Array:
    if is_list(cells.type):
        return cells
    if pa.types.is_struct(cells.type):
        is_sparks = {field.name for field in cells.type} == _SPARK_FIELDS
        if is_sparks and not cells.null_count and cells.field("indices").null_count == len(cells):
            return cells.field("values")  # every vector is dense
    elif not pa.types.is_nested(cells.type):
        with suppress(pa.ArrowInvalid):
            return _split_plain_lists(as_text(cells))
    return pa.array([_numbers_in(value) for value in python_values(cells)], pa.list_(pa.float64()))


def _split_plain_lists(texts: pa.Array) -> pa.Array:
    """The quick way, for nothing but numbers in square brackets."""
    if not pc.all(pc.and_(pc.starts_with(texts, "["), pc.ends_with(texts, "]"))).as_py():
        raise pa.ArrowInvalid("some cell is no plain list")
    numbers = pc.ascii_split_whitespace(pc.ascii_trim(pc.replace_substring(texts, ",", " "), "[] \r\n"))
    return numbers.cast(pa.list_(pa.float64()))


def _numbers_in(value: Any) -> list[float] | None:
    try:
        if isinstance(value, dict) and "values" in value and value.keys() <= _SPARK_FIELDS:
            return _dense(value)
        return [float(item) for item in value] if isinstance(value, list | tuple) else None
    except (TypeError, ValueError, KeyError, IndexError, OverflowError):
        return None


def _dense(vector: dict[str, Any]) -> list[float] | None:
    values = [float(item) for item in vector["values"]]
    if vector.get("indices") is None:
        return values
    if int(vector["size"]) > MAX_LABELS:
        return None
    dense = [0.0] * int(vector["size"])
    for index, value in zip(vector["indices"], values, strict=True):
        dense[int(index)] = value
    return dense
