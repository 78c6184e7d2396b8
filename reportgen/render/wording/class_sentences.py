"""One class's figures in sentences, with its own counts."""

from markupsafe import Markup

from reportgen.analysis.figures.figure import Figure
from reportgen.analysis.figures.of_tables import Proportion
from reportgen.render.class_texts import AMOUNTS, Columns
from reportgen.render.names import Name
from reportgen.render.numbers import DASH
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
    """One class's texts. Its own are written out; `BlankSentences` has slots in their place."""

    def __init__(self, terms: Terms, texts: Columns, position: int) -> None:
        self._terms, self._texts = terms, texts
        self.position = position

    @property
    def label(self) -> str:
        return self._terms.translator.name(self._name._replace(label=None))

    @property
    def full_name(self) -> str:
        """Empty unless the label is a short form."""
        return self._name.full if self._name.full != self._name.short else ""

    @property
    def amounts(self) -> dict[str, str]:
        return {name: self[name] for name in AMOUNTS}

    def __getitem__(self, key: str) -> str:
        return self._texts[key][self.position]

    def styled(self, key: str) -> str:
        return Markup('<span class="{}">{}</span>').format(self[f"{key}:kind"], self[key])

    def sentence(self, figure: Figure) -> str:
        explanation = self._terms.explanations[figure.key]
        facts = {"label": self.label, "value": self[figure.key], **self.amounts, **explanation.facts}
        if isinstance(figure, Proportion) and "{share}" in explanation.sentence:
            facts["share"] = self._share(_NAME_OF[figure.part], _NAME_OF[figure.uses])
        if figure.needs_scores:
            facts["percent"] = self[f"{figure.key}:percent"]
        undefined = self._terms.say("Undefined: {reason}.", reason=self[f"{figure.key}:note"])
        return self._either(figure.key, DASH, undefined, self._terms.say(explanation.sentence, **facts))

    @property
    def _name(self) -> Name:
        return self._terms.class_names([self.position])[0]

    def _share(self, part: str, whole: str) -> str:
        facts = {"part": self[part], "whole": self[whole], "label": self.label}
        of_rows, of_weights = _SHARES[whole]
        if self._terms.weighted:
            return self._terms.say(of_weights, **facts)
        # After "of the", English and Polish both need only a form for one and a form for more.
        one, more = (self._terms.say_count(*of_rows, number, **facts) for number in (1, 5))
        return self._either(whole, "1", one, more)

    def _either(self, key: str, equals: str, then: str, otherwise: str) -> str:
        return then if self[key] == equals else otherwise


class BlankSentences(ClassSentences):
    """The page's script fills the slots with the texts of whichever class is chosen."""

    def __init__(self, terms: Terms) -> None:
        super().__init__(terms, {}, -1)

    @property
    def label(self) -> str:
        return Markup('<bdi class="rg-label" data-slot="label"></bdi>')

    @property
    def full_name(self) -> str:
        return self["full_name"]

    def __getitem__(self, key: str) -> str:
        return Markup('<span data-slot="{}"></span>').format(key)

    def styled(self, key: str) -> str:
        return self[key]

    def _either(self, key: str, equals: str, then: str, otherwise: str) -> str:
        choice = Markup('<span data-if="{}" data-is="{}"><span>{}</span><span>{}</span></span>')
        return choice.format(key, equals, then, otherwise)
