"""One class's figures as the page shows them: in its table row, its panel and the worked formulas."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from markupsafe import Markup

from reportgen.analysis.metrics import EVERY_ROW, FN, FP, MARGINS, TN, TP, Metric, Quadrants, total
from reportgen.render.voice import later, later_count
from reportgen.render.wording.explanations import WHY_UNDEFINED
from reportgen.render.wording.speaker import Speaker

COUNTS: dict[str, Quadrants] = {
    "support": MARGINS["support"],
    "tp": (TP,),
    "fp": (FP,),
    "fn": (FN,),
    "tn": (TN,),
}
# Sentences need these too, and the page's script must find them ready-made.
SUMS = {name: sums for name, sums in MARGINS.items() if name != "support"} | {
    "right": (TP, TN),
    "all": EVERY_ROW,
}
_NAME_OF = {quadrants: name for name, quadrants in (COUNTS | SUMS).items()}

# By the whole of a proportion: the phrase for rows, and the one for weights.
_SHARES = {
    "support": (
        later_count(
            "{part} of the {whole} row that is {label}", "{part} of the {whole} rows that are {label}"
        ),
        later("{part} of the {whole} units of weight in rows that are {label}"),
    ),
    "predicted": (
        later_count(
            "{part} of the {whole} row predicted as {label}",
            "{part} of the {whole} rows predicted as {label}",
        ),
        later("{part} of the {whole} units of weight in rows predicted as {label}"),
    ),
    "negatives": (
        later_count(
            "{part} of the {whole} row that is not {label}", "{part} of the {whole} rows that are not {label}"
        ),
        later("{part} of the {whole} units of weight in rows that are not {label}"),
    ),
    "rejected": (
        later_count(
            "{part} of the {whole} row not predicted as {label}",
            "{part} of the {whole} rows not predicted as {label}",
        ),
        later("{part} of the {whole} units of weight in rows not predicted as {label}"),
    ),
    "all": (
        later_count("{part} of the {whole} row", "{part} of the {whole} rows"),
        later("{part} of the {whole} units of weight"),
    ),
}


class Cell(NamedTuple):
    value: str
    note: str  # the interval, or why the value is undefined
    defined: bool = True


class ClassRow(NamedTuple):
    label: str
    amounts: dict[str, str]
    cells: dict[str, Cell]


def class_rows(speaker: Speaker) -> list[ClassRow]:
    evaluation, numbers = speaker.evaluation, speaker.numbers
    confusion = evaluation.model.confusion
    amounts = {
        name: map(numbers.amount, total(confusion.table, quadrants).tolist())
        for name, quadrants in (COUNTS | SUMS).items()
    }
    cells = {key: _cells(speaker, key) for key in evaluation.model.per_class}
    return [
        ClassRow(
            evaluation.tally.labels[label],
            {name: next(column) for name, column in amounts.items()},
            {key: next(column) for key, column in cells.items()},
        )
        for label in confusion.classes.tolist()
    ]


def _cells(speaker: Speaker, key: str) -> Iterator[Cell]:
    evaluation, numbers = speaker.evaluation, speaker.numbers
    estimates, table = evaluation.model.per_class[key], evaluation.model.confusion.table
    metric = next((metric for metric in evaluation.metrics if metric.key == key), None)
    columns = (estimates.value.tolist(), estimates.low.tolist(), estimates.high.tolist())
    for position, (value, low, high) in enumerate(zip(*columns, strict=True)):
        if not math.isnan(value):
            yield Cell(numbers.score(value), numbers.bounds(low, high))
            continue
        own = table[:, position]
        empty = [margin for margin in ("support", "negatives") if not total(own, MARGINS[margin])]
        margin = metric.why_undefined(own) if metric else empty[0] if empty else None
        reason = speaker.say(WHY_UNDEFINED[margin]) if margin else speaker.say("no scores")
        yield Cell(numbers.score(value), reason, defined=False)


class Panel:
    """A class's 2×2 table and sentences."""

    def __init__(self, speaker: Speaker, position: int, label: str, row: ClassRow) -> None:
        self._speaker, self.position, self.label = speaker, position, label
        self.amounts, self.cells = row.amounts, row.cells

    def sentence(self, metric: Metric) -> str:
        speaker, cell = self._speaker, self.cells[metric.key]
        if not cell.defined:
            return self.undefined(cell.note)
        explanation = speaker.explanations[metric.key]
        share = self._share(_NAME_OF[metric.part], _NAME_OF[metric.uses]) if metric.part else ""
        return speaker.say(
            explanation.sentence, share=share, label=self.label, **self.amounts, **explanation.facts
        )

    def undefined(self, reason: str) -> str:
        return self._speaker.say("Undefined: {reason}.", reason=reason)

    def _share(self, part: str, whole: str) -> str:
        facts = {"part": self.amounts[part], "whole": self.amounts[whole], "label": self.label}
        rows, weights = _SHARES[whole]
        return (
            self._speaker.say(weights, **facts)
            if self._speaker.weighted
            else self._of_rows(rows, whole, facts)
        )

    def _of_rows(self, forms: tuple[str, str], whole: str, facts: dict[str, str]) -> str:
        table = self._speaker.evaluation.model.confusion.table[:, self.position]
        return self._speaker.say_count(*forms, round(float(total(table, (COUNTS | SUMS)[whole]))), **facts)


class BlankPanel(Panel):
    """A panel with slots, which the page's script fills from a row of the table."""

    def __init__(self, speaker: Speaker) -> None:
        slot = Markup('<span data-slot="{}"></span>').format
        cells = {key: Cell(slot(key), slot(f"{key}:note")) for key in speaker.evaluation.model.per_class}
        row = ClassRow("", {name: slot(name) for name in COUNTS | SUMS}, cells)
        super().__init__(speaker, -1, Markup('<bdi class="rg-label" data-slot="label"></bdi>'), row)

    def sentence(self, metric: Metric) -> str:
        undefined = self.undefined(self.cells[metric.key].note)
        return _either(metric.key, self._speaker.numbers.score(math.nan), undefined, super().sentence(metric))

    def _of_rows(self, forms: tuple[str, str], whole: str, facts: dict[str, str]) -> str:
        # After "of the", English and Polish both need only a form for one and a form for more.
        return _either(whole, "1", *(self._speaker.say_count(*forms, number, **facts) for number in (1, 5)))


def _either(slot: str, equals: str, then: str, otherwise: str) -> str:
    choice = Markup('<span data-if="{}" data-is="{}"><span>{}</span><span>{}</span></span>')
    return choice.format(slot, equals, then, otherwise)
