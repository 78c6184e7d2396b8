"""A voice that knows one evaluation's labels, units and metrics."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from reportgen.analysis.evaluation import Evaluation
from reportgen.render.voice import LABEL_WIDTH, Voice
from reportgen.render.wording.explanations import OF_CLASSES, OVERALL, Explanation, explain_f_beta
from reportgen.tally import NO_LABEL
from reportgen.text import shorten_apart, visible


class Speaker:
    def __init__(self, evaluation: Evaluation, voice: Voice) -> None:
        self.evaluation, self.voice, self.numbers = evaluation, voice, voice.numbers
        self.say, self.say_count = voice.say, voice.say_count
        self.weighted = evaluation.tally.weighted
        self.explanations = OF_CLASSES | {
            metric.key: explain_f_beta(metric, voice)
            for metric in evaluation.metrics
            if metric.beta and metric.key not in OF_CLASSES
        }

    @cached_property
    def _short_labels(self) -> list[str]:
        return shorten_apart(list(map(visible, self.evaluation.tally.labels)), LABEL_WIDTH)

    def label(self, label: int) -> str:
        if label == NO_LABEL:
            return self.say("no prediction")
        return self.voice.quote(self._short_labels[label])

    def class_names(self, positions: Iterable[int]) -> list[str]:
        """Unquoted, for a chart."""
        classes = self.evaluation.model.confusion.classes
        return [self.evaluation.tally.labels[classes[place]] for place in positions]

    def some_labels(self, labels: Sequence[int]) -> str:
        return self.voice.quote_some([self._short_labels[label] for label in labels])

    def slice_value(self, value: str | None) -> str:
        return self.say("(missing)") if value is None else self.voice.quote(value)

    def rows(self, number: int) -> str:
        return self.say_count("{n} row", "{n} rows", number)

    def amount(self, value: float) -> str:
        """Rows, or with weights their total weight, which is never called a number of rows."""
        if self.weighted:
            return self.say("a weight of {weight}", weight=self.numbers.amount(value))
        return self.rows(round(value))

    def explanation(self, scope: str, key: str) -> Explanation:
        return OVERALL[key] if scope == "overall" else self.explanations[key]

    def name(self, scope: str, key: str) -> str:
        name = self.say(self.explanation(scope, key).name)
        if scope == "macro" and not name.isupper():
            return self.say("{metric} (macro)", metric=name)
        if scope == "macro":
            return self.say("Macro {metric}", metric=name)
        return self.say("Weighted {metric}", metric=name) if scope == "weighted" else name
