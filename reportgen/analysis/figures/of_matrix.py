"""The overall figures of the confusion matrix, whichever class is positive."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from reportgen.analysis.agreement import Moments, agreement
from reportgen.analysis.class_tables import EVERY_ROW, FN, PREDICTED, SUPPORT, TP, ClassTables, total
from reportgen.analysis.figures.figure import SIGNED, UNIT, Figure
from reportgen.analysis.figures.of_tables import mcc_of_table
from reportgen.analysis.influence import AS_IT_IS, Variants
from reportgen.analysis.intervals import Range
from reportgen.analysis.matrix import Matrix
from reportgen.analysis.matrix_influence import Influence, ShareOfRows, mean_of_rows, summed
from reportgen.sums import Floats, divide

TwoTables = Mapping[int, Floats]  # each of two classes' 2×2 tables, by its label


@dataclass(frozen=True, kw_only=True)
class MatrixFigure(Figure):
    measure: Callable[[Matrix, ClassTables], Influence | ShareOfRows]
    of_two_classes: Callable[[TwoTables], Floats] | None = None  # the same figure for many thresholds at once
    averages_classes: bool = False  # then very small classes leave it without an interval


def _balanced_accuracy(_matrix: Matrix, tables: ClassTables) -> Influence:
    variants = Variants(tables)
    recalls = np.nan_to_num(divide(variants.weight[TP], total(variants.weight, SUPPORT)))
    counted = tables.support > 0
    value = float(np.average(recalls[AS_IT_IS], weights=counted))
    return summed(variants.influence(recalls * (counted / counted.sum())), tables, value, UNIT)


def _mcc(moments: Moments) -> Floats:
    return divide(moments.covariance, np.sqrt(np.maximum(moments.true_spread * moments.predicted_spread, 0)))


def _kappa(moments: Moments) -> Floats:
    return divide(moments.covariance, moments.chance_disagreement)


def _accuracy_of_two(tables: TwoTables) -> Floats:
    one, other = tables.values()
    return divide(one[TP] + other[TP], total(one, EVERY_ROW))


def _balanced_accuracy_of_two(tables: TwoTables) -> Floats:
    return np.asarray(np.mean([divide(one[TP], total(one, SUPPORT)) for one in tables.values()], axis=0))


def _mcc_of_two(tables: TwoTables) -> Floats:
    one, _ = tables.values()
    return mcc_of_table(one)


def kappa_of_two(tables: TwoTables) -> Floats:
    shares = [table / total(table, EVERY_ROW) for table in tables.values()]
    by_chance = np.sum([total(table, SUPPORT) * total(table, PREDICTED) for table in shares], axis=0)
    return divide(_accuracy_of_two(tables) - by_chance, 1 - by_chance)


def cost_figure(costs: Mapping[int, float], label_count: int) -> MatrixFigure:
    """The mean cost of a row, where a wrong one costs what its true class does, or else 1."""
    by_label = np.array([costs.get(label, 1.0) for label in range(label_count)])
    limits = Range(0.0, float(by_label.max()))

    def of_rows(entries: Matrix) -> Floats:
        return np.asarray(by_label[entries.true] * entries.is_wrong)

    def measure(matrix: Matrix, tables: ClassTables) -> Influence:
        mean = mean_of_rows(of_rows, matrix, limits, unseen=limits)
        # The rows of a costly class are often weighted otherwise than the rest.
        one_row = tables.row_weight(SUPPORT)[tables.has_true_rows] / matrix.total_weight
        rise = float(((by_label[tables.true_classes] - mean.value) * one_row).max(initial=0))
        return replace(mean, rise=rise, fall=float(mean.value * one_row.max()))

    def of_two_classes(tables: TwoTables) -> Floats:
        shares = [by_label[label] * table[FN] / total(table, EVERY_ROW) for label, table in tables.items()]
        return np.asarray(np.sum(shares, axis=0))

    return MatrixFigure(
        key="cost", limits=limits, higher_is_better=False, measure=measure, of_two_classes=of_two_classes
    )


ACCURACY = MatrixFigure(
    key="accuracy",
    measure=lambda _matrix, _tables: ShareOfRows(counts_right=True),
    of_two_classes=_accuracy_of_two,
)
MATRIX_FIGURES = (
    ACCURACY,
    MatrixFigure(
        key="balanced_accuracy",
        measure=_balanced_accuracy,
        of_two_classes=_balanced_accuracy_of_two,
        averages_classes=True,
    ),
    MatrixFigure(key="mcc", limits=SIGNED, measure=partial(agreement, _mcc), of_two_classes=_mcc_of_two),
    MatrixFigure(key="kappa", limits=SIGNED, measure=partial(agreement, _kappa), of_two_classes=kappa_of_two),
)
