"""Applying the figures that need scores, to one model or to the difference between two."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np

from reportgen.analysis.class_tables import ClassTables
from reportgen.analysis.figures.catalogue import Catalogue
from reportgen.analysis.forecast import Forecast
from reportgen.analysis.intervals import Estimate, Estimates, Range, wilson
from reportgen.analysis.results import Results
from reportgen.analysis.row_influence import RowInfluence
from reportgen.sums import Floats
from reportgen.tally import Address

Influences = Mapping[str, RowInfluence]  # by key
ToEstimate = Callable[[RowInfluence, Floats, Range], Estimate]  # for one model, or for a difference


def measure_scores(forecast: Forecast, tables: ClassTables, figures: Catalogue) -> Results:
    ranked = _ranking_results(
        lambda label: _of_class(forecast, label, figures), [forecast], tables, figures, RowInfluence.estimate
    )
    summary = dict(ranked.summary)
    for key, influence in _overall(forecast, figures).items():
        summary["overall", key] = influence.estimate(forecast.squares, figures.overall[key].limits)
    for top in figures.of_top_classes:
        if (hits := forecast.is_in_top(top.k)) is not None:
            share = forecast.mean(hits.astype(float))
            summary["overall", top.key] = wilson(share, tables.effective_rows).single()
    return replace(ranked, summary=summary)


def score_changes(new: Forecast, old: Forecast, tables: ClassTables, figures: Catalogue) -> Results:
    """The paired differences of the figures that both models have, but for top-k."""

    def of_class(label: int) -> Influences:
        return _differences(_of_class(new, label, figures), _of_class(old, label, figures))

    ranked = _ranking_results(of_class, [new, old], tables, figures, RowInfluence.change)
    summary = dict(ranked.summary)
    for key, influence in _differences(_overall(new, figures), _overall(old, figures)).items():
        summary["overall", key] = influence.change(new.squares, figures.overall[key].limits)
    return replace(ranked, summary=summary)


def _differences(new: Influences, old: Influences) -> Influences:
    return {key: new[key] + old[key].times(-1) for key in new if key in old}


def _overall(forecast: Forecast, figures: Catalogue) -> Influences:
    return {figure.key: found for figure in figures.of_forecasts if (found := figure.formula(forecast))}


def _of_class(forecast: Forecast, label: int, figures: Catalogue) -> Influences:
    """The influences on those of one class's ranking figures that are defined."""
    ranking = forecast.ranking(label)
    return {figure.key: found for figure in figures.of_rankings if (found := figure.formula(ranking))}


def _ranking_results(
    of_class: Callable[[int], Influences],
    forecasts: list[Forecast],
    tables: ClassTables,
    figures: Catalogue,
    to_estimate: ToEstimate,
) -> Results:
    """Ranking figures and their averages, a class at a time because each takes an array of the rows."""
    scored = set.intersection(*(set(forecast.ranked_columns) for forecast in forecasts))
    if not scored or not figures.of_rankings:
        return Results(summary={}, per_class={})
    squares, support = forecasts[0].squares, tables.support
    per_class = {figure.key: np.full((3, len(tables)), np.nan) for figure in figures.of_rankings}
    means = {(scope, key): _Mean() for key in per_class for scope in ("macro", "weighted")}
    for position, label in enumerate(tables.classes.tolist()):
        if label not in scored:
            continue
        for key, influence in of_class(label).items():
            estimate = to_estimate(influence, squares, figures.of_classes[key].limits)
            per_class[key][:, position] = estimate.value, estimate.low, estimate.high
            if tables.is_averaged[position]:
                means["macro", key].add(influence, 1.0)
                means["weighted", key].add(influence, float(support[position]))

    summary: dict[Address, Estimate] = {}
    averaged = tables.classes[tables.has_true_rows & tables.is_averaged]
    if scored.issuperset(averaged.tolist()):
        for (scope, key), mean in means.items():
            if mean.total is None:
                summary[scope, key] = Estimate(math.nan)
                continue
            whole = mean.total.times(1 / mean.weight)
            if scope == "weighted":
                whole = _with_random_supports(whole, per_class[key][0], forecasts[0], tables, mean.weight)
            summary[scope, key] = to_estimate(whole, squares, figures.of_classes[key].limits)
    return Results(summary=summary, per_class={key: Estimates(*rows) for key, rows in per_class.items()})


class _Mean:
    """The running total of a weighted mean of influences."""

    def __init__(self) -> None:
        self.total: RowInfluence | None = None
        self.weight = 0.0

    def add(self, influence: RowInfluence, weight: float) -> None:
        term = influence if weight == 1 else influence.times(weight)
        self.total = self.total + term if self.total else term
        self.weight += weight


def _with_random_supports(
    mean: RowInfluence, values: Floats, forecast: Forecast, tables: ClassTables, support: float
) -> RowInfluence:
    """A row also pulls a weighted average towards the value of its own class."""
    pull = np.nan_to_num(values - mean.value) * tables.is_averaged / support
    return replace(mean, slopes=mean.slopes + forecast.scores.of_truth(tables.by_label(pull, absent=0)))
