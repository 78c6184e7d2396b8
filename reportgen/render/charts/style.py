"""What the charts share: axes, legends and a layout that does not depend on installed fonts."""

import json
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from reportgen.render.charts.deferred import alt, recipe_of
from reportgen.render.charts.palette import INK, MUTED, RULE, SERIES, WHITE
from reportgen.render.names import Name
from reportgen.render.wording.terms import Terms
from reportgen.text import width

WIDTH = 390  # which nearly fits a phone; a wider page enlarges it
FONT_SIZE, LINE_HEIGHT = 12, 13
CHARACTER = 7.2  # pixels; generous, because the reader's font is unknown
_CAPTION_CHARACTER, _CAPTION_MARGIN = 6.2, 6
SHAPES = ("circle", "diamond", "square", "triangle-up")
DASHES = ([1, 0], [7, 3], [2, 2], [9, 3, 2, 3])

Rows = Sequence[Mapping[str, Any]]


class Plot(NamedTuple):
    """Where the marks lie in a chart, in pixels."""

    left: float
    top: float
    width: float
    height: float


@dataclass(frozen=True, kw_only=True)
class Chart:
    layers: Sequence[alt.Chart]
    layout: Mapping[str, Any]  # the other arguments of a LayerChart
    config: Mapping[str, Any]
    description: str
    plot: Plot
    names: Mapping[str, Sequence[Name]]  # by the parameter in which the chart looks up their text
    rows: Sequence[Name] = ()  # of equal height, if the chart has any
    note: str = ""  # what the page says beside it, without which it would mislead

    def recipe(
        self, lines: Mapping[str, list[list[str]]] | None = None, background: str | None = WHITE
    ) -> str:
        """`lines` stand in for those of the names."""
        lines = lines or {key: [name.lines for name in own] for key, own in self.names.items()}
        chart = alt.LayerChart(
            layer=list(self.layers),
            params=[alt.VariableParameter(name=key, value=texts) for key, texts in lines.items()],
            config={**self.config, "background": background},
            **self.layout,
        )
        return recipe_of(chart)


def own_words(texts: Sequence[str]) -> list[Name]:
    """Names that are ours and not the user's."""
    return [Name(text, text) for text in texts]


def room_for(names: Sequence[Name | str]) -> int:
    def pixels(line: str) -> float:
        return width(line) * CHARACTER + sum(4 * (letter in "…MWmw") + letter.isupper() for letter in line)

    lines = [line for name in names for line in ([name] if isinstance(name, str) else name.lines)]
    return round(max(map(pixels, lines), default=0)) + 12


def wraps(names: Sequence[Name]) -> bool:
    return any(len(name.lines) > 1 for name in names)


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
    # A second line hangs below the first, so the two are moved up by half of it.
    centred = alt.ExprRef(f"{-LINE_HEIGHT / 2} * (length({names}[datum.value]) - 1)")
    usual: dict[str, Any] = {
        "labelColor": INK,
        "labelPadding": 8,
        "labelLineHeight": LINE_HEIGHT,
        "labelOffset": centred,
    }
    return alt.Axis(labelExpr=f"{names}[datum.value]", grid=False, **(usual | properties))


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
    **names: Sequence[Name],
) -> Chart:
    """Each of `names` becomes a parameter with their lines. Those called `rows` are the chart's rows."""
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
    return Chart(
        layers=layers,
        layout={"width": plot[0], "height": plot[1], "padding": padding, "autosize": {"type": "none"}},
        config={"axis": axis, "view": {"stroke": None}, "locale": {"number": locale}},
        description=description,
        plot=Plot(padding["left"], padding["top"], *plot),
        names=names,
        rows=names.get("rows", ()),
    )


def captioned(chart: Chart) -> Chart:
    """For use away from the page, with its description and note written under it."""
    padding, caption = chart.layout["padding"], f"{chart.description} {chart.note}".strip()
    room = padding["left"] + chart.plot.width + padding["right"] - 2 * _CAPTION_MARGIN
    lines = textwrap.wrap(caption, int(room / _CAPTION_CHARACTER))
    top = chart.plot.height + padding["bottom"] + _CAPTION_MARGIN
    rows = [
        {"x": _CAPTION_MARGIN - padding["left"], "y": top + LINE_HEIGHT * number, "text": line}
        for number, line in enumerate(lines)
    ]
    text = marks(rows).mark_text(align="left", baseline="top", fontSize=11, color=MUTED, aria=False)
    text = text.encode(x=in_pixels(alt.X, "x"), y=in_pixels(alt.Y, "y"), text=alt.Text("text:N"))
    bottom = padding["bottom"] + LINE_HEIGHT * len(lines) + 2 * _CAPTION_MARGIN
    layout = {**chart.layout, "padding": {**padding, "bottom": bottom}}
    return replace(chart, layers=[*chart.layers, text], layout=layout, description=caption)
