"""Charts of scores: ROC, precision-recall, reliability and thresholds."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from reportgen.analysis.calibration import Reliability
from reportgen.analysis.curves import ClassCurves
from reportgen.analysis.ranking import Curve
from reportgen.analysis.thresholds import SHOWN, Thresholds
from reportgen.render.charts.deferred import alt
from reportgen.render.charts.palette import BLUE, GREY, INK, SERIES
from reportgen.render.charts.style import (
    Chart,
    finish,
    legend,
    legend_rows,
    literal,
    marks,
    room_for,
    series_dash,
    x_number,
    y_number,
)
from reportgen.render.wording.terms import Terms

_SQUARE, _WIDE = (280, 240), (320, 230)
_SMALL = (200, 170)
_LEFT = 54
_UNIT = (0.0, 1.0)


def roc_chart(terms: Terms, curves: Sequence[ClassCurves]) -> Chart:
    x, y = (terms.name("class", key) for key in ("fpr", "recall"))
    layers = [_lines([curve.roc for curve in curves], x, y), _diagonal()]
    names = _legend(terms, curves, [curve.roc_auc for curve in curves])
    return _finish(terms, layers, terms.say("ROC curves."), names, _SQUARE)


def precision_recall_chart(terms: Terms, curves: Sequence[ClassCurves]) -> Chart:
    x, y = (terms.name("class", key) for key in ("recall", "precision"))
    layers = [_lines([curve.precision_recall for curve in curves], x, y)]
    names = _legend(terms, curves, [curve.average_precision for curve in curves])
    return _finish(terms, layers, terms.say("Precision-recall curves."), names, _SQUARE)


def empty_curve_charts(terms: Terms) -> tuple[Chart, Chart]:
    """The axes of a ROC curve and of a precision-recall curve, on which the page's script draws a class's."""
    fpr, recall, precision = (terms.name("class", key) for key in ("fpr", "recall", "precision"))
    nothing = [Curve(np.empty(0), np.empty(0))]
    return (
        _finish(terms, [_lines(nothing, fpr, recall), _diagonal()], terms.say("ROC curve"), [], _SMALL),
        _finish(terms, [_lines(nothing, recall, precision)], terms.say("Precision-recall curve"), [], _SMALL),
    )


def _legend(terms: Terms, curves: Sequence[ClassCurves], areas: Sequence[float]) -> list[str]:
    labels = [str(terms.names[curve.label]) for curve in curves]
    names = [
        terms.say("{label}, baseline", label=label) if curve.is_baseline else label
        for label, curve in zip(labels, curves, strict=True)
    ]
    return [f"{name} ({terms.numbers.score(area)})" for name, area in zip(names, areas, strict=True)]


def reliability_axes(terms: Terms, bins: Reliability) -> tuple[str, str]:
    if bins.label is None:
        return terms.say("Confidence"), terms.name("overall", "accuracy")
    return terms.say("Score"), terms.say("Real share")


def reliability_chart(terms: Terms, bins: Reliability) -> Chart:
    percent, (across, up) = terms.numbers.percent, reliability_axes(terms, bins)
    reach = 1.0
    if bins.label is not None:  # a rare class's scores may all be small
        reach = min(1.15 * max(bins.confidence.max(), bins.accuracy.max()), 1) or 1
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
    base = marks(rows).encode(x=x_number("x", across, (0, reach)), y=y_number("y", up, (0, reach)))
    layers = [
        base.mark_line(color=BLUE, strokeWidth=1.5, aria=False),
        _diagonal(reach),
        base.mark_circle(color=BLUE, opacity=1).encode(
            size=alt.Size("size:Q", scale=None), description=alt.Description("tip:N")
        ),
    ]
    return _finish(terms, layers, terms.say("How often the scores come true."), [], _SQUARE)


def thresholds_chart(terms: Terms, thresholds: Thresholds) -> Chart:
    sweep = thresholds.curve
    curves = [Curve(sweep.thresholds, sweep.values[key]) for key in SHOWN]
    lowest = min((value for curve in curves for value in curve.y.tolist() if value < 0), default=0.0)
    span = float(sweep.thresholds[0]), float(sweep.thresholds[-1])
    layers = [
        _lines(curves, terms.say("Threshold"), terms.say("Value"), span, (math.floor(lowest * 10) / 10, 1))
    ]
    marked = [(thresholds.best["f1"], terms.say("best F1"), [3, 3])]
    if thresholds.best_by_metric is not None:
        marked = [(thresholds.best_by_metric, terms.say("best"), [3, 3])]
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
    names = [terms.name("overall" if key == "mcc" else "class", key) for key in SHOWN]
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


def _diagonal(reach: float = 1) -> alt.Chart:
    ends = marks([{"x": 0, "y": 0}, {"x": reach, "y": reach}])
    line: alt.Chart = ends.mark_line(color=GREY, strokeWidth=1, aria=False)
    return line.encode(x=alt.X("x:Q"), y=alt.Y("y:Q"))


def _finish(
    terms: Terms, layers: list[alt.Chart], description: str, names: list[str], plot: tuple[int, int]
) -> Chart:
    places = legend_rows(names, plot[0], _LEFT)
    top = 14 - places[0]["y"] if places else 12
    layers = [*layers, *(legend(places, lines=True) if places else [])]
    right = max(16, room_for(names) + 28 - _LEFT - plot[0])
    return finish(terms, layers, description, plot, {"left": _LEFT, "right": right, "top": top, "bottom": 44})
