"""Vega-Lite to SVG, in this process or in one that was started early.

vl-convert takes half a second to start its JavaScript engine and holds the GIL meanwhile. The
command runs this file as a child process first, so that the wait overlaps with reading the input.
It must therefore import nothing of reportgen.
"""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from itertools import takewhile

_child: ContextVar["subprocess.Popen[bytes] | None"] = ContextVar("child", default=None)
_engine_was_forked = False
_COMMAND = [sys.executable, "-P", __file__]
_WARM_UP = {
    "data": {"values": [{"x": 1}]},
    "encoding": {"x": {"field": "x", "type": "quantitative"}, "y": {"field": "x", "type": "ordinal"}},
    "layer": [{"mark": "rect"}, {"mark": "point"}, {"mark": "text"}],
}


def _note_fork() -> None:
    """The engine's threads do not survive a fork, and it would wait for them for ever."""
    global _engine_was_forked
    _engine_was_forked = "vl_convert" in sys.modules


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_note_fork)


@contextmanager
def warming_up() -> Iterator[None]:
    child = subprocess.Popen(
        _COMMAND,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )
    token = _child.set(child)
    try:
        yield
    finally:
        _child.reset(token)
        child.kill()
        child.communicate()


class Batch:
    """Charts are compiled as they are added, while the caller gets on with something else."""

    def __init__(self) -> None:
        self._specs: list[str] = []
        self._child = _child.get()
        _child.set(None)  # it serves one batch

    def add(self, spec: object) -> None:
        self._specs.append(json.dumps(spec))
        if self._child and self._child.stdin:
            with suppress(OSError):
                self._child.stdin.write(f"{self._specs[-1]}\n".encode())
                self._child.stdin.flush()

    def results(self) -> list[str]:
        if self._child and self._child.stdin and self._child.stdout:
            with suppress(OSError, ValueError):
                self._child.stdin.write(b"\n")
                self._child.stdin.flush()
                return list(json.loads(self._child.stdout.readline()))
        if _engine_was_forked:
            specs = "".join(f"{spec}\n" for spec in [*self._specs, ""])
            done = subprocess.run(_COMMAND, input=specs.encode(), stdout=subprocess.PIPE, check=True)
            return list(json.loads(done.stdout))
        # Also reached if the child failed, so that the real error is raised here.
        return list(map(_compile, self._specs))


def _compile(spec: str) -> str:
    import vl_convert

    return vl_convert.vegalite_to_svg(spec, allowed_base_urls=[])


if __name__ == "__main__":
    _compile(json.dumps(_WARM_UP))
    print(json.dumps([_compile(line) for line in takewhile(str.strip, sys.stdin)]), flush=True)
