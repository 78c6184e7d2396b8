"""Cells that hold a list or an object as text, in JSON's, Python's, numpy's or Spark's notation."""

import ast
import json
import re
from typing import Any

import pyarrow as pa

from reportgen.ingest.sources.cells import as_text
from reportgen.ingest.spelling import NUMBER

_NUMBER = rf"(?:{NUMBER}|[+-]?(?:inf|nan))"
_BARE_NUMBERS = re.compile(rf"{_NUMBER}(?:[,\s]+{_NUMBER})*,?", re.IGNORECASE)
_WRAPPED = re.compile(r"(?:array|tensor|DenseVector)\(\s*(\[.*\])\s*(?:,[^\]]*)?\)", re.DOTALL)
_WRAPPED_SCALAR = re.compile(r"(?:np\.\w+|tensor)\(('[^']*'|\"[^\"]*\"|[^()]*)\)")
_SPARSE = re.compile(r"\((\d+),\[([\d,]*)\],\[(.*)\]\)")
_SPARSE_REPR = re.compile(r"SparseVector\((\d+), (\{.*\})\)")


def python_values(cells: pa.Array) -> list[Any]:
    """What each cell holds. Text that is no list or object stays text, and an empty cell is None."""
    if pa.types.is_nested(cells.type):
        return list(cells.to_pylist())
    return [parse_literal(text) for text in as_text(cells).to_pylist()]


def parse_literal(text: str) -> Any:
    """Nothing in the text is ever run as code."""
    text = text.strip()
    if not text:
        return None
    if wrapped := _WRAPPED.fullmatch(text):
        text = wrapped[1]
    if sparse := _SPARSE.fullmatch(text):
        return {"size": sparse[1], "indices": _pieces(sparse[2]), "values": _pieces(sparse[3])}
    if (sparse := _SPARSE_REPR.fullmatch(text)) and isinstance(entries := _literal(sparse[2]), dict):
        return {"size": sparse[1], "indices": list(entries), "values": list(entries.values())}
    is_enclosed = text[0] + text[-1] in ("[]", "()", "{}")
    if is_enclosed and _BARE_NUMBERS.fullmatch(text[1:-1].strip()):
        return _pieces(text[1:-1])
    if is_enclosed:
        return _literal(text)
    # As numpy's savetxt writes a row. With commas, it could be one number or a label.
    return text.split() if " " in text and "," not in text and _BARE_NUMBERS.fullmatch(text) else text


def _pieces(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _literal(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        pass
    try:
        return ast.literal_eval(_WRAPPED_SCALAR.sub(r"\1", text))
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return text
