"""The one error that users see, and helpers for wording it."""

import re
import shlex
from collections.abc import Iterable
from difflib import get_close_matches

from reportgen.text import shorten, visible


class InputError(ValueError):
    """Bad usage or input. The message names the place, the cause and the way out."""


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
    """Text as it is typed in a command. Double quotes work in cmd.exe too, where single ones do not."""
    text = visible(text)
    if re.fullmatch(r"[\w@+=:,./-]+", text):
        return text
    return shlex.quote(text) if re.search(r'["$`!\\]', text) else f'"{text}"'
