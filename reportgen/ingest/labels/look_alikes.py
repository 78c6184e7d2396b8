"""Which true labels are one label, typed in several ways."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from reportgen.ingest.labels.rules import Rules
from reportgen.ingest.spelling import truth_value, undecorated

Group = frozenset[str]


def look_alike_groups(codes: Collection[str], rules: Rules) -> list[Group]:
    """The sets of two or more codes that look alike."""
    if rules.exact:
        return []
    are_all_yes_or_no = all(truth_value(code) is not None for code in codes)
    groups: dict[object, set[str]] = defaultdict(set)
    for code in codes:
        groups[truth_value(code) if are_all_yes_or_no else rules.likeness(code)].add(code)
    return [frozenset(group) for group in groups.values() if len(group) > 1]


def told_apart(group: Group, answers: Collection[str], rules: Rules) -> bool:
    """Whether a model predicts two of the look-alikes, which shows that they are different classes.

    If `--names` covers two of them, it decides instead.
    """
    if all(truth_value(code) is not None for code in group):
        return False
    named = [rules.names[code] for code in group if code in rules.names]
    if len(named) > 1:
        return len(set(named)) > 1
    return len({rules.fold(code) for code in group if code in answers}) > 1


def merge_look_alikes(
    groups: Collection[Group], rows: Mapping[str, float], answers: Collection[str], rules: Rules
) -> dict[str, str]:
    """For each code in a group, the code that stands for it."""

    def preference(code: str) -> tuple[object, ...]:
        if rules.ignore_case:
            return (code not in rules.known_to_names, code != undecorated(code), code)
        return (
            code not in rules.known_to_names,
            code not in answers,
            -rows[code],
            code != undecorated(code),
            code,
        )

    merged = {}
    for group in groups:
        is_apart = told_apart(group, answers, rules)
        for code in group:
            same = [other for other in group if not is_apart or rules.fold(other) == rules.fold(code)]
            merged[code] = min(same, key=preference)
    return merged
