"""What ingest hands to analysis: counts of label pairs, and the little that needs single rows.

From here on a label is a position in `Tally.labels`, and NO_LABEL stands for a missing prediction.
In multi-label data, cells and scores hold the numbers of sets of labels instead.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from enum import Enum, auto
from functools import cached_property
from itertools import takewhile
from typing import Any

import numpy as np

from reportgen.label_sets import LabelSets
from reportgen.sums import Floats, Ints, Mask, add_up, sum_by

NO_LABEL = -1
MIN_TOTAL_WEIGHT, MAX_WEIGHT = 1e-100, 1e100  # so that squares of weights are floats too
PROBABILITY_TOLERANCE = 0.02 + 1e-9  # how far from 1 a row may sum, with room for rounding

Address = tuple[str, str]  # "overall" or an average, and a figure's key
SavedEstimate = tuple[float, float, float]  # the value, and its interval or NaN


@dataclass(frozen=True)
class Notice:
    """Something the reader should know. Only renderers put it into words."""

    code: str
    facts: Mapping[str, Any] = field(default_factory=dict)
    models: tuple[str, ...] = ()  # the names of those that it is about, unless it is about all
    of_baseline: bool = False


@dataclass(frozen=True, kw_only=True)
class Cells:
    """One model's rows, counted by true and predicted label. Without weights the three amounts are equal.

    The cells of paired models line up: entry i of each stands for the same rows. So a pair of
    labels may have several entries. With runs, the amounts add up to those of the mean run.
    """

    true: Ints
    predicted: Ints
    count: Floats
    weight: Floats
    weight_squared: Floats
    run: Ints | None = None

    def subset(self, entries: Mask | Ints) -> "Cells":
        arrays = {one.name: getattr(self, one.name) for one in fields(Cells)}
        return Cells(**{name: values[entries] for name, values in arrays.items() if values is not None})

    def times(self, factor: float) -> "Cells":
        """The cells as they would be with `factor` times as many rows."""
        count, weight, squared = (factor * amount for amount in self.amounts)
        return replace(self, count=count, weight=weight, weight_squared=squared)

    @property
    def amounts(self) -> list[Floats]:
        return [self.count, self.weight, self.weight_squared]

    def merged(self) -> "Cells":
        """The same rows with one entry for each pair of labels, in order."""
        (true, predicted), (count, weight, squared) = add_up([self.true, self.predicted], self.amounts)
        return Cells(
            true=true.astype(np.int64),
            predicted=predicted.astype(np.int64),
            count=count,
            weight=weight,
            weight_squared=squared,
        )


def lined_up(cells: Sequence[Cells], more_keys: Sequence[Ints] = ()) -> tuple[list[Cells], list[Ints]]:
    """The cells of some paired models, in as few entries as tell these models and the keys apart."""
    first = cells[0]
    runs = [] if first.run is None else [first.run]
    keys = [first.true, *(one.predicted for one in cells), *more_keys, *runs]
    (true, *others), (count, weight, squared) = add_up(keys, first.amounts)
    run = others.pop() if runs else None
    merged = [
        Cells(true=true, predicted=predicted, count=count, weight=weight, weight_squared=squared, run=run)
        for predicted in others[: len(cells)]
    ]
    return merged, others[len(cells) :]


@dataclass(frozen=True, kw_only=True)
class BestFew:
    """What is known when each row lists only its likeliest classes."""

    rank_of_truth: Ints  # from 1, with ties counted against it
    length: int  # of the shortest list
    classes: int  # how many are true or listed anywhere


@dataclass(frozen=True, kw_only=True)
class Scores:
    """One model's scores, with an entry for each scored row."""

    true: Ints
    predicted: Ints
    weight: Floats | None  # of all the rows that the entry stands for
    count: Floats | None
    columns: Mapping[int, Floats]  # by label
    confidence: Floats | None
    best_few: BestFew | None
    only_rank: bool  # they are no probabilities, whatever they look like
    threshold: float | None
    scored_class: int | None  # the one that a single score or a threshold is about
    other_class: int | None  # the one beside it, if there are just two
    run: Ints | None = None
    sets: LabelSets | None = None
    label_thresholds: Mapping[int, float] = field(default_factory=dict)  # where they give the predictions

    def is_truly(self, label: int) -> Mask:
        return np.asarray(self.true == label if self.sets is None else self.sets.having(label)[self.true])

    def of_truth(self, by_label: Floats) -> Floats:
        """For each row, the value that `by_label` gives its true label, or the sum over its true labels."""
        if self.sets is None:
            return by_label[self.true]
        return self.sets.totals(by_label)[self.true]

    def subset(self, rows: Mask) -> "Scores":
        best_few = self.best_few
        if best_few:
            best_few = replace(best_few, rank_of_truth=best_few.rank_of_truth[rows])
        return replace(
            self,
            true=self.true[rows],
            predicted=self.predicted[rows],
            weight=None if self.weight is None else self.weight[rows],
            count=None if self.count is None else self.count[rows],
            run=None if self.run is None else self.run[rows],
            columns={label: column[rows] for label, column in self.columns.items()},
            confidence=None if self.confidence is None else self.confidence[rows],
            best_few=best_few,
        )

    def times(self, factor: float) -> "Scores":
        """The scores as they would be if each entry stood for `factor` times as many rows."""
        ones = np.ones(len(self.true))
        weight = ones if self.weight is None else self.weight
        count = ones if self.count is None else self.count
        return replace(self, weight=factor * weight, count=factor * count)

    def are_probabilities(self) -> bool:
        columns = list(self.columns.values()) if self.confidence is None else [self.confidence]
        if self.only_rank or not columns or not all(0 <= one.min() <= one.max() <= 1 for one in columns):
            return False
        if len(columns) == 1 or self.sets is not None:
            return True
        row_totals = sum(columns[1:], columns[0])
        return bool(abs(row_totals - 1).max() <= PROBABILITY_TOLERANCE)


