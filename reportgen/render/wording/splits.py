"""Folds and runs in words."""

from reportgen.analysis.metric import Metric
from reportgen.analysis.splits import Splits
from reportgen.render.wording.headlines import headlines
from reportgen.render.wording.terms import Terms


def pooling(terms: Terms) -> list[str]:
    folds, runs = terms.evaluation.folds, terms.evaluation.runs
    sentences = []
    if folds:
        sentences.append(
            terms.say_count(
                "Figures are pooled over {n} fold.", "Figures are pooled over {n} folds.", len(folds.parts)
            )
        )
    if runs:
        sentences.append(
            terms.say_count(
                "Counts are the means of {n} run.", "Counts are the means of {n} runs.", len(runs.parts)
            )
        )
    return sentences


def split_metrics(terms: Terms) -> list[Metric]:
    """The one that decides comes first."""
    board = terms.evaluation.leaderboard
    return list(
        dict.fromkeys([*([board.metric] if board else []), *(one.metric for one in headlines(terms))])
    )


def over_folds(terms: Terms, folds: Splits) -> str:
    if len(folds.fits) > len(folds.parts):
        return terms.say("Mean ± standard deviation over every fold of every run ({n})", n=len(folds.fits))
    return terms.say("Mean ± standard deviation over the folds")


def over_runs(terms: Terms) -> str:
    return terms.say("Mean ± standard deviation over the runs")


def what_folds_leave_out(terms: Terms) -> str:
    return terms.say(
        "The pooled intervals cover the luck of the test rows, but not that of training. The folds’ training "
        "sets overlap, so neither these intervals nor the spread between folds show how much a model trained "
        "on new data would differ."
    )


def spread_lines(terms: Terms) -> list[str]:
    """For the terminal and the Markdown."""

    def line(heading: str, splits: Splits) -> str:
        figures = [
            terms.translator.join([terms.metric_name(metric), terms.numbers.spread(splits.spread(metric))])
            for metric in split_metrics(terms)[:2]
        ]
        return terms.say(
            "{heading}: {figures}.", heading=heading, figures=terms.translator.join(figures, "; ")
        )

    folds, runs = terms.evaluation.folds, terms.evaluation.runs
    lines = [line(over_folds(terms, folds), folds), what_folds_leave_out(terms)] if folds else []
    return [*lines, line(over_runs(terms), runs)] if runs else lines
