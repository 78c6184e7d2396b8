"""What the reader is told about how spellings were read."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from reportgen.ingest.labels.true_labels import Codes, TrueLabels
from reportgen.ingest.spelling import PADDING, loose_likeness, natural_key
from reportgen.tally import Notice


def label_notices(true: TrueLabels, others: Sequence[Codes], labels: Sequence[str]) -> Iterator[Notice]:
    """`others` holds what was matched with the true labels, and `labels` those that occur."""
    rules = true.rules
    readings = [reading for codes in (true.by_spelling, *others) for reading in codes.items()]

    if marks := sorted(code for code in true.codes if rules.is_missing_mark(code)):
        yield Notice("missing_mark_is_label", {"names": marks})

    unlabelled = {text.strip() for text, code in readings if code is None}.difference(*true.ignored.values())
    if marks := sorted(text for text in unlabelled if rules.is_missing_mark(text)):
        yield Notice("missing_marks", {"names": marks})

    if respelt := {text: code for text, code in readings if code is not None and code != text}:
        # Only a few are shown, and outer white space is the least surprising difference.
        pairs = sorted(respelt.items(), key=lambda pair: (pair[0].strip() == pair[1], pair))
        yield Notice("spellings_merged", {"pairs": pairs})

    has_padding = any(rules.is_padding(rules.code_of(text)) for text in true.by_spelling)
    if has_padding and PADDING not in rules.ignore:
        yield Notice("padding_label")

    unmatched = [value for value, codes in true.ignored.items() if not codes]
    if unused := [value for value in unmatched if not (has_padding and value == PADDING)]:
        yield Notice("nothing_to_ignore", {"names": unused})

    if rules.names and (unnamed := true.codes - rules.known_to_names):
        yield Notice("codes_without_names", {"names": sorted(unnamed, key=natural_key)})

    if not rules.exact and (pairs := _look_alikes(labels)):
        yield Notice("labels_look_alike", {"pairs": pairs})


def _look_alikes(labels: Sequence[str]) -> list[tuple[str, str]]:
    groups = defaultdict(list)
    for label in labels:
        groups[loose_likeness(label)].append(label)
    return [(first, other) for first, *others in groups.values() for other in others]
