"""All the figures that a report can have."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from reportgen.analysis.figures.figure import Figure
from reportgen.analysis.figures.of_matrix import MATRIX_FIGURES, MatrixFigure
from reportgen.analysis.figures.of_scores import (
    FORECAST_FIGURES,
    RANKING_FIGURES,
    TOP_FIGURES,
    ForecastFigure,
    RankingFigure,
    TopFigure,
)
from reportgen.analysis.figures.of_tables import TableFigure, table_figures


@dataclass(frozen=True)
class Catalogue:
    of_tables: tuple[TableFigure, ...]
    of_matrix: tuple[MatrixFigure, ...] = MATRIX_FIGURES
    of_rankings: tuple[RankingFigure, ...] = RANKING_FIGURES
    of_forecasts: tuple[ForecastFigure, ...] = FORECAST_FIGURES
    of_top_classes: tuple[TopFigure, ...] = TOP_FIGURES

    @classmethod
    def with_betas(cls, betas: Iterable[float]) -> "Catalogue":
        return cls(table_figures(betas))

    @cached_property
    def of_classes(self) -> dict[str, Figure]:
        return {figure.key: figure for figure in (*self.of_tables, *self.of_rankings)}

    @cached_property
    def overall(self) -> dict[str, Figure]:
        return {figure.key: figure for figure in (*self.of_matrix, *self.of_forecasts, *self.of_top_classes)}

    def find(self, scope: str, key: str) -> Figure | None:
        """Any scope but "overall" is a class or an average over classes."""
        return self.overall.get(key) if scope == "overall" else self.of_classes.get(key)

    def needs_scores(self, scope: str, key: str) -> bool:
        figure = self.find(scope, key)
        return figure is not None and figure.needs_scores
