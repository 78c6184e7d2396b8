"""Options from the values that people give, on the command line, in Python or in a file."""

import math
import numbers
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import fields
from typing import Any

from reportgen.errors import InputError, quoted, suggestion, typed
from reportgen.options import Amounts, Options, Pairs, Thresholds, flag


def parse_options(given: Mapping[str, Any]) -> Options:
    """Options from keyword arguments. A repeatable one takes a single value too."""
    types = {option.name: option.type for option in fields(Options)}
    for name in given.keys() - types.keys():
        raise TypeError(f"Unknown option {name!r}. {suggestion(name, types)}")
    return Options(
        **{name: _convert(name, types[name], value) for name, value in given.items() if value is not None}
    )


def _convert(name: str, kind: object, value: Any) -> Any:
    if kind == Pairs:
        if isinstance(value, Mapping):
            return tuple((str(key), str(item)) for key, items in value.items() for item in _several(items))
        return tuple(_pair(name, str(item)) for item in _several(value))
    if kind == Amounts:
        texts = [f"{key}={item}" for key, item in value.items()] if isinstance(value, Mapping) else value
        return tuple(_amount(name, str(item)) for item in _several(texts))
    if kind == Thresholds:
        texts = [f"{key}={item}" for key, item in value.items()] if isinstance(value, Mapping) else value
        return tuple(_threshold(name, item) for item in _several(texts))
    if name == "sections":
        value = [
            one.strip().casefold() for text in _several(value) for one in str(text).split(",") if one.strip()
        ]
    if kind == tuple[str, ...]:
        return tuple(dict.fromkeys(map(str, _several(value))))
    if kind == tuple[float, ...]:
        return tuple(dict.fromkeys(_number(name, item) for item in _several(value)))
    if kind is bool:
        return switch(name, value)
    return str(value) if kind in (str, str | None) else value


def _several(value: Any) -> Iterable[Any]:
    return value if isinstance(value, Iterable) and not isinstance(value, str) else [value]


def _pair(name: str, text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals or not key.strip():
        raise InputError(f"{flag(name)} {typed(text)} needs a name, '=' and a value, as in split=test.")
    return key.strip(), value.strip()


def _amount(name: str, text: str) -> tuple[str, float]:
    label, _, number = text.rpartition("=")  # a label such as <=50K has an equals sign of its own
    is_percent = name == "prevalence" and number.endswith("%")
    with suppress(ValueError):
        if label.strip():
            return label.strip(), float(number[:-1]) / 100 if is_percent else float(number)
    raise InputError(f"{flag(name)} {typed(text)} needs a label, '=' and a number, as in fraud=0.5.")


def _threshold(name: str, value: Any) -> tuple[str | None, float]:
    label = None
    if isinstance(value, str) and "=" in value:
        label, value = _amount(name, value)
    elif isinstance(value, str):
        with suppress(ValueError):
            value = float(value)
    return label, _number(name, value)


def switch(name: str, value: Any) -> bool:
    """Any text is true to Python, so "false" from a settings file needs reading."""
    text = str(value).casefold()
    if text not in ("true", "false", "1", "0"):
        raise InputError(f"{name} must be True or False, not {quoted(value)}.")
    return text in ("true", "1")


def _number(name: str, value: Any) -> float:
    if not isinstance(value, numbers.Real) or not math.isfinite(value):
        raise InputError(f"{flag(name)} needs a finite number, not {quoted(value)}.")
    return float(value)
