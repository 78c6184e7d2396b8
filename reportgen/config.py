"""Options from a TOML file. Whatever is given directly wins."""

import os
from collections.abc import Collection, Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any, get_origin

from reportgen.errors import InputError, quoted, suggestion
from reportgen.options import (
    CONTRADICTIONS,
    OUTPUT_OPTIONS,
    TAKE_A_FILE,
    Options,
    Outputs,
    is_given,
    is_note_file,
)
from reportgen.parsing import parse_options, switch
from reportgen.text import visible

_OUTPUT_PATHS = [option.name for option in fields(Outputs) if option.type is not bool]
_PROJECT_FILE = "pyproject.toml"
_EXCLUDE_EACH_OTHER = [*CONTRADICTIONS, ("no_html", "output"), ("no_html", "fragment")]


def default_config() -> str | None:
    """The working folder's pyproject.toml, if it has options for reportgen."""
    path = Path(_PROJECT_FILE)
    # Another tool's broken table is no business of ours, so the file is parsed only if it may have one.
    may_have_options = os.access(path, os.R_OK) and path.is_file() and b"reportgen" in path.read_bytes()
    return _PROJECT_FILE if may_have_options and _table_in(path) is not None else None


def with_config(given: Mapping[str, Any], leave_out: Collection[str]) -> dict[str, Any]:
    """`given`, and beneath it the options in its `config` file."""
    given = {name: value for name, value in given.items() if value is not None}
    if "config" not in given:
        return given
    stored = _read(Path(given["config"]))
    overruled = {
        other for pair in _EXCLUDE_EACH_OTHER for one, other in (pair, pair[::-1]) if is_given(given.get(one))
    }
    return {name: value for name, value in stored.items() if name not in {*leave_out, *overruled}} | given


def _read(path: Path) -> dict[str, Any]:
    name, table = visible(str(path)), _table_in(path)
    if table is None:
        raise InputError(f"{name} has no [tool.reportgen] table.")
    kinds = {option.name: option.type for option in (*fields(Options), *fields(Outputs))}
    del kinds["config"]
    options = {}
    for key, value in table.items():
        option = key.replace("-", "_")
        if option not in kinds:
            raise InputError(f"{name}: {quoted(key)} is no option. {suggestion(option, kinds)}")
        takes_several = get_origin(kinds[option]) is tuple or option in ("names", "classes", "hierarchy")
        if isinstance(value, list | dict) and not takes_several:
            raise InputError(f"{name}: {quoted(key)} takes one value, not {quoted(value)}.")
        options[option] = _beside(path, option, value)
    try:
        parse_options({option: value for option, value in options.items() if option not in OUTPUT_OPTIONS})
        return {
            option: switch(option, value) if kinds[option] is bool else value
            for option, value in options.items()
        }
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def _table_in(path: Path) -> dict[str, Any] | None:
    import tomllib

    try:
        document = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InputError(f"{visible(str(path))} cannot be read: {error.strerror}. Check the path.") from None
    except ValueError as error:
        raise InputError(f"{visible(str(path))} is not valid TOML: {visible(str(error))}.") from None
    tools = document.get("tool")
    if isinstance(tools, dict) and isinstance(tools.get("reportgen"), dict):
        return dict(tools["reportgen"])
    return None if path.name == _PROJECT_FILE else document


def _beside(config: Path, option: str, value: Any) -> Any:
    """A path in the file is relative to the file, wherever the command is run."""
    if option not in (*TAKE_A_FILE, *_OUTPUT_PATHS, "charts") or isinstance(value, list | dict):
        return value
    beside = str(config.parent / str(value))
    is_text = option == "note" and not (is_note_file(value) or os.path.isfile(beside))  # noqa: PTH113 - never raises
    is_no_path = value == "-" or is_text or (option == "classes" and "," in str(value))
    return value if is_no_path else beside
