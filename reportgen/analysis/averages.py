"""A per-class figure averaged over the classes, with the influence that its interval rests on."""

import math
from dataclasses import replace

import numpy as np

from reportgen.analysis.class_tables import SUPPORT, TN, ClassTables, total
from reportgen.analysis.figures.of_tables import TableFigure
from reportgen.analysis.influence import AS_IT_IS, ClassInfluence, Variants
from reportgen.analysis.matrix_influence import Influence, ShareOfRows, summed
from reportgen.sums import Floats, divide
from reportgen.tally import Address


def averages(
    figure: TableFigure, values: Floats, variants: Variants, tables: ClassTables
) -> dict[Address, Influence | ShareOfRows]:
    """`values` holds the figure by variant and class."""
    credited, is_averaged = figure.credited(values), tables.is_averaged
    is_defined = not np.isnan(values[AS_IT_IS, is_averaged]).all()

    def mean(weights: Floats) -> float:
        has_value = is_defined and weights.any()
        return float(np.average(credited[AS_IT_IS], weights=weights)) if has_value else math.nan

    def of_terms(terms: Floats, value: float) -> Influence:
        return summed(variants.influence(terms), tables, value, figure.limits)

    shares = is_averaged / max(is_averaged.sum(), 1)
    support = tables.support * is_averaged
    weighted_mean, support_by_variant = mean(support), total(variants.weight, SUPPORT)
    weighted: Influence | ShareOfRows
    if not tables.averages_every_row_once:
        # A class's table cannot tell how much other rows add to the supports, so this is the linear part.
        pulls = support_by_variant * is_averaged * (credited - np.nan_to_num(weighted_mean))
        weighted = of_terms(pulls / (support.sum() or 1), weighted_mean)
    elif figure.uses == SUPPORT:  # a share of each class's rows, weighted by support, is a share of all rows
        weighted = ShareOfRows(counts_right=figure.higher_is_better)
    else:
        support_shares = np.nan_to_num(divide(support_by_variant, variants.weight.sum(axis=0)))
        weighted = of_terms(credited * support_shares, weighted_mean)
    return {
        ("macro", figure.key): of_terms(credited * shares, mean(shares)),
        ("weighted", figure.key): weighted,
    }


def has_micro_average(figure: TableFigure, tables: ClassTables) -> bool:
    """With one label a row, true negatives added up over the classes would count each row many times."""
    return figure.averaged and (tables.is_multilabel or TN not in figure.uses)


def micro_average(figure: TableFigure, tables: ClassTables) -> Influence:
    """The figure of one table, which adds up those of the averaged classes."""
    is_averaged = tables.is_averaged
    pooled = Variants(
        replace(
            tables,
            weight=tables.weight[:, is_averaged].sum(axis=1, keepdims=True),
            squares=tables.squares[:, is_averaged].sum(axis=1, keepdims=True),
        )
    )
    values = figure.formula(pooled.weight)
    whole = pooled.influence(figure.credited(values))
    by_class = ClassInfluence(
        value=whole.value, slopes=whole.slopes * is_averaged, gains=whole.gains * is_averaged, bias=whole.bias
    )
    return summed(by_class, tables, float(values[AS_IT_IS, 0]), figure.limits)
