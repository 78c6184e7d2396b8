"""A guess at the label columns from their contents. It is only ever offered, never acted on."""

import re
from itertools import combinations

import numpy as np
import pandas as pd

from reportgen.ingest.column_names import is_id, is_index
from reportgen.ingest.sources.cells import as_text
from reportgen.ingest.sources.lookup import Column
from reportgen.ingest.sources.table import Source
from reportgen.ingest.spelling import folded

_MOST_COLUMNS = 40
_ROWS = 1000
_SOUNDS_PREDICTED = re.compile(
    "pred|model|output|guess|response|infer|auto|system|machine|estimat|llm", re.IGNORECASE
)
_SOUNDS_TRUE = re.compile("tru|human|gold|label|annot|actual|expert|manual|correct|real|ref", re.IGNORECASE)


def propose_label_columns(source: Source, true: Column | None, predicted: Column | None) -> dict[str, str]:
    """By option, the columns that share their values best. One of the two may be known already."""
    known = true or predicted
    names = [name for name in dict.fromkeys(source.columns) if not is_index(name) and not is_id(name)]
    columns = [Column(source, name) for name in names[:_MOST_COLUMNS]]
    pairs = (
        [(known, other) for other in columns if other != known] if known else list(combinations(columns, 2))
    )
    values = {
        column: _first_values(column) for column in dict.fromkeys(one for pair in pairs for one in pair)
    }
    likeness = {(first, second): _likeness(values[first], values[second]) for first, second in pairs}
    if not any(likeness.values()):
        return {}
    first, second = max(pairs, key=likeness.__getitem__)
    if known:
        return {"pred" if true else "true": second.name}
    first, second = sorted([first, second], key=_sounds_predicted)
    return {"true": first.name, "pred": second.name}


def _first_values(column: Column) -> "pd.Series[str]":
    batches = column.source.first_batches([column.name], _ROWS)
    return pd.Series(
        [folded(text[:200]) for batch in batches for text in as_text(batch.column(0)).to_pylist()],
        dtype=object,
    )


def _likeness(first: "pd.Series[str]", second: "pd.Series[str]") -> float:
    """How much of each column has values that the other has too, times how often the two agree."""
    rows = min(len(first), len(second))
    first, second = first[:rows], second[:rows]
    fewest_distinct = 2 if rows >= 3 else 1
    if min(first.nunique(), second.nunique()) < fewest_distinct:
        return 0.0
    if first.nunique() > max(0.9 * rows, 20):
        return 0.0  # such values are ids or measures
    shared = min(first.isin(set(second) - {""}).mean(), second.isin(set(first) - {""}).mean())
    if shared < 0.5:
        return 0.0
    agreement = float(np.mean(first == second))
    if agreement == 1:
        agreement = 0.3  # two columns that always agree are more often a copy than a perfect model
    return float(shared * (0.1 + agreement))


def _sounds_predicted(column: Column) -> int:
    return 2 * bool(_SOUNDS_PREDICTED.search(column.name)) - bool(_SOUNDS_TRUE.search(column.name))
