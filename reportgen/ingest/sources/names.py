"""`--names` and `--classes`: what each label code is called, and the order of the classes."""

import csv
import os
from collections.abc import Iterable, Mapping, Set
from typing import Any

from reportgen.errors import InputError, listed, quoted, typed
from reportgen.ingest.column_names import is_index
from reportgen.ingest.sources.cells import as_text, cell_text
from reportgen.ingest.sources.delimited.table import Delimited
from reportgen.ingest.sources.json_documents import load_json
from reportgen.ingest.sources.open import Opener, name_of
from reportgen.ingest.sources.table import Table, rereading
from reportgen.ingest.sources.text_file import TextFile, parser_errors
from reportgen.ingest.spelling import plain_number, tidy
from reportgen.options import Data, is_path
from reportgen.text import plain

_CODE_TITLES = {"code", "id", "index", "key", "labelid", "classid", ""}
_NAME_TITLES = {"name", "label", "class", "classname", "labelname", "description"}


def read_names(source: Data, opener: Opener) -> dict[str, str]:
    if source is None:
        return {}
    origin = name_of(source, "names")
    if is_path(source):
        file = opener.text_file(os.fspath(source))
        source = load_json(file) if file.is_json else opener.open_table(file.path, file.name, asked=None)
        if isinstance(source, Delimited) and len(source.columns) == 1:
            source = _lines(file)
    if isinstance(source, Mapping):
        source = _id_to_label(source)
    pairs: Iterable[tuple[Any, Any]]
    if isinstance(source, Table):
        pairs = rereading(lambda: list(_rows(source)))
    elif hasattr(source, "items"):
        pairs = source.items()
    elif isinstance(source, Iterable) and not isinstance(source, str | Set):
        pairs = enumerate(source)
    else:
        raise InputError(f'{origin} must map each code to its name, as in {{"0": "cat", "1": "dog"}}.')

    names: dict[str, str] = {}
    for key, value in pairs:
        code, name = tidy(cell_text(key)), tidy(cell_text(value))
        if not code or not name or isinstance(value, list | dict):
            raise InputError(f"{origin}: the code {quoted(code)} needs one name, and each name needs a code.")
        if names.setdefault(code, name) != name:
            raise InputError(
                f"{origin}: the code {quoted(code)} is both {quoted(names[code])} and {quoted(name)}."
            )
    # A code saved as 1.0 names the label 1 as well.
    return names | {
        plain_number(code): name for code, name in names.items() if plain_number(code) not in names
    }


def read_classes(source: Data, opener: Opener) -> tuple[str, ...]:
    """From a list, from text with commas, or from a file of lines or of JSON."""
    if source is None:
        return ()
    if is_path(source) and os.path.exists(source):  # noqa: PTH110 - never raises
        file = opener.text_file(os.fspath(source))
        source = load_json(file) if file.is_json else _lines(file)
    if is_path(source):
        if "," not in os.fspath(source):
            raise InputError(
                f"--classes {typed(os.fspath(source))} is neither a file nor labels with commas between."
            )
        source = next(csv.reader([os.fspath(source)], skipinitialspace=True))
    if isinstance(source, Mapping):
        numbered = {cell_text(code): name for code, name in _id_to_label(source).items()}
        source = [numbered.get(str(position)) for position in range(len(numbered))]
    if not isinstance(source, Iterable) or isinstance(source, Set):
        raise InputError("--classes must list the classes in the order of their scores.")
    classes = tuple(tidy(cell_text(label)) for label in source)
    if not all(classes) or len(set(classes)) < len(classes):
        raise InputError(
            f"--classes must list each class once, in the order of their scores: {listed(classes, 8)}."
        )
    return classes


def _id_to_label(mapping: Mapping[Any, Any]) -> Mapping[Any, Any]:
    """The names in a Hugging Face config.json, or else the mapping itself."""
    if isinstance(names := mapping.get("id2label"), Mapping):
        return names
    if isinstance(codes := mapping.get("label2id"), Mapping):
        return {code: name for name, code in codes.items()}
    return mapping


def _lines(file: TextFile) -> list[str]:
    with parser_errors(file.name, "text"):
        return [line for block in file.blocks_of_lines() for line in block if line.strip()]


def _rows(table: Table) -> Iterable[tuple[str, str]]:
    titles = table.columns
    if len(titles) != 2:
        titles = [name for name in titles if not is_index(name)]
    if len(titles) != 2:
        raise InputError(f"{table.name}: --names needs two columns, the code and its name.")
    if plain(titles[1]) in _CODE_TITLES and plain(titles[0]) in _NAME_TITLES:
        titles = titles[::-1]
    if titles[0] and not (plain(titles[0]) in _CODE_TITLES and plain(titles[1]) in _NAME_TITLES):
        yield titles[0], titles[1]  # perhaps there is no header; if there is, no label has that code
    for batch in table.batches(titles):
        yield from zip(*(as_text(column).to_pylist() for column in batch.columns), strict=True)
