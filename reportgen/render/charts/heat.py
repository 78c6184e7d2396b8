"""A matrix with too many classes for numbers, in shades alone."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from reportgen.render.charts.deferred import alt
from reportgen.render.charts.grid import Edge, Outline, Painter
from reportgen.render.charts.palette import INK, MUTED, WASH
from reportgen.render.charts.style import (
    Chart,
    boxes,
    finish,
    in_pixels,
    literal,
    marks,
    own_words,
    room_for,
)
from reportgen.render.names import Name
from reportgen.render.wording.terms import Terms
from reportgen.sums import Floats

MOST_CELLS, _MOST_WITH_TIPS = 2500, 400  # the strongest
_SIDE = 1130
_FONT = 11
_SHADES = 10


def heat_chart(
    terms: Terms,
    down: Edge,
    across: Edge,
    shares: Floats,
    paint: Painter,
    description: str,
    outlines: Sequence[Outline],
) -> Chart:
    side = 720 if outlines or max(shares.shape) > _SIDE // _FONT else _SIDE
    step = int(np.clip(side // max(shares.shape), 3, 16))
    plot = step * len(across.names), step * len(down.names)
    strongest = np.argsort(-shares, axis=None, kind="stable")[: min(MOST_CELLS, np.count_nonzero(shares))]
    with_tips: list[dict[str, Any]] = []
    others: list[dict[str, Any]] = []
    for rank, place in enumerate(strongest.tolist()):
        row, column = divmod(place, len(across.names))
        painted = paint(row, column, 30)
        assert painted
        opacity = max(round(painted.strength**0.6 * _SHADES), 1) / _SHADES
        cell = {
            "x": (column + 0.5) * step,
            "y": (row + 0.5) * step,
            "colour": painted.colour,
            "opacity": opacity,
        }
        if rank < len(down.names) + _MOST_WITH_TIPS:
            tip = f"{down.names[row]} → {across.names[column]}: " + ", ".join(painted.lines)
            with_tips.append(cell | {"tip": tip})
        else:
            others.append(cell)

    def squares(cells: list[dict[str, Any]], **more: Any) -> alt.Chart:
        drawn: alt.Chart = marks(cells).mark_rect(width=step, height=step, aria=bool(more))
        return drawn.encode(
            x=in_pixels(alt.X, "x"),
            y=in_pixels(alt.Y, "y"),
            color=literal(alt.Color, "colour"),
            opacity=alt.Opacity("opacity:Q", scale=None),
            **more,
        )

    layers = [boxes([(0, 0, *plot)], color=WASH), squares(with_tips, description=alt.Description("tip:N"))]
    if others:
        layers.append(squares(others))
    if outlines:
        corners = [[step * end for end in (one.start, one.start, one.end, one.end)] for one in outlines]
        layers.append(boxes(corners, filled=False, color=INK, strokeWidth=1))

    (row_names, row_places), (column_names, column_places) = (
        _named(edge, outlines, step) for edge in (down, across)
    )
    font = 12 if outlines or step >= 14 else _FONT
    room = round(room_for(list(map(str, [*row_names, *column_names]))) * font / 12)
    rows = [{"x": -6, "y": place, "number": number} for number, place in enumerate(row_places)]
    columns = [{"x": place, "y": -6, "number": number} for number, place in enumerate(column_places)]
    titles = (
        [{"x": -room - 10, "y": plot[1] / 2, "number": 0}],
        [{"x": plot[0] / 2, "y": -room - 10, "number": 1}],
    )
    layers += [
        _texts(rows, "down", align="right", fontSize=font, color=INK),
        _texts(columns, "columns", align="left", angle=270, fontSize=font, color=INK),
        _texts(titles[0], "titles", angle=270, fontSize=12, fontWeight=600, color=MUTED),
        _texts(titles[1], "titles", fontSize=12, fontWeight=600, color=MUTED),
    ]
    padding = {"left": room + 22, "top": room + 22, "right": 4, "bottom": 4}
    names = {"down": row_names, "columns": column_names, "titles": own_words([down.title, across.title])}
    return replace(finish(terms, layers, description, plot, padding, **names), rows=down.names)


def _named(edge: Edge, outlines: Sequence[Outline], step: int) -> tuple[list[Name], list[float]]:
    """The groups if there are any, or else the classes, as far as their names fit; and where each goes."""
    spans = outlines or [Outline(name, place, place + 1) for place, name in enumerate(edge.names)]
    roomy = [one for one in spans if step * (one.end - one.start) >= (12 if outlines else _FONT)]
    return [one.name._replace(may_wrap=False) for one in roomy], [
        step * (one.start + one.end) / 2 for one in roomy
    ]


def _texts(places: list[dict[str, Any]], names: str, **look: Any) -> alt.Chart:
    drawn: alt.Chart = (
        marks(places).transform_calculate(text=f"{names}[datum.number][0]").mark_text(aria=False, **look)
    )
    return drawn.encode(x=in_pixels(alt.X, "x"), y=in_pixels(alt.Y, "y"), text=alt.Text("text:N"))
