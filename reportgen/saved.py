"""The stored JSON format: its text, and the parts that are read back when a report is a baseline.

docs/api.md lists the keys, which must keep their meaning. `render/document.py` fills in the rest.
"""

import json
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from reportgen.errors import InputError, quoted
from reportgen.sums import Floats, Ints
from reportgen.tally import Address, Cells, SavedEstimate

FORMAT_VERSION = 1
Document = dict[str, Any]
Answer = str | tuple[str, ...]  # a label, or in multi-label data a set of them
SINGLE_LABEL, MULTI_LABEL = "single-label", "multi-label"


class SavedCell(NamedTuple):
    true: Answer
    predicted: Answer | None
    rows: float
    weight: float
    weight_squared: float
    run: int


@dataclass(frozen=True, kw_only=True)
class SavedReport:
    """An earlier JSON output. Its labels are text, spelt as that run spelt them."""

    name: str
    is_multilabel: bool
    settings: Mapping[str, Any]
    cells: tuple[SavedCell, ...]  # of every run
    runs: tuple[str | None, ...]  # their names, if it has any
    classes: tuple[str, ...]  # in their order
    summary: Mapping[Address, SavedEstimate]
    per_class: Mapping[tuple[str, str], SavedEstimate]  # by label and key

    @property
    def labels(self) -> set[str]:
        in_cells = self._labels_in({cell.predicted for cell in self.cells}) | self.true_labels
        if self.is_multilabel:  # a label may be a class though no row has it
            return in_cells.union(self.classes)
        return in_cells

    @property
    def true_labels(self) -> set[str]:
        return self._labels_in({cell.true for cell in self.cells})

    def _labels_in(self, answers: Iterable[Answer | None]) -> set[str]:
        labels: set[str] = set()
        for answer in filter(None, answers):
            if isinstance(answer, str):
                labels.add(answer)
            else:
                labels.update(answer)
        return labels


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
    if np.abs(counts - whole).max(initial=0) < 1e-6:
        return list(whole.astype(int).tolist())
    return list(counts.tolist())


def write_cells(cells: Cells, spell: Callable[[Ints], list[Any]], weighted: bool) -> list[Document]:
    """Rows that share ids have larger squared weights, so those are written too whenever they differ."""
    columns = {
        "true": spell(cells.true),
        "predicted": spell(cells.predicted),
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
        is_multilabel = document.get("task") == MULTI_LABEL
        return SavedReport(
            name=name,
            is_multilabel=is_multilabel,
            settings=_read_settings(document["settings"]),
            cells=tuple(
                cell
                for number, run in enumerate(runs or [document])
                for cell in _read_cells(run["cells"], number, is_multilabel)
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
    """Settings that were added within format 1 have defaults, because earlier reports lack them."""
    return {
        "prevalence": {},
        "background": [],
        **settings,
        "grades": {str(label): float(grade) for label, grade in settings.get("grades", {}).items()},
        "ignore": [str(value) for value in settings["ignore"]],
        "where": [[str(column), str(value)] for column, value in settings["where"]],
        "names": {str(code): str(name) for code, name in settings["names"].items()},
        "weighted": bool(settings["weighted"]),
    }


def _read_cells(entries: Sequence[Mapping[str, Any]], run: int, is_multilabel: bool) -> list[SavedCell]:
    cells = []
    for entry in entries:
        true, predicted = (_read_answer(entry[key], is_multilabel) for key in ("true", "predicted"))
        amounts = [float(entry.get(key, entry["count"])) for key in ("count", "weight", "weight_squared")]
        rows, weight, weight_squared = amounts
        if true is None or not all(0 <= amount < math.inf for amount in amounts):
            raise ValueError("a cell is damaged")
        cells.append(SavedCell(true, predicted, rows, weight, weight_squared, run))
    if not any(cell.rows and cell.weight and cell.weight_squared for cell in cells):
        raise ValueError("the cells hold no rows")
    return cells


def _read_answer(written: Any, is_multilabel: bool) -> Answer | None:
    if written in (None, ""):
        return None
    labels = written if is_multilabel else [written]
    if not isinstance(labels, list) or not all(label and isinstance(label, str) for label in labels):
        raise ValueError("a label is damaged")
    return tuple(labels) if is_multilabel else str(written)


def _read_values(groups: Mapping[str, Mapping[str, Any]]) -> dict[tuple[str, str], SavedEstimate]:
    return {
        (group, key): (
            float(estimate["value"]),
            _read_end(estimate.get("low")),
            _read_end(estimate.get("high")),
        )
        for group, estimates in groups.items()
        for key, estimate in estimates.items()
        if estimate["value"] is not None
    }


def _read_end(number: float | None) -> float:
    return math.nan if number is None else float(number)
