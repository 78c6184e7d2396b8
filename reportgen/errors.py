"""The one error that users see, and helpers for wording it."""

import re
import shlex
from collections.abc import Iterable, Mapping
from difflib import get_close_matches

from reportgen.text import shorten, visible

# `typed` puts a value between these, which `visible` keeps out of users' text.
_START, _END = "\x03", "\x04"
_VALUE = re.compile(f"{_START}(.*?){_END}")
_OPTION = re.compile(
    rf"(?<![\w'-])--(?P<name>[a-z]+(?:-[a-z]+)*)"
    rf"(?P<values> {_START}.*?{_END}(?: --(?P=name) {_START}.*?{_END})*)?"  # the option may be repeated
    r"(?P<blank> (?:COL|FILE|T|A,B,C|FROM=TO)\b)?"  # for the user to fill in
    r"(?P<more>(?= --))?"  # another option follows
)


class InputError(ValueError):
    """Bad usage or input. The message names the place, the cause and the way out.

    Messages are written with the command's options. In Python they show the keywords instead.
    """

    def __init__(self, message: str, proposal: Mapping[str, str] | None = None) -> None:
        super().__init__(_VALUE.sub(r"\1", _OPTION.sub(_as_keyword, message)))
        self.message = message
        self.proposal = dict(proposal or {})  # options that may mend it, which are only a guess

    def __str__(self) -> str:
        return str(self.args[0])

    def for_the_command(self) -> str:
        return _VALUE.sub(lambda match: shell_word(match[1]), self.message)


class OtherRows(InputError):
    """Two inputs should have the same rows, and do not."""


def _as_keyword(match: re.Match[str]) -> str:
    from reportgen.options import SWITCHES  # which imports this module

    keyword = match["name"].replace("-", "_")
    values = _VALUE.findall(match["values"] or "")
    if values:
        written = repr(values[0] if len(values) == 1 else values)
    else:
        written = "True" if keyword in SWITCHES else "…" if match["blank"] else ""
    return f"{keyword}={written}" + ("" if match["more"] is None else ",")


def quoted(text: object) -> str:
    return f"'{shorten(visible(str(text)), 60)}'"


def listed(texts: Iterable[object], limit: int = 12) -> str:
    items = list(texts)
    shown = ", ".join(map(quoted, items[:limit]))
    return shown if len(items) <= limit else f"{shown} and {len(items) - limit:,} more"


def suggestion(wanted: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name."""
    by_folded = {name.casefold(): name for name in known}
    nearest = get_close_matches(wanted.casefold(), by_folded, n=1, cutoff=0)
    return f"The nearest is {quoted(by_folded[nearest[0]])}." if nearest else ""


def typed(text: str) -> str:
    """The value of the option that stands before it in a message."""
    return f"{_START}{visible(text)}{_END}"


def shell_word(text: str) -> str:
    """Double quotes work in cmd.exe too, where single ones do not."""
    if re.fullmatch(r"[\w@+=:,./-]+", text):
        return text
    return shlex.quote(text) if re.search(r'["$`!\\]', text) else f'"{text}"'
