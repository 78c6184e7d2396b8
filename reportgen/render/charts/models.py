"""Charts of several models: their gaps to the best, where each is strong, and their folds or runs."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from reportgen.analysis.leaderboard import Entry, Leaderboard
from reportgen.analysis.splits import Splits
from reportgen.analysis.strengths import Strengths
from reportgen.render.charts.deferred import alt
from reportgen.render.charts.grid import Edge, Painted, grid_chart
from reportgen.render.charts.palette import BLUE, GREY, INK, MUTED, RIGHT
from reportgen.render.charts.rows import by_row, finish_rows
from reportgen.render.charts.style import Chart, literal, marks, padded, x_number
from reportgen.render.wording.terms import Terms
from reportgen.text import shorten


def gaps_chart(terms: Terms, board: Leaderboard, entries: Sequence[Entry]) -> Chart:
    names = [terms.model_names[entry.name] for entry in entries]
    rows: list[dict[str, Any]] = []
    for row, entry in enumerate(entries):
        gap, among_all = entry.behind, entry.behind_among_all
        if not math.isnan(gap.value):
            ends = np.nan_to_num([gap.low, gap.high, among_all.low, among_all.high], nan=gap.value).tolist()
            interval = terms.translator.change_interval(gap) if row else ""
            rows.append(
                {
                    "row": row,
                    "series": 0,
                    "value": gap.value,
                    **dict(zip(("low", "high", "far_low", "far_high"), ends, strict=True)),
                    "colour": BLUE if entry.is_leading else MUTED,
                    "shape": "circle" if entry.is_leading else "diamond",
                    "tip": f"{names[row]}: {terms.numbers.change(gap.value)} ({interval})".removesuffix(
                        " ()"
                    ),
                }
            )
    domain = padded([row[end] for row in rows for end in ("far_low", "far_high")])
    base = by_row(rows, 0.36, len(names)).encode(color=literal(alt.Color, "colour"))
    layers = [
        base.mark_rule(strokeWidth=1, aria=False).encode(
            x=x_number("far_low", terms.say("Gap to the best"), domain, ticks=3), x2=alt.X2("far_high:Q")
        ),
        marks([{"value": 0}]).mark_rule(color=INK, strokeDash=[4, 3], aria=False).encode(x=alt.X("value:Q")),
        base.mark_rule(strokeWidth=4, opacity=0.45, aria=False).encode(x=alt.X("low:Q"), x2=alt.X2("high:Q")),
        base.mark_point(filled=True, size=58, opacity=1).encode(
            x=alt.X("value:Q"), shape=literal(alt.Shape, "shape"), description=alt.Description("tip:N")
        ),
    ]
    description = terms.say(
        "Each model’s gap to the best in {metric}.", metric=terms.metric_name(board.metric)
    )
    return finish_rows(terms, layers, description, names, [], right=22)


def strengths_chart(terms: Terms, strengths: Strengths, across: Edge, description: str) -> Chart:
    def paint(row: int, column: int, _room: int) -> Painted | None:
        value = float(strengths.values[row, column])
        if math.isnan(value):
            return None
        return Painted(RIGHT, float(strengths.standing[row, column]), [terms.numbers.score(value)])

    return grid_chart(
        terms,
        down=Edge("", [terms.model_names[entry.name] for entry in strengths.entries]),
        across=across,
        paint=paint,
        description=description,
        widest_cell=80,
        tallest_cell=30,
        width=46 * len(across.names) + 260,
    )


def spreads_chart(terms: Terms, board: Leaderboard, by_name: Mapping[str, Splits]) -> Chart | None:
    """A dot for each fold or run of each model, on a bar of one standard deviation around their mean."""
    names = [terms.model_names[name] for name in by_name]
    dots: list[dict[str, Any]] = []
    bars: list[dict[str, Any]] = []
    for row, splits in enumerate(by_name.values()):
        spread = splits.spread(board.metric)
        mean, deviation = float(spread.mean), float(np.nan_to_num(spread.deviation))
        if not math.isnan(mean):
            values = {round(board.metric.of(fit).value, 4) for fit in splits.fits}
            dots += [
                {"row": row, "series": 0, "value": value} for value in sorted(values) if not math.isnan(value)
            ]
            tip = f"{names[row]}: {terms.numbers.spread(spread)}"
            bars.append(
                {
                    "row": row,
                    "series": 0,
                    "value": mean,
                    "low": mean - deviation,
                    "high": mean + deviation,
                    "tip": tip,
                }
            )
    if not bars:
        return None
    domain = padded([*(dot["value"] for dot in dots), *(bar[end] for bar in bars for end in ("low", "high"))])
    name = terms.metric_name(board.metric)
    of_bars = by_row(bars, 0.36, len(names))
    layers = [
        of_bars.mark_rule(color=GREY, strokeWidth=12, opacity=0.4).encode(
            x=x_number("low", shorten(name, 44), domain, ticks=3),
            x2=alt.X2("high:Q"),
            description=alt.Description("tip:N"),
        ),
        by_row(dots, 0.36, len(names))
        .mark_circle(color=BLUE, size=34, opacity=0.75, aria=False)
        .encode(x=alt.X("value:Q")),
        of_bars.mark_tick(color=INK, thickness=2, size=18, opacity=1, aria=False).encode(x=alt.X("value:Q")),
    ]
    description = terms.say("{metric} of each model in each fold or run.", metric=name)
    return finish_rows(terms, layers, description, names, [], right=22)
