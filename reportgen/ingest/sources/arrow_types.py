"""Arrow types that its own functions cannot work on, or whose stored values mean nothing to a reader."""

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc


def simplified(batch: pa.RecordBatch) -> pa.RecordBatch:
    return pa.record_batch([simplified_array(column) for column in batch.columns], names=batch.schema.names)


def register_pandas_types() -> None:
    """Make pyarrow know periods and intervals in a file. pandas registers them when it first converts one."""
    pa.array(pd.period_range("2000", periods=1, freq="D").array)


def simplified_array(array: pa.Array) -> pa.Array:
    """The same values in a type that the rest of ingest can work on."""
    kind = array.type
    if pa.types.is_dictionary(kind):
        values = simplified_array(array.dictionary)
        return pa.DictionaryArray.from_arrays(array.indices, values, ordered=kind.ordered, safe=False)
    if pa.types.is_float16(kind):
        return array.cast(pa.float32())
    if pa.types.is_decimal(kind):  # its 1.50 is the number 1.5
        return pc.replace_substring_regex(array.cast(pa.string()), r"(\.\d*[1-9])0+$|\.0+$", r"\1")
    if getattr(kind, "extension_name", "").startswith("pandas."):
        coded = pd.Categorical(kind.to_pandas_dtype().__from_arrow__(array))
        texts = pa.array([str(value) for value in coded.categories], pa.string())
        return texts.take(pa.array(coded.codes, mask=coded.codes < 0))
    if getattr(kind, "extension_name", "") == "arrow.fixed_shape_tensor":
        return array.storage
    if pa.types.is_string_view(kind):  # as Polars writes text; pyarrow 17 cannot cast it
        coded = array.dictionary_encode()
        texts = pa.array(coded.dictionary.to_numpy(zero_copy_only=False), pa.large_string())
        return texts.take(coded.indices)
    return array
