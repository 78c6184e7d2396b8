"""Counting: batch by batch for a Table, or in its own engine for a lazy frame."""

from collections import defaultdict
from collections.abc import Callable, Mapping

import numpy as np
import pyarrow as pa

from reportgen.ingest.collect.counting import Counter, Vocabulary
from reportgen.ingest.collect.counts import Counts
from reportgen.ingest.collect.engine import count_in_engine
from reportgen.ingest.collect.examples import ExampleKeeper
from reportgen.ingest.collect.ids import IdKeeper
from reportgen.ingest.collect.scores import ScoreKeeper
from reportgen.ingest.collect.sets import SetKeeper
from reportgen.ingest.layout.parts import Layout, ModelLayout, Sets
from reportgen.ingest.limits import MAX_LABELS, MAX_SLICES
from reportgen.ingest.rows.bad_cells import BadCell
from reportgen.ingest.rows.scores import as_read
from reportgen.ingest.rows.stream import Rows, stream_rows
from reportgen.ingest.sources.lazy_frames import LazyFrame
from reportgen.ingest.sources.lookup import Column
from reportgen.ingest.sources.table import Table
from reportgen.label_sets import Members
from reportgen.sums import Floats, Ints

# Told the rows read so far, and roughly how many there are if that is known.
Progress = Callable[[int, int | None], None]


def collect(layout: Layout, progress: Progress | None) -> Counts:
    source = layout.sources[0]
    needs_rows = (
        layout.is_multilabel
        or layout.joins
        or layout.examples
        or any(model.scores for model in layout.models)
    )
    if isinstance(source, LazyFrame) and not needs_rows:
        return count_in_engine(source, layout)

    collector = _Collector(layout)
    done = 0
    for rows in stream_rows(layout):
        collector.add(rows)
        if collector.is_past_a_limit:
            break  # the checks say which
        done += rows.length
        if progress:
            progress(done, source.expected_rows if isinstance(source, Table) else None)
    return collector.finish()


class _Collector:
    """Takes each batch of rows once."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._vocabularies = {column: Vocabulary() for column in layout.coded_columns}
        self._sets: dict[Column | int, SetKeeper] = defaultdict(SetKeeper)
        for column in layout.label_columns:
            if isinstance(column, Sets) and column.spellings:  # they are labels even if no row has them
                self._vocabularies[column].number(pa.array(column.spellings).dictionary_encode())
        keys = 1 + len(layout.models)  # the true label and each prediction
        if layout.run:
            keys += 1
        self._cells = Counter(keys)
        self._slices = [Counter(keys + 1) for _ in layout.slices]
        self._copies = {copy: Counter(2) for copy in layout.copies}
        self._scores = ScoreKeeper(layout)
        self._examples = [ExampleKeeper() for _ in layout.candidates if layout.examples]
        self._ids = [IdKeeper(column, layout.surely_holds_ids(column)) for column in layout.ids]
        self._bad_cells: dict[str, BadCell] = {}

    @property
    def is_past_a_limit(self) -> bool:
        too_many_labels = any(len(vocabulary) > MAX_LABELS for vocabulary in self._vocabularies.values())
        too_many_slices = any(
            len(self._vocabularies[column]) > MAX_SLICES for column in self._layout.groupings
        )
        return too_many_labels or too_many_slices or self._scores.lost_scores_that_were_asked_for

    def add(self, rows: Rows) -> None:
        layout = self._layout
        numbered = {column: self._number(column, cells) for column, cells in rows.spellings.items()}
        true = numbered[layout.true]
        predictions = self._predictions(rows, numbered)
        slices = [numbered[column] for column in layout.slices]
        runs = [numbered[layout.run]] if layout.run else []

        self._cells.add([true, *predictions, *runs], rows.amounts)
        for counter, values in zip(self._slices, slices, strict=True):
            counter.add([true, *predictions, *runs, values], rows.amounts)
        for copy, original in layout.copies.items():
            self._copies[copy].add([numbered[original], numbered[copy]], rows.amounts)
        self._scores.add(rows, [true, *predictions, *slices, *runs])
        for position, examples in enumerate(self._examples):
            highest = _highest_scores(layout.models[position], rows, position)
            examples.add(rows, highest, true, predictions[position])
        for keeper, hashes in zip(self._ids, rows.ids, strict=True):
            keeper.add(hashes, [true, *slices, *runs])
        for cell in rows.bad_cells:
            self._bad_cells.setdefault(cell.true, cell)

    def _number(self, column: Column, cells: pa.Array) -> Ints:
        if isinstance(column, Sets):
            return self._sets[column].number_lists(cells, self._vocabularies[column])
        return self._vocabularies[column].number(cells)

    def _predictions(self, rows: Rows, numbered: Mapping[Column, Ints]) -> list[Ints]:
        predictions = []
        for position, (model, choice) in enumerate(zip(self._layout.models, rows.choices, strict=True)):
            if isinstance(choice, Members):
                choice = self._sets[position].number(choice, rows.length)
            predicted = numbered[model.labels] if model.labels else choice
            assert predicted is not None
            predictions.append(predicted)
        return predictions

    def finish(self) -> Counts:
        return Counts(
            spellings={column: vocabulary.spellings for column, vocabulary in self._vocabularies.items()},
            sets={key: keeper.finish() for key, keeper in self._sets.items()},
            cells=self._cells.total(),
            slices=tuple(counter.total() for counter in self._slices),
            copies={column: counter.total() for column, counter in self._copies.items()},
            score_facts=self._scores.facts,
            scored=self._scores.finish(),
            examples=tuple(keeper.finish() for keeper in self._examples),
            ids=tuple(keeper.finish() for keeper in self._ids),
            bad_cells=tuple(self._bad_cells.values()),
        )


def _highest_scores(model: ModelLayout, rows: Rows, position: int) -> Floats:
    scores = rows.scores[position]
    if scores is None or model.is_multilabel:
        return np.zeros(rows.length)
    highest: Floats = as_read(model, scores.values).max(axis=1)
    return np.nan_to_num(highest, neginf=0)
