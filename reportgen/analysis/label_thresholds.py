"""In multi-label data, the best threshold of each label, and what using them all would gain."""

from dataclasses import dataclass

import numpy as np

from reportgen.analysis.class_tables import FN, FP
from reportgen.analysis.figures.catalogue import Catalogue
from reportgen.analysis.figures.of_tables import TableFigure
from reportgen.analysis.metric import Metric
from reportgen.analysis.performance import Performance
from reportgen.analysis.thresholds import implied_threshold, typable_thresholds


@dataclass(frozen=True, kw_only=True)
class LabelThreshold:
    label: int
    in_use: float | None  # None if no threshold explains the predictions
    value: float
    best: float
    best_value: float


@dataclass(frozen=True, kw_only=True)
class LabelThresholds:
    key: str  # of the figure that each threshold is best by
    labels: tuple[LabelThreshold, ...]  # the largest gain first
    at_best: dict[str, float]  # its macro and micro average with every best threshold


def tune_labels(model: Performance, metric: Metric | None, figures: Catalogue) -> LabelThresholds | None:
    forecast, tables = model.forecast, model.tables
    if forecast is None or forecast.scores.sets is None:
        return None
    scores, sets = forecast.scores, forecast.scores.sets
    figure = _figure_to_tune(metric, figures)

    tuned, found = tables.weight.copy(), []
    for position, label in enumerate(tables.classes.tolist()):
        if label not in scores.columns or not tables.support[position]:
            continue
        ranking = forecast.ranking(label)
        at_each = ranking.tables(ranking.thresholds)
        values = figure.credited(figure.formula(at_each))
        best = int(values.argmax())  # thresholds run from high to low, so the most cautious of equals wins
        tuned[:, position] = at_each[:, best]
        in_use = scores.label_thresholds.get(label)
        if in_use is None:
            in_use = implied_threshold(sets.having(label)[scores.predicted], scores.columns[label])
        found.append(
            LabelThreshold(
                label=label,
                in_use=in_use,
                value=float(figure.credited(model.per_class[figure.key].value)[position]),
                best=typable_thresholds(ranking, ranking.thresholds[[best]])[0],
                best_value=float(values[best]),
            )
        )
    averaged = tuned[:, tables.is_averaged]
    at_best = {
        "macro": float(np.mean(figure.credited(figure.formula(averaged)))),
        "micro": float(figure.formula(averaged.sum(axis=1))),
    }
    found.sort(key=lambda one: one.value - one.best_value)
    return LabelThresholds(key=figure.key, labels=tuple(found), at_best=at_best) if found else None


def _figure_to_tune(metric: Metric | None, figures: Catalogue) -> TableFigure:
    """The chosen figure if that weighs both kinds of error, and else F1."""
    suitable = {
        figure.key: figure
        for figure in figures.of_tables
        if figure.averaged and figure.higher_is_better and FP in figure.uses and FN in figure.uses
    }
    if metric and metric.scope != "overall" and metric.key in suitable:
        return suitable[metric.key]
    return suitable["f1"]
