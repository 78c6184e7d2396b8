"""What the page's script looks up about each class. It is finished text, so the script computes nothing."""

import base64
import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from markupsafe import Markup

from reportgen.analysis.partners import Partners
from reportgen.analysis.performance import Performance
from reportgen.analysis.ranking import Curve
from reportgen.render.class_texts import Columns, written
from reportgen.render.wording.terms import Terms
from reportgen.tally import NO_LABEL

CURVE_STEPS = 500  # along each axis
_MOST_UNPACKED = 60_000  # bytes


@dataclass(frozen=True, kw_only=True)
class PartnerTexts:
    """As `Partners`, with `starts` giving the place of each class's first."""

    starts: list[int]
    labels: list[int]
    amounts: list[str]
    shares: list[str]
    rest: list[str]  # by class: a sentence on those left out, or on there being none


class ClassData(NamedTuple):
    text: Markup
    is_packed: bool


def partner_texts(terms: Terms, partners: Partners) -> PartnerTexts:
    def rest(listed: float, classes: float, weight: float) -> str:
        if not listed:
            return terms.say("None.")
        if not classes:
            return ""
        return terms.say_count(
            "And {amount} in {n} more class.",
            "And {amount} in {n} more classes.",
            int(classes),
            amount=terms.amount(weight),
        )

    return PartnerTexts(
        starts=np.append(0, np.cumsum(partners.counts)).tolist(),
        labels=partners.labels.tolist(),
        amounts=written(terms.numbers.amount, partners.weight),
        shares=written(lambda share: terms.numbers.percent(share, 0), partners.shares),
        rest=written(
            rest, partners.counts.astype(float), partners.other_labels.astype(float), partners.other_weight
        ),
    )


def class_data(terms: Terms, texts: Columns, partners: Mapping[str, PartnerTexts], first: int) -> ClassData:
    """`first` is the position of the class that the page opens with."""
    comparison = terms.evaluation.comparison
    curves = _curves(terms.model, terms.model, "") | (
        _curves(terms.model, comparison.baseline, "old_") if comparison else {}
    )
    data: dict[str, Any] = {
        "names": [name.short for name in terms.names],
        "fullNames": {label: name.full for label, name in enumerate(terms.names) if name.full != name.short},
        "noLabel": terms.label(NO_LABEL),
        "labels": terms.model.tables.classes.tolist(),
        "first": first,
        "columns": {**texts, **curves},
        "partners": {name: vars(one) for name, one in partners.items()},
    }
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    if len(text) <= _MOST_UNPACKED:
        escaped = text.replace("<", "\\u003c")  # so that no name ends the element
        return ClassData(Markup(escaped), is_packed=False)
    return ClassData(Markup(base64.b64encode(zlib.compress(text.encode(), 3)).decode()), is_packed=True)


def _curves(model: Performance, whose: Performance, prefix: str) -> Columns:
    """Each as the points of an SVG polyline, or empty if the class has none."""
    by_label = whose.forecast and whose.forecast.curves
    if not by_label:
        return {}
    found = [by_label.get(label) for label in model.tables.classes.tolist()]
    return {
        f"{prefix}roc": [_points(curves.roc) if curves else "" for curves in found],
        f"{prefix}precision_recall": [_points(curves.precision_recall) if curves else "" for curves in found],
    }


def _points(curve: Curve) -> str:
    steps = np.rint(np.column_stack([curve.x, 1 - curve.y]) * CURVE_STEPS).astype(int)
    return " ".join(map(str, steps.ravel().tolist()))
