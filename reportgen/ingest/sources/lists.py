"""Cells that hold several labels: as a list, natively or as text, or joined by a separator."""

import ast
import re
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.ingest.sources.arrow_types import simplified_array
from reportgen.ingest.sources.cells import as_coded_text, as_text, is_list
from reportgen.ingest.spelling import is_number, looks_missing
from reportgen.sums import Ints, Mask

_LABELS = pa.list_(pa.string())
_ENCLOSED = re.compile(
    r"(?:(?:frozen)?set\(|array\()?\s*(\[.*\]|\(.*\)|\{.*\})(?:,\s*dtype=[^\]]*)?\)?", re.DOTALL
)
_WRAPPER = re.compile(r"\bnp\.\w+\(((?:'[^']*'|\"[^\"]*\"|[^()])*)\)")
_ITEM = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|[^,\s][^,]*""", re.DOTALL)


def label_lists(cells: pa.Array, separator: str | None) -> pa.ListArray:
    """The spellings of each cell's labels, and null for a missing cell. Any other text is one label."""
    if is_list(cells.type):
        sizes = np.asarray(pc.list_value_length(cells).fill_null(0))
        return lists_of(sizes, as_text(simplified_array(cells.flatten())), np.asarray(cells.is_null()))
    if separator is not None:
        return pc.split_pattern(as_text(cells), separator)
    coded = as_coded_text(cells)
    texts = pc.utf8_trim_whitespace(coded.dictionary)
    for split in (_split_at_quotes, _split_numbers):
        if (lists := split(texts)) is not None:
            return lists.take(coded.indices)
    return pa.array(map(parse_list, texts.to_pylist()), _LABELS).take(coded.indices)


def lists_of(sizes: Ints, labels: pa.Array, is_missing: Mask) -> pa.ListArray:
    offsets = pa.array(np.append(0, np.cumsum(sizes)), pa.int32())
    return pa.ListArray.from_arrays(offsets, labels, mask=pa.array(is_missing))


def parse_list(text: str) -> list[str] | None:
    """JSON's, Python's, numpy's, Spark's or PostgreSQL's notation. Nothing in the text is run as code."""
    if text in ("set()", "frozenset()"):
        return []
    enclosed = _ENCLOSED.fullmatch(text)
    if not enclosed:
        return None if not text or looks_missing(text) else [text]
    inside = _WRAPPER.sub(r"\1", enclosed[1][1:-1])
    if all(map(is_number, numbers := inside.replace(",", " ").split())):
        return numbers
    return [_unquoted(item.strip()) for item in _ITEM.findall(inside)]


def _unquoted(item: str) -> str:
    if item[0] == item[-1] and item[0] in "'\"":
        with suppress(ValueError, SyntaxError):
            # JSON escapes a slash, and writes an emoji as two halves.
            text = str(ast.literal_eval(item.replace("\\/", "/"))) if "\\" in item else item[1:-1]
            return text.encode("utf-16", "surrogatepass").decode("utf-16", "backslashreplace")
    return item


def _split_at_quotes(texts: pa.Array) -> pa.ListArray | None:
    """The quick way, if every label is in one kind of quotes and none has an escape."""
    used = [mark for mark in "'\"\\" if pc.any(pc.match_substring(texts, mark)).as_py()]
    if used not in (["'"], ['"']):
        return None
    pieces = pc.split_pattern(texts, used[0])
    starts, counts = np.asarray(pieces.offsets)[:-1], np.asarray(pc.list_value_length(pieces))
    is_label = (np.arange(counts.sum()) - np.repeat(starts, counts)) % 2 == 1
    between = pc.unique(pieces.flatten().filter(~is_label)).to_pylist()
    if (counts % 2 == 0).any() or any(text.strip("[](){}, \r\n") for text in between):
        return None
    return lists_of(counts // 2, pieces.flatten().filter(is_label), np.asarray(pc.equal(texts, "")))


def _split_numbers(texts: pa.Array) -> pa.ListArray | None:
    """The quick way for lists of whole numbers."""
    if not pc.all(pc.match_substring_regex(texts, r"^[\[({][\d,\s]*[\])}]$")).as_py():
        return None
    return pc.ascii_split_whitespace(pc.ascii_trim(pc.replace_substring(texts, ",", " "), "[](){} \r\n"))
