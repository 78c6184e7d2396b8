"""From a chart's recipe through Altair to SVG, in this process or in one that was started early.

Importing Altair and starting vl-convert's JavaScript engine take half a second, and hold the GIL. The
command runs this file as a child process first, so that the wait overlaps with reading the input.
It must therefore import nothing of reportgen.
"""

import gc
import json
import os
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import Any

_engine_was_forked = False
_COMMAND = [sys.executable, "-P", __file__]


class _Child:
    """It takes a recipe a line, and answers an empty line with the SVGs."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            _COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        self._sender = ThreadPoolExecutor(1)  # a write waits while the child is busy

    def send(self, line: str) -> None:
        self._sender.submit(self._write, line)

    def svgs(self) -> list[str]:
        """Raises ValueError if the child has died."""
        assert self._process.stdout
        self.send("")
        return list(json.loads(self._process.stdout.readline()))

    def stop(self) -> None:
        self._process.kill()
        self._sender.shutdown()
        self._process.communicate()

    def _write(self, line: str) -> None:
        assert self._process.stdin
        self._process.stdin.write(f"{line}\n".encode())
        self._process.stdin.flush()


_child: ContextVar[_Child | None] = ContextVar("child", default=None)


def _note_fork() -> None:
    """The engine's threads do not survive a fork, and it would wait for them for ever."""
    global _engine_was_forked
    _engine_was_forked = "vl_convert" in sys.modules


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_note_fork)


@contextmanager
def warming_up() -> Iterator[None]:
    child = _Child()
    token = _child.set(child)
    try:
        yield
    finally:
        _child.reset(token)
        child.stop()


class Batch:
    """Charts are compiled as they are added, while the caller gets on with something else."""

    def __init__(self) -> None:
        self._recipes: list[str] = []
        self._child = _child.get()

    def add(self, recipe: str) -> None:
        self._recipes.append(recipe)
        if self._child:
            self._child.send(recipe)

    def results(self) -> list[str]:
        if not self._recipes:
            return []
        if self._child:
            with suppress(ValueError):
                return self._child.svgs()
        if _engine_was_forked:
            lines = "".join(f"{recipe}\n" for recipe in [*self._recipes, ""])
            done = subprocess.run(_COMMAND, input=lines.encode(), stdout=subprocess.PIPE, check=True)
            return list(json.loads(done.stdout))
        # Also reached if the child failed, so that the real error is raised here.
        return list(map(_compile, self._recipes))


def build(recipe: str) -> Any:
    """The Altair chart, from the calls that `deferred.py` wrote down."""
    import altair.utils.schemapi

    def carry_out(part: dict[str, Any]) -> Any:
        if "$altair" not in part:
            return part
        made: Any = altair
        for step in part["$altair"]:
            made = getattr(made, step) if isinstance(step, str) else made(*step[0], **step[1])
        return made

    # In its default mode, Altair checks every object against its schema as it is made, which is slow.
    with altair.utils.schemapi.debug_mode(False):
        return json.loads(recipe, object_hook=carry_out)


def _compile(recipe: str) -> str:
    import altair
    import vl_convert

    # A notebook may have switched Altair to a theme or a data transformer of its own.
    with altair.theme.enable("none"), altair.data_transformers.enable("default"):
        spec = vl_convert.vegalite_to_vega(build(recipe).to_dict(validate=False))
    _move_text_to_descriptions(spec)
    return vl_convert.vega_to_svg(spec)


def _move_text_to_descriptions(spec: dict[str, Any]) -> None:
    """vl-convert 1 spends most of its time measuring each line of text, and our layout needs no measures.

    So Vega draws single lines as empty, with their text as the description, and `svg.py` puts it back.
    """
    of_marks = [mark["encode"] for mark in spec["marks"] if mark["type"] == "text"]
    of_axes = [axis.setdefault("encode", {}).setdefault("labels", {}) for axis in spec.get("axes", [])]
    for encoding in (*of_marks, *of_axes):
        channels = encoding.setdefault("update", {})
        text = channels.get("text", {"signal": "datum.label"})["signal"]
        has_lines = f"isArray({text}) && length({text}) > 1"
        channels["text"] = {"signal": f"{has_lines} ? ({text}) : ''"}
        channels["description"] = {"signal": f"{has_lines} ? null : '' + ({text})"}


def _serve() -> None:
    import vl_convert

    gc.disable()  # this process is short-lived
    vl_convert.vegalite_to_vega({"mark": "rect"})  # which starts the engine
    build("{}")  # which imports Altair
    svgs = []
    for line in sys.stdin:
        if line.strip():
            svgs.append(_compile(line))
        else:
            print(json.dumps(svgs), flush=True)
            svgs.clear()


if __name__ == "__main__":
    _serve()