class Pairing(Enum):
    """How a model's rows were matched with those of the first model."""

    SAME_ROW = auto()
    BY_ID = auto()
    BY_POSITION = auto()
    UNPAIRED = auto()  # a saved report, which has no rows


@dataclass(frozen=True)
class SavedFigures:
    """The estimates in a saved report. Those from scores cannot be worked out again from its cells."""

    summary: Mapping[Address, SavedEstimate]
    per_class: Mapping[str, Mapping[int, SavedEstimate]]  # by key, then by label


@dataclass(frozen=True, kw_only=True)
class Example:
    true: int
    predicted: int
    texts: tuple[str, ...]
    score: float | None
    sets: tuple[int, int] | None = None  # the row's true and predicted ones; the labels above are then a swap


@dataclass(frozen=True, kw_only=True)
class Origin:
    """The files and columns behind one model's figures, for the reader to check."""

    config_file: str | None = None
    truth_file: str | None = None
    scored_class: int | None = None
    threshold: float | None = None
    true: tuple[str, ...] = ()
    predicted: tuple[str, ...] = ()
    baseline: tuple[str, ...] = ()
    count: tuple[str, ...] = ()
    weight: tuple[str, ...] = ()
    scores: tuple[str, ...] = ()
    confidence: tuple[str, ...] = ()
    truth_id: tuple[str, ...] = ()
    baseline_id: tuple[str, ...] = ()
    models: tuple[str, ...] = ()
    fold: tuple[str, ...] = ()
    run: tuple[str, ...] = ()
    by: tuple[str, ...] = ()
    examples: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Model:
    name: str = ""  # among several
    file: str | None
    cells: Cells
    pairing: Pairing = Pairing.SAME_ROW
    is_baseline: bool = False
    scores: Scores | None = None
    fixed_shares: tuple[int, ...] = ()  # the labels whose share was set, and so is no matter of chance
    saved_figures: SavedFigures | None = None
    sets: LabelSets | None = None
    known_labels: tuple[int, ...] = ()  # with sets, those that are classes even if no row has them
    run_count: int = 1
    run_names: tuple[str | None, ...] = ()  # none if one run of it stands beside each of the others' runs
    examples: tuple[Example, ...] = ()
    origin: Origin = Origin()

    @property
    def is_paired(self) -> bool:
        return self.pairing is not Pairing.UNPAIRED

    def on_some_rows(self, cells: Cells, scored_rows: Mask | None) -> "Model":
        """The model on part of its rows. With runs, amounts are means over the runs that have any of them."""
        scores = self.scores.subset(scored_rows) if self.scores and scored_rows is not None else None
        run_count = self.run_count if cells.run is None else len(np.unique(cells.run))
        if run_count != self.run_count:
            factor = self.run_count / run_count
            cells = cells.times(factor)
            if scores:
                scores = scores.times(factor)
        return replace(
            self, cells=cells, scores=scores, run_count=run_count, fixed_shares=(), saved_figures=None
        )

    def by_run(self) -> Iterator[tuple[int, "Model"]]:
        """The number of each run, and the model as it is in that run alone."""
        if self.cells.run is None:
            return
        [cells], _ = lined_up([self.cells])
        assert cells.run is not None
        for run in np.unique(cells.run).tolist():
            scored_rows = self.scores.run == run if self.scores else None
            one = self.on_some_rows(cells.subset(cells.run == run), scored_rows)
            yield run, replace(one, cells=replace(one.cells, run=None))


