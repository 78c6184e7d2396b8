"""Setting up the command's process. `cli.py` has the command itself."""

import gc
import os
import signal
import sys
from contextlib import nullcontext

from reportgen.render.charts.compiler import warming_up

_DRAW_NOTHING = {"--no-html", "--help", "-h", "--version"}


def main() -> None:
    signal.signal(signal.SIGTERM, _stop)
    # Importing the stack makes a great many objects that live to the end. Searching them for cycles,
    # now and again at exit, would take a quarter of a small run.
    gc.set_threshold(2_000_000, 50, 50)
    # Nothing here multiplies large matrices, and numpy's idle threads would spin on the compiler's core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # The chart compiler is the slowest part to start, so it goes before everything else.
    with warming_up() if _DRAW_NOTHING.isdisjoint(sys.argv) else nullcontext():
        from reportgen import cli, console

        console.prepare()
        try:
            cli.app(prog_name="reportgen", windows_expand_args=False)  # or a * in a label would match files
        finally:
            gc.freeze()


def _stop(number: int, _frame: object) -> None:
    """Leave as Ctrl-C does, so that temporary files are removed."""
    sys.exit(128 + number)


if __name__ == "__main__":
    main()
