"""One wording, said in a language and made safe for a medium."""

import gettext
import io
import re
from collections.abc import Callable, Sequence
from functools import cache
from importlib.resources import files
from typing import TypeVar

from markupsafe import Markup, escape

from reportgen.analysis.intervals import Estimate
from reportgen.render.names import Name, names_of
from reportgen.render.numbers import Numbers
from reportgen.text import shorten, visible, width

LABEL_WIDTH = 60
_LISTED = 3
Item = TypeVar("Item")


def N_(message: str) -> str:
    """gettext's mark for a message that goes into the catalogue here, and is said somewhere else."""
    return message


def N_plural(singular: str, plural: str) -> tuple[str, str]:
    """The same for a message that depends on a number."""
    return singular, plural


@cache
def _translations(language: str) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    from babel.messages import mofile, pofile

    compiled = io.BytesIO()
    with (files("reportgen_templates") / "locales" / f"{language}.po").open("rb") as catalogue:
        mofile.write_mo(compiled, pofile.read_po(catalogue))
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))


class Translator:
    """Plain text. Users' text must pass through `quote` before it becomes a fact of a message."""

    def __init__(self, language: str) -> None:
        self.numbers = Numbers(language)
        self._translations = _translations(language)

    def say(self, message: str, /, **facts: object) -> str:
        return self._fill(self._translations.gettext(message), facts)

    def say_count(self, singular: str, plural: str, number: int, /, **facts: object) -> str:
        message = self._translations.ngettext(singular, plural, number)
        return self._fill(message, {"n": self.numbers.amount(number), **facts})

    def quote(self, text: str, limit: int = LABEL_WIDTH) -> str:
        return self.say("“{text}”", text=shorten(visible(text), limit))

    def name(self, name: Name) -> str:
        """A class, a model or a slice."""
        return self.quote(name.short)

    def names(self, texts: Sequence[str]) -> list[Name]:
        """Nothing here can show a full name on request, so they stay whole unless one is too long."""
        full = list(map(visible, texts))
        return (
            names_of(texts) if max(map(width, full), default=0) > LABEL_WIDTH else list(map(Name, full, full))
        )

    def join(self, parts: Sequence[str], separator: str = " ") -> str:
        return self._fill(separator, {}).join(part for part in parts if part)

    def listing(self, items: Sequence[str], more: int = 0) -> str:
        items = [*items, self.say_count("{n} more", "{n} more", more)] if more else items
        if len(items) < 2:
            return self.join(items)
        return self.say("{first} and {last}", first=self.join(items[:-1], ", "), last=items[-1])

    def quote_some(self, texts: Sequence[str]) -> str:
        return self.some(texts, self.quote)

    def some(self, items: Sequence[Item], write: Callable[[Item], str]) -> str:
        shown = len(items) if len(items) <= _LISTED + 1 else _LISTED
        return self.listing([write(item) for item in items[:shown]], len(items) - shown)

    def change_interval(self, change: Estimate) -> str:
        if not self.numbers.interval(change):
            return ""
        return self.say(
            "{low} to {high}", low=self.numbers.change(change.low), high=self.numbers.change(change.high)
        )

    def _fill(self, message: str, facts: dict[str, object]) -> str:
        return message.format(**facts)


class ChartTranslator(Translator):
    """Plain text, with the page's short names."""

    def names(self, texts: Sequence[str]) -> list[Name]:
        return names_of(texts)


class HtmlTranslator(ChartTranslator):
    def name(self, name: Name) -> str:
        # Markup.format is slow, and there may be thousands of names.
        link = "" if name.label is None else f' data-class="{name.label}"'
        title = "" if name.full == name.short else f' title="{escape(name.full)}"'
        return Markup(f'<bdi class="rg-label"{link}{title}>{escape(name.short)}</bdi>')

    def quote(self, text: str, limit: int = 2 * LABEL_WIDTH) -> str:
        return Markup('<bdi class="rg-label">{}</bdi>').format(shorten(visible(text), limit))

    def _fill(self, message: str, facts: dict[str, object]) -> str:
        return Markup(str(escape(message)).format(**{name: escape(fact) for name, fact in facts.items()}))


class MarkdownTranslator(Translator):
    def quote(self, text: str, limit: int = LABEL_WIDTH) -> str:
        """A code span is the only place where GitHub leaves @names, #numbers, links and emoji alone."""
        text = shorten(visible(text), limit) or " "
        runs = set(re.findall("`+", text))
        fence = "`"
        while fence in runs:
            fence += "`"
        padding = " " if text.strip() and (text[0] in "` " or text[-1] in "` ") else ""
        return f"{fence}{padding}{text}{padding}{fence}"
