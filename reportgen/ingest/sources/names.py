"""The `--names` table: what each label code is called."""

import os
from collections.abc import Iterable, Mapping

from reportgen.errors import InputError, quoted
from reportgen.ingest.column_names import is_index, plain
from reportgen.ingest.sources.cells import as_text, cell_text
from reportgen.ingest.sources.json_files import load_json
from reportgen.ingest.sources.open import Opener, name_of
from reportgen.ingest.sources.table import Table, rereading
from reportgen.ingest.spelling import plain_number, tidy
from reportgen.options import Data, is_path

_CODE_TITLES = {"code", "id", "index", "key", "labelid", "classid", ""}
_NAME_TITLES = {"name", "label", "class", "classname", "labelname", "description"}


def read_names(source: Data, opener: Opener) -> dict[str, str]:
    if source is None:
        return {}
    origin = name_of(source, "names")
    if is_path(source):
        file = opener.text_file(os.fspath(source))
        is_json = file.path.suffix.lower() == ".json"
        source = load_json(file) if is_json else opener.open_table(file.path, file.name, asked=None)
    if isinstance(source, Mapping):
        source = source.get("id2label", source)  # as in a Hugging Face config.json
    if isinstance(source, Table):
        pairs = rereading(lambda: list(_rows(source)))
    elif hasattr(source, "items"):
        pairs = source.items()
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
