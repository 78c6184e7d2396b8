"""The curves of the described model's scores, and its thresholds."""

from dataclasses import dataclass

import numpy as np

from reportgen.analysis.calibration import Reliability
from reportgen.analysis.figures.catalogue import Catalogue
from reportgen.analysis.performance import Performance
from reportgen.analysis.ranking import Curve, Ranking
from reportgen.analysis.scores import ranked_columns
from reportgen.analysis.thresholds import Thresholds, sweep_thresholds

MAX_CURVES = 4


@dataclass(frozen=True)
class ClassCurves:
    position: int
    roc: Curve
    precision_recall: Curve


@dataclass(frozen=True, kw_only=True)
class ScoreDetail:
    are_probabilities: bool
    reliability: Reliability | None
    curves: tuple[ClassCurves, ...]
    thresholds: Thresholds | None


def describe_scores(model: Performance, positive: int | None, figures: Catalogue) -> ScoreDetail | None:
    """Curves for the positive class and the weakest ones, and thresholds if there are two classes."""
    if model.forecast is None:
        return None
    scores, tables = model.forecast.scores, model.tables
    columns = ranked_columns(scores)
    ranked = _weakest_ranked_first(model)
    positive_first = sorted(ranked, key=lambda position: tables.classes[position] != positive)
    drawn = sorted(positive_first[:MAX_CURVES])

    curves = []
    for position in drawn:
        label = tables.classes[position]
        ranking = Ranking(columns[label], scores.true == label, scores.weight)
        curves.append(ClassCurves(position, ranking.roc_curve(), ranking.precision_recall_curve()))

    thresholds = None
    if len(ranked) == len(columns) == 2:
        rarer = min(reversed(drawn), key=lambda position: tables.support[position])
        scored = int(tables.classes[rarer]) if scores.scored_class is None else scores.scored_class
        thresholds = sweep_thresholds(scores, scored, model.forecast.are_probabilities, figures.of_tables)
    return ScoreDetail(
        are_probabilities=model.forecast.are_probabilities,
        reliability=model.forecast.reliability,
        curves=tuple(curves),
        thresholds=thresholds,
    )


def _weakest_ranked_first(model: Performance) -> list[int]:
    """The positions of the classes that have a curve, by their average precision."""
    if "roc_auc" not in model.per_class:
        return []
    order = np.argsort(model.per_class["average_precision"].value, kind="stable")
    has_curve = ~np.isnan(model.per_class["roc_auc"].value)
    return list(order[has_curve[order]].tolist())
