"""What the scores show: how well they rank rows, and whether they can be believed."""

from dataclasses import dataclass
from typing import NamedTuple

from reportgen.analysis.calibration import Reliability
from reportgen.render import views
from reportgen.render.charts.curves import precision_recall_chart, reliability_chart, roc_chart
from reportgen.render.sections.section import Page, Section
from reportgen.render.translator import N_
from reportgen.render.views import Link, Part, Shown


class Tile(NamedTuple):
    name: Link
    figure: Shown
    scale: str


class Curves(NamedTuple):
    roc: str
    precision_recall: str
    part: Part | None


class Calibration(NamedTuple):
    chart: str
    headings: list[str]
    bins: list[list[str]]


@dataclass(frozen=True, kw_only=True)
class View:
    caveat: str
    tiles: list[Tile]
    curves: Curves | None
    calibration: Calibration | None


def view(page: Page) -> View | None:
    terms, scores = page.terms, page.evaluation.scores
    if scores is None or not (scores.curves or terms.score_headlines()):
        return None
    curves = None
    if scores.curves:
        curves = Curves(
            roc=page.drawing.add(roc_chart(page.plain_terms, scores.curves)),
            precision_recall=page.drawing.add(precision_recall_chart(page.plain_terms, scores.curves)),
            part=views.part(terms, len(scores.curves), page.class_count),
        )
    return View(
        caveat=_caveat(page),
        tiles=[
            Tile(
                name=views.link(terms, *address),
                figure=views.shown(terms, page.model.summary[address]),
                scale=terms.say(terms.explanation(*address).scale),
            )
            for address in terms.score_headlines()
        ]
        + _lone_class_tiles(page),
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


def _lone_class_tiles(page: Page) -> list[Tile]:
    """One class's scores give no average, so its own figures are shown instead."""
    terms, scores = page.terms, page.evaluation.scores
    if not scores or len(scores.curves) != 1:
        return []
    position = scores.curves[0].position
    tiles = []
    for figure in page.evaluation.figures.of_rankings:
        if ("macro", figure.key) not in page.model.summary:
            link = views.link(terms, "class", figure.key)
            name = terms.say("{metric} of {label}", metric=link.text, label=terms.class_label(position))
            value = views.shown(terms, page.model.per_class[figure.key][position])
            tiles.append(
                Tile(link._replace(text=name), value, terms.say(terms.explanations[figure.key].scale))
            )
    return tiles


def _calibration(page: Page, bins: Reliability) -> Calibration:
    terms, numbers = page.terms, page.terms.numbers
    return Calibration(
        chart=page.drawing.add(reliability_chart(page.plain_terms, bins)),
        headings=[terms.say("Confidence"), terms.name("overall", "accuracy"), terms.amount_heading()],
        bins=[
            [numbers.score(confidence), numbers.score(accuracy), numbers.amount(weight)]
            for confidence, accuracy, weight in zip(bins.confidence, bins.accuracy, bins.weight, strict=True)
        ],
    )


SECTION = Section("scores", N_("Scores"), view)
