"""What a two-class model would score at other thresholds."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from reportgen.analysis.class_tables import FN, FP, SUPPORT, TN, TP, total
from reportgen.analysis.figures.catalogue import Catalogue
from reportgen.analysis.forecast import Forecast
from reportgen.analysis.metric import Metric
from reportgen.analysis.ranking import Ranking
from reportgen.sums import Floats, Mask, divide

SHOWN = ("precision", "recall", "f1", "mcc")
MAXIMISED = ("f1", "mcc")
_EVERY_PERCENT = np.arange(1, 101) / 100
_MAIN_RECALLS = np.array([0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 1.0])


@dataclass(frozen=True)
class Sweep:
    thresholds: Floats  # from low to high
    tables: Floats  # by quadrant and threshold
    values: dict[str, Floats]


@dataclass(frozen=True, kw_only=True)
class Thresholds:
    label: int
    is_mirrored: bool  # only the other class has a score, so this one's is 1 less that, or its negative
    in_use: float | None  # None when no threshold explains the predicted labels
    best: dict[str, float]  # by F1 and MCC
    best_by_metric: float | None
    curve: Sweep
    steps: Sweep  # those that reach each percent of recall or precision, the one in use and the best ones
    is_main: Mask  # the few steps that give an outline


def sweep_thresholds(
    forecast: Forecast, label: int, other: int, metric: Metric | None, figures: Catalogue
) -> Thresholds:
    scores = forecast.scores
    column = forecast.distribution.get(label, forecast.ranked_columns[label])
    ranking = Ranking(column, scores.true == label, scores.weight, forecast.squares)
    formulas = {figure.key: figure.formula for figure in figures.of_tables}
    cost = Metric("overall", "cost")

    def sweep(thresholds: Floats) -> Sweep:
        tables = ranking.tables(thresholds)
        values = {key: formulas[key](tables) for key in SHOWN}
        if cost.key in figures.overall:
            values[cost.key] = _metric_of(cost, tables, label, other, figures)
        return Sweep(thresholds, tables, values)

    typable = partial(typable_thresholds, ranking)
    every = sweep(ranking.thresholds)  # from high to low, so that of equals the most cautious wins
    best = {
        key: typable(every.thresholds[[np.nanargmax(every.values[key])]])[0]
        for key in MAXIMISED
        if not np.isnan(every.values[key]).all()
    }
    best_by_metric = None
    if metric:

        def merit(tables: Floats) -> Floats:
            return metric.sign * _metric_of(metric, tables, label, other, figures)

        best_by_metric = _best_threshold(ranking, column, merit)

    is_given = scores.threshold is not None and scores.scored_class == label
    in_use = scores.threshold if is_given else implied_threshold(scores.predicted == label, column)
    marked = [one for one in (*best.values(), best_by_metric, in_use) if one is not None]
    at_each_percent = np.union1d(_reaching(every, _EVERY_PERCENT), _keeping_precision(every))
    steps = np.union1d(typable(at_each_percent), marked)
    return Thresholds(
        label=label,
        is_mirrored=label not in scores.columns,
        in_use=in_use,
        best=best,
        best_by_metric=best_by_metric,
        curve=sweep(np.union1d(np.linspace(steps[0], steps[-1], 101), marked)),
        steps=sweep(steps),
        is_main=np.isin(steps, [*typable(_reaching(every, _MAIN_RECALLS)), *marked]),
    )


def _best_threshold(ranking: Ranking, scores: Floats, merit: Callable[[Floats], Floats]) -> float | None:
    above_all = math.floor(100 * float(scores.max()) + 1.5) / 100  # raising no alarm may be best
    candidates = np.append(above_all, ranking.thresholds).astype(scores.dtype)
    merits = merit(ranking.tables(candidates))
    if np.isnan(merits).all():
        return None
    winner = int(np.nanargmax(merits))
    if winner == 0:
        return above_all
    return typable_thresholds(ranking, candidates[[winner]])[0]


def _reaching(every: Sweep, recalls: Floats) -> Floats:
    """The highest threshold that has each recall. `every` runs from high to low."""
    places = np.searchsorted(every.values["recall"], recalls - 1e-12)
    return every.thresholds.take(places, mode="clip")


def _keeping_precision(every: Sweep) -> Floats:
    """For each percent of precision, the lowest threshold that still has it."""
    best_from_below = np.fmax.accumulate(np.nan_to_num(every.values["precision"][::-1]))
    places = np.searchsorted(best_from_below, _EVERY_PERCENT - 1e-12)
    return every.thresholds[::-1][places[places < len(best_from_below)]]


def _metric_of(metric: Metric, tables: Floats, label: int, other: int, figures: Catalogue) -> Floats:
    """The metric at each threshold, or NaN for one that no threshold changes."""
    sides = {label: tables, other: tables[[TN, FN, FP, TP]]}
    for overall in figures.of_matrix:
        if metric.address == ("overall", overall.key) and overall.of_two_classes:
            return overall.of_two_classes(sides)
    figure = next((one for one in figures.of_tables if one.key == metric.key), None)
    if figure is None or (metric.label is not None and metric.label not in sides):
        return np.full(tables.shape[1], np.nan)
    if metric.label is not None:
        return figure.formula(sides[metric.label])
    averaged = [table for side, table in sides.items() if side not in figures.background]
    if metric.scope == "micro":
        return figure.formula(np.sum(averaged, axis=0))
    supports = np.array([total(table, SUPPORT) for table in averaged])
    weights = supports if metric.scope == "weighted" else np.ones_like(supports)
    values = np.array([figure.credited(figure.formula(table)) for table in averaged])
    return divide((values * weights).sum(axis=0), weights.sum(axis=0))


def typable_thresholds(ranking: Ranking, thresholds: Floats) -> list[float]:
    """Each threshold with as few decimals as sort the rows alike."""
    pairs = zip(thresholds.tolist(), ranking.next_lower(thresholds).tolist(), strict=True)
    return [_shortest_between(lower, threshold, ranking.thresholds.dtype.type) for threshold, lower in pairs]


def implied_threshold(chosen: Mask, column: Floats) -> float | None:
    """A threshold that picks just the chosen rows, if any does."""
    highest_rejected = float(column.max(where=~chosen, initial=-np.inf))
    lowest_chosen = float(column.min(where=chosen, initial=np.inf))
    if highest_rejected >= lowest_chosen:
        return None
    for usual in (0.5, 0.0):
        if highest_rejected < usual <= lowest_chosen:
            return usual
    return _shortest_between(highest_rejected, lowest_chosen, column.dtype.type) if chosen.any() else None


def _shortest_between(next_lower: float, threshold: float, in_their_precision: type[np.floating]) -> float:
    """The threshold with the fewest decimals that sorts the rows alike, so that it can be typed as shown."""
    if not abs(threshold) < 1e15:
        return threshold
    for digits in range(2, 16):
        rounded_down = math.floor(threshold * 10**digits) / 10**digits
        for shorter in (round(threshold, digits), rounded_down):
            if next_lower < in_their_precision(shorter) <= threshold:
                return shorter
    return threshold
