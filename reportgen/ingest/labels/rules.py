"""The rules that need no other label to apply."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property

from reportgen.ingest.spelling import (
    PADDING,
    is_fraction,
    likeness,
    looks_missing,
    plain_number,
    tidy,
    with_decimal_point,
)
from reportgen.options import Options, Pairs


@dataclass(frozen=True, kw_only=True)
class Rules:
    exact: bool
    ignore_case: bool
    ignore: tuple[str, ...]
    names: Mapping[str, str]  # by code
    recode_pairs: Pairs
    decimal_comma: bool
    merge_numbers: bool

    def code_of(self, spelling: str) -> str:
        if self.exact:
            return spelling
        code = tidy(spelling)
        if self.decimal_comma:
            with_point = with_decimal_point(code)
            if plain_number(with_point) != with_point:  # 1,0 is 1, but 1,5 stays as it is written
                code = with_point
        return plain_number(code) if self.merge_numbers else code

    def label_of(self, code: str) -> str:
        return self.names.get(code, code)

    def is_missing_mark(self, code: str) -> bool:
        """Whether it is NA or the like, and nothing says that it is meant as a label."""
        return not self.exact and looks_missing(code) and code not in self.known_to_names

    def is_padding(self, code: str) -> bool:
        return not self.exact and code == PADDING and code not in self.known_to_names

    def fold(self, code: str) -> str:
        """Equal for the codes that the options make one, whatever else is true of them."""
        return code.casefold() if self.ignore_case else code

    def likeness(self, code: str) -> str:
        """Equal for the codes that are one unless something tells them apart."""
        return code if self.exact else self.fold(likeness(code))

    @cached_property
    def known_to_names(self) -> frozenset[str]:
        return frozenset(self.names) | frozenset(self.names.values())

    @cached_property
    def recode(self) -> dict[str, str]:
        return {self.code_of(old): self.code_of(new) for old, new in self.recode_pairs}


def choose_rules(
    true_spellings: Collection[str], names: Mapping[str, str], options: Options, decimal_comma: bool
) -> Rules:
    tidied = {tidy(text) for text in true_spellings}
    spells_a_number_twice = len({plain_number(text) for text in tidied}) < len(tidied)
    # Among codes such as 250, 250.0 and 250.1, the first two differ. Halves and quarters are grades.
    are_codes = spells_a_number_twice and any(float(text) % 0.25 for text in tidied if is_fraction(text))
    return Rules(
        exact=options.exact_labels,
        ignore_case=options.ignore_case,
        ignore=options.ignore,
        names=names,
        recode_pairs=options.recode,
        decimal_comma=decimal_comma,
        merge_numbers=not are_codes,
    )
