"""What every medium opens with: the lead, gates, findings and notes."""

from reportgen.analysis import leaning
from reportgen.analysis.comparison import Comparison
from reportgen.render.wording.findings import word_observation
from reportgen.render.wording.gates import WordedGate, word_gate
from reportgen.render.wording.headlines import caught
from reportgen.render.wording.notices import word_notice
from reportgen.render.wording.origin import word_origin
from reportgen.render.wording.splits import pooling
from reportgen.render.wording.terms import Finding, Terms
from reportgen.render.wording.warnings import word_warning
from reportgen.tally import Pairing

MAX_FINDINGS = 6


class Summary(Terms):
    def lead(self) -> str:
        model, file = self.model, self.model.model.file
        facts = {
            "data": self.translator.quote(file) if file else self.say("this data"),
            "size": self.size(model),
            "accuracy": self.numbers.percent(model.accuracy.value),
        }
        if (leading := self.evaluation.leading) is not None:
            opening = self.say("The model was tested on {data} ({size}).", **facts)
            return self.translator.join(
                [opening, caught(self, leading), self._chosen_figure(), *pooling(self)]
            )
        if self.is_multilabel:
            opening = self.say(
                "On {data} ({size}), the model finds {recall} of the true labels, and {precision} of those "
                "that it gives are right.",
                recall=self.numbers.percent(model.summary["micro", "recall"].value),
                precision=self.numbers.percent(model.summary["micro", "precision"].value),
                **facts,
            )
        elif self.weighted:
            opening = self.say(
                "On {data} ({size}), the model is right for {accuracy} of the total weight.", **facts
            )
        else:
            opening = self.say("On {data} ({size}), the model is right {accuracy} of the time.", **facts)
        return self.translator.join([opening, self._chosen_figure(), *pooling(self)])

    def _chosen_figure(self) -> str:
        if (metric := self.evaluation.metric) is None:
            return ""
        value = self.numbers.score(metric.of(self.model).value)
        return self.say(
            "{metric}, the figure that decides, is {value}.", metric=self.metric_name(metric), value=value
        )

    def warnings(self) -> list[Finding]:
        return [word_warning(self, notice) for notice in self.evaluation.findings.warnings]

    def observations(self) -> list[Finding]:
        """Warnings are never dropped, so they crowd these out; but for which way the totals lean."""
        findings = self.evaluation.findings
        lean = [notice for notice in findings.observations if notice.code in leaning.CODES][:1]
        others = [notice for notice in findings.observations if notice not in lean]
        kept = [*lean, *others[: max(MAX_FINDINGS - len(findings.warnings) - len(lean), 2)]]
        return [word_observation(self, notice) for notice in findings.observations if notice in kept]

    def notices(self) -> list[str]:
        return [word_notice(self, notice) for notice in self.evaluation.notices]

    def sources(self) -> list[str]:
        return list(word_origin(self))

    def pairing(self, comparison: Comparison, *, with_test: bool) -> str:
        baseline = comparison.baseline.model
        which = ""
        if name := baseline.file:
            which = self.say("The baseline is {file}.", file=self.translator.quote(name))
        if baseline.is_paired and not comparison.paired:
            how = self.say("The model is a stored report, so rows are unpaired and the intervals are wide.")
        elif not comparison.paired:
            how = self.say(
                "It is a stored report, so rows are unpaired and the intervals are wider than they need be."
            )
        elif baseline.pairing is Pairing.BY_ID:
            how = self.say("Rows are paired by id.")
        elif baseline.pairing is Pairing.BY_POSITION:
            how = self.say("Rows are paired by position.")
        else:
            how = self.say("Both models’ predictions are paired in the same rows.")
        test = ""
        if comparison.p_value is not None:
            test = self.say(
                "Rows fixed: {fixed}; broken: {broken} (exact McNemar test, {p}).",
                fixed=self.numbers.amount(comparison.fixed or 0),
                broken=self.numbers.amount(comparison.broken or 0),
                p=self.numbers.p_value(comparison.p_value),
            )
        return self.translator.join([which, how, test if with_test else ""])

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
        heading = self.say("All requirements are met.")
        if failed := sum(not gate.passed for gate in self.evaluation.gates):
            heading = self.say_count("{n} requirement failed.", "{n} requirements failed.", failed)
        if board := self.evaluation.leaderboard:
            whose = self.say("The rules were checked on {model}.", model=self.model_name(board.detail))
            return self.translator.join([heading, whose])
        return heading

    def gates(self) -> list[WordedGate]:
        """Failures first."""
        return [word_gate(self, gate) for gate in sorted(self.evaluation.gates, key=lambda gate: gate.passed)]
