"""The true column's labels, and how the spellings of any other column match them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property

from reportgen.errors import InputError, quoted, suggestion
from reportgen.ingest.labels.rules import Rules
from reportgen.ingest.spelling import are_truth_values, is_number, truth_value

Codes = Mapping[str, str | None]  # by spelling; None stands for no label


@dataclass(frozen=True, kw_only=True)
class TrueLabels:
    rules: Rules
    by_spelling: Codes
    ignored: frozenset[str]  # the codes that `--ignore` leaves out

    @cached_property
    def codes(self) -> frozenset[str]:
        return frozenset(code for code in self.by_spelling.values() if code is not None)

    @cached_property
    def labels(self) -> frozenset[str]:
        return frozenset(self.rules.label_of(code) for code in self.codes)

    def match(self, spellings: Collection[str]) -> Codes:
        """The codes of another column's spellings, spelt as in the true column."""
        rules = self.rules
        codes = {text: rules.code_of(text) for text in sorted(spellings)}
        answers = {code for code in codes.values() if code and not rules.is_missing_mark(code)}
        both_are_binary = are_truth_values(answers) and are_truth_values(self.codes)
        first_of_its_case: dict[str, str] = {}

        matched: dict[str, str | None] = {}
        for text, code in codes.items():
            if rules.exact or code in self.codes or code in rules.known_to_names:
                pass
            elif both_are_binary and code in answers:
                code = self._truth_code(bool(truth_value(code)))
            elif rules.ignore_case:
                code = self._by_case.get(code.casefold()) or first_of_its_case.setdefault(
                    code.casefold(), code
                )
            elif len(code) > 1 and not self._case_matters:
                code = self._by_case.get(code.casefold(), code)
            is_missing = not code or (rules.is_missing_mark(code) and code not in self.codes)
            matched[text] = None if is_missing else code
        return matched

    def label_of(self, text: str) -> str:
        """The label that some text outside the data stands for."""
        return self.rules.label_of(self.match([text])[text] or text)

    def find(self, text: str, option: str, labels: Collection[str]) -> str:
        """The one of `labels` that an option names, by its name or its code."""
        for label in (text, self.label_of(text)):
            if label in labels:
                return label
        raise InputError(f"{option} {quoted(text)} is not one of the labels. {suggestion(text, labels)}")

    def binary_labels(self) -> tuple[str, str] | None:
        """The negative and the positive label, if the true ones are 0 and 1, or false and true."""
        if not are_truth_values(self.codes):
            return None
        return self.rules.label_of(self._truth_code(False)), self.rules.label_of(self._truth_code(True))

    @cached_property
    def _by_case(self) -> dict[str, str]:
        known = [*sorted(self.rules.known_to_names), *sorted(self.codes, reverse=True)]
        return {text.casefold(): text for text in known}

    @cached_property
    def _case_matters(self) -> bool:
        return len({code.casefold() for code in self.codes}) < len(self.codes)

    def _truth_code(self, value: bool) -> str:
        """How the true column spells false or true, or would if it had both."""
        codes = sorted(self.codes)
        for code in codes:
            if truth_value(code) == value:
                return code
        if is_number(codes[0]):
            return str(int(value))
        return str(value).lower() if codes[0].islower() else str(value)


def read_true_labels(spellings: Collection[str], rules: Rules) -> TrueLabels:
    spelt = {text: rules.code_of(text) for text in spellings}
    present = set(spelt.values()) - {""}
    ignored = {code for code in present if rules.ignoring(code)} if rules.ignore else set()
    codes = present - ignored
    ordinary = {code for code in codes if not rules.is_missing_mark(code)}
    if ordinary and (all(map(is_number, ordinary)) or are_truth_values(ordinary)):
        codes = ordinary  # among words, NA may be a label; among numbers it cannot

    merged = {code: code for code in codes}
    if rules.ignore_case:
        first_of_its_case = {code.casefold(): code for code in sorted(codes, reverse=True)}
        merged = {code: first_of_its_case[code.casefold()] for code in codes}
    by_spelling = {text: merged.get(code) for text, code in spelt.items()}
    return TrueLabels(rules=rules, by_spelling=by_spelling, ignored=frozenset(ignored))
