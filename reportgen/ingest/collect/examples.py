"""Keeping a few rows behind each confusion while the rest stream past."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.ingest.rows.stream import Rows
from reportgen.sums import Floats, Ints

ROWS_EACH = 3
MAX_CHARACTERS = 300
_FEWEST_TO_THIN = 50_000


@dataclass(frozen=True, kw_only=True)
class ExampleRows:
    """Rows of one model, in the order in which they were read."""

    true: Ints
    predicted: Ints
    score: Floats  # the row's highest, or 0 with no scores
    texts: tuple[pa.Array, ...]  # by column

    def thinned(self) -> "ExampleRows":
        """The rows with each cell's lowest and highest scores. Among equals the earliest win.

        Which end of a lone score is the confident one is known only with the labels.
        """
        cell = self.true.astype(np.int64) * (int(self.predicted.max()) + 1) + self.predicted
        is_kept = np.zeros(len(cell), dtype=bool)
        sort_keys = [self.score]
        if self.score.any():
            sort_keys.append(-self.score)
        for key in sort_keys:
            order = np.lexsort((key, cell))
            first_of_cell = np.searchsorted(cell[order], cell[order])
            rank_in_cell = np.arange(len(cell)) - first_of_cell
            is_kept[order[rank_in_cell < ROWS_EACH]] = True
        kept = np.flatnonzero(is_kept)
        # One character more than is shown tells that there was more.
        texts = tuple(pc.utf8_slice_codeunits(text.take(kept), 0, MAX_CHARACTERS + 1) for text in self.texts)
        return ExampleRows(
            true=self.true[kept], predicted=self.predicted[kept], score=self.score[kept], texts=texts
        )


class ExampleKeeper:
    def __init__(self) -> None:
        self._kept: list[ExampleRows] = []
        self._waiting = 0

    def add(self, rows: Rows, score: Floats, true: Ints, predicted: Ints) -> None:
        self._kept.append(
            ExampleRows(true=true, predicted=predicted, score=score, texts=rows.examples).thinned()
        )
        self._waiting += len(self._kept[-1].true)
        if self._waiting > max(len(self._kept[0].true), _FEWEST_TO_THIN):
            self._kept = [_concatenate(self._kept).thinned()]
            self._waiting = 0

    def finish(self) -> ExampleRows | None:
        return _concatenate(self._kept) if self._kept else None


def _concatenate(parts: Sequence[ExampleRows]) -> ExampleRows:
    return ExampleRows(
        true=np.concatenate([part.true for part in parts]),
        predicted=np.concatenate([part.predicted for part in parts]),
        score=np.concatenate([part.score for part in parts]),
        texts=tuple(pa.concat_arrays(pieces) for pieces in zip(*(part.texts for part in parts), strict=True)),
    )
