"""What to call each of several models."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from reportgen.errors import InputError
from reportgen.ingest.limits import MAX_MODELS
from reportgen.ingest.sources.cells import cell_text
from reportgen.ingest.sources.text_file import without_compression
from reportgen.options import Data, expanded, is_path
from reportgen.saved import is_saved_report
from reportgen.text import visible

_EXTENSION = re.compile(r"\.[a-z][a-z0-9]{1,6}", re.IGNORECASE)  # which the end of lr0.01 is not


def by_name(given: Data) -> dict[str, Data]:
    """Each model's file, frame or stored report, under a name that is empty if there is no other."""
    if isinstance(given, Mapping) and _holds_models(given):
        named = {cell_text(name): data for name, data in given.items()}
        refuse_too_many_models(len(named))
        return named
    unexpanded = given if isinstance(given, list | tuple) else [given]
    items = [one for item in unexpanded for one in expanded(item)]
    refuse_too_many_models(len(items))
    if not items:
        raise InputError("The list of models is empty. Give a file or a frame for each.")
    if len(items) == 1:
        return {"": items[0]}
    of_files = iter(names_of_files([os.fspath(item) for item in items if is_path(item)]))
    names = [next(of_files) if is_path(item) else f"model {number}" for number, item in enumerate(items, 1)]
    return dict(zip(names, items, strict=True))


def _holds_models(given: Mapping[object, Data]) -> bool:
    """Whether the values are models, and not a table's columns, a dataset's splits or a report's entries."""

    def is_model(data: Data) -> bool:
        is_frame = hasattr(data, "schema") or hasattr(data, "columns")
        return is_path(data) or is_saved_report(data) or is_frame

    return bool(given) and all(map(is_model, given.values()))


def refuse_too_many_models(number: int) -> None:
    if number > MAX_MODELS:
        raise InputError(f"There are {number:,} models, and the limit is {MAX_MODELS}. Give fewer at a time.")


def names_of_files(paths: Sequence[str]) -> list[str]:
    """The fewest neighbouring parts of the paths that tell them all apart, as near their ends as can be."""
    whole = [Path(os.path.abspath(path)) for path in paths]  # noqa: PTH100 - a link keeps its own name
    without_extensions = [(*path.parent.parts[1:], _stem(path)) for path in whole]
    longest = max(map(len, without_extensions), default=1)
    for parts in (without_extensions, [path.parts[1:] for path in whole]):
        for width in range(1, longest + 1):
            for from_end in range(longest - width + 1):
                names = ["/".join(one[-from_end - width : len(one) - from_end]) for one in parts]
                if all(names) and len(set(names)) == len(names):
                    return names
    twice = next(path for path, full in zip(paths, whole, strict=True) if whole.count(full) > 1)
    raise InputError(f"{visible(twice)} is given twice. Give each model's file once.")


def _stem(path: Path) -> str:
    if path.is_dir():
        return path.name
    path = without_compression(path)
    return path.stem if _EXTENSION.fullmatch(path.suffix) else path.name


def joined_name(*parts: str) -> str:
    """A model may be told from the others by its file, by a column's value and by its own column."""
    return " / ".join(filter(None, parts))
