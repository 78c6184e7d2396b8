"""What ingest hands to analysis: counts of label pairs, and the little that needs single rows."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]

FORMAT_VERSION = 1
NO_LABEL = -1
AMOUNTS = ["count", "weight", "weight_squared"]
MIN_TOTAL_WEIGHT, MAX_WEIGHT = 1e-100, 1e100  # so that squares of weights are floats too
PROBABILITY_TOLERANCE = 0.02 + 1e-9  # how far from 1 a row may sum, with room for rounding
LOSSES = ("log_loss", "brier", "ece")
SCORE_KEYS = ("roc_auc", "average_precision", *LOSSES)


@dataclass(frozen=True)
class Notice:
    """Something the reader should know. Only renderers put it into words."""

    code: str
    facts: Mapping[str, Any] = field(default_factory=dict)
    about_baseline: bool = False


@dataclass(frozen=True)
class Scores:
    """One model's scores, a row for each scored row. Labels are positions in `Tally.labels`."""

    true: Ints
    predicted: Ints
    weight: Floats | None
    columns: Mapping[int, Floats]
    confidence: Floats | None
    slices: Mapping[str, Ints]
    threshold: float | None = None
    scored_class: int | None = None  # the one that a single score or a threshold is about
    other_class: int | None = None  # the one beside it, if there are just two

    def subset(self, rows: Mask) -> "Scores":
        return replace(
            self,
            true=self.true[rows],
            predicted=self.predicted[rows],
            weight=None if self.weight is None else self.weight[rows],
            columns={label: column[rows] for label, column in self.columns.items()},
            confidence=None if self.confidence is None else self.confidence[rows],
            slices={},
        )


@dataclass(frozen=True)
class SliceTally:
    column: str
    values: tuple[str | None, ...]
    cells: pd.DataFrame  # as `Tally.cells`, with a `slice` column of positions in `values`


@dataclass(frozen=True)
class StoredBaseline:
    """An earlier JSON output: its cells, and the score figures that cells cannot give back."""

    cells: pd.DataFrame
    figures: Mapping[tuple[str, str], float]  # by scope and key
    class_figures: Mapping[tuple[str, str], float]  # by label and key


@dataclass(frozen=True)
class Example:
    true: int
    predicted: int
    cells: tuple[str, ...]
    score: float | None


@dataclass(frozen=True)
class Source:
    """Where the rows came from, for the reader to check."""

    name: str | None
    columns: Mapping[str, tuple[str, ...]]  # by role
    truth_name: str | None = None
    baseline_name: str | None = None
    pairing: str = "row"  # with a baseline's predictions: by "id", by "position", or in the same "row"
    scored_class: int | None = None


@dataclass(frozen=True)
class Tally:
    """`cells` has a sorted row for each distinct `true`, `predicted` and, if paired, `baseline`.

    Those hold positions in `labels`, or NO_LABEL for a missing prediction. The other columns are
    AMOUNTS; without weights all three are the count.
    """

    labels: tuple[str, ...]
    cells: pd.DataFrame
    source: Source
    settings: Mapping[str, Any]
    skipped_rows: int = 0
    notices: tuple[Notice, ...] = ()
    positive: int | None = None
    slices: tuple[SliceTally, ...] = ()
    scores: Scores | None = None
    baseline_scores: Scores | None = None
    stored_baseline: StoredBaseline | None = None
    examples: tuple[Example, ...] = ()

    @property
    def weighted(self) -> bool:
        return bool(self.settings["weighted"])


def add_up(cells: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    """One sorted row for each distinct combination of `keys`."""
    return cells.groupby(keys, as_index=False)[AMOUNTS].sum()
