"""The small pieces that views are made of. Each holds finished text, so that a template only places it."""

from typing import NamedTuple

from reportgen.analysis.comparison import Comparison
from reportgen.analysis.intervals import Estimate
from reportgen.analysis.metric import Metric
from reportgen.analysis.mistakes import Grid
from reportgen.analysis.slices import Slice
from reportgen.render.wording.terms import Terms

MOVERS_SHOWN = 5


class Link(NamedTuple):
    anchor: str
    text: str
    title: str = ""


class Shown(NamedTuple):
    value: str
    interval: str  # empty if there is none


class Change(NamedTuple):
    value: str
    interval: str
    direction: int  # 1 or -1 for a change that is marked as clear, else 0
    is_good: bool


class Compared(NamedTuple):
    old: str
    new: str
    change: Change


class Part(NamedTuple):
    """How many classes or slices are shown, when they are not all."""

    shown: str
    total: str


class GridTable(NamedTuple):
    columns: list[str]
    rows: list[tuple[str, list[tuple[str, bool | None]]]]  # each amount, and whether it is right; None if 0


def link(terms: Terms, scope: str, key: str, *, short: bool = False) -> Link:
    """A figure's name, leading to its explanation."""
    anchor = f"overall-{key}" if scope == "overall" else f"class-{key}"
    text = terms.explanation(scope, key)
    if short and text.short:
        return Link(anchor, text.short, title=terms.say(text.name))
    return Link(anchor, terms.name(scope, key))


def shown(terms: Terms, estimate: Estimate) -> Shown:
    return Shown(terms.numbers.score(estimate.value), terms.numbers.interval(estimate))


def change(terms: Terms, estimate: Estimate, *, higher_is_better: bool = True, marked: bool = True) -> Change:
    direction = estimate.direction if marked else 0
    return Change(
        value=terms.numbers.change(estimate.value),
        interval=terms.translator.change_interval(estimate),
        direction=direction,
        is_good=(direction > 0) == higher_is_better,
    )


def metric_link(terms: Terms, metric: Metric) -> Link:
    return link(terms, *metric.address)._replace(text=terms.metric_name(metric))


def compared(terms: Terms, comparison: Comparison, metric: Metric) -> Compared | None:
    """None if the baseline lacks the figure."""
    figure = terms.evaluation.figures.find(*metric.address)
    assert figure
    if metric.label is None and metric.address in comparison.summary:
        old, new = comparison.old[metric.address], comparison.new[metric.address]
    elif metric.label is not None and metric.key in comparison.per_class:
        old, new = metric.of(comparison.baseline), metric.of(terms.model)
    else:
        return None
    return Compared(
        old=terms.numbers.score(old.value),
        new=terms.numbers.score(new.value),
        change=change(
            terms, comparison.change(metric, terms.model), higher_is_better=figure.higher_is_better
        ),
    )


def slice_change(terms: Terms, part: Slice, metric: Metric) -> Change | None:
    if part.comparison is None:
        return None
    return change(
        terms, part.change(metric), higher_is_better=metric.higher_is_better, marked=part.change_is_clear
    )


def movers(terms: Terms, comparison: Comparison, direction: int) -> list[tuple[str, Compared]]:
    """The classes whose F1 moved furthest one way, each with its label."""
    rows = []
    for position in comparison.movers(direction, MOVERS_SHOWN):
        is_clear = bool(comparison.clear_changes[position])
        f1 = Compared(
            old=terms.numbers.score(comparison.baseline_per_class["f1"][position].value),
            new=terms.numbers.score(terms.model.per_class["f1"][position].value),
            change=change(terms, comparison.per_class["f1"][position], marked=is_clear),
        )
        rows.append((terms.class_label(position), f1))
    return rows


def part(terms: Terms, number: int, total: int) -> Part | None:
    return Part(terms.numbers.amount(number), terms.numbers.amount(total)) if number < total else None


def grid_table(terms: Terms, grid: Grid) -> GridTable:
    headings = [*map(terms.label, grid.labels.tolist()), *terms.beyond_the_labels()]
    columns, amounts = grid.used_columns, grid.weight.tolist()
    rows = []
    for row in grid.used_rows:
        cells = [
            (terms.numbers.amount(amounts[row][column]), column == row if amounts[row][column] else None)
            for column in columns
        ]
        rows.append((headings[row], cells))
    return GridTable([headings[column] for column in columns], rows)
