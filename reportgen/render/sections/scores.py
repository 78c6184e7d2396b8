"""What the scores show: how well they rank rows, and whether they can be believed."""

from dataclasses import dataclass
from typing import NamedTuple

from reportgen.analysis.calibration import Reliability
from reportgen.render import views
from reportgen.render.charts.curves import (
    precision_recall_chart,
    reliability_axes,
    reliability_chart,
    roc_chart,
)
from reportgen.render.sections.section import FAVOURING_THE_WEAKEST, Page, Section
from reportgen.render.translator import N_
from reportgen.render.views import Link, Part, Shown
from reportgen.render.wording.headlines import score_metrics


class Tile(NamedTuple):
    name: Link
    figure: Shown
    scale: str


class Curves(NamedTuple):
    roc: str
    precision_recall: str
    part: Part | None
    has_baseline: bool
    chosen: str  # a sentence with slots, on the curve that the script adds


class Calibration(NamedTuple):
    chart: str
    headings: list[str]
    label: str  # empty if the bins are of the predicted class's score
    bins: list[list[str]]


@dataclass(frozen=True, kw_only=True)
class View:
    caveat: str
    tiles: list[Tile]
    curves: Curves | None
    calibration: Calibration | None


def view(page: Page) -> View | None:
    terms, scores = page.terms, page.evaluation.scores
    if scores is None or not (scores.curves or score_metrics(terms)):
        return None
    curves = None
    if scores.curves:
        drawn = len({curve.label for curve in scores.curves})
        part = views.part(terms, drawn, page.class_count) if page.evaluation.leading is None else None
        roc, precision_recall = (
            chart(page.plain_terms, scores.curves) for chart in (roc_chart, precision_recall_chart)
        )
        curves = Curves(
            roc=page.draw("roc", roc, part, FAVOURING_THE_WEAKEST),
            precision_recall=page.draw("precision-recall", precision_recall, part, FAVOURING_THE_WEAKEST),
            part=part,
            has_baseline=any(curve.is_baseline for curve in scores.curves),
            chosen=terms.say(
                "Drawn in bold, over those in the legend, are the curves of {label}: ROC AUC {roc_auc}, "
                "average precision {average_precision}.",
                label=page.blank.label,
                roc_auc=page.blank["roc_auc"],
                average_precision=page.blank["average_precision"],
            ),
        )
    return View(
        caveat=_caveat(page),
        tiles=[
            Tile(
                name=views.metric_link(terms, metric),
                figure=views.shown(terms, metric.of(page.model)),
                scale=terms.say(terms.explanation(*metric.address).scale),
            )
            for metric in score_metrics(terms)
        ],
        curves=curves,
        calibration=_calibration(page, scores.reliability) if scores.reliability else None,
    )


def _caveat(page: Page) -> str:
    say, forecast = page.terms.say, page.model.forecast
    assert forecast
    best_few = forecast.scores.best_few
    if best_few and best_few.length > 1:
        return say("Only the scores of each row’s likeliest classes are known, so there are no curves.")
    if not forecast.are_probabilities:
        return say(
            "These scores are not probabilities, which lie between 0 and 1 and sum to 1, so only the ranking "
            "metrics are given."
        )
    if not forecast.scores.columns:
        return say("Only the confidence in the predicted class is known, so only calibration is measured.")
    return ""


def _calibration(page: Page, bins: Reliability) -> Calibration:
    terms, numbers = page.terms, page.terms.numbers
    return Calibration(
        chart=page.draw("reliability", reliability_chart(page.plain_terms, bins)),
        headings=[*reliability_axes(terms, bins), terms.amount_heading()],
        label="" if bins.label is None else terms.label(bins.label),
        bins=[
            [numbers.score(confidence), numbers.score(accuracy), numbers.amount(weight)]
            for confidence, accuracy, weight in zip(bins.confidence, bins.accuracy, bins.weight, strict=True)
        ],
    )


SECTION = Section("scores", N_("Scores"), view, needs_class_data=True)
