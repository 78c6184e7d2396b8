"""The figures and curves that come from scores instead of labels."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from reportgen.analysis.calibration import Reliability, are_probabilities, losses, probability_of, reliability
from reportgen.analysis.confusion import Confusion
from reportgen.analysis.intervals import Estimate, Estimates
from reportgen.analysis.metrics import Metric
from reportgen.analysis.performance import Figures
from reportgen.analysis.ranking import Curve, Ranking
from reportgen.analysis.thresholds import Thresholds, sweep_thresholds
from reportgen.tally import Floats, Scores

RANKING_METRICS = {"roc_auc": Ranking.roc_auc, "average_precision": Ranking.average_precision}
MAX_CURVES = 4


@dataclass(frozen=True)
class ScoreFigures(Figures):
    columns: dict[int, Floats]  # with two classes, the other one's scores follow from a single column
    probabilities: bool
    reliability: Reliability | None


@dataclass(frozen=True)
class ClassCurves:
    position: int
    roc: Curve
    precision_recall: Curve


@dataclass(frozen=True)
class ScoreDetail:
    probabilities: bool
    reliability: Reliability | None
    curves: tuple[ClassCurves, ...]
    thresholds: Thresholds | None


def measure_scores(scores: Scores, confusion: Confusion) -> ScoreFigures:
    columns = dict(scores.columns)
    given = list(columns.values()) if scores.confidence is None else [scores.confidence]
    probabilities = are_probabilities(given)
    distribution = dict(columns)
    if len(columns) == 1 and scores.other_class is not None:
        # Negation keeps the order exactly, where 1 - p would tie the smallest scores.
        columns[scores.other_class], distribution[scores.other_class] = -given[0], 1 - given[0]

    summary, per_class = {}, {}
    if columns:
        per_class = _rank_classes(scores, columns, confusion)
        for key, estimates in per_class.items():
            defined = ~np.isnan(estimates.value)
            for scope, weights in [("macro", defined), ("weighted", confusion.support * defined)]:
                mean = (
                    np.average(np.nan_to_num(estimates.value), weights=weights) if weights.any() else np.nan
                )
                summary[scope, key] = Estimate(float(mean))
    confidence = scores.confidence if probabilities else None
    if probabilities and len(distribution) > 1:
        summary |= {("overall", key): Estimate(value) for key, value in losses(scores, distribution).items()}
        confidence = probability_of(scores.predicted, distribution)
    bins = None if confidence is None else reliability(scores, confidence)
    if bins:
        summary["overall", "ece"] = Estimate(bins.ece)
    return ScoreFigures(summary, per_class, columns, probabilities, bins)


def _rank_classes(scores: Scores, columns: dict[int, Floats], confusion: Confusion) -> dict[str, Estimates]:
    values = {key: np.full(len(confusion.classes), np.nan) for key in RANKING_METRICS}
    for position, label in enumerate(confusion.classes.tolist()):
        if label in columns:
            ranking = Ranking(columns[label], scores.true == label, scores.weight)
            for key, formula in RANKING_METRICS.items():
                values[key][position] = formula(ranking)
    return {key: Estimates.without_intervals(value) for key, value in values.items()}


def describe_scores(
    scores: Scores,
    figures: ScoreFigures,
    confusion: Confusion,
    positive: int | None,
    metrics: Sequence[Metric],
) -> ScoreDetail:
    """Curves for the positive class and the weakest ones, and thresholds if there are two classes."""
    ranked: list[int] = []
    if figures.per_class:
        precision, auc = figures.per_class["average_precision"].value, figures.per_class["roc_auc"].value
        ranked = [int(position) for position in np.argsort(precision, kind="stable") if auc[position] >= 0]
    drawn = sorted(sorted(ranked, key=lambda position: confusion.classes[position] != positive)[:MAX_CURVES])
    curves = []
    for position in drawn:
        label = confusion.classes[position]
        ranking = Ranking(figures.columns[label], scores.true == label, scores.weight)
        curves.append(ClassCurves(position, ranking.roc_curve(), ranking.precision_recall_curve()))

    thresholds = None
    if len(ranked) == len(figures.columns) == 2:
        rarer = min(reversed(drawn), key=lambda position: confusion.support[position])
        scored = confusion.classes[rarer] if scores.scored_class is None else scores.scored_class
        thresholds = sweep_thresholds(scores, int(scored), figures.probabilities, metrics)
    return ScoreDetail(figures.probabilities, figures.reliability, tuple(curves), thresholds)
