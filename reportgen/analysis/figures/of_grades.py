"""The figures of classes that are grades on a scale, where a near miss is better than a wild one."""

from collections.abc import Callable
from functools import partial

import numpy as np

from reportgen.analysis.class_tables import EVERY_ROW, FN, ClassTables, total
from reportgen.analysis.figures.figure import SIGNED, UNIT
from reportgen.analysis.figures.of_matrix import MatrixFigure, TwoTables, kappa_of_two
from reportgen.analysis.intervals import Range
from reportgen.analysis.matrix import Matrix
from reportgen.analysis.matrix_influence import Influence, mean_of_rows
from reportgen.sums import Floats, Ints, divide, sum_by

_ROUNDING_DUST = 1e-9


class Scale:
    """The grades of the labels. An answer with none counts as the grade furthest from the truth."""

    def __init__(self, grades: Floats) -> None:
        self.grades = grades  # by label, NO_LABEL last; NaN off the scale
        self._lowest, self._highest = float(np.nanmin(grades)), float(np.nanmax(grades))
        self.span = self._highest - self._lowest
        self.step = float(np.diff(np.unique(grades[~np.isnan(grades)])).min(initial=self.span))

    def distance(self, true: Ints, predicted: Ints) -> Floats:
        grade = self.grades[true]
        furthest = np.maximum(grade - self._lowest, self._highest - grade)
        distance = np.abs(self.grades[predicted] - grade)
        return np.nan_to_num(np.where(np.isnan(distance), furthest, distance), nan=self.span)

    def unseen_distance(self, matrix: Matrix) -> float:
        """Errors thin out along the scale, so an unseen row is taken to be one step worse than any seen."""
        return min(float(self.distance(matrix.true, matrix.predicted).max()) + self.step, self.span)


def disagreements(scale: Scale, power: int, matrix: Matrix) -> tuple[float, float, Floats, Floats]:
    """Means of the distance raised to a power.

    They are the observed mean, the mean by chance, and the mean by chance for each true label and for each
    predicted one.
    """
    size = len(scale.grades)
    shares = matrix.weight / matrix.total_weight
    true_share = sum_by(matrix.true, shares, size)
    predicted_share = sum_by(matrix.predicted % size, shares, size)  # NO_LABEL goes last
    true = np.unique(matrix.true)
    # Answers off the scale are all alike, so the last label stands for them.
    is_off = np.isnan(scale.grades)
    answers = np.append(np.flatnonzero(~is_off), size - 1)
    answer_share = np.append(predicted_share[~is_off], predicted_share[is_off].sum())
    distances = scale.distance(true[:, np.newaxis], answers) ** power
    of_true = np.zeros(size)
    of_true[true] = distances @ answer_share
    of_answers = true_share[true] @ distances
    of_predicted = np.full(size, of_answers[-1])
    of_predicted[answers] = of_answers
    observed = float(shares @ scale.distance(matrix.true, matrix.predicted) ** power)
    return observed, float(true_share @ of_true), of_true, of_predicted


def _weighted_kappa(scale: Scale, power: int, matrix: Matrix, _tables: ClassTables) -> Influence:
    observed, by_chance, of_true, of_predicted = disagreements(scale, power, matrix)
    ratio, whole = float(divide(observed, by_chance)), matrix.total_weight

    def slopes(entries: Matrix) -> Floats:
        own = scale.distance(entries.true, entries.predicted) ** power
        chance = of_true[entries.true] + of_predicted[entries.predicted] - by_chance
        return np.nan_to_num(divide(ratio * chance - own, by_chance * whole))

    one_row = float(np.nan_to_num(divide(1 / matrix.effective_rows, by_chance)))
    most_added_by_chance = max(float((of_true + of_predicted).max()) - by_chance, 0)
    return Influence(
        value=1 - ratio,
        slopes=slopes,
        bias=0.0,
        rise=float(np.nan_to_num(ratio)) * most_added_by_chance * one_row,
        fall=scale.unseen_distance(matrix) ** power * one_row,
        limits=SIGNED,
    )


def _mean_figure(
    key: str, scale: Scale, of_distance: Callable[[Floats], Floats], limits: Range, *, higher_is_better: bool
) -> MatrixFigure:
    """A figure that is the mean over the rows of some function of their distance."""

    def of_rows(entries: Matrix) -> Floats:
        return of_distance(scale.distance(entries.true, entries.predicted))

    def measure(matrix: Matrix, _tables: ClassTables) -> Influence:
        unseen = limits
        if limits != UNIT:
            unseen = Range(*of_distance(np.array([0, scale.unseen_distance(matrix)])))
        return mean_of_rows(of_rows, matrix, limits, unseen)

    def of_two_classes(tables: TwoTables) -> Floats:
        (first, one), (second, other) = tables.items()
        wrong = (one[FN] + other[FN]) / total(one, EVERY_ROW)
        distances = scale.distance(np.array([first, first]), np.array([first, second]))
        right_value, wrong_value = of_distance(distances)
        return np.asarray(wrong * wrong_value + (1 - wrong) * right_value)

    return MatrixFigure(
        key=key,
        limits=limits,
        higher_is_better=higher_is_better,
        measure=measure,
        of_two_classes=of_two_classes,
    )


def _is_within_one(distance: Floats) -> Floats:
    return (distance <= 1 + _ROUNDING_DUST).astype(float)


def grade_figures(scale: Scale) -> tuple[MatrixFigure, ...]:
    kappas = [
        MatrixFigure(
            key=key,
            limits=SIGNED,
            measure=partial(_weighted_kappa, scale, power),
            of_two_classes=kappa_of_two,
        )
        for key, power in [("quadratic_kappa", 2), ("linear_kappa", 1)]
    ]
    distances = Range(0.0, scale.span or 1.0)
    return (
        *kappas,
        _mean_figure("mae", scale, lambda distance: distance, distances, higher_is_better=False),
        _mean_figure("within_one", scale, _is_within_one, UNIT, higher_is_better=True),
    )
