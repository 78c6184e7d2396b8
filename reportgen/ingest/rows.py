"""One table's rows, filtered, checked, and with columns named by their roles."""

from collections.abc import Callable, Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.ingest.cells import as_coded_text, as_numbers, as_text, refuse_cells, without_views
from reportgen.ingest.models import Model
from reportgen.ingest.plan import EXAMPLE, Reading
from reportgen.ingest.spelling import tidy
from reportgen.tally import Floats, Ints, Mask

SCORES = ":scores"  # after a model's role
BELOW, ABOVE = "below", "above"  # predictions from a threshold, until the labels are known
MAX_WEIGHT = 1e100
Locate = Callable[[int], str]


def read_rows(reading: Reading) -> Iterator[pa.RecordBatch]:
    start = 0
    for batch in reading.table.batches(reading.columns):
        numbers = np.arange(start, start + len(batch))
        start += len(batch)
        if reading.where:
            kept = matching(batch, reading)
            arrays = [without_views(column).filter(kept) for column in batch.columns]
            batch, numbers = pa.record_batch(arrays, names=batch.column_names), numbers[kept]
        if len(batch):
            yield _by_role(batch, reading, numbers)


def matching(batch: pa.RecordBatch, reading: Reading) -> Mask:
    kept = np.ones(len(batch), dtype=bool)
    for column, spellings in reading.where.items():
        coded = as_coded_text(batch[column])
        accepted = np.array([tidy(text) in spellings for text in coded.dictionary.to_pylist()], dtype=bool)
        kept &= accepted[coded.indices.to_numpy()]
    return kept


def _by_role(batch: pa.RecordBatch, reading: Reading, numbers: Ints) -> pa.RecordBatch:
    def locate(row: int) -> str:
        return reading.table.locate(int(numbers[row]))

    rows = {
        role: (as_text if role.startswith(EXAMPLE) else as_coded_text)(batch[column])
        for role, column in reading.texts.items()
    }
    if reading.id:
        rows["id"] = pc.utf8_trim_whitespace(as_text(batch[reading.id]))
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
            scores = _scores(batch, model, locate)
            rows[role + SCORES] = pa.FixedSizeListArray.from_arrays(scores.ravel(), scores.shape[1])
        rows[role] = as_coded_text(batch[model.labels]) if model.labels else _decide(scores, model)
    return pa.record_batch(rows)


def _scores(batch: pa.RecordBatch, model: Model, locate: Locate) -> Floats:
    names, comma = model.score_columns, model.table.decimal_comma
    scores = np.column_stack([as_numbers(batch[name], comma) for name in names])
    if not (valid := np.isfinite(scores)).all():
        way_out = "" if model.scores_asked_for or not model.labels else ", or add --no-scores"
        requirement = f"A score must be a number. Mend it{way_out}."
    elif model.confidence:
        valid, requirement = (scores >= 0) & (scores <= 1), "--confidence must be a probability, from 0 to 1."
    elif model.threshold is not None and not model.threshold_given:
        valid = (scores >= 0) & (scores <= 1)
        requirement = "That is no probability, so say with --threshold where the scored class begins."
    if not valid.all():
        column = int(np.argwhere(~valid)[0, 1])
        refuse_cells(~valid[:, column], batch[names[column]], names[column], locate, requirement)
    return scores


def _decide(scores: Floats, model: Model) -> pa.DictionaryArray:
    labels = list(model.class_columns)
    if model.threshold is None:
        return as_coded_text(pa.DictionaryArray.from_arrays(scores.argmax(axis=1), labels))
    scored = scores[:, labels.index(model.score_of or "") if labels else 0]
    return pa.DictionaryArray.from_arrays((scored >= model.threshold).astype(np.int32), [BELOW, ABOVE])
