"""Takes each batch of rows once, and keeps only what the report needs of it."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from reportgen.errors import InputError
from reportgen.ingest.counting import MAX_LABELS, MAX_SLICES, Counter, Vocabulary
from reportgen.ingest.examples import ExampleKeeper
from reportgen.ingest.plan import EXAMPLE, SLICE, Plan
from reportgen.ingest.rows import SCORES
from reportgen.tally import AMOUNTS, Floats, Ints, Notice

MAX_SCORES = 50_000_000


class Collector:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        labels = ["true", *plan.models]
        slices = [role for role in plan.texts if role.startswith(SLICE)]
        self.cells = Counter(labels)
        self.slices = {role: Counter([*labels, role]) for role in slices}
        self.agreement = Counter(["true", "baseline_true"]) if "baseline_true" in plan.texts else None
        self.counters = [self.cells, *self.slices.values(), *([self.agreement] if self.agreement else [])]
        self.vocabularies = {
            role: _vocabulary(plan, role) for counter in self.counters for role in counter.roles
        }
        quoted = [role for role in plan.texts if role.startswith(EXAMPLE)]
        self.examples = ExampleKeeper(quoted) if quoted else None
        self.notices: list[Notice] = []
        self.scored = [role for role, model in plan.models.items() if model.score_columns]
        self._kept: dict[str, list[np.ndarray]] = defaultdict(list)
        self._rows = 0

    def add(self, rows: pa.RecordBatch) -> None:
        codes, amounts = self.count(rows, self.counters)
        self._rows += len(rows)
        scores = {
            role: rows[role + SCORES].flatten().to_numpy().reshape(len(rows), -1)
            for role, model in self._plan.models.items()
            if model.score_columns
        }
        if self.examples:
            top = scores["predicted"].max(axis=1) if "predicted" in scores else None
            self.examples.add(rows, codes["true"], codes["predicted"], top)
        if self.scored:
            self._keep_scores(scores, codes, amounts)

    def count(
        self, rows: pa.RecordBatch, counters: Sequence[Counter]
    ) -> tuple[dict[str, Ints], Floats | None]:
        roles = dict.fromkeys(role for counter in counters for role in counter.roles)
        codes = {role: self.vocabularies[role].encode(rows[role]) for role in roles}
        amounts = _amounts(rows)
        for counter in counters:
            counter.add([codes[role] for role in counter.roles], amounts)
        return codes, amounts

    def kept(self, name: str) -> np.ndarray:
        """Hands over all rows' codes in a role, their weights, or their scores class by class."""
        return np.concatenate(self._kept.pop(name), axis=-1)

    def _keep_scores(self, scores: dict[str, Floats], codes: dict[str, Ints], amounts: Floats | None) -> None:
        for role in self.scored:
            model = self._plan.models[role]
            if self._rows * len(model.score_columns) > MAX_SCORES:
                if model.scores_asked_for:
                    raise InputError(
                        f"{model.table.name} has over {MAX_SCORES:,} scores, and exact "
                        "curves need them all in "
                        "memory. Use a sample of the rows, or predicted labels without scores."
                    )
                self.notices.append(Notice("too_many_scores", {"limit": MAX_SCORES}))
                self.scored, self._kept = [], defaultdict(list)
                return
            self._kept[role + SCORES].append(np.ascontiguousarray(scores[role].T))
        for role, values in codes.items():
            self._kept[role].append(values.astype(np.uint16))
        if amounts is not None:
            self._kept["count"].append(amounts[0] > 0)
            self._kept["weight"].append(amounts[1].copy())


def _vocabulary(plan: Plan, role: str) -> Vocabulary:
    if role.startswith(SLICE):
        advice = "too many for --by. Group the values into a few ranges or kinds first."
        return Vocabulary(
            MAX_SLICES, f"{plan.place(role)} has more than {MAX_SLICES} distinct values, {advice}"
        )
    advice = "It may hold ids, scores or free text; choose the label columns with --true and --pred."
    return Vocabulary(
        MAX_LABELS, f"{plan.place(role)} has more than {MAX_LABELS:,} distinct labels. {advice}"
    )


def _amounts(rows: pa.RecordBatch) -> Floats | None:
    given = {name: rows[name].to_numpy() for name in AMOUNTS if name in rows.column_names}
    if len(given) == len(AMOUNTS):  # an engine has summed them already
        return np.stack(list(given.values()))
    if not given:
        return None
    count, weight = given.get("count", np.ones(len(rows))), given.get("weight", 1.0)
    return np.stack([count, count * weight, count * weight**2])
