"""The text of `--require` rules: parsed, and never run as code."""

import re
from dataclasses import dataclass

from reportgen.analysis.addresses import ADDRESS, Target
from reportgen.errors import InputError, typed

_NUMBER = r"(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d{1,2})?"
_ON_A_FIGURE = rf"""
    (?:(?P<end>low|high)\s*\(\s*)?{ADDRESS}(?(end)\)\s*)
    (?P<operator>>=|<=)\s*
    (?:(?P<number>[+-]?{_NUMBER})|baseline(?:\s*(?P<sign>[+-])\s*(?P<offset>{_NUMBER}))?)"""
_ON_THE_VERDICT = r"verdict\s*(?P<test>==?|!=)\s*(?P<verdict>better|worse|mixed|unclear)"
_IN_SLICES = r"\s+where\s+(?P<where>[^=]+?)\s*=\s*(?P<value>.*?)|\s+by\s+(?P<by>\S.*?)"
_RULE = re.compile(rf"\s*(?:{_ON_THE_VERDICT}|{_ON_A_FIGURE})(?:{_IN_SLICES})?\s*", re.VERBOSE | re.DOTALL)


@dataclass(frozen=True, kw_only=True)
class Bound:
    target: Target
    end: str  # value, low or high
    at_least: bool
    relative: bool  # `number` is added to the baseline's value
    number: float


@dataclass(frozen=True, kw_only=True)
class VerdictTest:
    verdict: str
    must_be: bool


@dataclass(frozen=True, kw_only=True)
class Rule:
    text: str
    test: Bound | VerdictTest
    column: str | None  # of the slices in which it must hold
    value: str | None  # of the one slice; None for every one

    @property
    def is_on_every_slice(self) -> bool:
        return self.column is not None and self.value is None


def parse_rule(text: str) -> Rule:
    match = _RULE.fullmatch(text)
    if not match:
        raise InputError(
            f"--require {typed(text)} is not a rule. Write a figure, >= or <=, and a bound, in double "
            'quotes: "accuracy>=0.9", "low(recall[spam])>=0.95", "every.recall>=0.5", '
            '"macro.f1>=baseline-0.01" or "verdict!=worse". It may end with "where COL=VALUE" or "by COL".'
        )
    test: Bound | VerdictTest
    if match["verdict"]:
        test = VerdictTest(verdict=match["verdict"], must_be=match["test"] != "!=")
    else:
        offset = (match["sign"] or "") + (match["offset"] or "0")
        test = Bound(
            target=Target.of(match),
            end=match["end"] or "value",
            at_least=match["operator"] == ">=",
            relative=not match["number"],
            number=float(match["number"] or offset),
        )
    return Rule(text=text, test=test, column=match["where"] or match["by"], value=match["value"])
