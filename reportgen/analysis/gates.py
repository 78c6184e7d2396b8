"""Rules checked against unrounded figures, on all the rows or on slices."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from reportgen.analysis.addresses import UnknownAddress, classes_of, refuse_unknown_figure
from reportgen.analysis.figures.catalogue import Catalogue
from reportgen.analysis.intervals import Estimate
from reportgen.analysis.metric import Metric
from reportgen.analysis.performance import Performance
from reportgen.analysis.rules import Bound, Rule, VerdictTest
from reportgen.analysis.slices import Part
from reportgen.errors import InputError, quoted, suggestion, typed
from reportgen.tally import Model, Tally
from reportgen.text import plain

TOLERANCE = 1e-12


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """A rule applied in one place."""

    margin: float  # negative if the rule is broken
    part: Part
    label: int | None = None  # for a rule on every class
    value: float = math.nan
    bound: float = math.nan

    @property
    def holds(self) -> bool:
        return self.margin >= -TOLERANCE


@dataclass(frozen=True)
class Gate:
    rule: Rule
    outcomes: tuple[Outcome, ...]  # worst first

    @property
    def worst(self) -> Outcome:
        return self.outcomes[0]

    @property
    def passed(self) -> bool:
        return self.worst.holds

    @property
    def failing(self) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if not outcome.holds]

    @property
    def is_on_many(self) -> bool:
        """Whether the rule is on every class or every slice, so that an outcome must say whose it is."""
        return self.worst.label is not None or self.rule.is_on_every_slice

    @property
    def baseline_undefined(self) -> bool:
        """Whether it holds somewhere only because the baseline has no value there."""
        return self.outcomes[-1].margin == math.inf


def check(rule: Rule, whole: Part, slices: Sequence[Part], tally: Tally, figures: Catalogue) -> Gate:
    test = rule.test
    try:
        if rule.column:
            _refuse_to_slice_a_stored_report(whole.performance.model)
        parts = _slices_of(rule, slices) if rule.column else [whole]
        if isinstance(test, VerdictTest) or test.relative:
            _refuse_without_a_baseline(whole, parts)
        if isinstance(test, VerdictTest):
            assert whole.comparison
            parts = _with_the_class(parts, whole.comparison.metric)
            outcomes = [_verdict_outcome(test, part) for part in parts]
        else:
            _refuse_what_cannot_be_bounded(test, whole, figures)
            named = classes_of(test.target, whole.performance, tally)
            if test.target.scope == "class":
                parts = _with_the_class(parts, Metric("class", test.target.key, named[0]))
            outcomes = [outcome for part in parts for outcome in _bound_outcomes(test, part, named)]
    except UnknownAddress as error:
        raise InputError(f"--require {typed(rule.text)}: {error.message}") from None
    return Gate(rule, tuple(sorted(outcomes, key=lambda outcome: outcome.margin)))


def _slices_of(rule: Rule, slices: Sequence[Part]) -> list[Part]:
    assert rule.column
    parts = [part for part in slices if part.column == rule.column]
    if not parts:
        parts = [part for part in slices if plain(part.column) == plain(rule.column)]
    if not parts:
        raise UnknownAddress(f"there are no slices by {quoted(rule.column)}. Give that column with --by COL.")
    if rule.value is None:
        return parts
    by_value = {part.value or "": part for part in parts}
    if rule.value in by_value:
        return [by_value[rule.value]]
    loosely = rule.value.casefold().removesuffix(".0")
    matches = [value for value in by_value if value.casefold() == loosely]
    if len(matches) != 1:
        nearest = suggestion(rule.value, by_value)
        raise UnknownAddress(f"no row has {quoted(rule.value)} in {quoted(rule.column)}. {nearest}")
    return [by_value[matches[0]]]


def _refuse_to_slice_a_stored_report(model: Model) -> None:
    if not model.is_paired:
        raise UnknownAddress(
            f"{quoted(model.name)} is a stored report, which has no rows to slice. Give its predictions, or "
            "name another model with --detail NAME."
        )


def _refuse_without_a_baseline(whole: Part, parts: Sequence[Part]) -> None:
    if whole.comparison is None:
        raise UnknownAddress("it needs --baseline or --baseline-pred.")
    if parts[0].comparison is None:
        raise UnknownAddress("a stored baseline has no rows to slice. Give the other model's predictions.")


def _refuse_what_cannot_be_bounded(test: Bound, whole: Part, figures: Catalogue) -> None:
    refuse_unknown_figure(test.target, whole.performance, figures)
    if test.relative and whole.comparison:
        refuse_unknown_figure(test.target, whole.comparison.baseline, figures, " for the baseline")
    if test.end != "value" and test.target.key == "support":
        raise UnknownAddress("support is a count, and has no interval.")


def _verdict_outcome(test: VerdictTest, part: Part) -> Outcome:
    assert part.comparison
    if part.comparison.metric_is_undefined:
        return Outcome(margin=-math.inf, part=part)
    holds = (part.comparison.verdict == test.verdict) == test.must_be
    return Outcome(margin=0 if holds else -1, part=part)


def _bound_outcomes(test: Bound, part: Part, named: list[int]) -> Iterator[Outcome]:
    is_on_every_class = test.target.scope == "every"
    labels: Sequence[int | None] = named or [None]
    if is_on_every_class:
        every = set(part.performance.tables.true_classes.tolist())
        if part.comparison and test.relative:  # a class that the baseline has and the model lacks fails
            every.update(part.comparison.baseline.tables.true_classes.tolist())
        labels = sorted(every)
    for label in labels:
        value, bound = _value_and_bound(test, part, Metric(test.target.scope, test.target.key, label))
        yield Outcome(
            margin=_margin(value, bound, test.at_least),
            part=part,
            label=label if is_on_every_class else None,
            value=value,
            bound=bound,
        )


def _value_and_bound(test: Bound, part: Part, metric: Metric) -> tuple[float, float]:
    new = _estimate(metric, part.performance)
    if not test.relative:
        return getattr(new, test.end), test.number
    comparison = part.comparison
    assert comparison
    old = _estimate(metric, comparison.baseline)
    if metric.label is None:  # averages are compared over the true classes
        new, old = comparison.new.get(metric.address, new), comparison.old.get(metric.address, old)
    if test.end == "value" or math.isnan(old.value):
        return getattr(new, test.end), old.value + test.number
    return getattr(part.change(metric), test.end), test.number


def _estimate(metric: Metric, model: Performance) -> Estimate:
    estimate = metric.of(model)
    if metric.address == ("class", "support") and math.isnan(estimate.value):
        return Estimate(0.0)  # the class does not occur in these rows
    return estimate


def _margin(value: float, bound: float, at_least: bool) -> float:
    if math.isnan(value):
        return -math.inf
    if math.isnan(bound):
        return math.inf  # there is nothing to fall short of
    return value - bound if at_least else bound - value


def _with_the_class(parts: list[Part], metric: Metric | None) -> list[Part]:
    """A slice with no rows of the one class that a figure is about cannot be judged by it."""
    if metric is None or metric.label is None or metric.key == "support":
        return parts
    return [part for part in parts if metric.applies_to(part.performance)] or parts
