"""Every figure of one model on one set of rows."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from reportgen.analysis.calibration import Forecast
from reportgen.analysis.class_tables import SUPPORT, ClassTables, total
from reportgen.analysis.figures.catalogue import Catalogue
from reportgen.analysis.figures.of_tables import TableFigure
from reportgen.analysis.influence import AS_IT_IS, ClassInfluence, Variants
from reportgen.analysis.intervals import Estimate, Estimates, wilson
from reportgen.analysis.matrix import Matrix
from reportgen.analysis.matrix_influence import Influence, ShareOfRows, summed
from reportgen.analysis.results import Results
from reportgen.analysis.scores import measure_scores
from reportgen.sums import Floats, divide
from reportgen.tally import Address, Model, SavedFigures

SMALLEST_TYPICAL_CLASS = 4


@dataclass(frozen=True, kw_only=True)
class Performance(Results):
    model: Model
    matrix: Matrix
    tables: ClassTables
    forecast: Forecast | None
    withheld: bool  # the classes are too small for averages over them to have intervals
    # What the intervals rest on, which comparisons need too.
    influences: Mapping[Address, Influence | ShareOfRows]
    class_influences: Mapping[str, ClassInfluence]

    @property
    def accuracy(self) -> Estimate:
        return self.summary["overall", "accuracy"]

    @property
    def guessing(self) -> float:
        """The accuracy of always answering with the largest class."""
        return float(self.tables.support.max() / self.tables.support.sum())

    @property
    def largest_class(self) -> int:
        return int(self.tables.classes[self.tables.support.argmax()])


def measure(model: Model, figures: Catalogue, label_count: int, only_true_classes: bool) -> Performance:
    matrix = Matrix.of(model.cells)
    tables = matrix.class_tables(label_count, only_true_classes)
    variants = Variants(tables)

    influences: dict[Address, Influence | ShareOfRows] = {
        ("overall", figure.key): figure.measure(matrix, tables) for figure in figures.of_matrix
    }
    per_class, class_influences = {}, {}
    for figure in figures.of_tables:
        values = figure.formula(variants.weight)
        credited = np.where(np.isnan(values), figure.no_credit, values)
        influence = replace(variants.influence(credited), value=values[AS_IT_IS])
        per_class[figure.key] = figure.estimates(tables, influence)
        if figure.averaged:
            class_influences[figure.key] = influence
            influences |= _averages(figure, credited, influence.value, variants, tables)

    withheld = _too_small_to_average(tables)
    plain_overall = {("overall", figure.key) for figure in figures.of_matrix if not figure.averages_classes}
    summary = {}
    for address, whole in influences.items():
        if withheld and isinstance(whole, Influence) and address not in plain_overall:
            summary[address] = Estimate(whole.value)
        else:
            summary[address] = whole.estimate(matrix)

    forecast = Forecast(model.scores) if model.scores else None
    from_scores = Results(summary={}, per_class={})
    if forecast:
        from_scores = measure_scores(forecast, tables, figures)
    elif model.saved_figures:
        from_scores = _saved_score_figures(model.saved_figures, tables, figures)
    return Performance(
        summary={**summary, **from_scores.summary},
        per_class={**per_class, **from_scores.per_class},
        model=model,
        matrix=matrix,
        tables=tables,
        forecast=forecast,
        withheld=withheld,
        influences=influences,
        class_influences=class_influences,
    )


def over_true_classes(performance: Performance, figures: Catalogue) -> Performance:
    """The same model with no stray label as a class. Figures from scores never count those."""
    if performance.tables.has_true_rows.all():
        return performance
    without_scores = replace(performance.model, scores=None, saved_figures=None)
    label_count = len(performance.tables.position) - 1
    measured = measure(without_scores, figures, label_count, only_true_classes=True)
    return replace(measured, summary={**performance.summary, **measured.summary})


def _averages(
    figure: TableFigure, credited: Floats, values: Floats, variants: Variants, tables: ClassTables
) -> dict[Address, Influence | ShareOfRows]:
    """`credited` holds the figure by variant and class, with no undefined values; `values` has them."""

    def average(shares: Floats | float, weights: Floats | None) -> Influence:
        value = math.nan if np.isnan(values).all() else float(np.average(credited[AS_IT_IS], weights=weights))
        return summed(variants.influence(credited * shares), tables, value, figure.limits)

    weighted: Influence | ShareOfRows
    if figure.uses == SUPPORT:  # a share of each class's rows, weighted by support, is a share of all rows
        weighted = ShareOfRows(counts_right=figure.higher_is_better)
    else:
        support_shares = np.nan_to_num(divide(total(variants.weight, SUPPORT), variants.weight.sum(axis=0)))
        weighted = average(support_shares, tables.support)
    return {("macro", figure.key): average(1 / len(tables), None), ("weighted", figure.key): weighted}


def _too_small_to_average(tables: ClassTables) -> bool:
    sizes = tables.true_rows[tables.has_true_rows]
    harmonic_mean = len(sizes) / (1 / sizes).sum()
    return bool(harmonic_mean < SMALLEST_TYPICAL_CLASS)


def _saved_score_figures(saved: SavedFigures, tables: ClassTables, figures: Catalogue) -> Results:
    summary = {
        address: Estimate(value) for address, value in saved.summary.items() if figures.needs_scores(*address)
    }
    for top in figures.of_top_classes:
        if found := summary.get(("overall", top.key)):
            summary["overall", top.key] = wilson(found.value, tables.effective_rows).single()
    per_class = {}
    for figure in figures.of_rankings:
        if by_label := saved.per_class.get(figure.key):
            values = np.array([by_label.get(label, np.nan) for label in tables.classes.tolist()])
            per_class[figure.key] = Estimates.without_intervals(values)
    return Results(summary=summary, per_class=per_class)
