"""`--where`: keeping the rows that have certain values."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np
import pyarrow as pa

from reportgen.errors import InputError, listed, quoted
from reportgen.ingest.cells import as_coded_text, distinct_texts, without_views
from reportgen.ingest.spelling import canonical, natural_key, truth_value
from reportgen.ingest.table import Table
from reportgen.tally import Mask

Conditions = Mapping[str, Iterable[str]]  # by column, any of these values


def matching(batch: pa.RecordBatch, conditions: Conditions) -> Mask:
    kept = np.ones(len(batch), dtype=bool)
    for column, values in conditions.items():
        wanted, coded = set(map(_comparable, values)), as_coded_text(batch[column])
        accepted = [_comparable(text) in wanted for text in coded.dictionary.to_pylist()]
        kept &= np.array(accepted, dtype=bool)[coded.indices.to_numpy()]
    return kept


def _comparable(text: str) -> str:
    value = canonical(text)
    return value if truth_value(value) is None else value.casefold()


def nothing_matches(table: Table, conditions: Conditions) -> InputError:
    hints = [
        f" Column {quoted(column)} starts with the values {listed(seen)}."
        for column in conditions
        if (seen := sorted(distinct_texts(table.sample([column])), key=natural_key))
    ]
    return InputError(f"{table.name}: no rows match --where.{''.join(hints)}")


class Filtered(Table):
    def __init__(self, table: Table, conditions: Conditions) -> None:
        self._table, self._conditions = table, conditions
        self.name, self.columns, self.decimal_comma = table.name, table.columns, table.decimal_comma

    def batches(self, columns: Sequence[str]) -> Iterator[pa.RecordBatch]:
        found = False
        for batch in self._table.batches(list(dict.fromkeys([*columns, *self._conditions]))):
            if (kept := matching(batch, self._conditions)).any():
                found = True
                yield pa.record_batch({name: without_views(batch[name]).filter(kept) for name in columns})
        if not found:
            raise nothing_matches(self._table, self._conditions)

    def locate(self, row: int) -> str:
        start = 0
        for batch in self._table.batches(list(self._conditions)):
            kept = np.flatnonzero(matching(batch, self._conditions))
            if row < len(kept):
                break
            start, row = start + len(batch), row - len(kept)
        return self._table.locate(start + int(kept[row]))
