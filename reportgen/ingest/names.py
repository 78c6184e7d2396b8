"""The `--names` table: what each label code is called."""

import os
from collections.abc import Iterable, Mapping

from reportgen.errors import InputError, quoted
from reportgen.ingest.cells import as_text, cell_text
from reportgen.ingest.columns import is_index, plain
from reportgen.ingest.formats.json_files import load_json
from reportgen.ingest.formats.open import Opener
from reportgen.ingest.spelling import plain_number, tidy
from reportgen.ingest.table import Table
from reportgen.options import Data, is_path

_CODE_TITLES = {"code", "id", "index", "key", "labelid", "classid", ""}
_NAME_TITLES = {"name", "label", "class", "classname", "labelname", "description"}


def read_names(source: Data, opener: Opener) -> dict[str, str]:
    if source is None:
        return {}
    origin = "names"
    if is_path(source):
        file = opener.text_file(os.fspath(source))
        origin = file.name
        is_json = file.path.suffix.lower() == ".json"
        source = load_json(file) if is_json else opener.open_file(file.path, file.name, asked=None)
    if isinstance(source, Mapping):
        source = source.get("id2label", source)  # as in a Hugging Face config.json
    pairs = (
        _rows(source) if isinstance(source, Table) else source.items() if hasattr(source, "items") else None
    )
    if pairs is None:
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


def _rows(table: Table) -> Iterable[tuple[str, str]]:
    titles = (
        table.columns if len(table.columns) == 2 else [name for name in table.columns if not is_index(name)]
    )
    if len(titles) != 2:
        raise InputError(f"{table.name}: --names needs two columns, the code and its name.")
    if plain(titles[1]) in _CODE_TITLES and plain(titles[0]) in _NAME_TITLES:
        titles = titles[::-1]
    if titles[0] and not (plain(titles[0]) in _CODE_TITLES and plain(titles[1]) in _NAME_TITLES):
        yield titles[0], titles[1]  # perhaps there is no header; if there is, no label has that code
    for batch in table.batches(titles):
        yield from zip(*(as_text(column).to_pylist() for column in batch.columns), strict=True)
