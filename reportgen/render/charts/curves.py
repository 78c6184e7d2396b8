"""Charts of scores: ROC, precision-recall, reliability and thresholds."""

import math
from collections.abc import Sequence
from typing import Any

import altair as alt

from reportgen.analysis.calibration import Reliability
from reportgen.analysis.curves import ClassCurves
from reportgen.analysis.ranking import Curve
from reportgen.analysis.thresholds import Thresholds
from reportgen.render.charts.palette import BLUE, GREY, INK, SERIES
from reportgen.render.charts.style import (
    Chart,
    finish,
    legend,
    legend_rows,
    literal,
    marks,
    series_dash,
    short_labels,
    x_number,
    y_number,
)
from reportgen.render.wording.terms import Terms

_SQUARE, _WIDE = (290, 250), (430, 280)
_LEFT = 54
_UNIT = (0.0, 1.0)


def roc_chart(terms: Terms, curves: Sequence[ClassCurves]) -> Chart:
    x, y = (terms.name("class", key) for key in ("fpr", "recall"))
    layers = [_lines([curve.roc for curve in curves], x, y), _diagonal()]
    return _finish(
        terms,
        layers,
        terms.say("ROC curves."),
        short_labels(terms.class_names(curve.position for curve in curves)),
        _SQUARE,
    )


def precision_recall_chart(terms: Terms, curves: Sequence[ClassCurves]) -> Chart:
    x, y = (terms.name("class", key) for key in ("recall", "precision"))
    layers = [_lines([curve.precision_recall for curve in curves], x, y)]
    return _finish(
        terms,
        layers,
        terms.say("Precision-recall curves."),
        short_labels(terms.class_names(curve.position for curve in curves)),
        _SQUARE,
    )


def reliability_chart(terms: Terms, bins: Reliability) -> Chart:
    percent, accuracy = terms.numbers.percent, terms.name("overall", "accuracy")
    rows = [
        {
            "x": x,
            "y": y,
            "size": 20 + 260 * weight / bins.weight.max(),
            "tip": f"{percent(x)} → {percent(y)} ({terms.amount(weight)})",
        }
        for x, y, weight in zip(
            bins.confidence.tolist(), bins.accuracy.tolist(), bins.weight.tolist(), strict=True
        )
    ]
    base = marks(rows).encode(
        x=x_number("x", terms.say("Confidence"), _UNIT), y=y_number("y", accuracy, _UNIT)
    )
    layers = [
        base.mark_line(color=BLUE, strokeWidth=1.5, aria=False),
        _diagonal(),
        base.mark_circle(color=BLUE, opacity=1).encode(
            size=alt.Size("size:Q", scale=None), description=alt.Description("tip:N")
        ),
    ]
    return _finish(terms, layers, terms.say("Accuracy against confidence."), [], _SQUARE)


def thresholds_chart(terms: Terms, thresholds: Thresholds) -> Chart:
    sweep = thresholds.curve
    curves = [Curve(sweep.thresholds, values) for values in sweep.values.values()]
    lowest = min((value for curve in curves for value in curve.y.tolist() if value < 0), default=0.0)
    span = float(sweep.thresholds[0]), float(sweep.thresholds[-1])
    layers = [
        _lines(curves, terms.say("Threshold"), terms.say("Value"), span, (math.floor(lowest * 10) / 10, 1))
    ]
    marked = [(thresholds.best["f1"], terms.say("best F1"), [3, 3])]
    if thresholds.in_use is not None:
        marked.append((thresholds.in_use, terms.say("in use"), [1, 0]))
    for number, (threshold, text, dash) in enumerate(sorted(marked)):
        # The two labels point away from each other, unless that would leave the plot.
        place = (threshold - span[0]) / (span[1] - span[0] or 1)
        side = 1 if place < 0.2 or (number and place < 0.8) else -1
        base = marks([{"x": threshold, "y": _WIDE[1] - 12 - 16 * number, "text": text}]).encode(
            x=alt.X("x:Q")
        )
        label = base.mark_text(
            align="left" if side > 0 else "right", dx=5 * side, color=INK, fontSize=12, aria=False
        )
        layers += [
            base.mark_rule(color=INK, strokeDash=dash, aria=False),
            label.encode(text=alt.Text("text:N"), y=alt.Y("y:Q", scale=None, axis=None)),
        ]
    names = [terms.name("overall" if key == "mcc" else "class", key) for key in sweep.values]
    return _finish(terms, layers, terms.say("Precision, recall, F1 and MCC at each threshold."), names, _WIDE)


def _lines(
    curves: Sequence[Curve], x: str, y: str, across: Sequence[float] = _UNIT, up: Sequence[float] = _UNIT
) -> alt.Chart:
    rows: list[dict[str, Any]] = []
    for series, curve in enumerate(curves):
        points = [
            point
            for point in zip(curve.x.tolist(), curve.y.tolist(), strict=True)
            if not math.isnan(point[1])
        ]
        # As arrays for Vega to flatten: Altair is slow over a row for each point.
        columns = {"x": [point[0] for point in points], "y": [point[1] for point in points]}
        rows.append({"series": series, "colour": SERIES[series], **columns})
    lines: alt.Chart = (
        marks(rows)
        .transform_flatten(["x", "y"])
        .mark_line(strokeWidth=2, strokeJoin="round", order=False, aria=False)
    )
    return lines.encode(
        x=x_number("x", x, across),
        y=y_number("y", y, up),
        color=literal(alt.Color, "colour"),
        strokeDash=series_dash(),
    )


def _diagonal() -> alt.Chart:
    ends = marks([{"x": 0, "y": 0}, {"x": 1, "y": 1}])
    line: alt.Chart = ends.mark_line(color=GREY, strokeWidth=1, aria=False)
    return line.encode(x=alt.X("x:Q"), y=alt.Y("y:Q"))


def _finish(
    terms: Terms, layers: list[alt.Chart], description: str, names: list[str], plot: tuple[int, int]
) -> Chart:
    places = legend_rows(names, plot[0], _LEFT)
    top = 14 - places[0]["y"] if places else 32
    layers = [*layers, *(legend(places, lines=True) if places else [])]
    return finish(terms, layers, description, plot, {"left": _LEFT, "right": 16, "top": top, "bottom": 44})
