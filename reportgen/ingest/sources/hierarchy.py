"""`--hierarchy`: a file of each label's parents, as it is written."""

import json
import os
from dataclasses import dataclass
from typing import Any

from reportgen.errors import InputError, quoted
from reportgen.ingest.column_names import is_index
from reportgen.ingest.sources.cells import as_text, cell_text
from reportgen.ingest.sources.json_documents import load_json
from reportgen.ingest.sources.open import Opener, name_of
from reportgen.ingest.sources.table import Table, rereading
from reportgen.ingest.spelling import tidy
from reportgen.options import Data, is_path


@dataclass(frozen=True, kw_only=True)
class Hierarchy:
    name: str  # for messages
    titles: tuple[str, ...]  # a table's first row, which is one more row if the table has no header
    rows: tuple[tuple[str, ...], ...]  # a label, its parent, and perhaps that one's


class _Pairs(list[tuple[Any, Any]]):
    """An object with any key that it has twice, which a dict would hide."""


_decode_pairs = json.JSONDecoder(object_pairs_hook=_Pairs, parse_int=str, parse_float=str).decode


def read_hierarchy(source: Data, opener: Opener) -> Hierarchy | None:
    if source is None:
        return None
    name = name_of(source, "hierarchy")
    if is_path(source):
        file = opener.text_file(os.fspath(source))
        if file.is_json:
            source = load_json(file, _decode_pairs)
        else:
            source = opener.open_table(file.path, file.name, asked=None)
    elif hasattr(source, "items") and not hasattr(source, "columns"):
        source = _Pairs(source.items())  # a mapping or a Series
    else:
        source = opener.open(source, name)

    if isinstance(source, Table):
        table = source
        return rereading(lambda: _of_table(table))
    if not isinstance(source, _Pairs):
        raise InputError(f'{name} must map each label to its parent, as in {{"lemon": "citrus"}}.')
    for label, parent in source:
        if isinstance(parent, list | tuple | set | dict):
            raise InputError(
                f"{name}: {quoted(label)} needs one parent, not {quoted(parent)}. Map each label to its "
                'parent, as in {"lemon": "citrus"}.'
            )
    rows = tuple((tidy(cell_text(label)), tidy(cell_text(parent))) for label, parent in source)
    return Hierarchy(name=name, titles=(), rows=rows)


def _of_table(table: Table) -> Hierarchy:
    titles = [title for title in table.columns if not is_index(title)]
    if len(titles) < 2 or len(set(titles)) < len(titles):
        raise InputError(
            f"{table.name}: --hierarchy needs a column of labels and one of their parents, under a header "
            "that names each once."
        )
    rows = [
        tuple(map(tidy, row))
        for batch in table.batches(titles)
        for row in zip(*(as_text(column).to_pylist() for column in batch.columns), strict=True)
    ]
    return Hierarchy(name=table.name, titles=tuple(titles), rows=tuple(rows))
