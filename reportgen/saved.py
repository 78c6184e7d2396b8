"""The stored JSON format: its text, and the parts that are read back when a report is a baseline.

docs/api.md lists the keys, which must keep their meaning. `render/document.py` fills in the rest.
"""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from reportgen.errors import InputError, quoted
from reportgen.sums import Floats
from reportgen.tally import NO_LABEL, Address, Cells, SavedEstimate

FORMAT_VERSION = 1
Document = dict[str, Any]


class SavedCell(NamedTuple):
    true: str
    predicted: str | None
    rows: float
    weight: float
    weight_squared: float
    run: int


@dataclass(frozen=True, kw_only=True)
class SavedReport:
    """An earlier JSON output. Its labels are text, spelt as that run spelt them."""

    name: str
    settings: Mapping[str, Any]
    cells: tuple[SavedCell, ...]  # of every run
    runs: tuple[str | None, ...]  # their names, if it has any
    classes: tuple[str, ...]  # in their order
    summary: Mapping[Address, SavedEstimate]
    per_class: Mapping[tuple[str, str], SavedEstimate]  # by label and key

    @property
    def labels(self) -> set[str]:
        return {label for cell in self.cells for label in (cell.true, cell.predicted) if label}


def is_saved_report(document: object) -> bool:
    return isinstance(document, Mapping) and "format_version" in document


def to_json(document: Document) -> str:
    """A line for each class, cell and notice: readable in a diff, and far quicker than `indent`."""
    encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode
    entries = []
    for key, value in document.items():
        if isinstance(value, list) and value:
            text = "[\n    " + ",\n    ".join(map(encode, value)) + "\n  ]"
        else:
            text = encode(value)
        entries.append(f"  {encode(key)}: {text}")
    return "{\n" + ",\n".join(entries) + "\n}\n"


def records(columns: Mapping[str, Any]) -> list[Document]:
    """An object for each row of some columns of equal length."""
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def row_counts(counts: Floats) -> list[Any]:
    """Whole numbers, unless they are means over runs."""
    whole = np.rint(counts)
    return list((whole.astype(int) if np.abs(counts - whole).max(initial=0) < 1e-6 else counts).tolist())


def write_cells(cells: Cells, labels: Sequence[str], weighted: bool) -> list[Document]:
    """Rows that share ids have larger squared weights, so those are written too whenever they differ."""
    columns = {
        "true": [labels[label] for label in cells.true.tolist()],
        "predicted": [None if label == NO_LABEL else labels[label] for label in cells.predicted.tolist()],
        "count": row_counts(cells.count),
    }
    if weighted or (cells.weight_squared != cells.count).any():
        columns |= {"weight": cells.weight.tolist(), "weight_squared": cells.weight_squared.tolist()}
    return records(columns)


def read_report(name: str, document: Mapping[str, Any]) -> SavedReport:
    version = str(document["format_version"])
    if version != str(FORMAT_VERSION):
        raise InputError(
            f"{name} has format_version {quoted(version)}, and this reportgen reads {FORMAT_VERSION}. "
            "Upgrade reportgen to read newer files, or make the baseline again."
        )
    try:
        runs = document.get("runs") or []
        return SavedReport(
            name=name,
            settings=_read_settings(document["settings"]),
            cells=tuple(
                cell
                for number, run in enumerate(runs or [document])
                for cell in _read_cells(run["cells"], number)
            ),
            runs=tuple(None if run["value"] is None else str(run["value"]) for run in runs),
            classes=tuple(str(entry["label"]) for entry in document["classes"]),
            summary=_read_values({"overall": document["overall"], **document["averages"]}),
            per_class=_read_values({entry["label"]: entry["metrics"] for entry in document["classes"]}),
        )
    except (KeyError, TypeError, ValueError, AttributeError):
        raise InputError(
            f"{name} is not a whole JSON report: its settings, cells or figures are missing or "
            "damaged. Make it again."
        ) from None


def _read_settings(settings: Mapping[str, Any]) -> dict[str, Any]:
    ignore = [str(value) for value in settings["ignore"]]
    where = [[str(column), str(value)] for column, value in settings["where"]]
    names = {str(code): str(name) for code, name in settings["names"].items()}
    checked = {"ignore": ignore, "where": where, "names": names, "weighted": bool(settings["weighted"])}
    return {"prevalence": {}, "background": [], **settings, **checked}


def _read_cells(entries: Sequence[Mapping[str, Any]], run: int) -> list[SavedCell]:
    cells = []
    for entry in entries:
        true, predicted = entry["true"], entry["predicted"] or None
        amounts = [float(entry.get(key, entry["count"])) for key in ("count", "weight", "weight_squared")]
        rows, weight, weight_squared = amounts
        has_labels = true and isinstance(true, str) and isinstance(predicted, str | None)
        if not has_labels or not all(0 <= amount < math.inf for amount in amounts):
            raise ValueError("a cell is damaged")
        cells.append(SavedCell(true, predicted, rows, weight, weight_squared, run))
    if not any(cell.rows and cell.weight and cell.weight_squared for cell in cells):
        raise ValueError("the cells hold no rows")
    return cells


def _read_values(groups: Mapping[str, Mapping[str, Any]]) -> dict[tuple[str, str], SavedEstimate]:
    return {
        (group, key): (float(estimate["value"]), _end(estimate.get("low")), _end(estimate.get("high")))
        for group, estimates in groups.items()
        for key, estimate in estimates.items()
        if estimate["value"] is not None
    }


def _end(number: float | None) -> float:
    return math.nan if number is None else float(number)
