"""The confusion matrix, and how it changed from the baseline's."""

from collections.abc import Callable, Iterator
from typing import Any

import altair as alt
import numpy as np

from reportgen.analysis.mistakes import Grid
from reportgen.render.charts.palette import INK, MUTED, RIGHT, WASH, WHITE, WRONG
from reportgen.render.charts.style import Chart, finish, literal, marks, named_axis, room_for, short_labels
from reportgen.render.wording.speaker import Speaker
from reportgen.text import shorten, visible

# From a cell's row, column and room in characters: its colour, strength from 0 to 1, and lines of text.
Painter = Callable[[int, int, int], tuple[str, float, list[str]]]


def matrix_chart(speaker: Speaker, grid: Grid) -> Chart:
    numbers, shares = speaker.numbers, grid.shares

    def paint(row: int, column: int, room: int) -> tuple[str, float, list[str]]:
        share = float(shares[row, column])
        lines = [numbers.brief(grid.weight[row, column], room), numbers.percent(share, 0)]
        return RIGHT if row == column else WRONG, share, lines

    description = speaker.say("Confusion matrix, with true classes as rows and predicted classes as columns.")
    return _grid_chart(speaker, grid, paint, description)


def change_chart(speaker: Speaker, grid: Grid) -> Chart:
    largest = np.abs(grid.weight).max()

    def paint(row: int, column: int, room: int) -> tuple[str, float, list[str]]:
        change = float(grid.weight[row, column])
        text = ("+" if change > 0 else "−") + speaker.numbers.brief(abs(change), room - 1)
        return RIGHT if (change > 0) == (row == column) else WRONG, abs(change) / largest, [text]

    return _grid_chart(speaker, grid, paint, speaker.say("Change in each cell of the confusion matrix."))


def _grid_chart(speaker: Speaker, grid: Grid, paint: Painter, description: str) -> Chart:
    full = [speaker.evaluation.tally.labels[label] for label in grid.labels]
    size, extras = len(full), [speaker.say("(other)"), speaker.say("(none)")]
    columns = grid.used_columns
    names = [*short_labels(full, 18), *extras]
    tips = [*(shorten(visible(label), 80) for label in full), *extras]

    left = room_for(names[:size]) + 22
    wide = int(np.clip((540 - left) / len(columns), 30, 104))
    upright = room_for([names[column] for column in columns]) - 8 <= wide
    slant = 0 if upright else round(room_for([names[column] for column in columns]) * 0.62)
    top = 46 if upright else slant + 30
    tall = int(np.clip((380 - top) / size, 23, min(wide, 84)))
    roomy = tall >= 48

    def cells() -> Iterator[dict[str, Any]]:
        for row in range(size):
            for column in columns:
                cell = {"row": row, "column": column}
                if grid.weight[row, column]:
                    colour, strength, lines = paint(row, column, int((wide - 3) / (8.6 if roomy else 6.4)))
                    tip = f"{tips[row]} → {tips[column]}: " + ", ".join(paint(row, column, 30)[2])
                    opacity, ink = 0.13 + 0.87 * strength**0.8, WHITE if strength > 0.66 else INK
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
    across = named_axis(
        "names", title=speaker.say("Predicted class"), orient="top", titleY=16 - top, **slanted
    )
    down = named_axis("names", title=speaker.say("True class"), titleX=16 - left)
    base = marks(list(cells())).encode(
        x=alt.X("column:O", scale=alt.Scale(paddingInner=2 / wide), axis=across),
        y=alt.Y("row:O", scale=alt.Scale(paddingInner=2 / tall), axis=down),
    )
    ink = literal(alt.Color, "ink")
    two_lines = roomy and any(cell["share"] for cell in cells())
    layers = [
        base.mark_rect().encode(
            color=literal(alt.Color, "colour"),
            opacity=alt.Opacity("opacity:Q", scale=None),
            description="tip:N",
        ),
        base.mark_text(
            fontSize=15 if roomy else 11,
            fontWeight=600 if roomy else 400,
            dy=-7 if two_lines else 0,
            aria=False,
        ).encode(text="text:N", color=ink),
    ]
    if two_lines:
        layers.append(base.mark_text(fontSize=11, dy=11, aria=False).encode(text="share:N", color=ink))
    overhang = (
        0
        if upright
        else max(
            room_for([names[column]]) * 0.79 - wide * (back + 0.5)
            for back, column in enumerate(reversed(columns))
        )
    )
    padding = {"left": left, "top": top, "right": max(round(overhang), 2), "bottom": 2}
    return finish(speaker, layers, description, (wide * len(columns), tall * size), padding, names=names)
