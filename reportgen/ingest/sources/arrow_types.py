"""Arrow types that its own functions cannot work on, turned into ones that they can."""

import pyarrow as pa


def simplified(batch: pa.RecordBatch) -> pa.RecordBatch:
    return pa.record_batch([_simplified(column) for column in batch.columns], names=batch.schema.names)


def _simplified(array: pa.Array) -> pa.Array:
    kind = array.type
    if pa.types.is_dictionary(kind):
        values = _simplified(array.dictionary)
        return pa.DictionaryArray.from_arrays(array.indices, values, ordered=kind.ordered, safe=False)
    if pa.types.is_float16(kind):
        return array.cast(pa.float32())
    if pa.types.is_string_view(kind):  # as Polars writes text; pyarrow 17 cannot cast it
        coded = array.dictionary_encode()
        texts = pa.array(coded.dictionary.to_numpy(zero_copy_only=False), pa.large_string())
        return texts.take(coded.indices)
    return array
