"""Charts with a row for each class or slice."""

import math
from collections.abc import Sequence
from typing import Any

import altair as alt

from reportgen.analysis.figures.of_tables import FAMILIAR
from reportgen.analysis.metric import Metric
from reportgen.analysis.slices import Slice
from reportgen.analysis.splits import Splits
from reportgen.render.charts.palette import BLUE, GREY, MUTED
from reportgen.render.charts.rows import by_row, dots_chart, finish_rows
from reportgen.render.charts.style import (
    Chart,
    literal,
    short_labels,
    x_number,
)
from reportgen.render.wording.terms import Terms
from reportgen.text import shorten


def metrics_chart(terms: Terms, positions: Sequence[int]) -> Chart:
    per_class = terms.model.per_class
    series = {terms.name("class", key): [per_class[key][place] for place in positions] for key in FAMILIAR}
    description = terms.say("Precision, recall and F1 of each class, with their intervals.")
    return dots_chart(
        terms, short_labels(terms.class_names(positions)), series, terms.say("Value"), description
    )


def slices_chart(terms: Terms, slices: Sequence[Slice], metric: Metric) -> Chart | None:
    """None if no slice has the figure."""
    names = short_labels([terms.say("(missing)") if part.value is None else part.value for part in slices])
    series = {terms.say("This model"): [metric.of(part.performance) for part in slices]}
    if all(math.isnan(estimate.value) for estimates in series.values() for estimate in estimates):
        return None
    if baselines := [metric.of(part.comparison.baseline) for part in slices if part.comparison]:
        series[terms.say("Baseline")] = baselines
    name, overall = terms.metric_name(metric), metric.of(terms.model).value
    description = terms.say("{metric} in each slice, with its interval.", metric=name)
    return dots_chart(
        terms, names, series, shorten(name, 44), description, None if math.isnan(overall) else overall
    )


def counts_chart(terms: Terms, positions: Sequence[int]) -> Chart:
    tables, names = terms.model.tables, short_labels(terms.class_names(positions))
    series = [
        (terms.say("True"), GREY, tables.support),
        (terms.say("Predicted"), BLUE, tables.predicted_total),
    ]
    rows = [
        {
            "row": row,
            "series": number,
            "value": float(totals[place]),
            "colour": colour,
            "text": terms.numbers.brief(totals[place], 7),
            "tip": f"{names[row]}, {title}: {terms.numbers.amount(totals[place])}",
        }
        for number, (title, colour, totals) in enumerate(series)
        for row, place in enumerate(positions)
    ]
    unit = terms.amount_heading()
    largest = max(max(totals[list(positions)]) for _, _, totals in series) or 1
    ticks: dict[str, Any] = {
        "format": ".3~s" if largest >= 10_000 else ",~f" if largest >= 0.01 else "~e",
        "tickMinStep": 0 if terms.weighted else 1,
    }
    base = by_row(rows, 0.3).encode(x=x_number("value", unit, (0, largest), **ticks))
    layers = [
        base.mark_bar().encode(color=literal(alt.Color, "colour"), description=alt.Description("tip:N")),
        base.mark_text(align="left", dx=4, fontSize=11, color=MUTED, aria=False).encode(
            text=alt.Text("text:N")
        ),
    ]
    keys = [{"name": title, "colour": colour, "shape": "square"} for title, colour, _ in series]
    description = terms.say("How often each class is true, and how often it is predicted.")
    return finish_rows(terms, layers, description, names, keys, right=52)


def splits_chart(terms: Terms, splits: Splits, metric: Metric, limit: int) -> Chart | None:
    """None if no fold or run has the figure."""
    names = short_labels([terms.say("(missing)") if name is None else name for name in splits.names[:limit]])
    series = {terms.say("This model"): [metric.of(part) for part in splits.parts[:limit]]}
    if all(math.isnan(estimate.value) for estimates in series.values() for estimate in estimates):
        return None
    if splits.baseline:
        series[terms.say("Baseline")] = [metric.of(part) for part in splits.baseline.parts[:limit]]
    name = terms.metric_name(metric)
    description = terms.say("{metric} in each fold or run, with its interval.", metric=name)
    return dots_chart(terms, names, series, shorten(name, 44), description, float(splits.spread(metric).mean))
