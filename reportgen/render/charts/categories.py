"""Charts with a row for each class, slice, fold or grade."""

import math
from collections.abc import Sequence
from typing import Any

from reportgen.analysis.figures.of_tables import FAMILIAR
from reportgen.analysis.grading import Grading
from reportgen.analysis.intervals import Estimate
from reportgen.analysis.metric import Metric
from reportgen.analysis.slices import Slice
from reportgen.analysis.splits import Splits
from reportgen.render.charts.palette import BLUE, GREY
from reportgen.render.charts.rows import Bars, bars_chart, dots_chart
from reportgen.render.charts.style import Chart, own_words, x_number
from reportgen.render.names import Name
from reportgen.render.translator import N_
from reportgen.render.wording.terms import Terms
from reportgen.text import shorten


def metrics_chart(terms: Terms, positions: Sequence[int]) -> Chart:
    per_class = terms.model.per_class
    series = {terms.name("class", key): [per_class[key][place] for place in positions] for key in FAMILIAR}
    description = terms.say("Precision, recall and F1 of each class, with their intervals.")
    return dots_chart(terms, terms.class_names(positions), series, terms.say("Value"), description)


def slices_chart(terms: Terms, slices: Sequence[Slice], metric: Metric) -> Chart | None:
    """None if no slice has the figure."""
    names = [terms.slice_name(part.value) for part in slices]
    own = [metric.of(part.performance) for part in slices]
    baselines = [metric.of(part.comparison.baseline) for part in slices if part.comparison]
    description = N_("{metric} in each slice, with its interval.")
    return _parts_chart(terms, names, metric, own, baselines, description, metric.of(terms.model).value)


def splits_chart(terms: Terms, splits: Splits, metric: Metric, limit: int) -> Chart | None:
    """None if no fold or run has the figure."""
    names = [terms.slice_name(name) for name in splits.names[:limit]]
    own = [metric.of(part) for part in splits.parts[:limit]]
    baselines = [metric.of(part) for part in splits.baseline.parts[:limit]] if splits.baseline else []
    description = N_("{metric} in each fold or run, with its interval.")
    return _parts_chart(terms, names, metric, own, baselines, description, float(splits.spread(metric).mean))


def _parts_chart(
    terms: Terms,
    names: list[Name],
    metric: Metric,
    own: list[Estimate],
    baselines: list[Estimate],
    description: str,
    overall: float,
) -> Chart | None:
    if all(math.isnan(estimate.value) for estimate in own):
        return None
    series = {terms.say("This model"): own}
    if baselines:
        series[terms.say("Baseline")] = baselines
    name, reference = terms.metric_name(metric), None if math.isnan(overall) else overall
    return dots_chart(terms, names, series, shorten(name, 44), terms.say(description, metric=name), reference)


def counts_chart(terms: Terms, positions: Sequence[int]) -> Chart:
    tables, places = terms.model.tables, list(positions)
    series = [
        Bars(terms.say("True"), GREY, tables.support[places].tolist()),
        Bars(terms.say("Predicted"), BLUE, tables.predicted_total[places].tolist()),
    ]
    largest = max(value for bars in series for value in bars.values) or 1
    ticks: dict[str, Any] = {
        "format": ".3~s" if largest >= 10_000 else ",~f" if largest >= 0.01 else "~e",
        "ticks": 3,
        "tickMinStep": 0 if terms.weighted else 1,
    }
    return bars_chart(
        terms,
        terms.class_names(positions),
        series,
        x_number("value", terms.amount_heading(), (0, largest), **ticks),
        terms.numbers.brief,
        terms.say("How often each class is true, and how often it is predicted."),
    )


def offsets_chart(terms: Terms, grading: Grading) -> Chart:
    say, names = terms.say, []
    for offset in grading.offsets.tolist():
        size = ("≤ " if grading.are_rounded else "") + terms.numbers.plain(abs(offset))
        message = N_("{distance} too high") if offset > 0 else N_("{distance} too low")
        names.append(say(message, distance=size) if offset else say("right"))
    has_no_grade = any(grading.off_the_scale)
    series = [
        Bars(name, colour, [*shares.tolist(), *([off] if has_no_grade else [])])
        for name, colour, shares, off in zip(
            (say("This model"), say("Baseline")),
            (BLUE, GREY),
            grading.shares,
            grading.off_the_scale,
            strict=False,
        )
    ]
    largest = max(value for bars in series for value in bars.values)
    return bars_chart(
        terms,
        own_words([*names, say("no grade")] if has_no_grade else names),
        series,
        x_number(
            "value",
            say("Share of the weight") if terms.weighted else say("Share of the rows"),
            (0, largest),
            format="%",
        ),
        lambda share, _room: terms.numbers.percent(share),
        say("How far the predicted grades are from the true ones."),
    )
