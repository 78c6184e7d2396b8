"""A progress bar for reads that take long enough to need one."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress

_PATIENCE = 0.4  # seconds


@contextmanager
def progress_bar(quiet: bool) -> Iterator[Callable[[int, int | None], None]]:
    shown = not quiet and sys.stderr is not None and sys.stderr.isatty()
    start = time.monotonic()
    with ExitStack() as stack:

        @cache
        def bar() -> "Progress":
            from rich.console import Console
            from rich.progress import BarColumn, Progress, TimeElapsedColumn

            columns = ("Reading", BarColumn(), "{task.completed:,} rows", TimeElapsedColumn())
            made = stack.enter_context(Progress(*columns, console=Console(stderr=True), transient=True))
            made.add_task("", total=None)
            return made

        def advance(done: int, expected: int | None) -> None:
            if shown and time.monotonic() - start > _PATIENCE:
                # `expected` is a guess, and the bar must not look finished early.
                bar().update(bar().task_ids[0], completed=done, total=expected and max(expected, done * 1.02))

        yield advance
