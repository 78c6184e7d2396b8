"""What can be told from how labels are written, without knowing the other column."""

import re
import unicodedata
from collections.abc import Collection
from decimal import Decimal

_MISSING = frozenset({"na", "n/a", "#n/a", "<na>", "nan", "none", "null"})
NUMBER = r"[+-]?(\d+(\.\d*)?|\.\d+)([eE][+-]?\d{1,3})?"
_NUMBER = re.compile(NUMBER, re.ASCII)
_FLOAT_SPELLING = re.compile(r"-?((0|[1-9]\d*)\.0+|\d(\.\d+)?[eE][+-]\d{2})", re.ASCII)
_DECIMAL_COMMA = re.compile(r"-?\d+,\d+([eE][+-]?\d+)?", re.ASCII)
_ITEM = r"""(?:"[^"]*"|'[^']*')"""
_QUOTED_LIST = re.compile(rf"[\[({{]\s*{_ITEM}(?:[,\s]+{_ITEM})+[,\s]*[\])}}]")
_TRUTH_VALUES = {"0": False, "1": True, "false": False, "true": True}


def tidy(text: str) -> str:
    return unicodedata.normalize("NFC", text.strip())


def plain_number(label: str) -> str:
    """1.0 and numpy's 1.000000000000000000e+00 are 1. Codes such as 01, 1.10 and 1e5 stay."""
    if not _FLOAT_SPELLING.fullmatch(label):
        return label
    number = Decimal(label)
    return str(int(number)) if number == int(number) else repr(float(number))


def canonical(text: str) -> str:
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
    return label.casefold() in _MISSING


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


def likeness(label: str) -> str:
    """Equal for labels that a person might have meant as one."""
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
