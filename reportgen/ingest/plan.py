"""Which file and column plays which role."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from reportgen.errors import quoted
from reportgen.ingest.formats.json_files import StoredReport
from reportgen.ingest.models import Model
from reportgen.ingest.table import Table
from reportgen.options import Options
from reportgen.tally import Notice

# Roles that can occur several times carry their column's name after these.
SLICE, EXAMPLE = "slice:", "example:"


@dataclass
class Reading:
    """What to take from one table. Each mapping is by role."""

    table: Table
    texts: dict[str, str] = field(default_factory=dict)
    amounts: dict[str, str] = field(default_factory=dict)
    models: dict[str, Model] = field(default_factory=dict)
    where: dict[str, list[str]] = field(default_factory=dict)  # already applied, except to a lazy frame
    id: str | None = None
    pairs_with: "Reading | None" = None  # the earlier reading whose ids it is matched with

    @property
    def columns(self) -> list[str]:
        of_models = [name for model in self.models.values() for name in (model.labels, *model.score_columns)]
        used = [*self.texts.values(), *of_models, *self.amounts.values(), self.id]
        return [name for name in dict.fromkeys(used) if name is not None]


@dataclass
class Plan:
    options: Options
    names: Mapping[str, str]
    readings: list[Reading]  # the predictions, then any truth file, then any baseline file
    notices: list[Notice]
    stored: StoredReport | None = None

    @property
    def main(self) -> Reading:
        return self.readings[0]

    @property
    def models(self) -> dict[str, Model]:
        return {role: model for reading in self.readings for role, model in reading.models.items()}

    @property
    def texts(self) -> dict[str, str]:
        return {role: column for reading in self.readings for role, column in reading.texts.items()}

    @property
    def amounts(self) -> dict[str, str]:
        return {role: column for reading in self.readings for role, column in reading.amounts.items()}

    def holder(self, role: str) -> Reading:
        return next(reading for reading in self.readings if role in reading.texts)

    def place(self, role: str) -> str:
        if role in self.models:
            return self.models[role].place
        return f"{self.holder(role).table.name}: column {quoted(self.texts[role])}"
