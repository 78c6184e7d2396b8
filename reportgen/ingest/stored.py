"""An earlier JSON output, read back as a baseline."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from reportgen.errors import InputError, listed, quoted
from reportgen.ingest.formats.json_files import StoredReport
from reportgen.ingest.labels import Labeller
from reportgen.tally import AMOUNTS, FORMAT_VERSION, NO_LABEL, SCORE_KEYS, StoredBaseline

# Settings under which the same predictions would get other numbers, and the options behind them.
_MUST_AGREE = {
    "ignore": "--ignore",
    "names": "--names",
    "only_true_classes": "--only-true-classes",
    "ignore_case": "--ignore-case",
    "exact_labels": "--exact-labels",
    "weighted": "--weight",
}


def stored_labels(stored: StoredBaseline) -> set[str]:
    return {*stored.cells["true"], *stored.cells["predicted"]} - {""}


def respell(stored: StoredBaseline, labeller: Labeller) -> StoredBaseline:
    """Labels as this run spells them, so that True then is 1 now."""
    labels = {
        text: text if labeller.is_name(text) else labeller.label_of(text) for text in stored_labels(stored)
    }
    cells = _relabelled(stored.cells, {"": "", **labels})
    if labeller.classes.isdisjoint(cells["true"]):
        raise InputError(
            "The stored baseline has no class in common with this run: it has "
            f"{listed(sorted(set(cells['true'])), 4)}. Make it again, from the same test set."
        )
    figures = {(labels.get(label, label), key): value for (label, key), value in stored.class_figures.items()}
    return replace(stored, cells=cells, class_figures=figures)


def with_label_positions(stored: StoredBaseline, labels: Sequence[str]) -> StoredBaseline:
    position = {"": NO_LABEL} | {label: place for place, label in enumerate(labels)}
    return replace(stored, cells=_relabelled(stored.cells, position))


def _relabelled(cells: pd.DataFrame, mapping: Mapping[str, Any]) -> pd.DataFrame:
    return cells.assign(**{role: cells[role].map(mapping) for role in ("true", "predicted")})


def read_stored(report: StoredReport, settings: Mapping[str, Any]) -> StoredBaseline:
    """Its cells hold labels as text, until `with_label_positions`."""
    document = report.document
    version = str(document["format_version"])
    if version != str(FORMAT_VERSION):
        raise InputError(
            f"{report.name} has format_version {quoted(version)}, and this reportgen reads {FORMAT_VERSION}. "
            "Upgrade reportgen to read newer files, or make the baseline again."
        )
    try:
        stored = _parse(document)
        differing = [
            option for key, option in _MUST_AGREE.items() if document["settings"][key] != settings[key]
        ]
    except (KeyError, TypeError, ValueError, AttributeError):
        raise InputError(
            f"{report.name} is not a whole --json output: its settings, cells or figures are missing or "
            "damaged. Make it again."
        ) from None
    if differing:
        raise InputError(
            f"{report.name} was made with other settings for {' and '.join(differing)}, so its numbers are "
            "not comparable. Use the same settings, or make the baseline again."
        )
    return stored


def _parse(document: Mapping[str, Any]) -> StoredBaseline:
    rows = [
        (cell["true"], cell["predicted"] or "", *(float(cell.get(name, cell["count"])) for name in AMOUNTS))
        for cell in document["cells"]
    ]
    cells = pd.DataFrame(rows, columns=["true", "predicted", *AMOUNTS])
    amounts = cells[AMOUNTS].to_numpy(float)
    is_text = all(isinstance(row[0], str) and row[0] and isinstance(row[1], str) for row in rows)
    if not (
        is_text and np.isfinite(amounts).all() and (amounts >= 0).all() and (amounts.sum(axis=0) > 0).all()
    ):
        raise ValueError("cells")
    return StoredBaseline(
        cells,
        _values({"overall": document["overall"], **document["averages"]}),
        _values({entry["label"]: entry["metrics"] for entry in document["classes"]}),
    )


def _values(groups: Mapping[str, Mapping[str, Any]]) -> dict[tuple[str, str], float]:
    """The figures from scores. The others are worked out again from the cells."""
    return {
        (owner, key): float(estimate["value"])
        for owner, estimates in groups.items()
        for key, estimate in estimates.items()
        if key in SCORE_KEYS and estimate["value"] is not None
    }
