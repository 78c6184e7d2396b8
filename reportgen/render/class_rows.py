"""Every class's counts and figures as text, which several sections share."""

import math
from collections.abc import Iterator
from typing import NamedTuple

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
from reportgen.analysis.figures.of_tables import TableFigure
from reportgen.render.wording.explanations.of_classes import WHY_UNDEFINED
from reportgen.render.wording.terms import Terms

COUNTS: dict[str, Quadrants] = {"support": SUPPORT, "tp": (TP,), "fp": (FP,), "fn": (FN,), "tn": (TN,)}
# Sentences need these too, and the page's script must find them ready-made.
SUMS: dict[str, Quadrants] = {
    "predicted": PREDICTED,
    "negatives": NEGATIVES,
    "rejected": REJECTED,
    "right": (TP, TN),
    "all": EVERY_ROW,
}
AMOUNTS = COUNTS | SUMS


class Cell(NamedTuple):
    value: str
    note: str  # the interval, or why the value is undefined
    defined: bool = True


class ClassRow(NamedTuple):
    label: str
    amounts: dict[str, str]
    cells: dict[str, Cell]


def class_rows(terms: Terms) -> list[ClassRow]:
    tables, labels = terms.model.tables, terms.evaluation.tally.labels
    amount_columns = [
        map(terms.numbers.amount, total(tables.weight, quadrants).tolist()) for quadrants in AMOUNTS.values()
    ]
    keys = list(terms.model.per_class)
    cell_columns = [_cells(terms, key) for key in keys]
    return [
        ClassRow(labels[label], dict(zip(AMOUNTS, amounts, strict=True)), dict(zip(keys, cells, strict=True)))
        for label, amounts, cells in zip(
            tables.classes.tolist(),
            zip(*amount_columns, strict=True),
            zip(*cell_columns, strict=True),
            strict=True,
        )
    ]


def _cells(terms: Terms, key: str) -> Iterator[Cell]:
    numbers, estimates = terms.numbers, terms.model.per_class[key]
    columns = (estimates.value.tolist(), estimates.low.tolist(), estimates.high.tolist())
    written: dict[tuple[float, float, float], Cell] = {}  # among many classes, most figures recur
    for position, estimate in enumerate(zip(*columns, strict=True)):
        value, low, high = estimate
        if math.isnan(value):
            yield Cell(numbers.score(value), _why_undefined(terms, key, position), defined=False)
            continue
        if estimate not in written:
            written[estimate] = Cell(numbers.score(value), numbers.bounds(low, high))
        yield written[estimate]


def _why_undefined(terms: Terms, key: str, position: int) -> str:
    figure = terms.evaluation.figures.of_classes[key]
    table = terms.model.tables.weight[:, position]
    if isinstance(figure, TableFigure):
        return terms.of_rows_with_weight(terms.say(WHY_UNDEFINED[figure.why_undefined(table)]))
    for quadrants in (SUPPORT, NEGATIVES):
        if not total(table, quadrants):
            return terms.of_rows_with_weight(terms.say(WHY_UNDEFINED[quadrants]))
    return terms.say("no scores")
