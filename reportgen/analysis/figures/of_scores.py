"""The figures that come from scores instead of labels."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from reportgen.analysis.calibration import Forecast
from reportgen.analysis.figures.figure import UNBOUNDED, Figure
from reportgen.analysis.intervals import Range
from reportgen.analysis.ranking import Ranking


@dataclass(frozen=True, kw_only=True)
class RankingFigure(Figure):
    """A figure for each class, of how well its scores put its rows above the others."""

    needs_scores = True
    formula: Callable[[Ranking], float]


@dataclass(frozen=True, kw_only=True)
class ForecastFigure(Figure):
    """An overall figure. Its formula gives None if the scores are not the kind that it needs."""

    needs_scores = True
    formula: Callable[[Forecast], float | None]


@dataclass(frozen=True, kw_only=True)
class TopFigure(Figure):
    """The share of rows whose true class is among the k highest scored."""

    needs_scores = True
    k: int


def _log_loss(forecast: Forecast) -> float | None:
    """Clipped at the epsilon of a double, whatever the scores' type, so that every format gives one value."""
    if not forecast.distribution:
        return None
    epsilon = np.finfo(float).eps
    return forecast.mean(-np.log(np.clip(forecast.probability_of_truth, epsilon, 1 - epsilon)))


def _brier(forecast: Forecast) -> float | None:
    """Halved for two classes, as scikit-learn's is."""
    if not forecast.distribution:
        return None
    of_truth = forecast.probability_of_truth
    squares = sum(np.square(column, dtype=np.float64) for column in forecast.distribution.values())
    mean = forecast.mean(squares - of_truth**2 + (1 - of_truth) ** 2)
    return mean / 2 if len(forecast.distribution) == 2 else mean


def _calibration_error(forecast: Forecast) -> float | None:
    bins = forecast.reliability
    return float(np.average(np.abs(bins.accuracy - bins.confidence), weights=bins.weight)) if bins else None


RANKING_FIGURES = (
    RankingFigure(key="roc_auc", formula=Ranking.roc_auc),
    RankingFigure(key="average_precision", formula=Ranking.average_precision),
)
FORECAST_FIGURES = (
    ForecastFigure(key="log_loss", formula=_log_loss, limits=UNBOUNDED, higher_is_better=False),
    ForecastFigure(key="brier", formula=_brier, limits=Range(0, 2), higher_is_better=False),
    ForecastFigure(key="ece", formula=_calibration_error, higher_is_better=False),
)
TOP_FIGURES = tuple(TopFigure(key=f"top{k}", k=k) for k in (2, 3, 5))
