"""Lists, arrays, Series and frames that are already in memory."""

from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np
import pandas as pd
import pyarrow as pa

from reportgen.errors import InputError
from reportgen.ingest.sources.cells import text_array
from reportgen.ingest.sources.hugging_face import class_names_in, names_of_column
from reportgen.ingest.sources.table import MemoryTable


def to_arrow(values: Any, name: str) -> pa.Array | pa.ChunkedArray:
    """One value for each row, by position."""
    is_collection = isinstance(values, Iterable) or hasattr(values, "__array__")
    if not is_collection or isinstance(values, str | bytes | Set | Mapping):
        raise InputError(
            f"{name} must be a list, array or Series with a value for each row, not {type(values).__name__}."
        )
    if isinstance(values, pa.Array | pa.ChunkedArray):
        return values
    if not isinstance(values, pd.Series | pd.Index | pd.api.extensions.ExtensionArray):
        if hasattr(values, "__arrow_c_stream__") and not hasattr(values, "columns"):
            return series_to_arrow(values)
        values = as_numpy(values) if hasattr(values, "__array__") else _as_list(values)
        if isinstance(values, np.ndarray):
            if values.ndim == 2 and values.shape[1] > 1:
                return _rows_as_lists(values, name)
            values = _flat(values, name)
    if _holds_objects_of_scores(values):
        return text_array(values)  # as a struct, every row would get every other's keys
    try:
        array = pa.array(values, from_pandas=True)
    except (pa.ArrowException, OverflowError, TypeError, UnicodeError):
        return text_array(values)  # mixed types
    # Arrow turns True into 1.0 when the list also holds a float or NaN.
    holds_objects = str(getattr(values, "dtype", "object")) == "object"
    if holds_objects and pa.types.is_floating(array.type) and {bool, np.bool_} & set(map(type, values)):
        return text_array(values)
    return array


def series_to_arrow(series: Any) -> pa.Array | pa.ChunkedArray:
    """A column of Polars or of another library that speaks Arrow."""
    wrapped = nw.from_native(series, series_only=True, pass_through=True)
    if isinstance(wrapped, nw.Series) and wrapped.dtype in (nw.Int128, nw.UInt128):  # Arrow has no such type
        wrapped = wrapped.cast(nw.String)
    return wrapped.to_arrow() if isinstance(wrapped, nw.Series) else pa.chunked_array(series)


def as_numpy(values: Any) -> np.ndarray:
    """PyTorch's tensors convert only on the processor, without gradients, and in a type that numpy has."""
    if hasattr(values, "detach"):
        values = values.detach().cpu()
        values = values.float() if "bfloat16" in str(values.dtype) else values
        return np.asarray(values.numpy())
    array: np.ndarray = np.asanyarray(values)
    return array.astype(np.float32) if array.dtype.name == "bfloat16" else array


def _as_list(values: Iterable[Any]) -> list[Any]:
    is_hugging_face_column = hasattr(values, "features")
    items = values[:] if is_hugging_face_column else list(values)  # type: ignore[index]
    if len(items) and hasattr(items[0], "detach"):
        return [as_numpy(item)[()] for item in items]
    return items if isinstance(items, list) else list(items)


def _holds_objects_of_scores(values: Any) -> bool:
    return isinstance(next(iter(values), None), dict)


def sparse_as_lists(matrix: Any, classes: Sequence[str], name: str) -> pa.ListArray:
    """A SciPy matrix of 0s and 1s, as each row's labels. It is never made dense."""
    rows = matrix.tocsr(copy=True)
    rows.sum_duplicates()
    rows.eliminate_zeros()
    if (rows.data != 1).any() or rows.shape[1] != len(classes):
        raise InputError(f"{name} is sparse, so it must hold only 0s and 1s, in {len(classes):,} columns.")
    labels = pa.array(classes, pa.string()).take(rows.indices)
    return pa.ListArray.from_arrays(pa.array(rows.indptr, pa.int32()), labels)


def _rows_as_lists(matrix: np.ndarray, name: str) -> pa.FixedSizeListArray:
    """Without a copy, if the rows lie one after another in memory."""
    return pa.FixedSizeListArray.from_arrays(to_arrow(matrix.reshape(-1), name), matrix.shape[1])


def _flat(array: np.ndarray, name: str) -> np.ndarray:
    if array.ndim == 0 or array.size != len(array):
        raise InputError(
            f"{name} has the shape {array.shape}, but needs a label or a list of scores for each row."
        )
    return array.reshape(-1)


def table_of_columns(name: str, columns: Mapping[Any, Any]) -> MemoryTable:
    arrays = {str(title): to_arrow(values, str(title)) for title, values in columns.items()}
    first = next(iter(arrays), "")
    for other in arrays:
        if len(arrays[other]) != len(arrays[first]):
            raise InputError(
                f"{first} has {len(arrays[first]):,} values and {other} has {len(arrays[other]):,}. "
                "They need one each for every row."
            )
    table = MemoryTable.of(name, arrays)
    table.class_names = {str(title): names_of_column(values) for title, values in columns.items()}
    return table


def table_of_arrow(name: str, data: pa.Table) -> MemoryTable:
    table = MemoryTable(name, data.column_names, data.column)
    table.class_names = class_names_in(data.schema)
    return table


def table_of_counts(name: str, counts: "pd.Series[Any]") -> MemoryTable:
    """What `groupby(...).size()` and `value_counts()` give: counts under an index of labels."""
    return table_of_pandas(name, counts.to_frame(counts.name or "count"), keep_index=True)


def table_of_pandas(name: str, frame: pd.DataFrame, keep_index: bool) -> MemoryTable:
    index_holds_data = any(frame.index.names) and set(frame.index.names).isdisjoint(frame.columns)
    if keep_index or index_holds_data:
        frame = frame.reset_index(allow_duplicates=True)
    return MemoryTable(
        name,
        list(frame.columns),
        lambda position: to_arrow(frame.iloc[:, position], str(frame.columns[position])),
    )
