"""`--where`: keeping the rows that have certain values."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np
import pyarrow as pa

from reportgen.errors import InputError, listed, quoted
from reportgen.ingest.sources.cells import as_coded_text
from reportgen.ingest.sources.table import Table, TableView
from reportgen.ingest.spelling import canonical, natural_key, truth_value
from reportgen.sums import Mask

Conditions = Mapping[str, Iterable[str]]  # by column, any of these values


def matching(batch: pa.RecordBatch, conditions: Conditions) -> Mask:
    kept = np.ones(len(batch), dtype=bool)
    for column, values in conditions.items():
        wanted = set(map(comparable, values))
        coded = as_coded_text(batch[column])
        is_wanted = [comparable(text) in wanted for text in coded.dictionary.to_pylist()]
        kept &= np.array(is_wanted, dtype=bool)[coded.indices.to_numpy()]
    return kept


def comparable(text: str) -> str:
    value = canonical(text)
    return value if truth_value(value) is None else value.casefold()


def nothing_matches(name: str, first_values: Mapping[str, Iterable[str]]) -> InputError:
    hints = [
        f" Column {quoted(column)} starts with the values {listed(sorted(values, key=natural_key))}."
        for column, values in first_values.items()
        if values
    ]
    return InputError(f"{name}: no rows match --where.{''.join(hints)}")


class Filtered(TableView):
    def __init__(self, table: Table, conditions: Conditions) -> None:
        super().__init__(table)
        self._conditions = conditions

    def batches(self, columns: Sequence[str]) -> Iterator[pa.RecordBatch]:
        found = False
        for batch in self._table.batches(list(dict.fromkeys([*columns, *self._conditions]))):
            kept = matching(batch, self._conditions)
            if kept.any():
                found = True
                yield batch.select(columns).filter(kept)
        if not found:
            first_values = {column: self._table.head_values(column) for column in self._conditions}
            raise nothing_matches(self.name, first_values)

    def locate(self, row: int) -> str:
        rows_before = 0
        for batch in self._table.batches(list(self._conditions)):
            kept = np.flatnonzero(matching(batch, self._conditions))
            if row < len(kept):
                break
            rows_before += len(batch)
            row -= len(kept)
        return self._table.locate(rows_before + int(kept[row]))
