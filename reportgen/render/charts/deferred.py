"""Altair, without the wait for its import.

`alt` is used just as Altair is, but only writes down each call. `compiler.build` makes the calls, which
the command has done in another process. So nothing can be read back from what a call returns.
"""

import json
from typing import TYPE_CHECKING, Any

__all__ = ["alt", "recipe_of"]


class _Noted:
    """A name in Altair, a method of something noted, or what calling either returns."""

    def __init__(self, steps: list[object]) -> None:
        self._steps = steps

    def __getattr__(self, name: str) -> "_Noted":
        if name.startswith("_"):  # Python itself asks for such names
            raise AttributeError(name)
        return _Noted([*self._steps, name])

    def __call__(self, *arguments: object, **keywords: object) -> "_Noted":
        return _Noted([*self._steps, (arguments, keywords)])


if TYPE_CHECKING:
    import altair as alt
else:
    alt = _Noted([])


def recipe_of(chart: "alt.LayerChart") -> str:
    """The calls that make a chart, as a line of JSON."""
    return json.dumps(chart, default=_as_json)


def _as_json(value: Any) -> object:
    return {"$altair": value._steps} if isinstance(value, _Noted) else value.tolist()  # numpy's numbers
