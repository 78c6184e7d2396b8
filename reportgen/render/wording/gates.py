"""Checked rules in words."""

import math
from typing import NamedTuple

from reportgen.analysis.gates import Gate, Outcome
from reportgen.analysis.rules import VerdictTest
from reportgen.render.translator import N_
from reportgen.render.wording.terms import Terms

FAILURES_IN_A_LINE = 20
_VERDICTS = {"better": N_("better"), "worse": N_("worse"), "mixed": N_("mixed"), "unclear": N_("unclear")}


class WordedGate(NamedTuple):
    passed: bool
    rule: str
    detail: str
    every_failure: list[str]  # empty if the detail names them all


def word_gate(terms: Terms, gate: Gate) -> WordedGate:
    detail = _outcome(terms, gate, gate.worst)
    failing = [_whose(terms, gate, outcome) for outcome in gate.failing] if gate.is_on_many else []
    if len(failing) == 1:
        detail = terms.say("fails for {whose}: {detail}", whose=failing[0], detail=detail)
    elif gate.is_on_many:
        detail = terms.say("at worst {whose}: {detail}", whose=_whose(terms, gate, gate.worst), detail=detail)
    if len(failing) > 1:
        named = failing[:FAILURES_IN_A_LINE]
        listing = terms.translator.listing(named, len(failing) - len(named))
        detail = terms.say("fails for {labels}; {detail}", labels=listing, detail=detail)
    rule = terms.translator.quote(gate.rule.text, 120)
    return WordedGate(gate.passed, rule, detail, failing if len(failing) > FAILURES_IN_A_LINE else [])


def _whose(terms: Terms, gate: Gate, outcome: Outcome) -> str:
    in_slice = terms.slice_value(outcome.part.value)
    if outcome.label is None:
        return in_slice
    label = terms.label(outcome.label)
    if gate.rule.is_on_every_slice:
        return terms.say("{label} in {slice}", label=label, slice=in_slice)
    return label


def _outcome(terms: Terms, gate: Gate, outcome: Outcome) -> str:
    test, say, score = gate.rule.test, terms.say, terms.numbers.score
    if isinstance(test, VerdictTest):
        assert outcome.part.comparison
        if outcome.part.comparison.metric_is_undefined:
            return say("the value is undefined")
        return say("the verdict is {verdict}", verdict=say(_VERDICTS[outcome.part.comparison.verdict]))
    if math.isnan(outcome.value):
        return say("the value is undefined") if test.end == "value" else say("there is no interval")
    if math.isnan(outcome.bound):
        return say("{value}; the baseline is undefined", value=score(outcome.value))
    value, bound = terms.numbers.apart(outcome.value, outcome.bound)
    value = score(outcome.value) if outcome.holds else value
    if test.end != "value":
        ends = (
            N_("the change’s interval ends at {value}")
            if test.relative
            else N_("the interval ends at {value}")
        )
        value = say(ends, value=value)
    message = N_("{value}, needs at least {bound}") if test.at_least else N_("{value}, needs at most {bound}")
    return say(message, value=value, bound=bound)
