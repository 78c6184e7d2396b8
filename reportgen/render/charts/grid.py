"""A grid of shaded cells with their numbers, such as the confusion matrix."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise, product
from typing import Any, NamedTuple

import numpy as np

from reportgen.render.charts.deferred import alt
from reportgen.render.charts.palette import INK, MUTED, WASH, WHITE
from reportgen.render.charts.style import (
    LINE_HEIGHT,
    Chart,
    boxes,
    finish,
    literal,
    marks,
    named_axis,
    room_for,
    wraps,
)
from reportgen.render.names import Name
from reportgen.render.wording.terms import Terms


class Painted(NamedTuple):
    colour: str
    strength: float  # from 0 to 1
    lines: list[str]


class Edge(NamedTuple):
    """The rows or the columns."""

    title: str
    names: Sequence[Name]


class Outline(NamedTuple):
    """A group of classes along the diagonal."""

    name: Name
    start: int
    end: int


_HEIGHT = 310  # which fits the first screen
_MOST_EMPTY_CELLS = 250  # in a larger grid one backdrop stands for them all

# From a cell's row, column and room in characters. None is an empty cell.
Painter = Callable[[int, int, int], Painted | None]


def _shade(strength: float) -> tuple[float, str]:
    """A cell's opacity and text colour. Skips the shades on which neither dark nor white text is clear."""
    if strength <= 0.5:
        return 0.12 + 0.5 * (2 * strength) ** 0.75, INK
    return 0.6 + 0.4 * strength, WHITE


def grid_chart(
    terms: Terms,
    *,
    down: Edge,
    across: Edge,
    paint: Painter,
    description: str,
    widest_cell: int,
    tallest_cell: int | None = None,
    width: int,
    outlines: Sequence[Outline] = (),
) -> Chart:
    row_names, column_names = down.names, across.names
    left = room_for(row_names) + (22 if down.title else 0)
    narrowest = 34 if wraps(column_names) else 27
    wide = int(np.clip((width - left) / len(column_names), narrowest, widest_cell))
    widths = [room_for([line.strip("()") for line in name.lines]) - 8 for name in column_names]
    upright = max(widths) <= 1.6 * wide and all(sum(pair) <= 2.1 * wide for pair in pairwise(widths))
    angle = 90 if wraps(column_names) else 40  # two slanted lines would run into their neighbours
    second_line = LINE_HEIGHT if wraps(column_names) else 0
    top = 44 + second_line if upright else round(max(widths) * math.sin(math.radians(angle))) + 28
    lowest = 28 if wraps(row_names) else 20
    tallest = max(tallest_cell or min(wide, 0.8 * widest_cell), lowest)
    tall = int(np.clip((_HEIGHT - top) / len(row_names), lowest, tallest))
    roomy = tall >= 42
    is_large = len(row_names) * len(column_names) > _MOST_EMPTY_CELLS
    plot = wide * len(column_names), tall * len(row_names)

    def cells() -> Iterator[dict[str, Any]]:
        empty = {
            "colour": WASH,
            "opacity": 1,
            "ink": MUTED,
            "text": "0" if roomy else "",
            "share": "",
            "tip": "",
        }
        for row, column in product(range(len(row_names)), range(len(column_names))):
            cell = {"row": row, "column": column}
            fitted, whole = (
                paint(row, column, room) for room in (int((wide - 3) / (8.6 if roomy else 6.4)), 30)
            )
            if not fitted or not whole:
                yield from [] if is_large else [cell | empty]
                continue
            opacity, ink = _shade(fitted.strength)
            tip = f"{row_names[row]} → {column_names[column]}: " + ", ".join(whole.lines)
            text = {"text": fitted.lines[0], "share": "".join(fitted.lines[1:])}
            yield {**cell, "colour": fitted.colour, "opacity": opacity, "ink": ink, "tip": tip, **text}

    slanted: dict[str, Any] = {"labelAngle": -angle, "labelAlign": "left", "labelBaseline": "middle"}
    if upright:
        slanted = {"labelAngle": 0, "labelOffset": 0}
    x_axis = named_axis("columns", title=across.title, orient="top", titleY=16 - top, **slanted)
    y_axis = named_axis("rows", title=down.title or None, titleX=16 - left)
    rows = list(cells())
    base = marks(rows).encode(
        x=alt.X(
            "column:O",
            scale=alt.Scale(domain=list(range(len(column_names))), paddingInner=2 / wide),
            axis=x_axis,
        ),
        y=alt.Y(
            "row:O", scale=alt.Scale(domain=list(range(len(row_names))), paddingInner=2 / tall), axis=y_axis
        ),
    )
    ink = literal(alt.Color, "ink")
    two_lines = roomy and any(cell["share"] for cell in rows)
    layers = [
        base.mark_rect().encode(
            color=literal(alt.Color, "colour"),
            opacity=alt.Opacity("opacity:Q", scale=None),
            description=alt.Description("tip:N"),
        ),
        base.mark_text(
            fontSize=14 if roomy else 11,
            fontWeight=600 if roomy else 400,
            dy=-7 if two_lines else 0,
            aria=False,
        ).encode(text=alt.Text("text:N"), color=ink),
    ]
    if two_lines:
        layers.append(
            base.mark_text(fontSize=11, dy=11, aria=False).encode(text=alt.Text("share:N"), color=ink)
        )
    right_halves = [
        length / 2 if upright else length * math.cos(math.radians(angle)) + 6 for length in reversed(widths)
    ]
    overhang = max(length - wide * (back + 0.5) for back, length in enumerate(right_halves))
    padding = {"left": left, "top": top, "right": max(round(overhang), 2), "bottom": 2}
    if is_large:
        layers.insert(0, boxes([(0, 0, *plot)], color=WASH))
    if outlines:
        corners = [(wide * one.start, tall * one.start, wide * one.end, tall * one.end) for one in outlines]
        layers.append(boxes(corners, filled=False, color=INK, strokeWidth=1.5))
    return finish(terms, layers, description, plot, padding, rows=row_names, columns=column_names)
