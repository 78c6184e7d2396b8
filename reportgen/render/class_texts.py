"""Every class's counts and figures as finished text, in columns for the sections and the page's script."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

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
    Quadrants,
    total,
)
from reportgen.analysis.comparison import Comparison
from reportgen.analysis.figures.of_tables import FAMILIAR, TableFigure
from reportgen.analysis.intervals import Estimate
from reportgen.analysis.significance import clear_changes
from reportgen.render.wording.explanations.of_classes import WHY_UNDEFINED
from reportgen.render.wording.terms import Terms
from reportgen.sums import Floats, number_distinct

COUNTS: dict[str, Quadrants] = {"support": SUPPORT, "tp": (TP,), "fp": (FP,), "fn": (FN,), "tn": (TN,)}
# Sentences need these too, and the page's script must find them ready-made.
AMOUNTS: dict[str, Quadrants] = COUNTS | {
    "predicted": PREDICTED,
    "negatives": NEGATIVES,
    "rejected": REJECTED,
    "right": (TP, TN),
    "all": EVERY_ROW,
}

# Each holds a text for each class. Beside a figure's key, "KEY:note" is its interval or why it is undefined.
Columns = dict[str, list[str]]
_TRIANGLES, _KINDS = {1: "▲ ", 0: "", -1: "▼ "}, {1: "rg-up", 0: "", -1: "rg-down"}


def class_texts(terms: Terms) -> Columns:
    tables, numbers = terms.model.tables, terms.numbers
    columns = {
        name: written(numbers.amount, total(tables.weight, quadrants)) for name, quadrants in AMOUNTS.items()
    }
    for key, estimates in terms.model.per_class.items():
        columns[key] = written(numbers.score, estimates.value)
        notes = columns[f"{key}:note"] = written(numbers.bounds, estimates.low, estimates.high)
        undefined = np.flatnonzero(np.isnan(estimates.value))
        for position, reason in zip(
            undefined.tolist(), _why_undefined(terms, key, tables.weight[:, undefined]), strict=True
        ):
            notes[position] = reason
    if "roc_auc" in columns:
        columns |= {
            f"{figure.key}:percent": written(numbers.percent, terms.model.per_class[figure.key].value)
            for figure in terms.evaluation.figures.of_rankings
        }
    comparison = terms.evaluation.comparison
    return columns | _changes(terms, comparison) if comparison else columns


def written(write: Callable[..., str], *arguments: Floats) -> list[str]:
    """Among many classes most figures recur, so each distinct one is written once."""
    if not len(arguments[0]):
        return []
    codes, values = zip(*(pd.factorize(one, use_na_sentinel=False) for one in arguments), strict=True)
    distinct, places = number_distinct(codes)
    texts = list(map(write, *(own[codes].tolist() for own, codes in zip(values, distinct, strict=True))))
    return list(np.array(texts, object)[places].tolist())


def _why_undefined(terms: Terms, key: str, tables: Floats) -> Sequence[str]:
    figure = terms.evaluation.figures.of_classes[key]
    needs = figure.needs if isinstance(figure, TableFigure) else (SUPPORT, NEGATIVES)
    totals = np.array([total(tables, quadrants) for quadrants in needs])
    reasons = [terms.of_rows_with_weight(terms.say(WHY_UNDEFINED[quadrants])) for quadrants in needs]
    has_rows = np.asarray(totals.all(axis=0) & figure.needs_scores)
    return [
        terms.say("no scores") if has else reasons[place]
        for place, has in zip(totals.argmin(axis=0), has_rows, strict=True)
    ]


def _changes(terms: Terms, comparison: Comparison) -> Columns:
    """The column "change_KEY:kind" is the style of a clear change, which allows for the number of classes."""
    numbers, columns = terms.numbers, {}

    def interval(low: float, high: float) -> str:
        return terms.translator.change_interval(Estimate(0, low, high))

    for key in FAMILIAR:
        changes = comparison.per_class[key]
        directions = (np.sign(np.nan_to_num(changes.value)) * clear_changes(changes)).astype(int).tolist()
        values = written(numbers.change, changes.value)
        columns[f"old_{key}"] = written(numbers.score, comparison.baseline_per_class[key].value)
        columns[f"change_{key}"] = [
            _TRIANGLES[way] + text for way, text in zip(directions, values, strict=True)
        ]
        columns[f"change_{key}:note"] = written(interval, changes.low, changes.high)
        columns[f"change_{key}:kind"] = [_KINDS[way] for way in directions]
    return columns
