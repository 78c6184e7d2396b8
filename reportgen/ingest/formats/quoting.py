"""A quick look at a file's quotation marks, because pyarrow lets an unclosed one swallow rows."""

from enum import Enum, auto

import numpy as np
import pyarrow as pa

_BLOCK = 1 << 20
_QUOTE = ord('"')


class Quoting(Enum):
    NONE = auto()
    REGULAR = auto()  # each mark opens a cell, closes it, or is doubled inside it
    IRREGULAR = auto()


def survey_quoting(stream: pa.NativeFile, delimiter: str) -> Quoting:
    is_edge = np.zeros(256, dtype=bool)
    is_edge[list(f'{delimiter}\r\n"'.encode())] = True
    marks, previous = 0, b"\n"
    block = stream.read(_BLOCK)
    while block:
        following = stream.read(_BLOCK)
        if marks % 2 or b'"' in block:
            data = np.frombuffer(previous + block + (following[:1] or b"\n"), np.uint8)
            at = np.flatnonzero(data[1:-1] == _QUOTE) + 1
            opening, closing = at[marks % 2 :: 2], at[1 - marks % 2 :: 2]
            if not (is_edge[data[opening - 1]].all() and is_edge[data[closing + 1]].all()):
                return Quoting.IRREGULAR
            if delimiter == "\t":
                breaks = np.flatnonzero(np.isin(data[1:-1], list(b"\r\n"))) + 1
                if ((np.searchsorted(at, breaks) + marks) % 2).any():
                    return Quoting.IRREGULAR
            marks += len(at)
        previous, block = block[-1:], following
    return Quoting.IRREGULAR if marks % 2 else Quoting.REGULAR if marks else Quoting.NONE
