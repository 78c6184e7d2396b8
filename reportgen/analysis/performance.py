"""Every figure of one model on one set of rows."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from reportgen.analysis.averages import averages, has_micro_average, micro_average
from reportgen.analysis.class_tables import ClassTables
from reportgen.analysis.figures.catalogue import Catalogue
from reportgen.analysis.figures.of_sets import has_samples_average, samples_average
from reportgen.analysis.figures.of_tables import Proportion
from reportgen.analysis.forecast import Forecast
from reportgen.analysis.influence import AS_IT_IS, ClassInfluence, Variants
from reportgen.analysis.intervals import Estimate, Estimates, Range
from reportgen.analysis.matrix import Matrix
from reportgen.analysis.matrix_influence import Influence, ShareOfRows, mean_of_rows
from reportgen.analysis.results import AVERAGES, Results
from reportgen.analysis.scores import measure_scores
from reportgen.analysis.set_matrix import matrix_of
from reportgen.analysis.spread import widened_by_runs, with_spread
from reportgen.sums import Floats
from reportgen.tally import Address, Model, SavedFigures, Tally

SMALLEST_TYPICAL_CLASS = 4
_Influences = dict[Address, Influence | ShareOfRows]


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
    runs: Mapping[int, "Performance"] = field(default_factory=dict)  # by number; the rest is of them all

    def for_classes_of(self, other: "Performance") -> Results:
        """Its figures, with those of each class in the other's order."""
        per_class = {}
        for key, found in self.per_class.items():
            stacked = np.stack([found.value, found.low, found.high])
            per_class[key] = Estimates(*by_class_of(other, self, stacked, np.nan))
        return Results(summary=self.summary, per_class=per_class)

    @cached_property
    def with_support(self) -> Results:
        """Its figures and each class's support, which addresses and rules name as if it were one."""
        support = Estimates.without_intervals(self.tables.support)
        return Results(summary=self.summary, per_class={**self.per_class, "support": support})

    def without_influences(self) -> "Performance":
        """A lighter copy, for when it has been compared. The influences are most of its memory."""
        return replace(self.without_caches(), influences={}, class_influences={}, runs={})

    def without_scores(self) -> "Performance":
        """A lighter copy, for a part of the rows, whose scores are not needed once they are measured."""
        return replace(self, forecast=None, model=replace(self.model, scores=None))

    def without_caches(self) -> "Performance":
        """A lighter copy, without what was cached for each row, which can be worked out again."""
        # `replace` copies an object's fields and leaves its cached properties behind.
        forecast = replace(self.forecast) if self.forecast else None
        return replace(self, matrix=replace(self.matrix), forecast=forecast)

    @property
    def accuracy(self) -> Estimate:
        return self.summary["overall", "accuracy"]

    @property
    def guessing(self) -> float:
        """The accuracy of always giving the commonest true answer."""
        return float(np.bincount(self.matrix.true, self.matrix.weight).max() / self.matrix.total_weight)

    @property
    def commonest_truth(self) -> int:
        """The largest class, or in multi-label data the number of the commonest set."""
        return int(np.bincount(self.matrix.true, self.matrix.weight).argmax())

    @property
    def smaller_class(self) -> int:
        """The label of the smallest class with true rows, or of the later one if two are equal."""
        tables = self.tables
        labels = tables.true_classes[::-1]
        supports = tables.support[tables.has_true_rows][::-1]
        return int(labels[supports.argmin()])


def by_class_of(new: Performance, old: Performance, values: Floats, absent: float) -> Floats:
    """Values for the classes of `old`, along their last axis, rearranged for the classes of `new`."""
    padding = np.full((*values.shape[:-1], 1), absent)
    return np.concatenate([values, padding], axis=-1)[..., old.tables.position[new.tables.classes]]


def measure(
    model: Model, figures: Catalogue, label_count: int, only_true_classes: bool, *, with_curves: bool = False
) -> Performance:
    """With runs, the intervals allow for the rows of one run and for the spread between runs."""
    pooled = _measure_rows(model, figures, label_count, only_true_classes, with_curves=with_curves)
    runs = {}
    for number, run in model.by_run():
        runs[number] = _measure_rows(run, figures, label_count, only_true_classes).without_scores()
    if not runs:
        return pooled
    wider = with_spread(pooled, [run.for_classes_of(pooled) for run in runs.values()], figures.limits)
    return replace(pooled, summary=wider.summary, per_class=wider.per_class, runs=runs)


def measure_in(tally: Tally, model: Model, figures: Catalogue, *, with_curves: bool = False) -> Performance:
    return measure(
        model, figures, len(tally.labels), tally.settings.only_true_classes, with_curves=with_curves
    )


