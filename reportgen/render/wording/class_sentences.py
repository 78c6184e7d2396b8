"""One class's figures in sentences, with its own counts."""

import math

from markupsafe import Markup

from reportgen.analysis.class_tables import total
from reportgen.analysis.figures.of_tables import Proportion, TableFigure
from reportgen.render.class_rows import AMOUNTS, Cell, ClassRow
from reportgen.render.translator import N_, N_plural
from reportgen.render.wording.terms import Terms

_NAME_OF = {quadrants: name for name, quadrants in AMOUNTS.items()}

# By the whole of a proportion: the phrase for rows, and the one for weights.
_SHARES = {
    "support": (
        N_plural("{part} of the {whole} row that is {label}", "{part} of the {whole} rows that are {label}"),
        N_("{part} of the {whole} units of weight in rows that are {label}"),
    ),
    "predicted": (
        N_plural(
            "{part} of the {whole} row predicted as {label}",
            "{part} of the {whole} rows predicted as {label}",
        ),
        N_("{part} of the {whole} units of weight in rows predicted as {label}"),
    ),
    "negatives": (
        N_plural(
            "{part} of the {whole} row that is not {label}", "{part} of the {whole} rows that are not {label}"
        ),
        N_("{part} of the {whole} units of weight in rows that are not {label}"),
    ),
    "rejected": (
        N_plural(
            "{part} of the {whole} row not predicted as {label}",
            "{part} of the {whole} rows not predicted as {label}",
        ),
        N_("{part} of the {whole} units of weight in rows not predicted as {label}"),
    ),
    "all": (
        N_plural("{part} of the {whole} row", "{part} of the {whole} rows"),
        N_("{part} of the {whole} units of weight"),
    ),
}


class ClassSentences:
    def __init__(self, terms: Terms, position: int, label: str, row: ClassRow) -> None:
        self._terms = terms
        self.position = position
        self.label = label
        self.amounts = row.amounts
        self.cells = row.cells

    def sentence(self, figure: TableFigure) -> str:
        cell = self.cells[figure.key]
        if not cell.defined:
            return self.undefined(cell.note)
        explanation = self._terms.explanations[figure.key]
        facts = {"label": self.label, "value": cell.value, **self.amounts, **explanation.facts}
        if isinstance(figure, Proportion) and "{share}" in explanation.sentence:
            facts["share"] = self._share(_NAME_OF[figure.part], _NAME_OF[figure.uses])
        return self._terms.say(explanation.sentence, **facts)

    def undefined(self, reason: str) -> str:
        return self._terms.say("Undefined: {reason}.", reason=reason)

    def _share(self, part: str, whole: str) -> str:
        facts = {"part": self.amounts[part], "whole": self.amounts[whole], "label": self.label}
        of_rows, of_weights = _SHARES[whole]
        if self._terms.weighted:
            return self._terms.say(of_weights, **facts)
        return self._share_of_rows(of_rows, whole, facts)

    def _share_of_rows(self, forms: tuple[str, str], whole: str, facts: dict[str, str]) -> str:
        table = self._terms.model.tables.weight[:, self.position]
        return self._terms.say_count(*forms, round(float(total(table, AMOUNTS[whole]))), **facts)


class BlankSentences(ClassSentences):
    """Sentences with slots, which the page's script fills from a row of the table of classes."""

    def __init__(self, terms: Terms) -> None:
        slot = Markup('<span data-slot="{}"></span>').format
        cells = {key: Cell(slot(key), slot(f"{key}:note")) for key in terms.model.per_class}
        row = ClassRow("", {name: slot(name) for name in AMOUNTS}, cells)
        super().__init__(terms, -1, Markup('<bdi class="rg-label" data-slot="label"></bdi>'), row)

    def sentence(self, figure: TableFigure) -> str:
        undefined = self.undefined(self.cells[figure.key].note)
        return _either(figure.key, self._terms.numbers.score(math.nan), undefined, super().sentence(figure))

    def _share_of_rows(self, forms: tuple[str, str], whole: str, facts: dict[str, str]) -> str:
        # After "of the", English and Polish both need only a form for one and a form for more.
        one, more = (self._terms.say_count(*forms, number, **facts) for number in (1, 5))
        return _either(whole, "1", one, more)


def _either(slot: str, equals: str, then: str, otherwise: str) -> str:
    choice = Markup('<span data-if="{}" data-is="{}"><span>{}</span><span>{}</span></span>')
    return choice.format(slot, equals, then, otherwise)
