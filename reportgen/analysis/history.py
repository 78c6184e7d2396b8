"""Models whose names put them in an order, such as epochs or nights, and the clear changes along it."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise
from typing import Any

from reportgen.analysis.changes import Changes, Side
from reportgen.analysis.figures.catalogue import Catalogue
from reportgen.analysis.intervals import Estimate
from reportgen.analysis.metric import Metric
from reportgen.analysis.spread import TAIL

# Numbers after other words, as in resnet_32 and seed_1, are no steps in time.
_STEP_WORD = re.compile(
    r"(^|[\W_])(epoch|ep|step|steps|checkpoint|ckpt|iter|iteration|round|version|v|build|release|day|week)$",
    re.IGNORECASE,
)
_VERSION_WORD = re.compile(r"(^|[\W_])(version|v|build|release)$", re.IGNORECASE)
_VERSION = re.compile(r"\d+(\.\d+)?", re.ASCII)
_NUMBER = re.compile(r"-?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?", re.ASCII)


@dataclass(frozen=True)
class Step:
    """From one model to a later one, by their places in the history."""

    start: int
    end: int
    change: Estimate
    is_clear: bool  # allowing for the number of steps


@dataclass(frozen=True)
class History:
    order: tuple[int, ...]  # the models' places in the ranking, from the earliest
    steps: tuple[Step, ...]  # from each model to the next
    whole: Step  # from the first to the last, which shows a drift that no single step does


def trace_history(sides: Sequence[Side], metric: Metric, figures: Catalogue) -> History | None:
    order = in_time([side.own.model.name for side in sides])
    if order is None:
        return None

    # There is one for each step and one for the whole, unless that is the only step.
    tests = len(order) if len(order) > 2 else 1

    def step(start: int, end: int) -> Step:
        earlier, later = sides[order[start]], sides[order[end]]
        changes = Changes(later.without_caches(), earlier.without_caches(), figures)
        is_clear = changes.of(metric, TAIL / tests).direction != 0
        return Step(start, end, changes.of(metric, TAIL), is_clear)

    steps = tuple(step(*places) for places in pairwise(range(len(order))))
    return History(tuple(order), steps, step(0, len(order) - 1))


def in_time(names: Sequence[str]) -> list[int] | None:
    """The positions of the names from the earliest, if they are numbers or dates in the same words."""
    before = _shared_start(names)
    after = _shared_start([name[::-1] for name in names])[::-1]
    middles = [name[len(before) : len(name) - len(after)] for name in names]
    word = before.rstrip(" _-=.")
    keys: Sequence[Any] | None
    if all(map(_NUMBER.fullmatch, names)):
        keys = list(map(float, names))
    elif all(map(_VERSION.fullmatch, middles)) and _VERSION_WORD.search(word):
        keys = [tuple(map(int, middle.split("."))) for middle in middles]  # v1.10 comes after v1.9
    elif all(map(_NUMBER.fullmatch, middles)) and _STEP_WORD.search(word):
        keys = list(map(float, middles))
    else:
        keys = _seconds(middles)
    return sorted(range(len(names)), key=keys.__getitem__) if keys else None


def _shared_start(names: Sequence[str]) -> str:
    """What all the names start with, up to the first digit."""
    shared = os.path.commonprefix(list(names))  # noqa: RUF071 - they are not paths
    return re.sub(r"\d.*", "", shared, flags=re.DOTALL)


def _seconds(texts: Sequence[str]) -> list[float] | None:
    """The texts as times in seconds, if each is an ISO date or time, or a month such as 2026-03."""
    seconds = []
    for text in texts:
        is_month = len(text) == len("2026-03") and text[4] == "-"
        try:
            moment = datetime.fromisoformat(f"{text}-01" if is_month else text)
        except ValueError:
            return None
        seconds.append((moment.replace(tzinfo=None) - datetime.min).total_seconds())
    return seconds
