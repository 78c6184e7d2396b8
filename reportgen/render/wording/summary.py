"""What every medium opens with: the lead, the headline figures, the verdict, gates and findings."""

import math
from typing import NamedTuple

from reportgen.analysis.comparison import DECIDING, Comparison
from reportgen.analysis.gates import Gate
from reportgen.analysis.intervals import Estimate
from reportgen.render.translator import N_
from reportgen.render.wording.findings import Finding, word_observation, word_warning
from reportgen.render.wording.notices import word_notice
from reportgen.render.wording.origin import word_origin
from reportgen.render.wording.terms import Terms
from reportgen.tally import Address, Pairing

HEADLINES = (("overall", "accuracy"), ("macro", "f1"), ("weighted", "f1"), ("overall", "mcc"))
MAX_FINDINGS = 6

_VERDICTS = {
    "better": N_("Better than the baseline."),
    "worse": N_("Worse than the baseline."),
    "mixed": N_("Mixed: better than the baseline in one way, worse in another."),
    "unclear": N_("No clear difference from the baseline."),
}


class Headline(NamedTuple):
    scope: str
    key: str
    name: str
    estimate: Estimate
    meaning: str


class WordedGate(NamedTuple):
    passed: bool
    rule: str
    detail: str


class Summary(Terms):
    def lead(self) -> str:
        model, file = self.model, self.model.model.file
        size = self.say(
            "{rows}, {classes}",
            rows=self.rows(model.matrix.rows),
            classes=self.say_count("{n} class", "{n} classes", len(model.tables)),
        )
        facts = {
            "data": self.translator.quote(file) if file else self.say("this data"),
            "size": size,
            "accuracy": self.numbers.percent(model.accuracy.value),
        }
        if self.weighted:
            return self.say(
                "On {data} ({size}), the model is right for {accuracy} of the total weight.", **facts
            )
        return self.say("On {data} ({size}), the model is right {accuracy} of the time.", **facts)

    def headlines(self) -> list[Headline]:
        summary = self.model.summary
        meanings = [
            self.translator.join([self.say("The share that is right."), self.guessing()]),
            self.say("How well each class is found without false alarms. All count equally."),
            self.say("The same measure, but larger classes count for more."),
            self.of_rows_with_weight(
                self.say("Undefined, because the true or the predicted label never varies.")
            )
            if math.isnan(summary["overall", "mcc"].value)
            else self.say("How closely predictions follow the truth: 0 is chance and 1 is perfect."),
        ]
        return [
            Headline(*address, self.name(*address), summary[address], meaning)
            for address, meaning in zip(HEADLINES, meanings, strict=True)
        ]

    def score_headlines(self) -> list[Address]:
        figures = self.evaluation.figures
        return [
            (scope, key)
            for scope, key in self.model.summary
            if figures.needs_scores(scope, key) and scope != "weighted"
        ]

    def warnings(self) -> list[Finding]:
        return [word_warning(self, notice) for notice in self.evaluation.findings.warnings]

    def observations(self) -> list[Finding]:
        """Warnings are never dropped, so they crowd these out."""
        findings = self.evaluation.findings
        room = max(MAX_FINDINGS - len(findings.warnings), 2)
        return [word_observation(self, notice) for notice in findings.observations[:room]]

    def notices(self) -> list[str]:
        return [word_notice(self, notice) for notice in self.evaluation.notices]

    def sources(self) -> list[str]:
        return list(word_origin(self))

    def verdict(self, comparison: Comparison) -> Finding:
        moves = [
            self.say(
                "{metric} {change} ({interval})",
                metric=self.compared_name(*address),
                change=self.numbers.change(comparison.summary[address].value),
                interval=self.translator.change_interval(comparison.summary[address]),
            )
            for address in DECIDING
        ]
        return Finding(
            self.say(_VERDICTS[comparison.verdict]),
            self.translator.join(
                [self.translator.join(moves, "; ") + ".", self._fixed_and_broken(comparison)]
            ),
        )

    def _fixed_and_broken(self, comparison: Comparison) -> str:
        if comparison.fixed is None or comparison.broken is None:
            return self.say("The comparison is unpaired.")
        facts = {
            "fixed": self.numbers.amount(comparison.fixed),
            "broken": self.numbers.amount(comparison.broken),
        }
        if comparison.p_value is None:
            return self.say("Rows fixed: {fixed}; broken: {broken}.", **facts)
        test = self.numbers.p_value(comparison.p_value)
        return self.say("Rows fixed: {fixed}; broken: {broken} (exact McNemar test, {p}).", p=test, **facts)

    def pairing(self, comparison: Comparison) -> str:
        baseline = comparison.baseline.model
        which = ""
        if name := baseline.file:
            which = self.say("The baseline is {file}.", file=self.translator.quote(name))
        if not comparison.paired:
            how = self.say(
                "It is a stored report, so rows are unpaired and the intervals are wider than they need be."
            )
        elif baseline.pairing is Pairing.BY_ID:
            how = self.say("Rows are paired by id.")
        elif baseline.pairing is Pairing.BY_POSITION:
            how = self.say("Rows are paired by position.")
        else:
            how = self.say("Both models’ predictions are paired in the same rows.")
        return self.translator.join([which, how])

    def class_changes(self, comparison: Comparison) -> str:
        up, down = comparison.clear_count(1), comparison.clear_count(-1)
        if not up and not down:
            return self.say("No single class’s F1 changed by more than noise.")
        return self.say(
            "Classes whose F1 changed by more than noise: {up} up, {down} down.",
            up=self.numbers.amount(up),
            down=self.numbers.amount(down),
        )

    def gate_heading(self) -> str:
        gates = self.evaluation.gates
        if failed := sum(not gate.passed for gate in gates):
            return self.say_count("{n} requirement failed.", "{n} requirements failed.", failed)
        return self.say("All requirements are met.")

    def gates(self) -> list[WordedGate]:
        """Failures first."""
        return [
            WordedGate(gate.passed, self.translator.quote(gate.rule.text, 120), self._gate_detail(gate))
            for gate in sorted(self.evaluation.gates, key=lambda gate: gate.passed)
        ]

    def _gate_detail(self, gate: Gate) -> str:
        if math.isnan(gate.value):
            detail = self.say("the value is undefined")
        elif math.isnan(gate.bound):
            detail = self.say("{value}; the baseline is undefined", value=self.numbers.score(gate.value))
        else:
            value, bound = self.numbers.apart(gate.value, gate.bound)
            if gate.passed:
                value = self.numbers.score(gate.value)
            message = (
                N_("{value}, needs at least {bound}")
                if gate.rule.at_least
                else N_("{value}, needs at most {bound}")
            )
            detail = self.say(message, value=value, bound=bound)
        if gate.failing:
            return self.say(
                "fails for {labels}; at worst: {detail}", labels=self.some_labels(gate.failing), detail=detail
            )
        return self.say("at worst: {detail}", detail=detail) if gate.rule.target.scope == "every" else detail
