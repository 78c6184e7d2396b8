"""The figures of models that follow one another, as lines."""

import math
from typing import Any

from reportgen.analysis.history import History
from reportgen.analysis.leaderboard import DEFAULT_METRIC, Leaderboard
from reportgen.analysis.metric import Metric
from reportgen.render.charts.deferred import alt
from reportgen.render.charts.palette import BLUE, INK, RIGHT, SERIES, WRONG
from reportgen.render.charts.rows import ends_of, with_interval
from reportgen.render.charts.style import (
    Chart,
    finish,
    legend,
    legend_rows,
    literal,
    marks,
    named_axis,
    padded,
    room_for,
    series_dash,
    y_number,
)
from reportgen.render.names import names_of
from reportgen.render.wording.leaderboard import ranked_by, word_step
from reportgen.render.wording.terms import Terms
from reportgen.text import shorten

_PLOT = (310, 200)
_LEFT = 64
_MOST_DOTS = 60


def history_chart(terms: Terms, board: Leaderboard, history: History) -> Chart | None:
    """None if no model has the figure."""
    entries = [board.entries[place] for place in history.order]
    names = names_of([entry.name for entry in entries])
    points = [
        {
            "x": x,
            **ends_of(entry.estimate),
            "tip": f"{names[x]}: {with_interval(terms, entry.estimate)}",
        }
        for x, entry in enumerate(entries)
        if not math.isnan(entry.estimate.value)
    ]
    if not points:
        return None
    series = {ranked_by(terms, board): [entry.estimate.value for entry in entries]}
    for metric in _beside(terms, board.metric):
        series[terms.metric_name(metric)] = [metric.of(entry.performance).value for entry in entries]
    lines = [
        {"x": x, "value": value, "series": number, "colour": SERIES[number]}
        for number, values in enumerate(series.values())
        for x, value in enumerate(values)
        if not math.isnan(value)
    ]
    heights: list[Any] = [
        *(line["value"] for line in lines),
        *(point[end] for point in points for end in ("low", "high")),
    ]

    every = math.ceil(len(names) * (room_for(names) + 6) / _PLOT[0])  # so that the names fit side by side
    across = alt.X(
        "x:Q",
        scale=alt.Scale(domain=[-0.4, len(names) - 0.6], nice=False, zero=False),
        axis=named_axis("names", title=None, labelOffset=0, values=list(range(len(names) - 1, -1, -every))),
    )
    up = y_number("low", terms.say("Value"), padded(heights), title_at=16 - _LEFT)
    at_point: dict[str, Any] = {"x": alt.X("x:Q"), "y": alt.Y("value:Q")}
    layers = [
        marks(points)
        .mark_area(color=BLUE, opacity=0.14, aria=False)
        .encode(x=across, y=up, y2=alt.Y2("high:Q")),
        marks(lines)
        .mark_line(strokeWidth=2, strokeJoin="round", aria=False)
        .encode(color=literal(alt.Color, "colour"), strokeDash=series_dash(), **at_point),
        marks(points)
        .mark_circle(color=BLUE, size=36 if len(points) <= _MOST_DOTS else 10, opacity=1)
        .encode(description=alt.Description("tip:N"), **at_point),
    ]
    clear = [
        {
            "x": step.end,
            "value": entries[step.end].estimate.value,
            "shape": "triangle-up" if step.change.direction > 0 else "triangle-down",
            "colour": RIGHT if step.change.direction == board.metric.sign else WRONG,
            "tip": word_step(terms, board, step),
        }
        for step in history.steps
        if step.is_clear
    ]
    if clear:
        triangles = marks(clear).mark_point(filled=True, size=210, opacity=1, stroke=INK, strokeWidth=0.5)
        layers.append(
            triangles.encode(
                shape=literal(alt.Shape, "shape"),
                color=literal(alt.Color, "colour"),
                description=alt.Description("tip:N"),
                **at_point,
            )
        )
    places = legend_rows([shorten(name, 44) for name in series], _PLOT[0], _LEFT)
    padding = {
        "left": _LEFT,
        "right": max(room_for(names) // 2, 12),
        "top": 14 - places[0]["y"],
        "bottom": 40,
    }
    description = terms.say("The figures of each model, from the earliest to the latest.")
    return finish(terms, [*layers, *legend(places, lines=True)], description, _PLOT, padding, names=names)


def _beside(terms: Terms, ranking: Metric) -> list[Metric]:
    """The usual figures, if they are on the same scale as the one that ranks."""
    limits = terms.evaluation.figures.limits(*ranking.address)
    if limits.highest != 1 or not ranking.higher_is_better:
        return []
    return [metric for metric in (DEFAULT_METRIC, Metric("overall", "accuracy")) if metric != ranking]
