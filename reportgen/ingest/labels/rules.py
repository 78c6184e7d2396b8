"""The rules that need no other label to apply."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property

from reportgen.ingest.spelling import is_fraction, looks_missing, plain_number, tidy, with_decimal_point
from reportgen.options import Options


@dataclass(frozen=True, kw_only=True)
class Rules:
    exact: bool
    ignore_case: bool
    ignore: tuple[str, ...]
    names: Mapping[str, str]  # by code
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

    def ignoring(self, code: str) -> list[str]:
        """The values of `--ignore` that match a code or its name."""
        keys = {self._ignore_key(code), self._ignore_key(self.label_of(code))}
        return [value for key, value in self._ignored.items() if key in keys]

    @cached_property
    def known_to_names(self) -> frozenset[str]:
        return frozenset(self.names) | frozenset(self.names.values())

    @cached_property
    def _ignored(self) -> dict[str, str]:
        return {self._ignore_key(self.code_of(value)): value for value in self.ignore}

    def _ignore_key(self, code: str) -> str:
        return code.casefold() if self.ignore_case else code


def choose_rules(
    true_spellings: Collection[str], names: Mapping[str, str], options: Options, decimal_comma: bool
) -> Rules:
    tidied = {tidy(text) for text in true_spellings}
    spells_a_number_twice = len({plain_number(text) for text in tidied}) < len(tidied)
    # Among codes such as 250, 250.0 and 250.1, the first two are different things.
    are_codes = spells_a_number_twice and any(map(is_fraction, tidied))
    return Rules(
        exact=options.exact_labels,
        ignore_case=options.ignore_case,
        ignore=options.ignore,
        names=names,
        decimal_comma=decimal_comma,
        merge_numbers=not are_codes,
    )