@dataclass(frozen=True, kw_only=True)
class Slicing:
    """The rows of the paired models, split by the values of one column."""

    column: str
    values: tuple[str | None, ...]
    cells: tuple[Cells, ...]  # by model
    slice_of_cell: Ints  # positions in `values`
    slice_of_scored_row: Ints | None

    def of_models(self, positions: Sequence[int]) -> "Slicing":
        cells, [slices] = lined_up([self.cells[position] for position in positions], [self.slice_of_cell])
        return replace(self, cells=tuple(cells), slice_of_cell=slices)

    def parts(self, models: Sequence[Model]) -> Iterator[tuple[str | None, list[Model]]]:
        """Each value whose rows have any weight, and the paired models as they are on those rows."""
        weights = sum_by(self.slice_of_cell, self.cells[0].weight, len(self.values))
        for position in np.flatnonzero(weights >= MIN_TOTAL_WEIGHT).tolist():
            entries = self.slice_of_cell == position
            rows = None if self.slice_of_scored_row is None else self.slice_of_scored_row == position
            paired = zip(models, self.cells, strict=False)  # stored reports come last, and have no cells here
            on_these_rows = [model.on_some_rows(cells.subset(entries), rows) for model, cells in paired]
            yield self.values[position], on_these_rows


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The options that shaped the figures, as the JSON stores them."""

    ignore: list[str]
    names: dict[str, str]
    only_true_classes: bool
    ignore_case: bool
    exact_labels: bool
    weighted: bool
    threshold: float | None
    score_of: str | None
    scores_are: str | None
    classes: list[str]
    recode: list[list[str]]
    where: list[list[str]]
    betas: list[float]
    metric: str | None
    cost: dict[str, float]
    prevalence: dict[str, float]
    background: list[str]
    grades: dict[str, float]  # the place of each label on an ordinal scale
    label_thresholds: dict[str, float]


@dataclass(frozen=True, kw_only=True)
class Level:
    """One level of a hierarchy, above the classes."""

    name: str | None
    depth: int  # 1 at the top
    groups: tuple[str, ...]
    group_of: Ints  # by label, NO_LABEL last


@dataclass(frozen=True, kw_only=True)
class Tally:
    labels: tuple[str, ...]
    codes: Mapping[str, str]  # the name of each code that has one
    models: tuple[Model, ...]  # the paired ones come first
    detail: int | None  # the position of the model that `--detail` names
    slicings: tuple[Slicing, ...]
    folds: Slicing | None
    levels: tuple[Level, ...]  # finest first
    positive: int | None
    skipped_rows: int
    settings: Settings
    notices: tuple[Notice, ...]

    @cached_property
    def label_named(self) -> dict[str, int]:
        return {name: label for label, name in enumerate(self.labels)}

    @property
    def candidates(self) -> list[int]:
        """The positions of the models to choose among, which are all but the baseline."""
        return [position for position, model in enumerate(self.models) if not model.is_baseline]

    def of_models(self, positions: Sequence[int]) -> "Tally":
        """The tally with only these models, in this order. Unless the first has rows, it has no slices."""
        models = [self.models[position] for position in positions]
        paired = list(takewhile(lambda position: self.models[position].is_paired, positions))
        if paired:
            cells, _ = lined_up([model.cells for model in models[: len(paired)]])
            models[: len(paired)] = [replace(one, cells=own) for one, own in zip(models, cells, strict=False)]
        return replace(
            self,
            models=tuple(models),
            detail=None,
            slicings=tuple(slicing.of_models(paired) for slicing in self.slicings if paired),
            folds=self.folds.of_models(paired) if self.folds and paired else None,
            settings=replace(self.settings, threshold=models[0].origin.threshold),
        )

    @property
    def sets(self) -> LabelSets | None:
        return self.models[0].sets

    @property
    def grades(self) -> Floats | None:
        """Each label's place on an ordinal scale, NO_LABEL last. NaN for an answer that is not on it."""
        if not self.settings.grades:
            return None
        return np.array([*(self.settings.grades.get(label, np.nan) for label in self.labels), np.nan])

    @property
    def weighted(self) -> bool:
        return self.settings.weighted or bool(self.settings.prevalence)

    @property
    def costs(self) -> dict[int, float]:
        return {self.labels.index(label): cost for label, cost in self.settings.cost.items()}

    @property
    def background(self) -> tuple[int, ...]:
        return tuple(map(self.labels.index, self.settings.background))
