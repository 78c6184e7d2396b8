"""What is said about one figure."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from reportgen.render.translator import N_

if TYPE_CHECKING:
    from reportgen.render.wording.terms import Terms

UNIT_UP = N_("From 0 to 1; higher is better.")
UNIT_DOWN = N_("From 0 to 1; lower is better.")
SIGNED = N_("From −1 through 0 (chance) to 1; higher is better.")
TERMS_SHOWN = 4


class Fraction(NamedTuple):
    top: str
    bottom: str = ""  # empty for a formula that is no fraction


class Worked(NamedTuple):
    """A figure with the reader's own numbers."""

    sentence: str
    fraction: Fraction | None = None


@dataclass(frozen=True)
class Explanation:
    name: str
    question: str
    use: str
    misleads: str
    scale: str = UNIT_UP
    short: str = ""  # for a column heading, if the name is too long
    other_names: str = ""
    top: str = ""  # the formula's two halves, over {tp}, {fp}, {fn} and {tn} for a 2×2 table's figures
    bottom: str = ""
    sentence: str = ""  # about one class; {share} is a proportion's part and whole in words
    facts: dict[str, Any] = field(default_factory=dict)
    work: Callable[["Terms", float], Worked] | None = None  # for an overall figure, given its value


def written_sum(terms: Sequence[str]) -> str:
    """Give it up to one more term than is shown, so that it can tell when there are more."""
    if len(terms) > TERMS_SHOWN:
        terms = [*terms[: TERMS_SHOWN - 1], "…"]
    return " + ".join(terms)
