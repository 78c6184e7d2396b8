"""One model's sparse confusion matrix, and each class's 2×2 table."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from reportgen.analysis.metrics import FN, FP, MARGINS, TN, TP, total
from reportgen.tally import NO_LABEL, Floats, Ints


@dataclass(frozen=True)
class Confusion:
    # One entry for each non-zero cell; labels are positions in `Tally.labels`.
    true: Ints
    predicted: Ints
    count: Ints
    weight: Floats
    weight_squared: Floats

    classes: Ints
    position: Ints  # by label, NO_LABEL last: its place in `classes`, or len(classes) if it is no class
    table: Floats  # TP, FP, FN, TN by class, in weight
    squares: Floats  # the same in squared weight
    true_rows: Ints  # by class, never weighted

    @property
    def support(self) -> Floats:
        return total(self.table, MARGINS["support"])

    @property
    def predicted_total(self) -> Floats:
        return total(self.table, MARGINS["predicted"])

    @property
    def total_weight(self) -> float:
        return float(self.weight.sum())

    @property
    def right_weight(self) -> float:
        return float(self.weight[self.true == self.predicted].sum())

    @property
    def rows(self) -> int:
        return int(self.count.sum())

    @property
    def effective_rows(self) -> float:
        return self.total_weight**2 / float(self.weight_squared.sum())


def build_confusion(cells: pd.DataFrame, model: str, label_count: int, only_true_classes: bool) -> Confusion:
    """`model` names the column of predictions; cells that differ only in other columns are merged."""
    width = label_count + 1
    pairs, cell = np.unique(
        cells["true"].to_numpy() * width + cells[model].to_numpy() - NO_LABEL, return_inverse=True
    )
    true, predicted = pairs // width, pairs % width + NO_LABEL
    count, weight, weight_squared = (
        sum_by(cell, cells[amount].to_numpy(), len(pairs)) for amount in ("count", "weight", "weight_squared")
    )
    classes = np.unique(true if only_true_classes else np.append(true, predicted[predicted != NO_LABEL]))
    position = np.full(width, len(classes))
    position[classes] = np.arange(len(classes))

    def tables(amount: Floats) -> Floats:
        return _tables(position[true], position[predicted], amount, len(classes))

    # TN comes from a subtraction, which leaves rounding dust where the true answer is 0.
    occupied = tables((weight > 0).astype(float)) > 0
    return Confusion(
        true,
        predicted,
        count.astype(np.int64),
        weight,
        weight_squared,
        classes,
        position,
        tables(weight) * occupied,
        tables(weight_squared) * occupied,
        sum_by(position[true], count, len(classes)).astype(np.int64),
    )


def sum_by(groups: Ints, amounts: Floats, size: int) -> Floats:
    """Totals of the first `size` groups."""
    return np.bincount(groups, amounts, size)[:size].astype(np.float64, copy=False)


def _tables(true: Ints, predicted: Ints, amount: Floats, size: int) -> Floats:
    right = true == predicted
    table = np.zeros((4, size))
    table[TP] = sum_by(true, amount * right, size)
    table[FP] = sum_by(predicted, amount * ~right, size)
    table[FN] = sum_by(true, amount * ~right, size)
    table[TN] = np.maximum(amount.sum() - table.sum(axis=0), 0)
    return table
