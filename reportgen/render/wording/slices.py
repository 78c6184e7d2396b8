"""What goes wrong in a slice, for the page and the Markdown alike."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from reportgen.analysis.findings import weakest_first
from reportgen.analysis.history import in_time
from reportgen.analysis.metric import Metric
from reportgen.analysis.mistakes import commonest_mistakes
from reportgen.analysis.slices import MEAN_RECALL, Slice
from reportgen.render.numbers import DASH
from reportgen.render.wording.terms import Terms


class Trouble(NamedTuple):
    weakest_class: str
    commonest_confusion: str


def ranking_metric(terms: Terms) -> Metric:
    return terms.evaluation.slice_metric or MEAN_RECALL


def slice_metrics(terms: Terms) -> list[Metric]:
    """The one that ranks the slices, and then the leading class's recall and precision."""
    label = terms.evaluation.leading
    of_class = [] if label is None else [Metric("class", key, label) for key in ("recall", "precision")]
    return list(dict.fromkeys([ranking_metric(terms), *of_class, Metric("overall", "accuracy")]))


def trouble(terms: Terms, part: Slice) -> Trouble:
    model = part.performance
    mistakes = commonest_mistakes(model, 1)
    if not mistakes or not model.tables.support.any():
        return Trouble(DASH, DASH)
    weakest, [mistake] = int(weakest_first(model)[0]), mistakes
    f1 = terms.numbers.score(float(np.nan_to_num(model.per_class["f1"][weakest].value)))
    return Trouble(
        terms.say("{label} (F1 {f1})", label=terms.label(model.tables.classes[weakest]), f1=f1),
        terms.say(
            "{true} → {predicted} ({amount})",
            true=terms.label(mistake.true),
            predicted=terms.label(mistake.predicted),
            amount=terms.numbers.amount(mistake.weight),
        ),
    )


def only_noise(terms: Terms, slices: Sequence[Slice]) -> str:
    """For the slices of one column; empty if any stands out."""
    if len(slices) < 2 or any(part.gap_is_clear for part in slices):
        return ""
    column = terms.translator.quote(slices[0].column)
    if all(math.isnan(part.gap.shortfall) for part in slices):
        return terms.say("The slices by {column} have too few classes in common to compare.", column=column)
    return terms.say("The slices by {column} differ by no more than noise.", column=column)


def in_own_order(slices: Sequence[Slice]) -> list[Slice] | None:
    """None unless the values are all numbers or all dates. The missing one goes last."""
    filled = [part for part in slices if part.value is not None]
    order = in_time([str(part.value) for part in filled])
    if order is None:
        return None
    return [*(filled[place] for place in order), *(part for part in slices if part.value is None)]
