"""What a column's name says about its contents."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class LabelKind:
    """True or predicted labels, and the names that a column of them goes by."""

    meaning: str
    option: str
    tiers: tuple[frozenset[str], ...]  # from the surest names to the last resort

    def is_named_by(self, name: str) -> bool:
        return any(plain(name) in tier for tier in self.tiers)


def _with_nouns(*stems: str) -> frozenset[str]:
    nouns = ("", "label", "labels", "class", "classes", "category", "y", "value", "intent", "tag")
    return frozenset(name for stem in stems for noun in nouns for name in (stem + noun, noun + stem))


TRUE = LabelKind(
    "true labels",
    "--true",
    (
        _with_nouns("true", "truth", "groundtruth", "gt", "gold", "actual", "actuals", "target", "targets")
        | _with_nouns("obs", "observed", "expected", "reference", "references")
        | {"ytest", "yval", "correctlabel", "correctclass", "reallabel", "realclass"},
        frozenset({"label", "labels", "class", "y", "labelid", "labelids"}),
    ),
)
PREDICTED = LabelKind(
    "predictions",
    "--pred",
    (_with_nouns("pred", "preds", "predict", "predicted", "prediction", "predictions") | {"yhat"},),
)
_COUNT_NAMES = frozenset({"count", "n", "freq"})
_INDEX = re.compile(r"\s*|Unnamed: \d+|__index_level_\d+__")
_NO_LETTER_OR_DIGIT = re.compile(r"[\W_]+")


def plain(name: str) -> str:
    """A name without its case, spaces and punctuation."""
    return _NO_LETTER_OR_DIGIT.sub("", name.casefold())


def is_index(name: str) -> bool:
    """Whether it is what pandas or R calls a column of row numbers."""
    return bool(_INDEX.fullmatch(name))


def is_count(name: str) -> bool:
    return plain(name) in _COUNT_NAMES


def wanted_columns_named(cells: Sequence[str], asked: Collection[str]) -> int:
    """How much a row looks like the header. `asked` holds the names that options give."""
    names = {plain(cell) for cell in cells}
    asked_names = {plain(name) for name in asked} - {""}
    others = names - asked_names
    recognised = sum(any(others & tier for tier in kind.tiers) for kind in (TRUE, PREDICTED))
    if recognised == 1 and "true" in names:
        recognised = 0  # on its own, "true" is far more often a value than a name
    return len(names & asked_names) + recognised
