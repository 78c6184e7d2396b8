"""A 64-bit hash of each id, which is all that a search for repeats needs."""

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

Hashes = NDArray[np.uint64]

_ODD = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)
_LOW_BYTES = np.array([256**size - 1 for size in range(9)], np.uint64)  # masks that keep 0 to 8 bytes


def hash_integers(values: np.ndarray) -> Hashes:
    return _scramble(_scramble(values.astype(np.uint64) ^ ~_ODD))  # not as texts are, or 0 would be ""


def hash_texts(texts: pa.StringArray) -> Hashes:
    """Eight bytes of every text at a time. pandas would hash them one by one, which is ten times slower."""
    _, offset_buffer, data = texts.buffers()
    offsets = np.frombuffer(offset_buffer, np.int32)[texts.offset : texts.offset + len(texts) + 1]
    padded = b"".join([memoryview(data or b"")[offsets[0] : offsets[-1]], bytes(8)])
    word_at = np.ndarray(len(padded) - 7, "<u8", padded, strides=(1,))  # one starts at every byte

    starts = (offsets[:-1] - offsets[0]).astype(np.int64)
    lengths = np.diff(offsets)
    first_words = word_at[starts] & _LOW_BYTES.take(lengths, mode="clip")
    first_words ^= _ODD
    hashes = _scramble(first_words)
    done = 8
    unfinished = np.flatnonzero(lengths > done)
    while len(unfinished):
        words = word_at[starts[unfinished] + done]
        words &= _LOW_BYTES.take(lengths[unfinished] - done, mode="clip")
        hashes[unfinished] = _scramble(_scramble(hashes[unfinished]) ^ words)
        done += 8
        unfinished = unfinished[lengths[unfinished] > done]
    return _scramble(hashes)


def _scramble(values: Hashes) -> Hashes:
    """Spread every bit over the others, in place. No two values become the same."""
    values *= _ODD
    values ^= values >> _HALF
    return values
