"""What a two-class model would score at other thresholds."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from reportgen.analysis.figures.of_tables import TableFigure
from reportgen.analysis.ranking import Ranking
from reportgen.sums import Floats
from reportgen.tally import Scores

SHOWN = ("precision", "recall", "f1", "mcc")
MAXIMISED = ("f1", "mcc")


@dataclass(frozen=True)
class Sweep:
    thresholds: Floats
    values: dict[str, Floats]


@dataclass(frozen=True)
class Thresholds:
    label: int
    in_use: float | None  # None when no threshold explains the predicted labels
    best: dict[str, float]
    curve: Sweep
    steps: Sweep  # round thresholds, with the one in use and the best ones


def sweep_thresholds(
    scores: Scores, label: int, probabilities: bool, figures: Sequence[TableFigure]
) -> Thresholds:
    column = scores.columns[label]
    ranking = Ranking(column, scores.true == label, scores.weight)
    formulas = {figure.key: figure.formula for figure in figures}

    def sweep(thresholds: Floats, keys: Sequence[str] = SHOWN) -> Sweep:
        tables = ranking.tables(thresholds)
        return Sweep(thresholds, {key: formulas[key](tables) for key in keys})

    best = {
        key: _shortest_alike(column, float(ranking.thresholds[np.nanargmax(values)]))
        for key, values in sweep(ranking.thresholds, MAXIMISED).values.items()
        if not np.isnan(values).all()
    }
    in_use = scores.threshold if scores.threshold is not None else _implied_threshold(scores, label)
    marked = [*best.values(), *([] if in_use is None else [in_use])]
    low, high = (0.0, 1.0) if probabilities else (float(column.min()), float(column.max()))
    digits = 1 - math.floor(math.log10(high - low or 1))
    steps = np.round(np.linspace(low, high, 11)[1:-1], digits)
    return Thresholds(
        label=label,
        in_use=in_use,
        best=best,
        curve=sweep(np.union1d(np.linspace(low, high, 101), marked)),
        steps=sweep(np.union1d(steps, marked)),
    )


def _implied_threshold(scores: Scores, label: int) -> float | None:
    column, chosen = scores.columns[label], scores.predicted == label
    highest_rejected = column.max(where=~chosen, initial=-np.inf)
    lowest_chosen = float(column.min(where=chosen, initial=np.inf))
    if highest_rejected >= lowest_chosen:
        return None
    for usual in (0.5, 0.0):
        if highest_rejected < usual <= lowest_chosen:
            return usual
    return _shortest_alike(column, lowest_chosen) if chosen.any() else None


def _shortest_alike(scores: Floats, threshold: float) -> float:
    """The threshold with the fewest decimals that sorts the rows alike, so that it can be typed as shown."""
    in_their_precision = scores.dtype.type
    next_lower = scores.max(where=scores < in_their_precision(threshold), initial=-np.inf)
    for digits in range(2, 16):
        rounded_down = math.floor(threshold * 10**digits) / 10**digits
        for shorter in (round(threshold, digits), rounded_down):
            if next_lower < in_their_precision(shorter) <= threshold:
                return shorter
    return threshold
