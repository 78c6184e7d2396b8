"""How far one row moves a figure of each class: the jackknife, worked on 2×2 tables instead of rows.

Leaving a row out changes one quadrant of a table. So nine evaluations of a formula stand for every
resample: on the table as it is, and with a row taken from or added to each quadrant.
"""

from dataclasses import dataclass

import numpy as np

from reportgen.analysis.class_tables import NEGATIVES, SUPPORT, ClassTables
from reportgen.analysis.intervals import Estimates, Range, jackknife
from reportgen.sums import Floats, divide

# Past this size the bias is far smaller than the rounding error of its estimate.
_ROWS_WITHOUT_BIAS = 1e9
# Positions among the nine variants of a table.
AS_IT_IS, _ROW_TAKEN, _ROW_ADDED = 0, slice(1, 5), slice(5, 9)


@dataclass(frozen=True, kw_only=True)
class ClassInfluence:
    value: Floats  # by class
    slopes: Floats  # by quadrant and class: the change for each unit of weight there
    gains: Floats  # likewise: the change from one more row
    bias: Floats

    def estimates(self, tables: ClassTables, limits: Range) -> Estimates:
        return jackknife(
            self.value,
            variance=(tables.squares * self.slopes**2).sum(axis=0),
            bias=self.bias,
            rise=self.gains.max(axis=0, initial=0),
            fall=-self.gains.min(axis=0, initial=0),
            limits=limits,
            rows=tables.effective_rows,
        )


class Variants:
    """The nine variants of every class's table."""

    def __init__(self, tables: ClassTables) -> None:
        self._tables = tables
        weight = tables.weight
        taken = np.minimum(np.nan_to_num(divide(tables.squares, weight)), weight)
        positive, negative = tables.row_weight(SUPPORT), tables.row_weight(NEGATIVES)
        added = np.stack([positive, negative, positive, negative])

        self.weight = np.repeat(weight[:, np.newaxis], 9, axis=1)  # by quadrant, variant and class
        for quadrant in range(4):
            left = weight[quadrant] - taken[quadrant]
            is_more_than_dust = left > 1e-12 * weight[quadrant]
            self.weight[quadrant, _ROW_TAKEN.start + quadrant] = np.where(is_more_than_dust, left, 0)
            self.weight[quadrant, _ROW_ADDED.start + quadrant] += added[quadrant]
        self._per_weight = np.nan_to_num(divide(1.0, taken))

    def influence(self, values: Floats) -> ClassInfluence:
        """`values` holds a figure, never NaN, by variant and class."""
        value = values[AS_IT_IS]
        slopes = (value - values[_ROW_TAKEN]) * self._per_weight
        bias = -(self._tables.weight * slopes).sum(axis=0)
        if self._tables.effective_rows > _ROWS_WITHOUT_BIAS:
            bias = np.zeros_like(bias)
        return ClassInfluence(value=value, slopes=slopes, gains=values[_ROW_ADDED] - value, bias=bias)
