"""The short summary that the command prints."""

from reportgen.analysis.evaluation import Evaluation
from reportgen.render.translator import Translator
from reportgen.render.wording.headlines import headlines
from reportgen.render.wording.summary import Summary
from reportgen.render.wording.verdict import word_verdict


def summary_lines(evaluation: Evaluation, language: str) -> list[str]:
    summary = Summary(evaluation, Translator(language))
    numbers, comparison = summary.numbers, evaluation.comparison
    lines = [*failure_lines(evaluation, language), summary.lead(), ""]
    if comparison:
        lines[-1:] = [*word_verdict(summary, comparison), summary.pairing(comparison, with_test=False), ""]
    figures = headlines(summary)
    room = max(len(headline.name) for headline in figures)
    for headline in figures:
        interval = numbers.interval(headline.estimate)
        parts = [
            headline.name.ljust(room),
            numbers.score(headline.estimate.value),
            interval and f"({interval})",
        ]
        if comparison:
            parts.append(numbers.change(headline.metric.among(comparison, evaluation.model.tables).value))
        lines.append("  " + "  ".join(filter(None, parts)))
    lines += ["", summary.guessing(), *summary.sources()]
    if evaluation.gates and evaluation.passed:
        lines.append(summary.gate_heading())
    return lines


def failure_lines(evaluation: Evaluation, language: str) -> list[str]:
    summary = Summary(evaluation, Translator(language))
    failures = [f"  {gate.rule}: {gate.detail}" for gate in summary.gates() if not gate.passed]
    return [summary.gate_heading(), *failures, ""] if failures else []


def notice_lines(evaluation: Evaluation, language: str) -> list[str]:
    summary = Summary(evaluation, Translator(language))
    return [
        *(summary.say("Warning: {text}", text=" ".join(warning)) for warning in summary.warnings()),
        *(summary.say("Note: {text}", text=notice) for notice in summary.notices()),
    ]
