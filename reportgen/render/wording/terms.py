"""What one report calls its labels, amounts and figures."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from reportgen.analysis.evaluation import Evaluation
from reportgen.analysis.leaderboard import Entry
from reportgen.analysis.metric import Metric
from reportgen.analysis.performance import Performance
from reportgen.render.names import Name
from reportgen.render.translator import N_, N_plural, Translator
from reportgen.render.wording.explanations.explanation import Explanation
from reportgen.render.wording.explanations.of_classes import OF_CLASSES, explain_f_beta
from reportgen.render.wording.explanations.of_tasks import OF_GRADES, OF_SETS
from reportgen.render.wording.explanations.overall import OVERALL
from reportgen.tally import NO_LABEL, Level

_CLASSES, _LABELS = N_plural("{n} class", "{n} classes"), N_plural("{n} label", "{n} labels")


class Finding(NamedTuple):
    heading: str
    detail: str


class Terms:
    def __init__(
        self, evaluation: Evaluation, translator: Translator, *, links_classes: bool = False
    ) -> None:
        self._links_classes = links_classes
        self.evaluation = evaluation
        self.model = evaluation.model
        self.is_multilabel = evaluation.model.tables.is_multilabel
        self.weighted = evaluation.tally.weighted
        self._has_weightless_cells = bool((self.model.matrix.weight == 0).any())
        self.translator = translator
        self.numbers = translator.numbers
        self.say = translator.say
        self.say_count = translator.say_count
        self._overall = OVERALL | (OF_SETS if self.is_multilabel else OF_GRADES)
        self.explanations = OF_CLASSES | {
            figure.key: explain_f_beta(figure.beta, translator)
            for figure in evaluation.figures.of_tables
            if figure.beta and figure.key not in OF_CLASSES
        }

    @cached_property
    def names(self) -> list[Name]:
        """By label."""
        names = self.translator.names(self.evaluation.tally.labels)
        for label in self.model.tables.classes.tolist() if self._links_classes else ():
            names[label] = Name(names[label].short, names[label].full, label)
        return names

    def label(self, label: int) -> str:
        if label == NO_LABEL:
            return self.say("nothing") if self.is_multilabel else self.say("no prediction")
        return self.translator.name(self.names[label])

    def answer(self, answer: int) -> str:
        """What a cell of the tally holds: a label, or a set of them."""
        sets = self.evaluation.tally.sets
        if sets is None:
            return self.label(answer)
        return self.some_labels(sets[answer]) or self.say("no label")

    def beyond_the_labels(self) -> list[str]:
        """The last two rows and columns of a matrix."""
        return [self.say("(other)"), self.say("(nothing)") if self.is_multilabel else self.say("(none)")]

    def class_label(self, position: int) -> str:
        return self.label(self.model.tables.classes[position])

    def class_names(self, positions: Iterable[int]) -> list[Name]:
        """For a chart."""
        return [self.names[self.model.tables.classes[place]] for place in positions]

    def some_labels(self, labels: Sequence[int]) -> str:
        return self.translator.some(labels, self.label)

    def level_name(self, level: Level) -> str:
        return (
            self.translator.quote(level.name) if level.name else self.say("level {depth}", depth=level.depth)
        )

    def slice_value(self, value: str | None) -> str:
        return self.say("(missing)") if value is None else self.translator.name(self.slice_name(value))

    def slice_name(self, value: str | None) -> Name:
        """Of a slice, a fold or a run."""
        text = self.say("(missing)") if value is None else value
        return self._slice_names.get(text) or self.translator.names([text])[0]

    @cached_property
    def _slice_names(self) -> dict[str, Name]:
        tally = self.evaluation.tally
        names: dict[str, Name] = {}
        for slicing in filter(None, [*tally.slicings, tally.folds]):
            values = [value for value in slicing.values if value is not None]
            names |= dict(zip(values, self.translator.names(values), strict=True))
        return names

    def rows(self, number: int) -> str:
        return self.say_count("{n} row", "{n} rows", number)

    def amount(self, value: float) -> str:
        """Rows, or with weights their total weight, which is never called a number of rows."""
        if self.weighted:
            return self.say("a weight of {weight}", weight=self.numbers.amount(value))
        return self.rows(round(value))

    def amount_heading(self) -> str:
        return self.say("Total weight") if self.weighted else self.say("Rows")

    def guessing(self) -> str:
        if self.is_multilabel:
            return self.say(
                "Always answering {answer} matches {share} of the rows.",
                answer=self.answer(self.model.commonest_truth),
                share=self.numbers.percent(self.model.guessing),
            )
        support = self.model.tables.support
        message = N_("Always guessing the largest class, {label}, scores {guessing}.")
        if np.isclose(support, support.max()).sum() > 1:
            message = N_("Always guessing one of the largest classes scores {guessing}.")
        return self.say(
            message,
            label=self.label(self.model.commonest_truth),
            guessing=self.numbers.score(self.model.guessing),
        )

    def metric_name(self, metric: Metric) -> str:
        name = self.name(*metric.address)
        if metric.label is None:
            return name
        return self.say("{metric} of {label}", metric=name, label=self.label(metric.label))

    def compared_name(self, metric: Metric) -> str:
        """A figure's name, which says so if what is compared is not quite the models' own figure."""
        comparison = self.evaluation.comparison
        return self.name_among_models(
            metric, leaves_out_strays=bool(comparison and comparison.leaves_out_strays)
        )

    def name_among_models(self, metric: Metric, *, leaves_out_strays: bool) -> str:
        counts_strays = metric.scope == "macro" or (metric.scope == "micro" and not self.is_multilabel)
        of_scores = self.evaluation.figures.needs_scores(*metric.address)
        if leaves_out_strays and counts_strays and not of_scores:
            return self.say("{metric} over the true classes", metric=self.metric_name(metric))
        return self.metric_name(metric)

    def model_name(self, entry: Entry) -> str:
        return self.translator.name(self.model_names[entry.name])

    @cached_property
    def model_names(self) -> dict[str, Name]:
        assert self.evaluation.leaderboard
        told = {}
        for entry in self.evaluation.leaderboard.entries:
            # A bare number says more with its column, as in "epoch 15".
            columns = entry.performance.model.origin.models if entry.name.isdigit() else ()
            told[entry.name] = " ".join([*columns, entry.name])
        return dict(zip(told, self.translator.names(list(told.values())), strict=True))

    def size(self, model: Performance, *, only_true_classes: bool = False) -> str:
        classes = len(model.tables.true_classes) if only_true_classes else len(model.tables)
        return self.say(
            "{rows}, {classes}",
            rows=self.rows(model.matrix.rows),
            classes=self.say_count(*(_LABELS if self.is_multilabel else _CLASSES), classes),
        )

    def of_rows_with_weight(self, text: str) -> str:
        """Words such as "never" and "every" are true only of the rows that count."""
        if not self._has_weightless_cells:
            return text
        if text.endswith("."):
            return self.translator.join([text, self.say("That leaves aside the rows of weight 0.")])
        return self.say("{text}, rows of weight 0 aside", text=text)

    def explanation(self, scope: str, key: str) -> Explanation:
        return self._overall[key] if scope == "overall" else self.explanations[key]

    def name(self, scope: str, key: str) -> str:
        name = self.say(self.explanation(scope, key).name)
        if scope == "macro" and not name.isupper():
            return self.say("{metric} (macro)", metric=name)
        if scope == "macro":
            return self.say("Macro {metric}", metric=name)
        if scope == "samples":
            return self.say("{metric} (per row)", metric=name)
        if scope == "micro" and self.is_multilabel and name.isupper():
            return self.say("Micro {metric}", metric=name)
        if scope == "micro":
            return self.say("{metric} (micro)", metric=name)
        return self.say("Weighted {metric}", metric=name) if scope == "weighted" else name
