"""Which files of a folder hold its rows."""

import os
from collections.abc import Iterator
from pathlib import Path

from reportgen.errors import InputError
from reportgen.ingest.sources.hugging_face import saved_dataset_files
from reportgen.ingest.sources.text_file import parser_errors
from reportgen.ingest.spelling import natural_key
from reportgen.text import visible

# Formats that keep superseded files beside the current ones, and the files that give each away.
_VERSIONED = {"Delta": "_delta_log", "Iceberg": "metadata/*.metadata.json*", "Hudi": ".hoodie"}


def shard_paths(folder: Path, name: str) -> list[Path]:
    """The files of rows. Part 2 comes before part 10, because rows may pair by position."""
    with parser_errors(name, "a folder that can be read"):
        if (saved := saved_dataset_files(folder, name)) is not None:
            return saved
        enclosing = folder.resolve()
        while "=" in enclosing.name or enclosing.name == "data":  # it may be a part of such a table
            enclosing = enclosing.parent
            _refuse_if_versioned(enclosing, name)
        paths = list(_files(folder, name, {}))
    return sorted(paths, key=lambda path: natural_key(path.as_posix()))


def _files(folder: Path, name: str, visited: dict[str, str]) -> Iterator[Path]:
    """Links are followed. `visited` holds the name under which each real path was first met."""
    _refuse_if_versioned(folder, name)
    visited.setdefault(os.path.realpath(folder), name)
    for path in sorted(folder.iterdir()):
        if path.name.startswith(("_", ".")):
            continue  # Spark's own files, such as _SUCCESS and checksums
        inner_name = f"{name}/{visible(path.name)}"
        if not os.path.exists(path):  # noqa: PTH110 - never raises
            raise InputError(
                f"{inner_name} is a link that leads nowhere, so rows may be missing. Mend or remove it."
            )
        if not path.is_dir():
            if path.is_file():
                yield path
        elif earlier := visited.get(os.path.realpath(path)):
            raise InputError(
                f"{inner_name} is the same folder as {earlier}, so its rows would count twice. Remove the "
                "link."
            )
        else:
            yield from _files(path, inner_name, visited)


def _refuse_if_versioned(folder: Path, name: str) -> None:
    for kind, telltale in _VERSIONED.items():
        if any(folder.glob(telltale)):
            raise InputError(
                f"{name} holds a table in {kind}'s format, whose folder keeps the rows of earlier versions "
                "too. Read it with Spark, Polars or DuckDB, and give that frame to "
                "reportgen.evaluate_table."
            )
