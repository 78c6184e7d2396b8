"""The true column's labels, and how the spellings of any other column match them."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property

from reportgen.errors import InputError, suggestion, typed
from reportgen.ingest.labels.look_alikes import Group, look_alike_groups, merge_look_alikes
from reportgen.ingest.labels.rules import Rules
from reportgen.ingest.spelling import is_number, truth_value, undecorated

Codes = Mapping[str, str | None]  # by spelling; None stands for no label


@dataclass(frozen=True, kw_only=True)
class TrueLabels:
    rules: Rules
    by_spelling: Codes
    ignored: Mapping[str, frozenset[str]]  # by value of `--ignore`, the codes that it leaves out
    look_alikes: tuple[Group, ...]  # whether they were merged or not

    @cached_property
    def codes(self) -> frozenset[str]:
        return frozenset(code for code in self.by_spelling.values() if code is not None)

    @cached_property
    def labels(self) -> frozenset[str]:
        return frozenset(self.rules.label_of(code) for code in self.codes)

    def match(self, spellings: Collection[str]) -> Codes:
        """The codes of another column's spellings, spelt as in the true column."""
        rules = self.rules
        first_stray: dict[str, str] = {}  # by likeness
        matched: dict[str, str | None] = {}
        # Undecorated spellings come first, so that one of them stands for its look-alikes.
        for text in sorted(spellings, key=lambda text: (text != undecorated(text), text)):
            code = rules.code_of(text)
            known = self._known_code(code)
            if known is None and (not code or rules.is_missing_mark(code)):
                matched[text] = None
            else:
                matched[text] = known or first_stray.setdefault(rules.likeness(code), code)
        return matched

    def label_of(self, text: str) -> str:
        """The label that some text outside the data stands for."""
        return self.rules.label_of(self.match([text])[text] or text)

    def find(self, text: str, option: str, labels: Collection[str]) -> str:
        """The one of `labels` that an option names, by its name or its code."""
        for label in (text, self.label_of(text)):
            if label in labels:
                return label
        raise InputError(f"{option} {typed(text)} is not one of the labels. {suggestion(text, labels)}")

    def binary_labels(self) -> tuple[str, str] | None:
        """The negative and the positive label, if the true ones are 0 and 1, or false and true."""
        if not self._is_binary:
            return None
        return self.rules.label_of(self._truth_code(False)), self.rules.label_of(self._truth_code(True))

    def _known_code(self, code: str) -> str | None:
        """The true or named code that another code stands for, if there is one."""
        if code in self.codes or code in self.rules.known_to_names:
            return code
        if self.rules.exact:
            return None
        bare = undecorated(code)
        if self._is_binary and (value := truth_value(bare)) is not None:
            return self._truth_code(value)
        alike = self._by_likeness.get(self.rules.likeness(code), [])
        if len(alike) == 1:
            return alike[0]
        return bare if bare in alike else None

    @cached_property
    def _is_binary(self) -> bool:
        return all(truth_value(code) is not None for code in self.codes)

    @cached_property
    def _by_likeness(self) -> dict[str, list[str]]:
        true, named = defaultdict(list), defaultdict(list)
        for code in self.codes:
            true[self.rules.likeness(code)].append(code)
        for code in self.rules.known_to_names:
            named[self.rules.likeness(code)].append(code)
        return {**named, **true}

    def _truth_code(self, value: bool) -> str:
        """How the true column spells false or true, or would if it had both."""
        codes = sorted(self.codes)
        for code in codes:
            if truth_value(code) == value:
                return code
        if is_number(codes[0]):
            return str(int(value))
        return str(value).lower() if codes[0].islower() else str(value)


def read_true_labels(rows: Mapping[str, float], answers: Collection[str], rules: Rules) -> TrueLabels:
    """`rows` counts each spelling. `answers` holds the codes that the first model predicts."""
    written = {text: rules.code_of(text) for text in rows}
    rows_of_code: dict[str, float] = defaultdict(float)
    for text, code in written.items():
        if code and not rules.is_padding(code):
            rows_of_code[code] += rows[text]
    ordinary = {code for code in rows_of_code if not rules.is_missing_mark(code)}
    groups = look_alike_groups(ordinary, rules) + look_alike_groups(rows_of_code.keys() - ordinary, rules)
    merged = {code: code for code in rows_of_code} | merge_look_alikes(groups, rows_of_code, answers, rules)

    ignored = {value: _ignored_by(value, merged, rules) for value in rules.ignore}
    codes = set(merged.values()).difference(*ignored.values())
    ordinary &= codes
    if ordinary and all(is_number(code) or truth_value(code) is not None for code in ordinary):
        codes = ordinary  # among words, NA may be a label; among numbers it cannot
    return TrueLabels(
        rules=rules,
        by_spelling={
            text: merged[code] if merged.get(code) in codes else None for text, code in written.items()
        },
        ignored=ignored,
        look_alikes=tuple(group for group in groups if any(merged[code] in codes for code in group)),
    )


def _ignored_by(value: str, merged: Mapping[str, str], rules: Rules) -> frozenset[str]:
    """The codes that a value of `--ignore` names, by code or by name; or else those that look like it."""
    wanted = rules.code_of(value)
    for key in (rules.fold, rules.likeness):
        found = [code for code in merged if key(wanted) in (key(code), key(rules.label_of(code)))]
        if found:
            return frozenset(merged[code] for code in found)
    return frozenset()
