"""What each number in the Counts stands for in the Tally: a label, or a set of labels."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from reportgen.ingest.collect.counts import Counts
from reportgen.ingest.collect.sets import MISSING
from reportgen.ingest.labels.label_map import LabelMap
from reportgen.ingest.layout.parts import Layout
from reportgen.ingest.sources.inputs import Stored
from reportgen.ingest.sources.lookup import Column
from reportgen.label_sets import LabelSets, Members
from reportgen.saved import Answer
from reportgen.sums import Ints
from reportgen.tally import NO_LABEL


@dataclass(frozen=True, kw_only=True)
class Lookups:
    true: Ints
    predicted: tuple[Ints, ...]  # by model
    copies_of_truth: Mapping[Column, Ints]
    stored: tuple[tuple[Ints, Ints], ...]  # the true and predicted ones of each stored report's cells
    sets: LabelSets | None
    size: int  # how many labels or sets there are


def look_up(labels: LabelMap, stored: Sequence[Stored], read: tuple[Layout, Counts] | None) -> Lookups:
    """`read` is None if every model is a stored report."""
    of_columns = [
        labels.true,
        *(model.predicted for model in labels.models),
        *labels.copies_of_truth.values(),
    ]
    positions = [labels.positions(one) for one in of_columns]
    answers = []  # the true and then the predicted ones of each stored report
    for one in stored:
        true, predicted, *_ = zip(*one.report.cells, strict=True)
        answers += [true, predicted]
    is_multilabel = read[0].is_multilabel if read else stored[0].report.is_multilabel
    sets = None
    if is_multilabel:
        sets, numbers = _merge_sets(
            [*_sets_read(read, labels, positions), *(_stored_sets(one, labels) for one in answers)]
        )
    else:
        numbers = [*positions, *(_stored_labels(one, labels) for one in answers)]
    models, of_stored = len(labels.models), numbers[len(positions) :]
    return Lookups(
        true=numbers[0],
        predicted=tuple(numbers[1 : 1 + models]),
        copies_of_truth=dict(zip(labels.copies_of_truth, numbers[1 + models :], strict=False)),
        stored=tuple(zip(of_stored[0::2], of_stored[1::2], strict=True)),
        sets=sets,
        size=len(labels.labels) if sets is None else len(sets),
    )


def _stored_labels(answers: Sequence[str | None], labels: LabelMap) -> Ints:
    return labels.positions(None if text is None else labels.saved[text] for text in answers)


@dataclass(frozen=True)
class _Unmerged:
    """One column's sets, whose members are labels, or NO_LABEL for a spelling that is none."""

    sets: LabelSets
    missing: Ints  # the numbers that stand for no set


def _sets_read(
    read: tuple[Layout, Counts] | None, labels: LabelMap, positions: Sequence[Ints]
) -> list[_Unmerged]:
    if read is None:
        return [_Unmerged(LabelSets.joined([]), np.empty(0, np.int64))]
    layout, counts = read
    keys: list[Column | int] = [layout.true]
    keys += [model.labels or position for position, model in enumerate(layout.models)]
    return [
        _Unmerged(LabelSets(counts.sets[key].sizes, lookup[counts.sets[key].labels]), np.array([MISSING]))
        for key, lookup in zip([*keys, *labels.copies_of_truth], positions, strict=True)
    ]


def _stored_sets(answers: Sequence[Answer | None], labels: LabelMap) -> _Unmerged:
    sizes = np.array([len(answer or ()) for answer in answers])
    members = labels.positions(labels.saved[text] for answer in answers for text in answer or ())
    return _Unmerged(LabelSets(sizes, members), np.flatnonzero([answer is None for answer in answers]))


def _merge_sets(columns: Sequence[_Unmerged]) -> tuple[LabelSets, list[Ints]]:
    """Equal sets get one number, whichever column has them and however it spells them."""
    whole = LabelSets.joined([column.sets for column in columns])
    members = Members(np.repeat(np.arange(len(whole)), whole.sizes), whole.labels)
    sets, numbers = LabelSets.of_rows(members.where(members.label != NO_LABEL), len(whole))
    by_column = np.split(numbers, np.cumsum([len(column.sets) for column in columns])[:-1])
    for column, its_numbers in zip(columns, by_column, strict=True):
        its_numbers[column.missing] = NO_LABEL
    return sets, by_column
