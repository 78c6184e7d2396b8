"""Giving the API's functions a real keyword for each option, from the one declaration in `options.py`."""

import inspect
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields
from typing import Any, TypeVar

from reportgen.options import (
    TAKE_A_FILE,
    TAKE_ONE_ARRAY,
    TAKE_SEVERAL_ARRAYS,
    Amounts,
    Options,
    Pairs,
    Thresholds,
)

Function = TypeVar("Function", bound=Callable[..., Any])

_ONLY_FOR_TABLES = ("true", "pred", "truth_file", "matrix", "no_header")
NAME_COLUMNS = (*_ONLY_FOR_TABLES, *TAKE_ONE_ARRAY, *TAKE_SEVERAL_ARRAYS, "where")
_TAKE_A_LABEL = ("positive", "score_of")
# What a keyword accepts, by the type that `Options` turns it into.
_ACCEPTED: dict[object, object] = {
    bool: bool | None,
    Thresholds: float | str | Iterable[float | str] | Mapping[Any, float] | None,
    tuple[float, ...]: float | Iterable[float] | None,
    tuple[str, ...]: str | int | Iterable[str | int] | None,
    Pairs: str | Iterable[str] | Mapping[Any, Any] | None,
    Amounts: str | Iterable[str] | Mapping[Any, float] | None,
}


def with_option_keywords(*, of_arrays: bool) -> Callable[[Function], Function]:
    """The function takes `**options`. Its signature and docstring then list them, for `help` and editors."""

    def decorate(function: Function) -> Function:
        options = [
            option for option in fields(Options) if not (of_arrays and option.name in _ONLY_FOR_TABLES)
        ]
        signature = inspect.signature(function)
        *own, _ = signature.parameters.values()
        keywords = [
            inspect.Parameter(
                option.name,
                inspect.Parameter.KEYWORD_ONLY,
                default=None,
                annotation=_accepted(option.name, option.type, of_arrays),
            )
            for option in options
        ]
        function.__signature__ = signature.replace(parameters=[*own, *keywords])  # type: ignore[attr-defined]
        lines = [f"    {option.name}: {_in_python(option.metadata['help'])}" for option in options]
        function.__doc__ = "\n".join([inspect.cleandoc(function.__doc__ or ""), "", "Keywords:", *lines])
        return function

    return decorate


def _accepted(name: str, kind: object, of_arrays: bool) -> object:
    if name in ("config", "charts", "note"):
        return str | os.PathLike[str] | None
    if name in TAKE_A_FILE or (of_arrays and name in (*TAKE_ONE_ARRAY, *TAKE_SEVERAL_ARRAYS)):
        return Any
    return str | int | None if name in _TAKE_A_LABEL else _ACCEPTED.get(kind, str | None)


def _in_python(text: str) -> str:
    return (
        text.replace("Repeatable", "One or several").replace("Exit with status 3", "Fail").replace("--", "")
    )
