"""Takes each batch of rows once, and keeps only what the report needs of it."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from reportgen.ingest.counting import MAX_LABELS, MAX_SLICES, Counter, Vocabulary
from reportgen.ingest.examples import ExampleKeeper
from reportgen.ingest.plan import EXAMPLE, SLICE, Plan
from reportgen.ingest.rows import SCORES
from reportgen.ingest.score_keeper import ScoreKeeper
from reportgen.tally import AMOUNTS, Floats, Ints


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
        self.scores = ScoreKeeper(plan.models)

    def add(self, rows: pa.RecordBatch) -> None:
        codes, amounts = self.count(rows, self.counters)
        scores = {
            role: rows[role + SCORES].flatten().to_numpy().reshape(len(rows), -1)
            for role, model in self._plan.models.items()
            if model.score_columns
        }
        self.scores.add(scores, codes, amounts)
        if self.examples:
            top = scores["predicted"].max(axis=1) if "predicted" in scores else None
            self.examples.add(rows, codes["true"], codes["predicted"], top)

    def count(
        self, rows: pa.RecordBatch, counters: Sequence[Counter]
    ) -> tuple[dict[str, Ints], Floats | None]:
        roles = dict.fromkeys(role for counter in counters for role in counter.roles)
        codes = {role: self.vocabularies[role].encode(rows[role]) for role in roles}
        amounts = _amounts(rows)
        for counter in counters:
            counter.add([codes[role] for role in counter.roles], amounts)
        return codes, amounts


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
