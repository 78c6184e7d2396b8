"""All the figures that a report can have."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from reportgen.analysis.figures.figure import Figure
from reportgen.analysis.figures.of_grades import Scale, grade_figures
from reportgen.analysis.figures.of_matrix import MATRIX_FIGURES, MatrixFigure, cost_figure
from reportgen.analysis.figures.of_scores import (
    FORECAST_FIGURES,
    RANKING_FIGURES,
    TOP_FIGURES,
    ForecastFigure,
    RankingFigure,
    TopFigure,
)
from reportgen.analysis.figures.of_sets import SET_FIGURES
from reportgen.analysis.figures.of_tables import TableFigure, table_figures
from reportgen.analysis.intervals import Range
from reportgen.analysis.task import MULTI_LABEL, ORDINAL, SINGLE_LABEL, Task
from reportgen.tally import Tally


@dataclass(frozen=True)
class Catalogue:
    of_tables: tuple[TableFigure, ...]
    of_matrix: tuple[MatrixFigure, ...] = MATRIX_FIGURES
    of_rankings: tuple[RankingFigure, ...] = RANKING_FIGURES
    of_forecasts: tuple[ForecastFigure, ...] = FORECAST_FIGURES
    of_top_classes: tuple[TopFigure, ...] = TOP_FIGURES
    background: tuple[int, ...] = ()  # the labels that no average counts
    task: Task = SINGLE_LABEL
    scale: Scale | None = None

    @classmethod
    def of(cls, tally: Tally) -> "Catalogue":
        plain = cls(of_tables=table_figures(tally.settings.betas), background=tally.background)
        if tally.sets is not None:
            return replace(plain, task=MULTI_LABEL, of_matrix=SET_FIGURES, of_forecasts=(), of_top_classes=())
        if tally.costs:
            plain = replace(plain, of_matrix=(*plain.of_matrix, cost_figure(tally.costs, len(tally.labels))))
        if (grades := tally.grades) is None:
            return plain
        scale = Scale(grades)
        return replace(plain, task=ORDINAL, scale=scale, of_matrix=(*grade_figures(scale), *plain.of_matrix))

    @cached_property
    def of_classes(self) -> dict[str, Figure]:
        return {figure.key: figure for figure in (*self.of_tables, *self.of_rankings)}

    @cached_property
    def overall(self) -> dict[str, Figure]:
        return {figure.key: figure for figure in (*self.of_matrix, *self.of_forecasts, *self.of_top_classes)}

    def find(self, scope: str, key: str) -> Figure | None:
        """Any scope but "overall" is a class or an average over classes."""
        return self.overall.get(key) if scope == "overall" else self.of_classes.get(key)

    def limits(self, scope: str, key: str) -> Range:
        figure = self.find(scope, key)
        assert figure
        return figure.limits

    def only(self, *keys: str) -> "Catalogue":
        """The catalogue with only these figures, for work that is repeated for many models."""
        kinds = ("of_tables", "of_matrix", "of_rankings", "of_forecasts", "of_top_classes")
        kept: dict[str, Any] = {
            kind: tuple(one for one in getattr(self, kind) if one.key in keys) for kind in kinds
        }
        return replace(self, **kept)

    def needs_scores(self, scope: str, key: str) -> bool:
        figure = self.find(scope, key)
        return figure is not None and figure.needs_scores
