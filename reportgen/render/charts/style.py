"""What the charts share: axes, legends and a layout that does not depend on installed fonts."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import altair as alt

from reportgen.render.charts.palette import INK, MUTED, RULE, SERIES
from reportgen.render.wording.terms import Terms
from reportgen.text import shorten_apart, visible, width

WIDTH = 500
FONT_SIZE = 12
CHARACTER = 7.2  # pixels; generous, because the reader's font is unknown
SHAPES = ("circle", "diamond", "square", "triangle-up")
DASHES = ([1, 0], [7, 3], [2, 2], [9, 3, 2, 3])
_LABEL_WIDTH = 20
Rows = Sequence[Mapping[str, Any]]


@dataclass(frozen=True)
class Chart:
    spec: dict[str, Any]
    description: str


def short_labels(labels: Sequence[str], limit: int = _LABEL_WIDTH) -> list[str]:
    return shorten_apart([visible(label) for label in labels], limit)


def room_for(labels: Sequence[str]) -> int:
    def pixels(label: str) -> float:
        return width(label) * CHARACTER + sum(4 * (letter in "…MWmw") + letter.isupper() for letter in label)

    return round(max(map(pixels, labels))) + 12


def marks(rows: Rows) -> alt.Chart:
    """Encode with channel classes: Altair spends milliseconds on each channel given as a bare string."""
    # As text, because Altair would copy and convert every row again at each step.
    return alt.Chart({"values": json.dumps(list(rows)), "format": {"type": "json"}})


def in_pixels(channel: Any, field: str) -> Any:
    return channel(f"{field}:Q", scale=None, axis=None)


def boxes(corners: Sequence[Sequence[float]], **look: Any) -> alt.Chart:
    """Rectangles by their left, top, right and bottom in pixels."""
    rows = [dict(zip(("x", "y", "x2", "y2"), box, strict=True)) for box in corners]
    drawn: alt.Chart = marks(rows).mark_rect(aria=False, **look)
    return drawn.encode(
        x=in_pixels(alt.X, "x"), y=in_pixels(alt.Y, "y"), x2=alt.X2("x2:Q"), y2=alt.Y2("y2:Q")
    )


def named_axis(names: str, **properties: Any) -> alt.Axis:
    """Users' labels are looked up by position, because as data values some of them break Vega."""
    return alt.Axis(
        labelExpr=f"{names}[datum.value]", labelColor=INK, labelPadding=8, grid=False, **properties
    )


def x_number(field: str, title: str, domain: Sequence[float], ticks: int = 5, **axis: Any) -> alt.X:
    scale = alt.Scale(domain=list(domain), nice=False, zero=False)
    return alt.X(f"{field}:Q", scale=scale, axis=alt.Axis(title=title, titleY=26, tickCount=ticks, **axis))


def padded(values: Sequence[float]) -> tuple[float, float]:
    """A range that holds the values with a little room, even if they are all one."""
    lowest, highest = min(values), max(values)
    room = 0.04 * (highest - lowest) or 0.01
    return lowest - room, highest + room


def y_number(field: str, title: str, domain: Sequence[float], title_at: int = -38) -> alt.Y:
    scale = alt.Scale(domain=list(domain), nice=False, zero=False)
    return alt.Y(f"{field}:Q", scale=scale, axis=alt.Axis(title=title, titleX=title_at, tickCount=5))


def literal(channel: Any, field: str) -> Any:
    """A channel that takes its values from the data as they are."""
    return channel(f"{field}:N", scale=None)


def series_dash() -> alt.StrokeDash:
    return alt.StrokeDash(
        "series:N", scale=alt.Scale(domain=list(range(len(DASHES))), range=list(DASHES)), legend=None
    )


def legend_rows(names: Sequence[str], plot_width: float, left: float) -> list[dict[str, Any]]:
    """Places for a legend above the plot, wrapped to the chart's width."""
    rows: list[dict[str, Any]] = []
    x, line = 0.0, 0
    for series, name in enumerate(names):
        needed = room_for([name]) + 26
        if x and x + needed > plot_width + left:
            x, line = 0, line + 1
        rows.append(
            {"x": x - left + 12, "line": line, "name": name, "colour": SERIES[series], "series": series}
        )
        x += needed
    return [{**row, "y": (row["line"] - line) * 18 - 18} for row in rows]


def legend(rows: Rows, *, lines: bool = False) -> list[alt.Chart]:
    base = marks(rows).encode(x=alt.X("x:Q", scale=None, axis=None), y=alt.Y("y:Q", scale=None, axis=None))
    names = base.mark_text(align="left", dx=16, fontSize=FONT_SIZE, color=INK, aria=False).encode(
        text=alt.Text("name:N")
    )
    if lines:
        key = base.mark_rule(xOffset=-10, x2Offset=11, strokeWidth=2, aria=False)
        key = key.encode(x2=alt.X2("x:Q"), strokeDash=series_dash())
    else:
        key = base.mark_point(filled=True, size=70, opacity=1, aria=False).encode(
            shape=literal(alt.Shape, "shape")
        )
    return [key.encode(color=literal(alt.Color, "colour")), names]


def finish(
    terms: Terms,
    layers: Sequence[alt.Chart],
    description: str,
    plot: tuple[float, float],
    padding: Mapping[str, float],
    **names: list[str],
) -> Chart:
    numbers = terms.numbers
    locale = {"decimal": numbers.decimal, "thousands": numbers.group, "grouping": [3], "currency": ["", ""]}
    axis = {
        "labelFontSize": FONT_SIZE,
        "titleFontSize": FONT_SIZE,
        "titleFontWeight": 600,
        "labelColor": MUTED,
        "titleColor": MUTED,
        "gridColor": RULE,
        "labelPadding": 6,
        "labelLimit": 0,
        "labelOverlap": False,
        "labelFlush": False,
        "domain": False,
        "ticks": False,
    }
    chart = alt.LayerChart(
        layer=list(layers),
        width=plot[0],
        height=plot[1],
        padding=dict(padding),
        autosize={"type": "none"},
        params=[alt.VariableParameter(name=name, value=values) for name, values in names.items()],
        config={"axis": axis, "view": {"stroke": None}, "background": None, "locale": {"number": locale}},
    )
    # A notebook may have switched Altair to a theme or a data transformer of its own.
    with alt.theme.enable("none"), alt.data_transformers.enable("default"):
        return Chart(chart.to_dict(validate=False), description)
