"""Keeping a few rows behind each confusion while the rest stream past."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.tally import Example, Floats, Ints

CONFUSIONS = 6
ROWS_EACH = 3
MAX_CHARACTERS = 300
_CELL = ["true", "predicted"]


class ExampleKeeper:
    """Which end of a lone score is the confident one is known only with the labels, so both are kept."""

    def __init__(self, roles: Sequence[str]) -> None:
        self._roles = roles
        self._kept: list[pd.DataFrame] = []
        self._seen = self._pending = 0

    def add(self, rows: pa.RecordBatch, true: Ints, predicted: Ints, score: Floats | None) -> None:
        candidates = pd.DataFrame(
            {"true": true, "predicted": predicted, "score": 0.0 if score is None else score}
        ).assign(row=np.arange(len(rows)) + self._seen)
        chosen = _extremes(candidates)
        for role in self._roles:
            # One character more than is shown tells that there was more.
            texts = pc.utf8_slice_codeunits(rows[role].take(chosen.index.to_numpy()), 0, MAX_CHARACTERS + 1)
            chosen[role] = pd.arrays.ArrowExtensionArray(texts)
        self._kept.append(chosen)
        self._seen += len(rows)
        self._pending += len(chosen)
        if self._pending > max(len(self._kept[0]), 50_000):
            self._kept, self._pending = [_extremes(pd.concat(self._kept, ignore_index=True))], 0

    def examples(
        self, true: Ints, predicted: Ints, cells: pd.DataFrame, scored: bool, score_of: int | None
    ) -> tuple[Example, ...]:
        """`true` and `predicted` turn spellings into labels; `score_of` is the class of a lone score."""
        rows = pd.concat(self._kept, ignore_index=True)
        rows = rows.assign(true=true[rows["true"]], predicted=predicted[rows["predicted"]])
        wrong = cells[cells["true"] != cells["predicted"]].groupby(_CELL, as_index=False)[["weight"]].sum()
        found = []
        for cell in wrong[wrong["weight"] > 0].nlargest(CONFUSIONS, "weight")[_CELL].to_numpy().tolist():
            behind = rows[(rows[_CELL] == cell).all(axis=1)]
            low_is_confident = score_of is not None and cell[1] != score_of
            best = behind.sort_values(["score", "row"], ascending=[low_is_confident, True]).head(ROWS_EACH)
            found += [
                Example(
                    cell[0],
                    cell[1],
                    tuple(_clip(row[role]) for role in self._roles),
                    row["score"] if scored else None,
                )
                for row in best.to_dict("records")
            ]
        return tuple(found)


def _extremes(rows: pd.DataFrame) -> pd.DataFrame:
    """The rows with each cell's lowest and highest scores. Among equals the earliest win."""
    cell = rows["true"].to_numpy() << 32 | rows["predicted"].to_numpy()
    score, kept = rows["score"].to_numpy(), np.zeros(len(rows), dtype=bool)
    for key in (score, -score) if score.any() else (score,):
        order = np.lexsort((key, cell))
        rank = np.arange(len(rows)) - np.searchsorted(cell[order], cell[order])
        kept[order[rank < ROWS_EACH]] = True
    return rows[kept]


def _clip(text: str) -> str:
    return text if len(text) <= MAX_CHARACTERS else text[:MAX_CHARACTERS] + "…"
