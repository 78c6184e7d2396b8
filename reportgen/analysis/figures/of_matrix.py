"""The overall figures of the confusion matrix, whichever class is positive."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from reportgen.analysis.agreement import Moments, agreement
from reportgen.analysis.class_tables import SUPPORT, TP, ClassTables, total
from reportgen.analysis.figures.figure import SIGNED, UNIT, Figure
from reportgen.analysis.influence import AS_IT_IS, Variants
from reportgen.analysis.matrix import Matrix
from reportgen.analysis.matrix_influence import Influence, ShareOfRows, summed
from reportgen.sums import Floats, divide


@dataclass(frozen=True, kw_only=True)
class MatrixFigure(Figure):
    measure: Callable[[Matrix, ClassTables], Influence | ShareOfRows]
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


MATRIX_FIGURES = (
    MatrixFigure(key="accuracy", measure=lambda _matrix, _tables: ShareOfRows(counts_right=True)),
    MatrixFigure(key="balanced_accuracy", measure=_balanced_accuracy, averages_classes=True),
    MatrixFigure(key="mcc", limits=SIGNED, measure=partial(agreement, _mcc)),
    MatrixFigure(key="kappa", limits=SIGNED, measure=partial(agreement, _kappa)),
)
