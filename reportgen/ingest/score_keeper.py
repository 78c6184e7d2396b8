"""Holding every row's scores, because exact curves cannot be streamed."""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np

from reportgen.errors import InputError
from reportgen.ingest.models import Model
from reportgen.tally import Floats, Ints, Notice

MAX_SCORES = 50_000_000


class ScoreKeeper:
    def __init__(self, models: Mapping[str, Model]) -> None:
        self._models = models
        self._scores: dict[str, list[Floats]] = {role: [] for role in models if models[role].score_columns}
        self._codes: dict[str, list[np.ndarray]] = defaultdict(list)
        self._amounts: list[Floats] = []
        self._rows = 0
        self.notices: list[Notice] = []

    def has(self, role: str) -> bool:
        return role in self._scores

    def add(self, scores: Mapping[str, Floats], codes: Mapping[str, Ints], amounts: Floats | None) -> None:
        self._rows += len(codes["true"])
        for role in list(self._scores):
            if self._rows * scores[role].shape[1] > MAX_SCORES:
                self._give_up(role)
            else:
                self._scores[role].append(np.ascontiguousarray(scores[role].T))
        if self._scores:
            for role, values in codes.items():
                self._codes[role].append(values.astype(np.uint16))
            if amounts is not None:
                self._amounts.append(amounts[:2].copy())

    def codes(self, role: str) -> np.ndarray:
        return np.concatenate(self._codes[role])

    def counts_and_weights(self) -> Floats | None:
        return np.concatenate(self._amounts, axis=1) if self._amounts else None

    def take_scores(self, role: str) -> Floats:
        """A row for each score column. They are handed over, so as not to be held twice."""
        return np.concatenate(self._scores.pop(role), axis=1)

    def _give_up(self, role: str) -> None:
        model = self._models[role]
        if model.scores_asked_for:
            raise InputError(
                f"{model.table.name} has over {MAX_SCORES:,} scores, and exact curves need them all in "
                "memory. Use a sample of the rows, or predicted labels without scores."
            )
        self.notices.append(
            Notice("too_many_scores", {"limit": MAX_SCORES}, about_baseline=role == "baseline")
        )
        del self._scores[role]
