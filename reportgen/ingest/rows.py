"""One table's rows, checked, and with columns named by their roles."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.ingest.cells import as_coded_text, as_numbers, as_text, refuse_cells
from reportgen.ingest.filters import matching
from reportgen.ingest.models import Model
from reportgen.ingest.plan import EXAMPLE, Reading
from reportgen.tally import MAX_WEIGHT, Floats, Mask

SCORES = ":scores"  # after a model's role
BELOW, ABOVE = "below", "above"  # predictions from a threshold, until the labels are known
Locate = Callable[[int], str]


def read_rows(reading: Reading, ignore: Collection[str]) -> Iterator[pa.RecordBatch]:
    start = 0
    for batch in reading.table.batches(reading.columns):
        if len(batch):
            yield _by_role(batch, reading, start, ignore)
        start += len(batch)


def _by_role(batch: pa.RecordBatch, reading: Reading, start: int, ignore: Collection[str]) -> pa.RecordBatch:
    def locate(row: int) -> str:
        return reading.table.locate(start + row)

    def left_out() -> Mask:
        true = reading.texts.get("true") or reading.texts.get("baseline_true")
        return matching(batch, {true: ["", *ignore]}) if true else np.zeros(len(batch), dtype=bool)

    rows = {
        role: (as_text if role.startswith(EXAMPLE) else as_coded_text)(batch[column])
        for role, column in reading.texts.items()
    }
    if reading.id:
        rows["id"] = _ids(batch[reading.id])
    for role, column in reading.amounts.items():
        values = as_numbers(batch[column], reading.table.decimal_comma)
        valid = (values >= 0) & (values <= MAX_WEIGHT)
        if role == "count":
            valid &= values == np.floor(values)
        kind = "whole number" if role == "count" else "number"
        refuse_cells(~valid, batch[column], column, locate, f"A {role} must be a {kind}, 0 or more.")
        rows[role] = pa.array(values)
    for role, model in reading.models.items():
        if model.score_columns:
            scores = _scores(batch, model, locate, left_out)
            rows[role + SCORES] = pa.FixedSizeListArray.from_arrays(scores.ravel(), scores.shape[1])
        rows[role] = as_coded_text(batch[model.labels]) if model.labels else _decide(scores, model)
    return pa.record_batch(rows)


def _ids(cells: pa.Array) -> pa.Array:
    """Ids that went through pandas beside a gap come back as floats, and must still match."""
    if pa.types.is_floating(cells.type):
        with suppress(pa.ArrowInvalid):
            cells = cells.cast(pa.int64())
    ids = pc.utf8_trim_whitespace(as_text(cells))
    return (
        pc.replace_substring_regex(ids, r"^(\d+)\.0$", r"\1")
        if pc.any(pc.ends_with(ids, ".0")).as_py()
        else ids
    )


def _scores(batch: pa.RecordBatch, model: Model, locate: Locate, left_out: Callable[[], Mask]) -> Floats:
    names, comma = model.score_columns, model.table.decimal_comma
    scores = np.column_stack([as_numbers(batch[name], comma) for name in names])
    way_out = "" if model.scores_asked_for or not model.labels else ", or add --no-scores"
    checks = {f"A score must be a number. Mend it{way_out}.": np.isfinite(scores)}
    if model.confidence:
        checks["--confidence must be a probability, from 0 to 1."] = (scores >= 0) & (scores <= 1)
    elif model.threshold is not None and not model.threshold_given:
        checks["That is no probability, so add --threshold."] = (scores >= 0) & (scores <= 1)
    for requirement, valid in checks.items():
        if not valid.all() and (bad := ~valid & ~left_out()[:, np.newaxis]).any():
            column = int(np.argwhere(bad)[0, 1])
            refuse_cells(bad[:, column], batch[names[column]], names[column], locate, requirement)
    return scores


def _decide(scores: Floats, model: Model) -> pa.DictionaryArray:
    labels = list(model.class_columns)
    if model.threshold is None:
        return as_coded_text(pa.DictionaryArray.from_arrays(scores.argmax(axis=1), labels))
    scored = scores[:, labels.index(model.score_of or "") if labels else 0]
    return pa.DictionaryArray.from_arrays((scored >= model.threshold).astype(np.int32), [BELOW, ABOVE])
