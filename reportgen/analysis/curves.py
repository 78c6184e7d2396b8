"""The curves of the described model's scores, and its thresholds."""

from dataclasses import dataclass

import numpy as np

from reportgen.analysis.calibration import Reliability
from reportgen.analysis.figures.catalogue import Catalogue
from reportgen.analysis.metric import Metric
from reportgen.analysis.performance import Performance
from reportgen.analysis.ranking import Curve
from reportgen.analysis.thresholds import Thresholds, sweep_thresholds

MAX_CURVES = 4


@dataclass(frozen=True, kw_only=True)
class ClassCurves:
    label: int
    is_baseline: bool
    roc: Curve
    roc_auc: float
    precision_recall: Curve
    average_precision: float


@dataclass(frozen=True, kw_only=True)
class ScoreDetail:
    are_probabilities: bool
    reliability: Reliability | None
    curves: tuple[ClassCurves, ...]
    thresholds: Thresholds | None  # of the scored class, whatever --positive says
    leading_thresholds: Thresholds | None  # of the leading class, if that is the other one


def describe_scores(
    model: Performance,
    baseline: Performance | None,
    figures: Catalogue,
    *,
    positive: int | None,
    leading: int | None,
    metric: Metric | None,
) -> ScoreDetail | None:
    """Curves for the leading class, or the positive and the weakest; and thresholds for two classes."""
    forecast = model.forecast
    if forecast is None:
        return None
    ranked = _weakest_ranked_first(model)
    of_baseline = _weakest_ranked_first(baseline) if baseline and baseline.forecast else []
    metric_label = metric.label if metric else None
    if leading is not None and leading in ranked:
        drawn = [leading]
    else:
        asked_for = [label for label in ranked if label in (positive, metric_label)]
        drawn = asked_for + [label for label in ranked if label not in asked_for]
    limit = MAX_CURVES // 2 if of_baseline else MAX_CURVES
    curves = []
    for label in sorted(drawn[:limit]):
        curves.append(_curves(model, label))
        if baseline and label in of_baseline:
            curves.append(_curves(baseline, label))

    thresholds = leading_thresholds = None
    if len(ranked) == len(forecast.ranked_columns) == 2 and not model.tables.is_multilabel:
        preferred = (metric_label, forecast.scores.scored_class, model.smaller_class, *ranked)
        label = next(label for label in preferred if label is not None and label in ranked)
        [other] = set(ranked) - {label}
        thresholds = sweep_thresholds(forecast, label, other, metric, figures)
        if leading == other:
            leading_thresholds = sweep_thresholds(forecast, other, label, metric, figures)
    reliability = forecast.reliability
    if leading is not None and leading in forecast.distribution:
        reliability = forecast.reliability_of(leading)
    return ScoreDetail(
        are_probabilities=forecast.are_probabilities,
        reliability=reliability,
        curves=tuple(curves),
        thresholds=thresholds,
        leading_thresholds=leading_thresholds,
    )


def _curves(model: Performance, label: int) -> ClassCurves:
    assert model.forecast and model.forecast.curves
    curves, position = model.forecast.curves[label], model.tables.position[label]
    return ClassCurves(
        label=label,
        is_baseline=model.model.is_baseline,
        roc=curves.roc,
        roc_auc=model.per_class["roc_auc"][position].value,
        precision_recall=curves.precision_recall,
        average_precision=model.per_class["average_precision"][position].value,
    )


def _weakest_ranked_first(model: Performance) -> list[int]:
    """The labels of the classes that have a curve, by their average precision."""
    if "roc_auc" not in model.per_class:
        return []
    order = np.argsort(model.per_class["average_precision"].value, kind="stable")
    has_curve = ~np.isnan(model.per_class["roc_auc"].value)
    return list(model.tables.classes[order[has_curve[order]]].tolist())
