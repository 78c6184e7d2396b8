"""`--require` rules: parsed, never run as code, and checked against unrounded figures."""

import math
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from reportgen.analysis.comparison import Comparison
from reportgen.analysis.figures.catalogue import Catalogue
from reportgen.analysis.intervals import Estimate, Estimates
from reportgen.analysis.performance import Performance
from reportgen.errors import InputError, quoted, suggestion
from reportgen.tally import Address

TOLERANCE = 1e-12
_NUMBER = r"(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d{1,2})?"
_RULE = re.compile(
    rf"""\s*(?P<name>[\w.-]+)\s*(?:\[(?P<label>.+)\]\s*)?(?P<operator>>=|<=)\s*
    (?:(?P<number>[+-]?{_NUMBER})|baseline(?:\s*(?P<sign>[+-])\s*(?P<offset>{_NUMBER}))?)\s*""",
    re.VERBOSE | re.DOTALL,
)


@dataclass(frozen=True)
class Rule:
    text: str
    scope: str  # overall, macro, weighted, every or class
    key: str
    label: str | None
    at_least: bool
    relative: bool  # `bound` is added to the baseline's value
    bound: float


@dataclass(frozen=True)
class Gate:
    """A checked rule. For a rule on every class, `value` and `bound` are the worst class's."""

    rule: Rule
    passed: bool
    value: float
    bound: float
    failing: tuple[int, ...]  # labels that break a rule on every class, worst first
    baseline_undefined: bool


def parse_rule(text: str) -> Rule:
    match = _RULE.fullmatch(text)
    if not match:
        raise InputError(
            f"--require {quoted(text)} is not a rule. Write a figure, >= or <=, and a bound, in double "
            'quotes: "accuracy>=0.9", "recall[spam]>=0.95", "every.recall>=0.5" or "macro.f1>=baseline-0.01".'
        )
    name = re.sub(r"(?<=\d)\.(?=\d)", "_", match["name"].lower())  # f0.5 is f0_5
    if match["label"]:
        scope, key = "class", name
    else:
        scope, _, key = name.rpartition(".")
    offset = (match["sign"] or "") + (match["offset"] or "0")
    return Rule(
        text=text,
        scope=scope or "overall",
        key=key,
        label=match["label"],
        at_least=match["operator"] == ">=",
        relative=not match["number"],
        bound=float(match["number"] or offset),
    )


def check(
    rule: Rule, model: Performance, comparison: Comparison | None, labels: Sequence[str], figures: Catalogue
) -> Gate:
    _refuse_unknown_figure(rule, model, figures, "")
    classes = _classes(rule, model, labels)
    if not rule.relative:
        values = _values(rule, model, model.summary, classes)
        bounds = np.full_like(values, rule.bound)
    elif comparison is None:
        raise InputError(f"--require {quoted(rule.text)} needs --baseline or --baseline-pred.")
    else:
        _refuse_unknown_figure(rule, comparison.baseline, figures, " for the baseline")
        vanished = []
        if rule.scope == "every":  # a class that the baseline has and the model lacks fails
            vanished = np.setdiff1d(comparison.baseline.tables.true_classes, classes).tolist()
        values = np.append(_values(rule, model, comparison.new, classes), np.full(len(vanished), np.nan))
        classes += vanished
        bounds = rule.bound + _values(rule, comparison.baseline, comparison.old, classes)

    margins = (values - bounds) * (1 if rule.at_least else -1)
    margins[np.isnan(bounds)] = math.inf  # there is nothing to fall short of
    margins[np.isnan(values)] = -math.inf
    order = np.argsort(margins, kind="stable")
    failing = order[margins[order] < -TOLERANCE]
    return Gate(
        rule,
        passed=not len(failing),
        value=float(values[order[0]]),
        bound=float(bounds[order[0]]),
        failing=tuple(classes[place] for place in failing) if rule.scope == "every" else (),
        baseline_undefined=bool((margins == math.inf).any()),
    )


def _class_figures(model: Performance) -> dict[str, Estimates]:
    return {**model.per_class, "support": Estimates.without_intervals(model.tables.support)}


def _written(scope: str, key: str) -> str:
    return key if scope == "overall" else f"{scope}.{key}"


def _refuse_unknown_figure(rule: Rule, model: Performance, figures: Catalogue, whose: str) -> None:
    keys = _class_figures(model)
    if rule.scope == "class":
        wanted, known = rule.key, list(keys)
    else:
        wanted = _written(rule.scope, rule.key)
        known = [_written(*address) for address in model.summary] + [f"every.{key}" for key in keys]
    if wanted in known:
        return
    needs_scores = figures.needs_scores("overall", rule.key) or figures.needs_scores("class", rule.key)
    if needs_scores and not any(name.endswith(rule.key) for name in known):
        hint = "It needs scores: columns of class probabilities, --score or --confidence."
    elif needs_scores and rule.key in keys and ("macro", rule.key) not in model.summary:
        hint = f"An average needs the scores of every class. Name the scored one, as in {rule.key}[LABEL]."
    elif rule.key in keys and ("macro", rule.key) not in model.summary:
        hint = f"It has no average. Say whose: every.{rule.key} or {rule.key}[LABEL]."
    elif rule.key in keys and rule.scope == "overall":
        hint = f"Say whose: macro.{rule.key}, weighted.{rule.key}, every.{rule.key} or {rule.key}[LABEL]."
    else:
        other_beta = " Add an F-beta with --beta." if re.fullmatch(r"f[\d_]+", rule.key) else ""
        hint = suggestion(wanted, known) + other_beta
    raise InputError(f"--require {quoted(rule.text)}: there is no figure {quoted(wanted)}{whose}. {hint}")


def _classes(rule: Rule, model: Performance, labels: Sequence[str]) -> list[int]:
    if rule.scope == "every":
        return list(model.tables.true_classes.tolist())
    if rule.label is None:
        return []
    known = {labels[label]: label for label in model.tables.classes.tolist()}
    for spelling in (rule.label, unicodedata.normalize("NFC", rule.label.strip())):
        if spelling in known:
            return [known[spelling]]
    raise InputError(
        f"--require {quoted(rule.text)}: there is no class {quoted(rule.label)}. "
        + suggestion(rule.label, known)
    )


def _values(
    rule: Rule, model: Performance, summary: Mapping[Address, Estimate], classes: list[int]
) -> np.ndarray:
    if not classes:
        return np.array([summary[rule.scope, rule.key].value])
    return np.append(_class_figures(model)[rule.key].value, np.nan)[model.tables.position[classes]]
