"""Which spellings are one label. Works on distinct values, so its cost does not grow with rows."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

from reportgen.errors import InputError, listed, quoted, suggestion
from reportgen.ingest import spelling
from reportgen.ingest.spelling import is_fraction, is_number, looks_missing, natural_key, plain_number, tidy
from reportgen.options import Options
from reportgen.tally import Notice

PADDING = "-100"


class Labeller:
    """Labels are spelt as in the true column. None stands for no label."""

    def __init__(
        self, spellings: Collection[str], place: str, names: Mapping[str, str], options: Options, comma: bool
    ) -> None:
        self._place, self._names, self._options, self._comma = place, names, options, comma
        self._exact = options.exact_labels
        self._name_set = set(names.values())
        self._named = self._name_set.union(names)
        self._respelt: dict[str, str] = {}
        self._predicted: set[str] = set()
        self._missing_marks: set[str] = set()

        tidied = {tidy(text) for text in spellings}
        has_both = len({plain_number(text) for text in tidied}) < len(tidied)
        self._merge_numbers = not (has_both and any(map(is_fraction, tidied)))
        spelt = {text: self._spell(text) for text in spellings}
        self._to_ignore = {self._fold(self._spell(label)): label for label in options.ignore}
        present = set(spelt.values()) - {""}
        self._ignored = {code for code in present if self._is_ignored(code)}
        codes = present - self._ignored
        marks = {code for code in codes if self._is_mark(code)}
        others = codes - marks
        if others and (all(map(is_number, others)) or spelling.are_truth_values(others)):
            self._missing_marks, codes, marks = marks, others, set()
        self._marks = marks

        self._by_case = {code.casefold(): code for code in sorted(codes, reverse=True)}
        if options.ignore_case:
            spelt = {text: self._by_case.get(code.casefold(), code) for text, code in spelt.items()}
            codes = set(self._by_case.values())
        self._case_matters = len(self._by_case) < len(codes)
        self._by_case = {text.casefold(): text for text in sorted(self._named)} | self._by_case
        self._codes = codes
        self.true = {
            text: self._settle(text, code if code in codes else None) for text, code in spelt.items()
        }
        self.classes = {label for label in self.true.values() if label is not None}
        if not self.classes:
            raise InputError(f"{place} has no true labels left to score: every row is empty or ignored.")
        self._refuse_lists(codes, place)

    def translate(self, spellings: Collection[str]) -> dict[str, str | None]:
        """The labels of another column's spellings."""
        return {text: self._settle(text, code) for text, code in self._match(spellings).items()}

    def predictions(self, spellings: Collection[str], place: str) -> dict[str, str | None]:
        """As `translate`, but stops at a column that cannot be meant as predicted labels."""
        mapping = self.settled(self.translate(spellings))
        labels = {label for label in mapping.values() if label is not None}
        if self._exact:
            return mapping
        self._refuse_lists(labels, place)
        fractions = sorted(filter(is_fraction, map(spelling.with_decimal_point, labels - self.classes)))
        whole = all(is_number(code) and not is_fraction(code) for code in self._codes)
        if fractions and (whole or spelling.are_truth_values(self._codes)):
            raise InputError(
                f"{place} holds fractions such as {quoted(fractions[0])}, but the true labels are whole. "
                "If they are scores, use --score COL; if they are classes, add --exact-labels."
            )
        if not labels:
            raise InputError(f"{place} holds no predictions at all. Choose another column with --pred.")
        if not labels & self.classes:
            raise InputError(
                f"{place} has no label in common with the true ones: it has "
                f"{listed(sorted(labels, key=natural_key), 4)}, and they are "
                f"{listed(sorted(self.classes, key=natural_key), 4)}. Map one to the other with --names "
                "FILE, or add --exact-labels if every prediction really is wrong."
            )
        return mapping

    def settled(self, mapping: dict[str, str | None]) -> dict[str, str | None]:
        """Takes note of predictions whose labels are known already."""
        self._predicted.update(filter(None, mapping.values()))
        return mapping

    def find(self, text: str, option: str, labels: Collection[str]) -> str:
        """The label that an option names, by its name or its code."""
        for label in (text, self.label_of(text)):
            if label in labels:
                return label
        raise InputError(f"{option} {quoted(text)} is not one of the labels. {suggestion(text, labels)}")

    def is_name(self, text: str) -> bool:
        """Whether it is a label as reports show them, and so must not be taken for a code."""
        return text in self.classes or text in self._name_set

    def binary_labels(self) -> tuple[str, str] | None:
        """The negative and the positive label, if the true ones are 0 and 1, or false and true."""
        if not spelling.are_truth_values(self._codes):
            return None
        negative, positive = (self._truth_code(value) for value in (False, True))
        return self._names.get(negative, negative), self._names.get(positive, positive)

    def in_order(self, labels: Collection[str], categories: Sequence[str]) -> tuple[str, ...]:
        preferred = [*self._names.values(), *map(self.label_of, categories)]
        first = [label for label in dict.fromkeys(preferred) if label in labels]
        return (*first, *sorted(set(labels) - set(first), key=natural_key))

    def conclude(self, labels: Sequence[str]) -> Iterator[Notice]:
        """Call once every column has been seen."""
        if unexplained := sorted(self._marks - self._predicted):
            raise InputError(
                f"{self._place} holds {quoted(unexplained[0])}, which is never "
                "predicted. If it marks rows with "
                f"no true label, add --ignore {quoted(unexplained[0])}; if it is a class, add --exact-labels."
            )
        if self._marks:
            yield Notice("missing_mark_is_label", {"names": sorted(self._marks)})
        if self._missing_marks:
            yield Notice("missing_marks", {"names": sorted(self._missing_marks)})
        if self._respelt:
            pairs = sorted(self._respelt.items(), key=lambda pair: (pair[0].strip() == pair[1], pair))
            yield Notice("spellings_merged", {"pairs": pairs})
        used = {self._fold(text) for code in self._ignored for text in (code, self._names.get(code, code))}
        if unused := [label for folded, label in self._to_ignore.items() if folded not in used]:
            yield Notice("nothing_to_ignore", {"names": unused})
        if PADDING in self._codes:
            yield Notice("padding_label")
        if self._names and (unnamed := sorted(self._codes - self._named, key=natural_key)):
            yield Notice("codes_without_names", {"names": unnamed})
        alike = defaultdict(list)
        for label in () if self._exact else labels:
            alike[spelling.likeness(label)].append(label)
        if pairs := [(group[0], other) for group in alike.values() for other in group[1:]]:
            yield Notice("labels_look_alike", {"pairs": pairs})

    def _spell(self, text: str) -> str:
        if self._exact:
            return text
        code = tidy(text)
        if self._comma and plain_number(pointed := spelling.with_decimal_point(code)) != pointed:
            code = pointed
        return plain_number(code) if self._merge_numbers else code

    def _settle(self, text: str, code: str | None) -> str | None:
        if code is None:
            if self._is_mark(mark := text.strip()) and mark not in self._ignored:
                self._missing_marks.add(mark)
            return None
        if code != text:
            self._respelt[text] = code
        return self._names.get(code, code)

    def _match(self, spellings: Collection[str]) -> dict[str, str | None]:
        codes = {text: self._spell(text) for text in sorted(spellings)}
        real = {code for code in codes.values() if code and not self._is_mark(code)}
        is_binary = spelling.are_truth_values(real) and spelling.are_truth_values(self._codes)

        def match(code: str) -> str:
            if self._exact or code in self._codes or code in self._named:
                return code
            if is_binary and code in real:
                return self._truth_code(bool(spelling.truth_value(code)))
            if self._options.ignore_case:
                return self._by_case.setdefault(code.casefold(), code)
            return code if len(code) == 1 or self._case_matters else self._by_case.get(code.casefold(), code)

        matched = {text: match(code) for text, code in codes.items()}
        return {
            text: None if not code or (self._is_mark(code) and code not in self._codes) else code
            for text, code in matched.items()
        }

    def label_of(self, text: str) -> str:
        """For text that is not in the data, and so deserves no notice."""
        code = self._match([text])[text] or text
        return self._names.get(code, code)

    def _fold(self, code: str) -> str:
        return code.casefold() if self._options.ignore_case else code

    def _is_ignored(self, code: str) -> bool:
        return any(self._fold(text) in self._to_ignore for text in (code, self._names.get(code, code)))

    def _is_mark(self, code: str) -> bool:
        return not self._exact and looks_missing(code) and code not in self._named

    def _truth_code(self, value: bool) -> str:
        codes = sorted(self._codes)
        for code in codes:
            if spelling.truth_value(code) == value:
                return code
        if is_number(codes[0]):
            return str(int(value))
        return str(value).lower() if codes[0].islower() else str(value)

    def _refuse_lists(self, labels: Collection[str], place: str) -> None:
        if not self._exact and (found := spelling.list_among(sorted(labels))):
            raise InputError(
                f"{place} holds lists such as {quoted(found)}, and multi-label data is not supported. "
                "Make a report for each label, or add --exact-labels to treat each list as one class."
            )
