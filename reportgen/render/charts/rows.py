"""What the charts with a row for each class, slice or model share."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from reportgen.analysis.intervals import Estimate
from reportgen.render.charts.deferred import alt
from reportgen.render.charts.palette import MUTED, SERIES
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
    wraps,
    x_number,
)
from reportgen.render.names import Name
from reportgen.render.wording.terms import Terms

_NARROWEST_PLOT = 200


class Bars(NamedTuple):
    name: str
    colour: str
    values: list[float]  # by row


def bars_chart(
    terms: Terms,
    names: list[Name],
    series: list[Bars],
    axis: alt.X,
    write: Callable[[float, int], str],
    description: str,
) -> Chart:
    """`write` gives a value's text in about so many characters."""
    rows = [
        {
            "row": row,
            "series": number,
            "value": value,
            "colour": bars.colour,
            "text": write(value, 7),
            "tip": f"{names[row]}, {bars.name}: {write(value, 30)}",
        }
        for number, bars in enumerate(series)
        for row, value in enumerate(bars.values)
    ]
    base = by_row(rows, 0.3).encode(x=axis)
    layers = [
        base.mark_bar().encode(color=literal(alt.Color, "colour"), description=alt.Description("tip:N")),
        base.mark_text(align="left", dx=4, fontSize=11, color=MUTED, aria=False).encode(
            text=alt.Text("text:N")
        ),
    ]
    keys = [{"name": bars.name, "colour": bars.colour, "shape": "square"} for bars in series]
    return finish_rows(terms, layers, description, names, keys if len(keys) > 1 else [], right=52)


def dots_chart(
    terms: Terms,
    names: list[Name],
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
            **ends_of(estimate),
            "tip": f"{names[row]}, {name}: {with_interval(terms, estimate)}",
        }
        for number, (name, estimates) in enumerate(series.items())
        for row, estimate in enumerate(estimates)
        if not math.isnan(estimate.value)
    ]
    # Dots, unlike bars, need no zero; starting near the lowest keeps good models' classes apart.
    ends = [row[end] for row in rows for end in ("low", "high")] + ([] if reference is None else [reference])
    start = min(math.floor(10 * min(ends)) / 10, 0.9)
    stop = max(ends) if max(ends) > 1 or 0 < max(ends) < 0.3 else 1  # as a cost or a rate of errors may be
    base = by_row(rows, 0.36, len(names)).encode(color=literal(alt.Color, "colour"))
    layers = [
        base.mark_rule(strokeWidth=2, opacity=0.45, aria=False).encode(
            x=x_number("low", title, (start, stop), ticks=4), x2=alt.X2("high:Q")
        ),
        base.mark_point(filled=True, size=58, opacity=1).encode(
            x=alt.X("value:Q"), shape=literal(alt.Shape, "shape"), description=alt.Description("tip:N")
        ),
    ]
    if reference is not None:
        line = marks([{"value": reference}]).mark_rule(color=MUTED, strokeDash=[4, 3], aria=False)
        layers.insert(1, line.encode(x=alt.X("value:Q")))
    if len(keys) == 1:
        return finish_rows(terms, layers, description, names, [], right=18)
    # Stripes show which dots belong to one row.
    step = _row_height(names, keys)
    stripes = marks([{"top": row * step, "bottom": (row + 1) * step} for row in range(0, len(names), 2)])
    stripes = stripes.mark_rect(color=MUTED, opacity=0.07, aria=False)
    layers.insert(0, stripes.encode(y=alt.Y("top:Q", scale=None, axis=None), y2=alt.Y2("bottom:Q")))
    return finish_rows(terms, layers, description, names, keys, right=18)


def ends_of(estimate: Estimate) -> dict[str, float]:
    """Its value, low and high. With no interval, all three are the value."""
    return {end: estimate.value if math.isnan(at) else at for end, at in vars(estimate).items()}


def with_interval(terms: Terms, estimate: Estimate) -> str:
    value, interval = terms.numbers.score(estimate.value), terms.numbers.interval(estimate)
    return f"{value} ({interval})" if interval else value


def _row_height(names: list[Name], keys: list[dict[str, str]]) -> int:
    if keys:
        return 44 if len(names) <= 5 else 32
    return 30 if wraps(names) else 22


def by_row(rows: list[dict[str, Any]], gap: float, count: int | None = None) -> alt.Chart:
    domain = list(range(count or rows[-1]["row"] + 1))
    scale = alt.Scale(domain=domain, paddingInner=gap, paddingOuter=gap / 2)
    return marks(rows).encode(
        y=alt.Y("row:O", scale=scale, axis=named_axis("rows", title=None)), yOffset=alt.YOffset("series:O")
    )


def finish_rows(
    terms: Terms,
    layers: list[alt.Chart],
    description: str,
    names: list[Name],
    keys: list[dict[str, str]],
    right: int,
) -> Chart:
    left = room_for(names)
    plot_width = max(WIDTH - left - right, _NARROWEST_PLOT)
    step = _row_height(names, keys)
    if keys:
        places = legend_rows([key["name"] for key in keys], plot_width, left)
        layers = [*layers, *legend([place | key for place, key in zip(places, keys, strict=True)])]
    padding = {"left": left, "right": right, "top": 32 if keys else 4, "bottom": 44}
    return finish(terms, layers, description, (plot_width, step * len(names)), padding, rows=names)
