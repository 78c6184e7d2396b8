"""Column names that hold a label, as p_cat, cat_prob and P(cat) do."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from reportgen.ingest.spelling import folded

_LONGEST_AFFIX = 40
_CLOSING = {"(": ")", "[": "]"}


class Affixes(NamedTuple):
    """What stands around the label in a column's name."""

    before: str
    after: str

    def label_in(self, name: str) -> str:
        """Empty if the name has not these affixes."""
        fits = name.startswith(self.before) and name.endswith(self.after)
        return name[len(self.before) : len(name) - len(self.after)] if fits else ""


def groups_named_after(names: Sequence[str], labels: Collection[str]) -> dict[str, dict[str, str]]:
    """By what stands around the label, the columns of any set that has one for most labels."""
    named = named_after_labels(names, labels)
    frequent = [affixes for affixes, matches in named.items() if 2 * len(matches) > len(labels)]
    groups = {}
    for affixes, having_them in names_with(frequent, names).items():
        members = having_them if any(affixes) else named[affixes]
        groups["".join(affixes)] = {affixes.label_in(name): name for name in members}
    return groups


def names_with(wanted: Iterable[Affixes], names: Sequence[str]) -> dict[Affixes, list[str]]:
    """Each name is cut at the few lengths that occur, because there may be thousands of affixes to try."""
    groups: dict[Affixes, list[str]] = {affixes: [] for affixes in wanted}
    for before, after in {(len(affixes.before), len(affixes.after)) for affixes in groups}:
        for name in names:
            affixes = Affixes(name[:before], name[len(name) - after :])
            if len(name) > before + after and affixes in groups:
                groups[affixes].append(name)
    return groups


def named_after_labels(names: Sequence[str], labels: Collection[str]) -> dict[Affixes, list[str]]:
    """The names that hold a label, by what stands around it. Only the commonest affixes count."""
    known = {folded(label) for label in labels} - {""}
    by_affixes = defaultdict(list)
    for name in names:
        for affixes in _possible_affixes(name):
            label = affixes.label_in(name)
            if label == label.strip() and folded(label) in known:
                by_affixes[affixes].append(name)
    most = max(map(len, by_affixes.values()), default=0)
    return {affixes: matches for affixes, matches in by_affixes.items() if len(matches) == most}


def _possible_affixes(name: str) -> Iterator[Affixes]:
    """Each way in which the name may hold a label."""
    for cut in range(min(len(name), _LONGEST_AFFIX)):
        yield Affixes(name[:cut], "")
        if name[-1] == _CLOSING.get(name[cut]):
            yield Affixes(name[: cut + 1], name[-1])
    for cut in range(max(len(name) - _LONGEST_AFFIX, 1), len(name)):
        if not name[cut].isalnum() or (name[cut].isupper() and name[cut - 1].islower()):
            yield Affixes("", name[cut:])
