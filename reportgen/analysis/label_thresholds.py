"""In multi-label data, the best threshold of each label, and what using them all would gain."""

from dataclasses import dataclass

import numpy as np

from reportgen.analysis.class_tables import FN, FP
from reportgen.analysis.figures.catalogue import Catalogue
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
    """By the chosen figure if that weighs both kinds of error, and else by F1."""
    forecast, tables = model.forecast, model.tables
    if forecast is None or forecast.scores.sets is None:
        return None
    scores, sets = forecast.scores, forecast.scores.sets
    fit = [
        one
        for one in figures.of_tables
        if one.averaged and one.higher_is_better and {FP, FN} <= set(one.uses)
    ]
    wanted = metric.key if metric and metric.scope != "overall" else "f1"
    figure = next((one for one in fit if one.key == wanted), fit[0])

    tuned, found = tables.weight.copy(), []
    for position, label in enumerate(tables.classes.tolist()):
        if label not in scores.columns or not tables.support[position]:
            continue
        ranking = forecast.ranking(label)
        at_each = ranking.tables(
            ranking.thresholds
        )  # from high to low, so that the most cautious of equals wins
        values = figure.credited(figure.formula(at_each))
        best = int(values.argmax())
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
