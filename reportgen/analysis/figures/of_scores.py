"""The figures that come from scores instead of labels."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from reportgen.analysis.figures.figure import UNBOUNDED, Figure
from reportgen.analysis.forecast import Forecast
from reportgen.analysis.intervals import Range
from reportgen.analysis.ranking import Ranking
from reportgen.analysis.row_influence import RowInfluence


@dataclass(frozen=True, kw_only=True)
class RankingFigure(Figure):
    """A figure for each class, of how well its scores put its rows above the others."""

    needs_scores = True
    formula: Callable[[Ranking], RowInfluence | None]  # None where it is undefined


@dataclass(frozen=True, kw_only=True)
class ForecastFigure(Figure):
    """An overall figure. Its formula gives None if the scores are not the kind that it needs."""

    needs_scores = True
    formula: Callable[[Forecast], RowInfluence | None]


@dataclass(frozen=True, kw_only=True)
class TopFigure(Figure):
    """The share of rows whose true class is among the k highest scored."""

    needs_scores = True
    k: int


def _log_loss(forecast: Forecast) -> RowInfluence | None:
    """Clipped at the epsilon of a double, whatever the scores' type, so that every format gives one value."""
    if not forecast.distribution:
        return None
    epsilon = np.finfo(float).eps
    losses = -np.log(np.clip(forecast.probability_of_truth, epsilon, 1 - epsilon))
    # The loss has no upper limit, so an unseen row is taken as the worst seen, or as a 1 in n² surprise.
    worst = max(float(losses.max()), 2 * math.log(forecast.effective_rows + 1))
    return forecast.mean_loss(losses, worst)


def _brier(forecast: Forecast) -> RowInfluence | None:
    """Halved for two classes, as scikit-learn's is."""
    if not forecast.distribution:
        return None
    of_truth = forecast.probability_of_truth
    squares = sum(np.square(column, dtype=np.float64) for column in forecast.distribution.values())
    influence = forecast.mean_loss(squares - of_truth**2 + (1 - of_truth) ** 2, worst=2)
    return influence.times(0.5) if len(forecast.distribution) == 2 else influence


RANKING_FIGURES = (
    RankingFigure(key="roc_auc", formula=Ranking.roc_auc),
    RankingFigure(key="average_precision", formula=Ranking.average_precision),
)
FORECAST_FIGURES = (
    ForecastFigure(key="log_loss", formula=_log_loss, limits=UNBOUNDED, higher_is_better=False),
    ForecastFigure(key="brier", formula=_brier, limits=Range(0, 2), higher_is_better=False),
    ForecastFigure(key="ece", formula=Forecast.calibration_error, higher_is_better=False),
)
TOP_FIGURES = tuple(TopFigure(key=f"top{k}", k=k) for k in (2, 3, 5))
