"""The figures of one class's 2×2 table."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from reportgen.analysis.class_tables import (
    EVERY_ROW,
    FN,
    FP,
    NEGATIVES,
    PREDICTED,
    REJECTED,
    SUPPORT,
    TN,
    TP,
    ClassTables,
    Quadrants,
    total,
    true_side,
)
from reportgen.analysis.figures.figure import SIGNED, UNBOUNDED, Figure
from reportgen.analysis.influence import ClassInfluence
from reportgen.analysis.intervals import Estimates, ratio_of, wilson
from reportgen.sums import Floats, divide

FAMILIAR = ("precision", "recall", "f1")  # the columns of the usual classification report


@dataclass(frozen=True, kw_only=True)
class TableFigure(Figure):
    formula: Callable[[Floats], Floats]
    uses: Quadrants
    needs: tuple[Quadrants, ...]  # it is undefined when one of these is empty
    averaged: bool = True
    beta: float | None = None
    twin: str | None = None  # with two classes, what it equals when the other class is positive

    def credited(self, values: Floats) -> Floats:
        """Its values as an average counts them: an undefined one earns no credit."""
        return np.where(np.isnan(values), 0.0 if self.higher_is_better else 1.0, values)

    def estimates(self, tables: ClassTables, influence: ClassInfluence) -> Estimates:
        return influence.estimates(tables, self.limits)


@dataclass(frozen=True, kw_only=True)
class Proportion(TableFigure):
    """The rows in `part` out of those in `uses`."""

    part: Quadrants

    def estimates(self, tables: ClassTables, influence: ClassInfluence) -> Estimates:
        return self.with_wilson_intervals(tables)

    def at_fixed_shares(self, tables: ClassTables) -> Estimates:
        """With the class's share given, precision and its like follow from a likelihood ratio alone.

        There is no interval for other proportions, or where the part is empty.
        """
        value = self.formula(tables.weight)
        if self.uses not in (PREDICTED, REJECTED):
            return Estimates.without_intervals(value)

        def amount(quadrant: int) -> Estimates:
            side = true_side(quadrant)
            rate = _proportion(self.key, (quadrant,), side).with_wilson_intervals(tables)
            size = total(tables.weight, side)
            return Estimates(rate.value * size, rate.low * size, rate.high * size)

        [part] = self.part
        [rest] = set(self.uses) - {part}
        odds_against = ratio_of(amount(rest), amount(part))
        return Estimates(
            value,
            np.minimum(1 / (1 + odds_against.high), value),
            np.maximum(1 / (1 + odds_against.low), value),
        )

    def with_wilson_intervals(self, tables: ClassTables) -> Estimates:
        return wilson(np.minimum(self.formula(tables.weight), 1), tables.effective_size(self.uses))


@dataclass(frozen=True, kw_only=True)
class Ratio(TableFigure):
    """One proportion over another, of different rows."""

    top: Proportion
    bottom: Proportion

    def estimates(self, tables: ClassTables, influence: ClassInfluence) -> Estimates:
        return ratio_of(self.top.with_wilson_intervals(tables), self.bottom.with_wilson_intervals(tables))


def _likelihood_ratio(key: str, of_positives: int, of_negatives: int) -> Ratio:
    """How much likelier an answer is for a positive row than for a negative one."""
    top = _proportion(key, (of_positives,), SUPPORT)
    bottom = _proportion(key, (of_negatives,), NEGATIVES)
    return Ratio(
        key=key,
        formula=lambda table: divide(top.formula(table), bottom.formula(table)),
        limits=UNBOUNDED,
        higher_is_better=top.higher_is_better,
        uses=EVERY_ROW,
        needs=(SUPPORT, NEGATIVES, (of_negatives,)),
        averaged=False,  # one class with few false alarms would outweigh all the others
        top=top,
        bottom=bottom,
    )


def _proportion(key: str, part: Quadrants, whole: Quadrants, twin: str | None = None) -> Proportion:
    return Proportion(
        key=key,
        formula=lambda table: divide(total(table, part), total(table, whole)),
        uses=whole,
        needs=(whole if len(whole) == 2 else SUPPORT,),
        higher_is_better=part[0] in (TP, TN),
        part=part,
        twin=twin,
    )


def _f_score(beta: float) -> TableFigure:
    def formula(table: Floats) -> Floats:
        found = (1 + beta**2) * table[TP]
        return divide(found, found + beta**2 * table[FN] + table[FP])

    key = "f" + np.format_float_positional(beta, trim="-").replace(".", "_")
    return TableFigure(key=key, formula=formula, uses=(TP, FP, FN), needs=(SUPPORT,), beta=beta)


def mcc_of_table(table: Floats) -> Floats:
    # Shares, not counts: the product of four margins overflows with large weights.
    tp, fp, fn, tn = divide(table, table.sum(axis=0))
    spread = np.sqrt((tp + fp) * (tn + fn) * ((tp + fn) * (tn + fp)))
    perfect = (fp == 0) & (fn == 0) & (spread > 0)
    return np.where(perfect, 1.0, np.clip(divide(tp * tn - fp * fn, spread), -1, 1))


def table_figures(betas: Iterable[float]) -> tuple[TableFigure, ...]:
    """In the order in which reports show them."""
    return (
        _proportion("recall", (TP,), SUPPORT, twin="specificity"),
        _proportion("precision", (TP,), PREDICTED, twin="npv"),
        *map(_f_score, dict.fromkeys([1.0, *betas])),
        _proportion("jaccard", (TP,), (TP, FP, FN)),
        _proportion("specificity", (TN,), NEGATIVES, twin="recall"),
        _proportion("npv", (TN,), REJECTED, twin="precision"),
        _proportion("fnr", (FN,), SUPPORT, twin="fpr"),
        _proportion("fpr", (FP,), NEGATIVES, twin="fnr"),
        _proportion("fdr", (FP,), PREDICTED, twin="for"),
        _proportion("for", (FN,), REJECTED, twin="fdr"),
        _proportion("accuracy", (TP, TN), EVERY_ROW, twin="accuracy"),
        TableFigure(
            key="mcc",
            formula=mcc_of_table,
            limits=SIGNED,
            uses=EVERY_ROW,
            needs=(SUPPORT, PREDICTED, NEGATIVES, REJECTED),
            twin="mcc",
        ),
        _likelihood_ratio("lr_plus", TP, FP),
        _likelihood_ratio("lr_minus", FN, TN),
    )
