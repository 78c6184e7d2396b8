"""`--require` rules: parsed, never run as code, and checked against unrounded figures."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from reportgen.analysis.addresses import (
    ADDRESS,
    Target,
    UnknownAddress,
    class_figures,
    classes_of,
    refuse_unknown_figure,
)
from reportgen.analysis.comparison import Comparison
from reportgen.analysis.figures.catalogue import Catalogue
from reportgen.analysis.intervals import Estimate
from reportgen.analysis.performance import Performance
from reportgen.errors import InputError, typed
from reportgen.sums import Floats
from reportgen.tally import Address, Tally

TOLERANCE = 1e-12
_NUMBER = r"(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d{1,2})?"
_RULE = re.compile(
    rf"""\s*{ADDRESS}(?P<operator>>=|<=)\s*
    (?:(?P<number>[+-]?{_NUMBER})|baseline(?:\s*(?P<sign>[+-])\s*(?P<offset>{_NUMBER}))?)\s*""",
    re.VERBOSE | re.DOTALL,
)


@dataclass(frozen=True)
class Rule:
    text: str
    target: Target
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
            f"--require {typed(text)} is not a rule. Write a figure, >= or <=, and a bound, in double "
            'quotes: "accuracy>=0.9", "recall[spam]>=0.95", "every.recall>=0.5" or "macro.f1>=baseline-0.01".'
        )
    offset = (match["sign"] or "") + (match["offset"] or "0")
    return Rule(
        text=text,
        target=Target.of(match),
        at_least=match["operator"] == ">=",
        relative=not match["number"],
        bound=float(match["number"] or offset),
    )


def check(
    rule: Rule, model: Performance, comparison: Comparison | None, tally: Tally, figures: Catalogue
) -> Gate:
    target = rule.target
    try:
        refuse_unknown_figure(target, model, figures, "")
        classes = classes_of(target, model, tally)
        if rule.relative and comparison:
            refuse_unknown_figure(target, comparison.baseline, figures, " for the baseline")
    except UnknownAddress as error:
        raise InputError(f"--require {typed(rule.text)}: {error.message}") from None

    if not rule.relative:
        values = _values(target, model, model.summary, classes)
        bounds = np.full_like(values, rule.bound)
    elif comparison is None:
        raise InputError(f"--require {typed(rule.text)} needs --baseline or --baseline-pred.")
    else:
        vanished = []
        if target.scope == "every":  # a class that the baseline has and the model lacks fails
            vanished = np.setdiff1d(comparison.baseline.tables.true_classes, classes).tolist()
        values = np.append(_values(target, model, comparison.new, classes), np.full(len(vanished), np.nan))
        classes += vanished
        bounds = rule.bound + _values(target, comparison.baseline, comparison.old, classes)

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
        failing=tuple(classes[place] for place in failing) if target.scope == "every" else (),
        baseline_undefined=bool((margins == math.inf).any()),
    )


def _values(
    target: Target, model: Performance, summary: Mapping[Address, Estimate], classes: list[int]
) -> Floats:
    if not classes:
        return np.array([summary[target.scope, target.key].value])
    return np.append(class_figures(model)[target.key].value, np.nan)[model.tables.position[classes]]
