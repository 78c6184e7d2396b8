"""The confusion matrix, and how it changed from the baseline's."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

import altair as alt
import numpy as np

from reportgen.analysis.mistakes import Grid
from reportgen.render.charts.palette import INK, MUTED, RIGHT, WASH, WHITE, WRONG
from reportgen.render.charts.style import Chart, finish, literal, marks, named_axis, room_for, short_labels
from reportgen.render.wording.terms import Terms
from reportgen.text import shorten, visible

# From a cell's row, column and room in characters: its colour, strength from 0 to 1, and lines of text.
Painter = Callable[[int, int, int], tuple[str, float, list[str]]]


def matrix_chart(terms: Terms, grid: Grid) -> Chart:
    numbers, shares = terms.numbers, grid.shares

    def paint(row: int, column: int, room: int) -> tuple[str, float, list[str]]:
        share = float(shares[row, column])
        lines = [numbers.brief(grid.weight[row, column], room), numbers.percent(share, 0)]
        return RIGHT if row == column else WRONG, share, lines

    description = terms.say("Confusion matrix, with true classes as rows and predicted classes as columns.")
    return _grid_chart(terms, grid, paint, description)


def change_chart(terms: Terms, grid: Grid) -> Chart:
    largest = np.abs(grid.weight).max()

    def paint(row: int, column: int, room: int) -> tuple[str, float, list[str]]:
        change = float(grid.weight[row, column])
        text = ("+" if change > 0 else "−") + terms.numbers.brief(abs(change), room - 1)
        return RIGHT if (change > 0) == (row == column) else WRONG, abs(change) / largest, [text]

    return _grid_chart(terms, grid, paint, terms.say("Change in each cell of the confusion matrix."))


def _shade(strength: float) -> tuple[float, str]:
    """A cell's opacity and text colour. Skips the shades on which neither dark nor white text is clear."""
    if strength <= 0.5:
        return 0.12 + 0.5 * (2 * strength) ** 0.75, INK
    return 0.6 + 0.4 * strength, WHITE


def _grid_chart(terms: Terms, grid: Grid, paint: Painter, description: str) -> Chart:
    full = [terms.evaluation.tally.labels[label] for label in grid.labels]
    size, extras = len(full), [terms.say("(other)"), terms.say("(none)")]
    columns = grid.used_columns
    names = [*short_labels(full, 18), *extras]
    tips = [*(shorten(visible(label), 80) for label in full), *extras]

    left = room_for(names[:size]) + 22
    widest = 140 if size <= 2 else 110 if size <= 6 or grid.weight.max() >= 1000 else 42
    wide = int(np.clip(((500 if left < 90 else 540) - left) / len(columns), 30, widest))
    widths = [room_for([names[column].strip("()")]) - 8 for column in columns]
    upright = max(widths) <= 1.6 * wide and all(sum(pair) <= 2.1 * wide for pair in pairwise(widths))
    slant = 0 if upright else round(max(widths) * 0.62)
    top = 46 if upright else slant + 30
    tall = int(np.clip((380 - top) / size, 23, min(wide, 0.8 * widest)))
    roomy = tall >= 48

    def cells() -> Iterator[dict[str, Any]]:
        for row in range(size):
            for column in columns:
                cell = {"row": row, "column": column}
                if grid.weight[row, column]:
                    colour, strength, lines = paint(row, column, int((wide - 3) / (8.6 if roomy else 6.4)))
                    tip = f"{tips[row]} → {tips[column]}: " + ", ".join(paint(row, column, 30)[2])
                    opacity, ink = _shade(strength)
                    text = {"text": lines[0], "share": "".join(lines[1:])}
                    yield {**cell, "colour": colour, "opacity": opacity, "ink": ink, "tip": tip, **text}
                else:
                    yield {
                        **cell,
                        "colour": WASH,
                        "opacity": 1,
                        "ink": MUTED,
                        "text": "0" if roomy else "",
                        "share": "",
                        "tip": "",
                    }

    slanted = (
        {"labelAngle": 0} if upright else {"labelAngle": -38, "labelAlign": "left", "labelBaseline": "middle"}
    )
    across = named_axis("names", title=terms.say("Predicted class"), orient="top", titleY=16 - top, **slanted)
    down = named_axis("names", title=terms.say("True class"), titleX=16 - left)
    rows = list(cells())
    base = marks(rows).encode(
        x=alt.X("column:O", scale=alt.Scale(paddingInner=2 / wide), axis=across),
        y=alt.Y("row:O", scale=alt.Scale(paddingInner=2 / tall), axis=down),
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
            fontSize=15 if roomy else 11,
            fontWeight=600 if roomy else 400,
            dy=-7 if two_lines else 0,
            aria=False,
        ).encode(text=alt.Text("text:N"), color=ink),
    ]
    if two_lines:
        layers.append(
            base.mark_text(fontSize=11, dy=11, aria=False).encode(text=alt.Text("share:N"), color=ink)
        )
    right_halves = [width / 2 if upright else width * 0.85 for width in reversed(widths)]
    overhang = max(length - wide * (back + 0.5) for back, length in enumerate(right_halves))
    padding = {"left": left, "top": top, "right": max(round(overhang), 2), "bottom": 2}
    return finish(terms, layers, description, (wide * len(columns), tall * size), padding, names=names)
