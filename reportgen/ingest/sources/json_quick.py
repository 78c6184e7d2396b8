"""The quick way through a block of JSON Lines: strict JSON, an object on every line, and no new key."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from operator import attrgetter
from typing import Any

import msgspec
import numpy as np
import pyarrow as pa

from reportgen.ingest.sources.json_values import json_array

_MOST_KEYS = 2000  # every record has a place for each
_MINUS_ZERO = re.compile(rb"-0[\s,}\]]")  # the only integer that is not written back as it was


def read_quickly(block: bytes, keys: Sequence[str], wanted: Sequence[str]) -> list[pa.Array] | None:
    """The values of the `wanted` among all the `keys`, or None if the block needs a closer look."""
    if len(keys) > _MOST_KEYS or not set(wanted).issubset(keys):
        return None
    if b"-" in block and _MINUS_ZERO.search(block):
        return None
    try:
        if not block.isascii():
            block.decode()  # msgspec does not check the text that it skips
        records = _decoder(tuple(keys), frozenset(wanted)).decode_lines(block)
    except (msgspec.DecodeError, ValueError):  # the latter for bad UTF-8, or a key that msgspec cannot take
        return None
    lines = np.count_nonzero(np.frombuffer(block, np.uint8) == ord("\n"))
    if not block.endswith(b"\n"):
        lines += 1
    if not records or len(records) != lines:
        return None
    arrays = [_cells(list(map(attrgetter(_field(keys.index(key))), records))) for key in wanted]
    return None if any(array is None for array in arrays) else arrays


def _field(position: int) -> str:
    return f"field_{position}"


@lru_cache(16)
def _decoder(keys: tuple[str, ...], wanted: frozenset[str]) -> "msgspec.json.Decoder[Any]":
    fields = [(_field(place), Any if key in wanted else msgspec.Raw, None) for place, key in enumerate(keys)]
    names = {_field(place): key for place, key in enumerate(keys)}
    record = msgspec.defstruct("Record", fields, rename=names, forbid_unknown_fields=True, gc=False)
    return msgspec.json.Decoder(record, float_hook=str)


def _cells(values: list[Any]) -> pa.Array | None:
    """The cells as the careful way would give them, or None if that cannot be promised.

    The careful way keeps integers as text, which msgspec cannot do.
    """
    with suppress(pa.ArrowException, OverflowError):
        if type(values[0]) is int:
            return pa.array(values, pa.int64()).cast(pa.string()).fill_null("")
        if not isinstance(values[0], list):
            return pa.array(values, pa.string()).fill_null("")
    cells = json_array(values)
    may_hide_integers = pa.types.is_string(cells.type) and {list, dict} & set(map(type, values))
    return None if may_hide_integers else cells
