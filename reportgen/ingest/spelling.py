"""What can be told from how labels are written, without knowing the other column."""

import re
import unicodedata
from collections.abc import Collection
from decimal import Decimal

PADDING = "-100"  # the label that PyTorch's losses pass over
MISSING_MARKS = frozenset({"na", "n/a", "#n/a", "<na>", "nan", "none", "null", "?"})
_WEKAS_UNKNOWN = re.compile(r"\d+:\?", re.ASCII)
_ENCLOSING = {'""', "''", "``", "**", "“”", "‘’", "„”", "«»"}
NUMBER = r"[+-]?(\d+(\.\d*)?|\.\d+)([eE][+-]?\d{1,3})?"
_NUMBER = re.compile(NUMBER, re.ASCII)
_FLOAT_SPELLING = re.compile(r"-?((0|[1-9]\d*)\.0+|\d(\.\d+)?[eE][+-]\d{2})|-0", re.ASCII)
_WITH_PLUS = re.compile(r"\+(0|[1-9]\d*)(\.\d+)?([eE][+-]\d{2})?", re.ASCII)
_DECIMAL_COMMA = re.compile(r"-?\d+,\d+([eE][+-]?\d+)?", re.ASCII)
_ITEM = r"""(?:"[^"]*"|'[^']*')"""
_QUOTED_LIST = re.compile(rf"[\[({{]\s*{_ITEM}(?:[,\s]+{_ITEM})+[,\s]*[\])}}]")
_TRUTH_VALUES = {"0": False, "1": True, "false": False, "true": True}


def tidy(text: str) -> str:
    """The text without outer white space, and with its accents in one Unicode form."""
    return unicodedata.normalize("NFC", text.strip())


def plain_number(label: str) -> str:
    """1.0, +1 and numpy's 1.000000000000000000e+00 are 1. Codes such as 01, 1.10 and 1e5 stay."""
    if _WITH_PLUS.fullmatch(label):
        label = label[1:]
    if not _FLOAT_SPELLING.fullmatch(label):
        return label
    number = Decimal(label)
    return str(int(number)) if number == int(number) else repr(float(number))


def canonical(text: str) -> str:
    """The text tidied, and written plainly if it is a number."""
    return plain_number(tidy(text))


def folded(text: str) -> str:
    return canonical(text).casefold()


def with_decimal_point(label: str) -> str:
    return label.replace(",", ".") if _DECIMAL_COMMA.fullmatch(label) else label


def is_number(label: str) -> bool:
    return bool(_NUMBER.fullmatch(label))


def is_fraction(label: str) -> bool:
    return is_number(label) and not float(label).is_integer()


def looks_missing(label: str) -> bool:
    return label.casefold() in MISSING_MARKS or bool(_WEKAS_UNKNOWN.fullmatch(label))


def truth_value(label: str) -> bool | None:
    return _TRUTH_VALUES.get(label.casefold())


def are_truth_values(labels: Collection[str]) -> bool:
    """Whether the labels are all 0 or 1, or all false or true."""
    folded = {label.casefold() for label in labels}
    return bool(folded) and (folded <= {"0", "1"} or folded <= {"false", "true"})


def list_among(labels: Collection[str]) -> str | None:
    """A cell that holds several labels. One bracketed label, such as [red] or [0,10], is not that."""
    bracketed = [label for label in labels if label[0] in "[({" and label[-1] in "])}"]
    all_square = all(label[0] + label[-1] == "[]" for label in labels)
    for label in sorted(bracketed):
        if _QUOTED_LIST.fullmatch(label) or (all_square and re.search(r"""[,"']|\d\.?\s+\d""", label)):
            return label
    return None


def undecorated(label: str) -> str:
    """Without a final full stop or exclamation mark, or enclosing quotes, backticks or asterisks."""
    may_drop_stop = True
    while len(label) > 1:
        if len(label) > 2 and label[0] + label[-1] in _ENCLOSING:
            label = label[1:-1].strip() or label[1:-1]
        elif may_drop_stop and label[-1] in ".!":
            label = label[:-1]
            may_drop_stop = False
        else:
            break
    return label


def likeness(label: str) -> str:
    """Equal for labels that differ only by case, width or decoration. A lone character keeps its case."""
    if len(label) > 1 and not label.isascii():
        label = "".join(map(_usual_width, label))
    bare = undecorated(label)
    return bare if len(bare) == 1 else unicodedata.normalize("NFC", bare.casefold())


def _usual_width(character: str) -> str:
    has_other_width = unicodedata.east_asian_width(character) in "FH"
    return unicodedata.normalize("NFKC", character) if has_other_width else character


def loose_likeness(label: str) -> str:
    """Equal for labels that a person might have meant as one, such as 01 and 1, or a-b and a_b."""
    folded = unicodedata.normalize("NFKC", label).casefold().replace("\u200b", "")
    if is_number(folded):
        return str(Decimal(folded).normalize()) if len(folded) < 25 else folded
    return re.sub(r"(?<=\w)[\s_-]+(?=\w)", " ", folded.strip(".,;:!\"'`*")) or folded


def natural_key(label: str) -> tuple[object, ...]:
    """Numbers by value and first; then text, with runs of digits by value."""
    if is_number(label):
        return (0, Decimal(label), label)
    pieces = re.split(r"([0-9]+)", label.casefold())
    pieces[1::2] = [digits.zfill(30) for digits in pieces[1::2]]
    return (1, pieces, label)


def whole_number(code: str) -> int | None:
    """The number that a code stands for, if it is whole. False and true are 0 and 1."""
    if (value := truth_value(code)) is not None:
        return int(value)
    return int(code) if re.fullmatch(r"-?(0|[1-9]\d{0,15})", code, re.ASCII) else None
