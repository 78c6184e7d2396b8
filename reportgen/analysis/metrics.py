"""The metrics of one class's 2×2 table, one record each."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from reportgen.tally import Floats

# Positions along the first axis of every table of counts.
TP, FP, FN, TN = range(4)
Quadrants = tuple[int, ...]

MARGINS: dict[str, Quadrants] = {
    "support": (TP, FN),
    "predicted": (TP, FP),
    "negatives": (TN, FP),
    "rejected": (TN, FN),
}
EVERY_ROW: Quadrants = (TP, FP, FN, TN)
FAMILIAR = ("precision", "recall", "f1")  # the columns of the usual classification report


@dataclass(frozen=True)
class Metric:
    key: str
    formula: Callable[[Floats], Floats]
    uses: Quadrants
    needs: tuple[str, ...]  # the margins that leave it undefined when they are empty
    higher_is_better: bool = True
    lowest: float = 0.0
    part: Quadrants = ()  # set for a plain proportion, which is `part` out of `uses`
    beta: float | None = None
    twin: str | None = None  # with two classes, what it equals when the other class is positive

    @property
    def no_credit(self) -> float:
        """What an undefined value counts as in an average."""
        return 0.0 if self.higher_is_better else 1.0

    def why_undefined(self, table: Floats) -> str:
        return min(self.needs, key=lambda margin: float(total(table, MARGINS[margin])))


def total(table: Floats, quadrants: Quadrants) -> Floats:
    return np.asarray(table[list(quadrants)].sum(axis=0))


def divide(top: Floats | float, bottom: Floats | float) -> Floats:
    """NaN stands for undefined throughout the analysis."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(np.greater(bottom, 0), np.divide(top, bottom), np.nan)


def _proportion(key: str, part: Quadrants, margin: str | None, twin: str) -> Metric:
    whole = MARGINS[margin] if margin else EVERY_ROW
    return Metric(
        key,
        lambda table: divide(total(table, part), total(table, whole)),
        uses=whole,
        needs=(margin or "support",),
        higher_is_better=part[0] in (TP, TN),
        part=part,
        twin=twin,
    )


def _f_score(beta: float) -> Metric:
    def formula(table: Floats) -> Floats:
        found = (1 + beta**2) * table[TP]
        return divide(found, found + beta**2 * table[FN] + table[FP])

    key = "f" + np.format_float_positional(beta, trim="-").replace(".", "_")
    return Metric(key, formula, uses=(TP, FP, FN), needs=("support",), beta=beta)


def _mcc(table: Floats) -> Floats:
    # Shares, not counts: the product of four margins overflows with large weights.
    tp, fp, fn, tn = divide(table, table.sum(axis=0))
    spread = np.sqrt((tp + fp) * (tn + fn) * ((tp + fn) * (tn + fp)))
    perfect = (fp == 0) & (fn == 0) & (spread > 0)
    return np.where(perfect, 1.0, np.clip(divide(tp * tn - fp * fn, spread), -1, 1))


def matrix_metrics(betas: Iterable[float]) -> tuple[Metric, ...]:
    """Every metric, in the order in which reports show them."""
    return (
        _proportion("recall", (TP,), "support", twin="specificity"),
        _proportion("precision", (TP,), "predicted", twin="npv"),
        *map(_f_score, dict.fromkeys([1.0, *betas])),
        _proportion("specificity", (TN,), "negatives", twin="recall"),
        _proportion("npv", (TN,), "rejected", twin="precision"),
        _proportion("fnr", (FN,), "support", twin="fpr"),
        _proportion("fpr", (FP,), "negatives", twin="fnr"),
        _proportion("fdr", (FP,), "predicted", twin="for"),
        _proportion("for", (FN,), "rejected", twin="fdr"),
        _proportion("accuracy", (TP, TN), None, twin="accuracy"),
        Metric("mcc", _mcc, uses=EVERY_ROW, needs=tuple(MARGINS), lowest=-1.0, twin="mcc"),
    )
