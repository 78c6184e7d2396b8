"""Sets of labels, for rows that may have several. Nothing here is as large as rows × labels."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from reportgen.sums import Floats, Ints, Mask, one_member_of_each, sum_by

NOTHING = -1  # in place of a label, as NO_LABEL is
_MOST_PAIRS = 100  # a row with more mistakes says nothing of which label was taken for which


class Members(NamedTuple):
    """Labels, each beside the number of the row that has it. They are in the order of the rows."""

    row: Ints
    label: Ints

    def where(self, wanted: Mask) -> "Members":
        return Members(self.row[wanted], self.label[wanted])

    def are_among(self, others: "Members") -> Mask:
        """For each member, whether `others` has it too. Both must have each row's labels in order."""
        width = max(self.label.max(initial=0), others.label.max(initial=0)) + 1
        keys = self.row * width + self.label
        other_keys = others.row * width + others.label
        places = np.searchsorted(other_keys, keys)
        padded = np.append(other_keys, -1)  # a key above them all is placed past the end
        return np.asarray(padded[places] == keys)


@dataclass(frozen=True)
class LabelSets:
    """Distinct sets, numbered. The number -1 is a missing set, which has no labels."""

    sizes: Ints
    labels: Ints  # of one set after another, each in order

    @classmethod
    def of_rows(cls, members: Members, rows: int) -> tuple["LabelSets", Ints]:
        """The distinct sets and the number of each row's. Order and repeats among `members` mean nothing."""
        width = int(members.label.max(initial=0)) + 1
        keys = np.sort(members.row * width + members.label)
        is_first = np.diff(keys, prepend=-1) > 0
        row, label = np.divmod(keys[is_first], width)
        sizes = np.bincount(row, minlength=rows)
        # A set is known by the sum of a random 64-bit number for each of its labels.
        tokens = np.random.default_rng(0).integers(2**64, size=width, dtype=np.uint64)
        running = np.concatenate([np.zeros(1, np.uint64), np.cumsum(tokens[label])])
        ends = np.cumsum(sizes)
        hashes = running[ends] - running[ends - sizes]
        numbers, distinct = pd.factorize(hashes, sort=True)
        some_row = one_member_of_each(numbers, len(distinct))
        set_of_each_row = cls(sizes, label)
        return cls(sizes[some_row], set_of_each_row.members(some_row).label), numbers.astype(np.int64)

    @classmethod
    def joined(cls, parts: Sequence["LabelSets"]) -> "LabelSets":
        """The sets of each part after those of the one before, so that some may be there twice."""
        none = np.empty(0, np.int64)
        sizes = np.concatenate([none, *(part.sizes for part in parts)])
        return cls(sizes, np.concatenate([none, *(part.labels for part in parts)]))

    def __len__(self) -> int:
        return len(self.sizes)

    def __getitem__(self, number: int) -> list[int]:
        start = self._starts[number]
        return list(self.labels[start : start + self.size_of(number)].tolist())

    def size_of(self, numbers: Ints | int) -> Ints:
        return np.asarray(self._sizes_with_missing[numbers])

    def members(self, numbers: Ints) -> Members:
        """The labels of these sets, each of which stands for a row."""
        sizes = self.size_of(numbers)
        row = np.repeat(np.arange(len(numbers)), sizes)
        shift = self._starts[numbers] - _starts_of(sizes)
        return Members(row, self.labels[np.arange(len(row)) + shift[row]])

    def having(self, label: int) -> Mask:
        """For each set, whether it has the label."""
        owners, labels = self._by_label
        has_label = np.zeros(len(self) + 1, bool)
        start, end = np.searchsorted(labels, [label, label + 1])
        has_label[owners[start:end]] = True
        return has_label

    def totals(self, by_label: Floats) -> Floats:
        """For each set, the sum of a number for each of its labels."""
        return sum_by(self._owners(), by_label[self.labels], len(self) + 1)

    def compare(self, true: Ints, predicted: Ints) -> "Overlap":
        of_true, of_predicted = self.members(true), self.members(predicted)
        return Overlap(
            rows=len(true),
            true=of_true,
            is_found=of_true.are_among(of_predicted),
            extra=of_predicted.where(~of_predicted.are_among(of_true)),
        )

    @cached_property
    def _sizes_with_missing(self) -> Ints:
        return np.append(self.sizes, 0)

    @cached_property
    def _starts(self) -> Ints:
        return np.append(_starts_of(self.sizes), 0)

    @cached_property
    def _by_label(self) -> Members:
        order = np.argsort(self.labels.astype(np.uint16), kind="stable")  # numpy sorts these in one pass
        return Members(self._owners()[order], self.labels[order])

    def _owners(self) -> Ints:
        """For each of `labels`, the number of its set."""
        return np.repeat(np.arange(len(self)), self.sizes)


class Swaps(NamedTuple):
    """A label that a row misses, beside one that it wrongly has. Either may be NOTHING."""

    row: Ints
    missed: Ints
    extra: Ints


@dataclass(frozen=True, kw_only=True)
class Overlap:
    """How the predicted sets of some rows meet the true ones."""

    rows: int
    true: Members
    is_found: Mask  # for each of `true`
    extra: Members  # predicted, and not true

    @cached_property
    def found(self) -> Members:
        return self.true.where(self.is_found)

    @cached_property
    def missed(self) -> Members:
        return self.true.where(~self.is_found)

    def swaps(self) -> Swaps:
        """Every pair of a missed and an extra label in each row that has either."""
        missed = np.bincount(self.missed.row, minlength=self.rows)
        extra = np.bincount(self.extra.row, minlength=self.rows)
        is_telling = (missed + extra > 0) & (missed * extra <= _MOST_PAIRS)
        # A row's pairs form a grid, in which NOTHING takes the place of an empty side.
        height, width = np.maximum(missed, 1), np.maximum(extra, 1)
        pairs = np.where(is_telling, height * width, 0)
        row = np.repeat(np.arange(self.rows), pairs)
        place_in_grid = np.arange(len(row)) - _starts_of(pairs)[row]
        missed_place, extra_place = np.divmod(place_in_grid, width[row])

        def labels(side: Members, sizes: Ints, place: Ints) -> Ints:
            position = np.where(sizes[row] > 0, _starts_of(sizes)[row] + place, -1)
            return np.asarray(np.append(side.label, NOTHING)[position])

        return Swaps(row, labels(self.missed, missed, missed_place), labels(self.extra, extra, extra_place))


def _starts_of(sizes: Ints) -> Ints:
    """Where each piece starts, when pieces of these sizes are laid end to end."""
    return np.cumsum(sizes) - sizes