def _measure_rows(
    model: Model, figures: Catalogue, label_count: int, only_true_classes: bool, *, with_curves: bool = False
) -> Performance:
    matrix = matrix_of(model)
    tables = matrix.class_tables(label_count, only_true_classes, figures.background)
    per_class, class_influences, of_averages = _measure_tables(model, matrix, tables, figures)
    influences: _Influences = {
        ("overall", figure.key): figure.measure(matrix, tables) for figure in figures.of_matrix
    }
    influences |= of_averages

    withheld = _too_small_to_average(tables)
    summary = {}
    for address, influence in influences.items():
        if withheld and isinstance(influence, Influence) and _averages_classes(address, figures):
            summary[address] = Estimate(influence.value)
        else:
            summary[address] = influence.estimate(matrix)

    forecast = None
    from_scores = Results(summary={}, per_class={})
    if model.scores:
        forecast = Forecast(model.scores, float(matrix.weight_squared.sum()), {} if with_curves else None)
        from_scores = measure_scores(forecast, tables, figures)
    elif model.saved_figures:
        from_scores = _saved_score_figures(model.saved_figures, tables, figures)
    for address, estimate in from_scores.summary.items():
        if withheld and _averages_classes(address, figures):
            summary[address] = Estimate(estimate.value)
        else:
            summary[address] = estimate
    return Performance(
        summary=summary,
        per_class={**per_class, **from_scores.per_class},
        model=model,
        matrix=matrix,
        tables=tables,
        forecast=forecast,
        withheld=withheld,
        influences=influences,
        class_influences=class_influences,
    )


def _measure_tables(
    model: Model, matrix: Matrix, tables: ClassTables, figures: Catalogue
) -> tuple[dict[str, Estimates], dict[str, ClassInfluence], _Influences]:
    """Each class's estimates, the influences on them, and the influences on their averages."""
    variants = Variants(tables)
    per_class, class_influences = {}, {}
    of_averages: _Influences = {}
    for figure in figures.of_tables:
        values = figure.formula(variants.weight)
        influence = replace(variants.influence(figure.credited(values)), value=values[AS_IT_IS])
        estimates = figure.estimates(tables, influence)
        if model.fixed_shares and isinstance(figure, Proportion):
            is_fixed = np.isin(tables.classes, model.fixed_shares)
            estimates = figure.at_fixed_shares(tables).where(is_fixed, estimates)
        per_class[figure.key] = estimates
        if figure.averaged:
            class_influences[figure.key] = influence
            of_averages |= averages(figure, values, variants, tables)
        if (figures.background or tables.is_multilabel) and has_micro_average(figure, tables):
            of_averages["micro", figure.key] = micro_average(figure, tables)
        if tables.is_multilabel and has_samples_average(figure):
            of_averages["samples", figure.key] = samples_average(figure, matrix, tables)
    return per_class, class_influences, of_averages


def _averages_classes(address: Address, figures: Catalogue) -> bool:
    """Whether the figure is a mean of the classes' own values."""
    scope, key = address
    if scope == "overall":
        return any(figure.key == key and figure.averages_classes for figure in figures.of_matrix)
    return scope in AVERAGES


def mean_with_runs(
    model: Performance, of_rows: Callable[[Matrix], Floats], limits: Range, unseen: Range
) -> Estimate:
    """The mean of some number for each row, for a finding."""
    pooled = mean_of_rows(of_rows, model.matrix, limits, unseen).estimate(model.matrix)
    by_run = [mean_of_rows(of_rows, run.matrix, limits, unseen).value for run in model.runs.values()]
    return widened_by_runs(pooled, by_run)


def _too_small_to_average(tables: ClassTables) -> bool:
    sizes = tables.true_rows[tables.has_true_rows]
    harmonic_mean = len(sizes) / (1 / sizes).sum() if len(sizes) else 0
    return bool(harmonic_mean < SMALLEST_TYPICAL_CLASS)


def _saved_score_figures(saved: SavedFigures, tables: ClassTables, figures: Catalogue) -> Results:
    summary = {
        address: Estimate(*found)
        for address, found in saved.summary.items()
        if figures.needs_scores(*address)
    }
    per_class = {}
    for figure in figures.of_rankings:
        if by_label := saved.per_class.get(figure.key):
            found = [by_label.get(label, (math.nan,)) for label in tables.classes.tolist()]
            per_class[figure.key] = Estimates.of([Estimate(*one) for one in found])
    return Results(summary=summary, per_class=per_class)
