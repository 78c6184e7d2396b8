"""Applying the figures that need scores."""

import math
from collections.abc import Mapping

import numpy as np

from reportgen.analysis.calibration import Forecast
from reportgen.analysis.class_tables import ClassTables
from reportgen.analysis.figures.catalogue import Catalogue
from reportgen.analysis.intervals import Estimate, Estimates, wilson
from reportgen.analysis.ranking import Ranking
from reportgen.analysis.results import Results
from reportgen.sums import Floats
from reportgen.tally import Address, Scores


def ranked_columns(scores: Scores) -> Mapping[int, Floats]:
    """The scores by label. With two classes, the other one's follow from a single column."""
    if len(scores.columns) != 1 or scores.other_class is None:
        return scores.columns
    [only] = scores.columns.values()
    # Negation keeps the order exactly, where 1 - p would tie the smallest scores.
    return {**scores.columns, scores.other_class: -only}


def measure_scores(forecast: Forecast, tables: ClassTables, figures: Catalogue) -> Results:
    per_class = _rank_classes(forecast.scores, tables, figures)
    summary: dict[Address, Estimate] = {}
    every_class_has_scores = set(tables.true_classes.tolist()) <= ranked_columns(forecast.scores).keys()
    if every_class_has_scores:
        for key, estimates in per_class.items():
            summary["macro", key] = _mean_of_defined(estimates.value, np.ones(len(tables)))
            summary["weighted", key] = _mean_of_defined(estimates.value, tables.support)
    for figure in figures.of_forecasts:
        if (value := figure.formula(forecast)) is not None:
            summary["overall", figure.key] = Estimate(value)
    for top in figures.of_top_classes:
        if (hits := forecast.is_in_top(top.k)) is not None:
            share = forecast.mean(hits.astype(float))
            summary["overall", top.key] = wilson(share, tables.effective_rows).single()
    return Results(summary=summary, per_class=per_class)


def _rank_classes(scores: Scores, tables: ClassTables, figures: Catalogue) -> dict[str, Estimates]:
    columns = ranked_columns(scores)
    if not columns:
        return {}
    values = {figure.key: np.full(len(tables), np.nan) for figure in figures.of_rankings}
    for position, label in enumerate(tables.classes.tolist()):
        if label in columns:
            ranking = Ranking(columns[label], scores.true == label, scores.weight)
            for figure in figures.of_rankings:
                values[figure.key][position] = figure.formula(ranking)
    return {key: Estimates.without_intervals(value) for key, value in values.items()}


def _mean_of_defined(values: Floats, weights: Floats) -> Estimate:
    weights = weights * ~np.isnan(values)
    return Estimate(float(np.average(np.nan_to_num(values), weights=weights)) if weights.any() else math.nan)
