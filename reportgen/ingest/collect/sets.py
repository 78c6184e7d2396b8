"""Numbering the sets of labels in one column. Their members are the numbers of spellings."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.ingest.collect.counting import Vocabulary
from reportgen.label_sets import LabelSets, Members
from reportgen.sums import Ints, narrowed

MISSING = 0  # the number of a cell with no set at all


class SetKeeper:
    """Each batch's distinct sets get new numbers. Those of all batches are merged once labels are known."""

    def __init__(self) -> None:
        self._parts = [LabelSets(np.zeros(1, np.int64), np.empty(0, np.int64))]
        self._numbered = 1

    def number_lists(self, lists: pa.ListArray, vocabulary: Vocabulary) -> Ints:
        sizes = np.asarray(pc.list_value_length(lists).fill_null(0))
        spellings = vocabulary.number(lists.flatten().dictionary_encode())
        numbers = self.number(Members(np.repeat(np.arange(len(lists)), sizes), spellings), len(lists))
        numbers[np.asarray(lists.is_null())] = MISSING
        return numbers

    def number(self, members: Members, rows: int) -> Ints:
        sets, numbers = LabelSets.of_rows(members, rows)
        self._parts.append(LabelSets(sets.sizes, narrowed(sets.labels)))
        numbers += self._numbered
        self._numbered += len(sets)
        return narrowed(numbers)

    def finish(self) -> LabelSets:
        return LabelSets.joined(self._parts)
