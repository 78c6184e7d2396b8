"""Charts with a row for each class or slice."""

import math
from collections.abc import Sequence
from typing import Any

import altair as alt

from reportgen.analysis.figures.of_tables import FAMILIAR
from reportgen.analysis.intervals import Estimate
from reportgen.analysis.metric import Metric
from reportgen.analysis.slices import Slice
from reportgen.render.charts.palette import BLUE, GREY, MUTED, SERIES
from reportgen.render.charts.style import (
    SHAPES,
    WIDTH,
    Chart,
    finish,
    legend,
    legend_rows,
    literal,
    marks,
    named_axis,
    room_for,
    short_labels,
    x_number,
)
from reportgen.render.wording.terms import Terms
from reportgen.text import shorten


def metrics_chart(terms: Terms, positions: Sequence[int]) -> Chart:
    per_class = terms.model.per_class
    series = {terms.name("class", key): [per_class[key][place] for place in positions] for key in FAMILIAR}
    description = terms.say("Precision, recall and F1 of each class, with their intervals.")
    return _dots(terms, short_labels(terms.class_names(positions)), series, terms.say("Value"), description)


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
    return _dots(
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
    ticks = {
        "format": ".3~s" if largest >= 10_000 else ",~f" if largest >= 0.01 else "~e",
        "tickMinStep": 0 if terms.weighted else 1,
    }
    base = _by_row(rows, 0.3).encode(x=x_number("value", unit, (0, largest), **ticks))
    layers = [
        base.mark_bar().encode(color=literal(alt.Color, "colour"), description=alt.Description("tip:N")),
        base.mark_text(align="left", dx=4, fontSize=11, color=MUTED, aria=False).encode(
            text=alt.Text("text:N")
        ),
    ]
    keys = [{"name": title, "colour": colour, "shape": "square"} for title, colour, _ in series]
    description = terms.say("How often each class is true, and how often it is predicted.")
    return _finish(terms, layers, description, names, keys, right=52)


def _dots(
    terms: Terms,
    names: list[str],
    series: dict[str, list[Estimate]],
    title: str,
    description: str,
    reference: float | None = None,
) -> Chart:
    keys = [
        {"name": name, "colour": SERIES[number], "shape": SHAPES[number]}
        for number, name in enumerate(series)
    ]
    rows: list[dict[str, Any]] = [
        {
            **keys[number],
            "row": row,
            "series": number,
            **{end: estimate.value if math.isnan(at) else at for end, at in vars(estimate).items()},
            "tip": f"{names[row]}, {name}: {_with_interval(terms, estimate)}",
        }
        for number, (name, estimates) in enumerate(series.items())
        for row, estimate in enumerate(estimates)
        if not math.isnan(estimate.value)
    ]
    # Dots, unlike bars, need no zero; starting near the lowest keeps good models' classes apart.
    ends = [row[end] for row in rows for end in ("low", "high")] + ([] if reference is None else [reference])
    start = min(math.floor(10 * min(ends)) / 10, 0.9)
    stop = max(ends) if max(ends) > 1 or 0 < max(ends) < 0.3 else 1  # as a cost or a rate of errors may be
    base = _by_row(rows, 0.36, len(names)).encode(color=literal(alt.Color, "colour"))
    layers = [
        base.mark_rule(strokeWidth=2, opacity=0.45, aria=False).encode(
            x=x_number("low", title, (start, stop)), x2=alt.X2("high:Q")
        ),
        base.mark_point(filled=True, size=58, opacity=1).encode(
            x=alt.X("value:Q"), shape=literal(alt.Shape, "shape"), description=alt.Description("tip:N")
        ),
    ]
    if reference is not None:
        line = marks([{"value": reference}]).mark_rule(color=MUTED, strokeDash=[4, 3], aria=False)
        layers.insert(1, line.encode(x=alt.X("value:Q")))
    if len(keys) == 1:
        return _finish(terms, layers, description, names, [], right=18)
    # Stripes show which dots belong to one row.
    step = _row_height(names, keys)
    stripes = marks([{"top": row * step, "bottom": (row + 1) * step} for row in range(0, len(names), 2)])
    stripes = stripes.mark_rect(color=MUTED, opacity=0.07, aria=False)
    layers.insert(0, stripes.encode(y=alt.Y("top:Q", scale=None, axis=None), y2=alt.Y2("bottom:Q")))
    return _finish(terms, layers, description, names, keys, right=18)


def _with_interval(terms: Terms, estimate: Estimate) -> str:
    value, interval = terms.numbers.score(estimate.value), terms.numbers.interval(estimate)
    return f"{value} ({interval})" if interval else value


def _row_height(names: list[str], keys: list[dict[str, str]]) -> int:
    return 26 if not keys else 52 if len(names) <= 5 else 36


def _by_row(rows: list[dict[str, Any]], gap: float, count: int | None = None) -> alt.Chart:
    domain = list(range(count or rows[-1]["row"] + 1))
    scale = alt.Scale(domain=domain, paddingInner=gap, paddingOuter=gap / 2)
    return marks(rows).encode(
        y=alt.Y("row:O", scale=scale, axis=named_axis("names", title=None)), yOffset=alt.YOffset("series:O")
    )


def _finish(
    terms: Terms,
    layers: list[alt.Chart],
    description: str,
    names: list[str],
    keys: list[dict[str, str]],
    right: int,
) -> Chart:
    left = room_for(names)
    plot_width = WIDTH - left - right
    step = _row_height(names, keys)
    if keys:
        places = legend_rows([key["name"] for key in keys], plot_width, left)
        layers = [*layers, *legend([place | key for place, key in zip(places, keys, strict=True)])]
    padding = {"left": left, "right": right, "top": 32 if keys else 4, "bottom": 44}
    return finish(terms, layers, description, (plot_width, step * len(names)), padding, names=names)
