"""Making users' text safe to show, short enough to fit, and plain enough to match."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

# Controls, line breaks, direction overrides, zero-width spaces and what XML or UTF-8 cannot hold.
_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]")
_NO_LETTER_OR_DIGIT = re.compile(r"[\W_]+")


def visible(text: str) -> str:
    """Spell out the characters that would hide, or act on the text around them."""
    return _INVISIBLE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def width(text: str) -> int:
    """Width in terminal cells, where an East Asian character takes two."""
    if text.isascii():
        return len(text)
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in text)


def shorten(text: str, limit: int) -> str:
    """Cut the middle out: labels that share a beginning usually differ at the end."""
    if width(text) <= limit:
        return text
    keep = (limit - 1) * len(text) // width(text)
    tail = keep // 3
    return f"{text[: keep - tail]}…{text[len(text) - tail :]}"


def shorten_apart(texts: Sequence[str], limit: int) -> list[str]:
    """Shorten each text so that no two look the same."""
    short = [shorten(text, limit) for text in texts]
    for twins in _repeats(short):
        shared = os.path.commonprefix([texts[i] for i in twins])  # noqa: RUF071 - these are no paths
        start = max(len(shared) - 4, 0)
        for i in twins:
            short[i] = shorten("…" + texts[i][start:], limit)
    for twins in _repeats(short):
        for number, i in enumerate(twins, 1):
            short[i] = f"{shorten(texts[i], limit - 4)} ({number})"
    return short


def _repeats(texts: Sequence[str]) -> list[list[int]]:
    positions = defaultdict(list)
    for position, text in enumerate(texts):
        positions[text].append(position)
    return [group for group in positions.values() if len(group) > 1]


@lru_cache(100_000)  # every search for a column goes through all the names again
def plain(name: str) -> str:
    """A name without its case, spaces and punctuation."""
    return _NO_LETTER_OR_DIGIT.sub("", name.casefold())
