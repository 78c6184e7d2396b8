"""One wording, said in a language and made safe for a medium."""

import gettext
import io
import re
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from markupsafe import Markup, escape

from reportgen.analysis.intervals import Estimate
from reportgen.render.numbers import Numbers
from reportgen.text import shorten, visible

LABEL_WIDTH = 60
_LISTED = 3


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

    def join(self, parts: Sequence[str], separator: str = " ") -> str:
        return self._fill(separator, {}).join(part for part in parts if part)

    def listing(self, items: Sequence[str], more: int = 0) -> str:
        items = [*items, self.say_count("{n} more", "{n} more", more)] if more else items
        if len(items) < 2:
            return self.join(items)
        return self.say("{first} and {last}", first=self.join(items[:-1], ", "), last=items[-1])

    def quote_some(self, texts: Sequence[str]) -> str:
        shown = len(texts) if len(texts) <= _LISTED + 1 else _LISTED
        return self.listing([self.quote(text) for text in texts[:shown]], len(texts) - shown)

    def change_interval(self, change: Estimate) -> str:
        if not self.numbers.interval(change):
            return ""
        return self.say(
            "{low} to {high}", low=self.numbers.change(change.low), high=self.numbers.change(change.high)
        )

    def _fill(self, message: str, facts: dict[str, object]) -> str:
        return message.format(**facts)


class HtmlTranslator(Translator):
    def quote(self, text: str, limit: int = 2 * LABEL_WIDTH) -> str:
        return Markup('<bdi class="rg-label">{}</bdi>').format(shorten(visible(text), limit))

    def _fill(self, message: str, facts: dict[str, object]) -> str:
        return escape(message).format(**facts)


class MarkdownTranslator(Translator):
    def quote(self, text: str, limit: int = LABEL_WIDTH) -> str:
        """A code span is the only place where GitHub leaves @names, #numbers, links and emoji alone."""
        text = shorten(visible(text), limit) or " "
        fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
        padding = " " if text.strip() and (text[0] in "` " or text[-1] in "` ") else ""
        return f"{fence}{padding}{text}{padding}{fence}"
