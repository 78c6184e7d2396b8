"""The figures that every medium opens with, each with a sentence on what it means here."""

import math
from typing import NamedTuple

from reportgen.analysis.class_tables import FP, TP
from reportgen.analysis.intervals import Estimate
from reportgen.analysis.metric import Metric
from reportgen.render.wording.terms import Terms
from reportgen.tally import Address

_ROW_OF_TILES = 4


class Headline(NamedTuple):
    metric: Metric
    name: str
    estimate: Estimate
    meaning: str


def metric_at(terms: Terms, address: Address) -> Metric:
    figure = terms.evaluation.figures.find(*address)
    assert figure
    return Metric(*address, higher_is_better=figure.higher_is_better)


def leading_metrics(terms: Terms) -> list[Metric]:
    """The chosen metric and the leading class's figures. A plain report has none."""
    chosen, label = terms.evaluation.metric, terms.evaluation.leading
    metrics = [chosen] if chosen else []
    if label is not None:
        of_class = (Metric("class", key, label) for key in ("recall", "precision", "average_precision", "f1"))
        metrics += [one for one in of_class if one.key != "average_precision" or _has(terms, one)]
    return list(dict.fromkeys(metrics))[:_ROW_OF_TILES]


def headlines(terms: Terms) -> list[Headline]:
    metrics = dict.fromkeys(
        [
            *leading_metrics(terms),
            *(metric_at(terms, address) for address in terms.evaluation.figures.task.headlines),
        ]
    )
    return [
        Headline(one, terms.metric_name(one), one.of(terms.model), _meaning(terms, one)) for one in metrics
    ]


def score_metrics(terms: Terms) -> list[Metric]:
    """A macro average would flatter a leading class, whose own figures therefore take its place."""
    figures, label = terms.evaluation.figures, terms.evaluation.leading
    forecast = terms.model.forecast
    if label is None and forecast and len(forecast.ranked_columns) == 1:
        [label] = forecast.ranked_columns  # one class's scores give no average
    ranking = [
        Metric("macro", figure.key) if label is None else Metric("class", figure.key, label)
        for figure in figures.of_rankings
    ]
    overall = [
        Metric("overall", key, None, figure.higher_is_better)
        for key, figure in figures.overall.items()
        if figure.needs_scores
    ]
    return [one for one in (*ranking, *overall) if one.address in terms.model.summary or _has(terms, one)]


def caught(terms: Terms, label: int) -> str:
    """A leading class's recall and precision, in counts."""
    tables, amount = terms.model.tables, terms.numbers.amount
    table, support = tables.weight[:, tables.position[label]], tables.support[tables.position[label]]
    facts = {"label": terms.label(label), "found": amount(table[TP]), "support": amount(support)}
    if terms.weighted:
        return terms.say(
            "By weight, it caught {found} of {support} {label}, with false alarms weighing {alarms}.",
            alarms=amount(table[FP]),
            **facts,
        )
    return terms.say_count(
        "It caught {found} of {support} {label}, with {n} false alarm.",
        "It caught {found} of {support} {label}, with {n} false alarms.",
        round(table[FP]),
        **facts,
    )


def _has(terms: Terms, metric: Metric) -> bool:
    return not math.isnan(metric.of(terms.model).value)


def _meaning(terms: Terms, metric: Metric) -> str:
    say, amount, tables = terms.say, terms.numbers.amount, terms.model.tables
    if metric.label is not None:
        at = tables.position[metric.label]
        found = amount(tables.weight[TP, at])
        if metric.key == "recall":
            return say("Caught {found} of {support}.", found=found, support=amount(tables.support[at]))
        if metric.key == "precision":
            alarms = amount(tables.predicted_total[at])
            return say("Alarms that were right: {found} of {alarms}.", found=found, alarms=alarms)
        if metric.key == "average_precision":
            chance = terms.numbers.score(tables.support[at] / tables.total_weight)
            return say("Precision over all thresholds. Guessing scores {chance}.", chance=chance)
    match metric.address:
        case "overall", "accuracy" if terms.is_multilabel:
            return terms.translator.join([say("The rows with every label right."), terms.guessing()])
        case "micro", "f1" if terms.is_multilabel:
            return say("How well labels are found without false alarms. Common labels count for more.")
        case "macro", "f1" if terms.is_multilabel:
            return say("The same measure, but every label counts equally, however rare.")
        case "overall", "hamming_loss":
            return say("The share of wrong yes-or-no decisions. Lower is better.")
        case "overall", "quadratic_kappa":
            return say("Closeness to the true grade: 0 is chance and 1 is perfect. Wild misses count most.")
        case "overall", "mae":
            return say("How far off a grade is, on average. Lower is better.")
        case "overall", "within_one":
            return say("The share that is right, or at most 1 off.")
        case "overall", "accuracy":
            return terms.translator.join([say("The share that is right."), terms.guessing()])
        case "macro", "f1":
            return say("How well each class is found without false alarms. All count equally.")
        case "weighted", "f1" if terms.evaluation.metric != metric:
            return say("The same measure, but larger classes count for more.")
        case "overall", "mcc" if not _has(terms, metric):
            return terms.of_rows_with_weight(
                say("Undefined, because the true or the predicted label never varies.")
            )
        case "overall", "mcc":
            return say("How closely predictions follow the truth: 0 is chance and 1 is perfect.")
    text = terms.explanation(*metric.address)
    return terms.translator.join([say(text.question), "" if metric.higher_is_better else say(text.scale)])
