"""JSON's values as cells."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, repeat
from typing import Any

import pyarrow as pa

from reportgen.ingest.sources.cells import text_array
from reportgen.ingest.sources.named_scores import pair_keys

# Numbers stay as written, so that 1.10 and long integers are the labels they would be in CSV.
decode = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant={"-Infinity": "-inf"}.get).decode


def keys_of(objects: Iterable[dict[str, Any]]) -> list[str]:
    """Every key once, in the order in which they first occur."""
    return list(dict.fromkeys(chain.from_iterable(objects)))


def values_of(records: list[dict[str, Any]], key: str) -> Iterator[object]:
    return map(dict.get, records, repeat(key))


def json_array(values: Iterable[Any]) -> pa.Array:
    """As text; but lists that may hold scores stay lists, so that they need not be parsed twice."""
    items = list(values)
    if items and isinstance(items[0], list) and set(map(type, items)) <= {list, type(None)}:
        with suppress(pa.ArrowException, UnicodeError):
            return pa.array(items, pa.list_(_type_of_entries(items)))
    return text_array(items)


def _type_of_entries(lists: list[list[Any] | None]) -> pa.DataType:
    """A struct if every entry is an object of just a label and a score, and otherwise text."""
    first = lists[0][0] if lists[0] else None
    if isinstance(first, dict) and len(first) == 2 and pair_keys(first):
        entries = chain.from_iterable(filter(None, lists))
        if all(isinstance(entry, dict) and entry.keys() == first.keys() for entry in entries):
            return pa.struct(dict.fromkeys(first, pa.string()))
    return pa.string()
