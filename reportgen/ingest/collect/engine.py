"""Counting a lazy frame in its own engine, so that only groups of rows come back."""

from collections import defaultdict

import numpy as np
import pyarrow as pa

from reportgen.ingest.collect.counting import Combinations, Vocabulary
from reportgen.ingest.collect.counts import Counts
from reportgen.ingest.collect.ids import SharedIds
from reportgen.ingest.layout.parts import Layout
from reportgen.ingest.sources.cells import as_coded_text
from reportgen.ingest.sources.lazy_frames import LazyFrame
from reportgen.ingest.sources.lookup import Column
from reportgen.ingest.spelling import looks_missing
from reportgen.sums import Ints


def count_in_engine(frame: LazyFrame, layout: Layout) -> Counts:
    """One group-by for the cells, and one more for each column of slices or of ids."""
    vocabularies: dict[Column, Vocabulary] = defaultdict(Vocabulary)
    count = layout.count.name if layout.count else None
    weight = layout.weight.name if layout.weight else None

    def numbered(rows: pa.RecordBatch, columns: list[Column]) -> list[Ints]:
        return [vocabularies[column].number(as_coded_text(rows[column.name])) for column in columns]

    def combinations(columns: list[Column]) -> Combinations:
        groups = frame.grouped([column.name for column in columns], count, weight)
        return Combinations.of(numbered(groups.keys, columns), groups.amounts)

    def shared_ids(column: Column) -> SharedIds:
        others = [layout.true, *layout.groupings]
        rows, share = frame.rows_sharing_ids(column.name, [other.name for other in others])
        ids = as_coded_text(rows[column.name])
        is_id = np.array(
            [bool(text) and not looks_missing(text) for text in ids.dictionary.to_pylist()], bool
        )
        numbers = np.asarray(ids.indices, np.int64)
        true, *groupings = numbered(rows.filter(is_id[numbers]), others)
        return SharedIds(
            column=column,
            is_certain=layout.surely_holds_ids(column),
            ids=numbers[is_id[numbers]],
            true=true,
            groupings=tuple(groupings),
            share=share,
        )

    labels = [
        layout.true,
        *(model.labels for model in layout.models if model.labels),
        *filter(None, [layout.run]),
    ]
    cells = combinations(labels)
    slices = tuple(combinations([*labels, column]) for column in layout.slices)
    ids = tuple(shared_ids(column) for column in layout.ids)
    spellings = {column: vocabulary.spellings for column, vocabulary in vocabularies.items()}
    return Counts(spellings=spellings, cells=cells, slices=slices, ids=ids)
