"""One short form for each long name, and its lines in a chart."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from reportgen.text import shorten_apart, visible, width

LONGEST = 48  # in characters, on two lines of a chart
_LONGEST_LINE = 20  # a name up to this long is left as it is
_LONGEST_FULL = 200  # a language model may answer with an essay
_LEAST_SHARED = 8
_MOST = 0.8
_GAP = "…"
_WORD = re.compile(r"[\s/_>|:,.;-]*[^\s/_>|:,.;-]+[\s/_>|:,.;-]*|.+", re.DOTALL)  # with what follows it
_ISOLATES = {"L": "\u2066", "R": "\u2067", "AL": "\u2067"}  # by the direction of the first letter
_END_ISOLATE = "\u2069"


class Name(NamedTuple):
    short: str
    full: str
    label: int | None = None  # if it is that of a class which the reader can look into
    may_wrap: bool = True

    def __str__(self) -> str:
        return self._isolated(self.short)

    @property
    def lines(self) -> list[str]:
        return list(map(self._isolated, _wrapped(self.short) if self.may_wrap else [self.short]))

    def _isolated(self, text: str) -> str:
        """A chart has no <bdi>, and would lay out every name as if it ran from the left."""
        directions = [] if self.short.isascii() else list(map(unicodedata.bidirectional, self.short))
        if "R" not in directions and "AL" not in directions:
            return text
        return next(_ISOLATES[one] for one in directions if one in _ISOLATES) + text + _END_ISOLATE


def names_of(texts: Sequence[str]) -> list[Name]:
    """What the long names start or end with is dropped, and then their commonest words until they fit."""
    full = shorten_apart(list(map(visible, texts)), _LONGEST_FULL)
    long = {place: _WORD.findall(text) for place, text in enumerate(full) if width(text) > _LONGEST_LINE}
    family = _family(long)
    shared = _shared_ends([long[place] for place in family])
    occurrences = Counter(word for words in long.values() for word in set(words))
    short = list(full)
    for place, words in long.items():
        start, end = shared if place in family else (0, 0)
        kept = [start <= number < len(words) - end for number in range(len(words))]
        # Of words that are as common as each other, the later ones go first.
        for number in sorted(range(len(words)), key=lambda number: (-occurrences[words[number]], -number)):
            if width(_with_gaps(words, kept)) <= LONGEST or sum(kept) == 1:
                break
            kept[number] = False
        short[place] = _with_gaps(words, kept)
    uses = Counter(short)
    distinct = [one if uses[one] == 1 else whole for one, whole in zip(short, full, strict=True)]
    return list(map(Name, shorten_apart(distinct, LONGEST), full))


def _family(long: dict[int, list[str]]) -> set[int]:
    """The names that are compared for what they share: all, or all but a few that start otherwise."""
    for first_word, count in Counter(words[0] for words in long.values()).most_common(1):
        if count >= _MOST * len(long):
            return {place for place, words in long.items() if words[0] == first_word}
    return set(long)


def _shared_ends(names: list[list[str]]) -> tuple[int, int]:
    """How many words all start with, and end with, where that is worth dropping and leaves each a word."""
    if len(names) < 2:
        return 0, 0
    spare = min(map(len, names)) - 1
    counts = []
    for lists in (names, [words[::-1] for words in names]):
        shared = os.path.commonprefix(lists)[:spare]  # noqa: RUF071 - these are no paths
        counts.append(len(shared) if len("".join(shared)) >= _LEAST_SHARED else 0)
        spare -= counts[-1]
    return counts[0], counts[1]


def _with_gaps(words: Sequence[str], kept: Sequence[bool]) -> str:
    pieces = []
    for number, word in enumerate(words):
        if kept[number]:
            pieces.append(word)
        elif not number or kept[number - 1]:
            pieces.append(_GAP + " " * word.endswith(" "))
    return "".join(pieces).strip() if not all(kept) else "".join(words)


def _wrapped(text: str) -> list[str]:
    """On two lines of about equal length, broken between words if that allows it."""
    if width(text) <= _LONGEST_LINE:
        return [text]
    between_words = [word.end() for word in _WORD.finditer(text)]

    def longer_line(place: int) -> int:
        return max(width(text[:place].rstrip()), width(text[place:]))

    place = min(between_words, key=longer_line)
    if longer_line(place) > _LONGEST_LINE + 6:
        place = len(text) // 2
    return list(filter(None, [text[:place].rstrip(), text[place:]]))
