"""What ingest hands to analysis: counts of label pairs, and the little that needs single rows.

From here on a label is a position in `Tally.labels`, and NO_LABEL stands for a missing prediction.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any

from reportgen.sums import Floats, Ints, Mask, add_up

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
    model: int = 0  # the position of the model that it is about


@dataclass(frozen=True, kw_only=True)
class Cells:
    """One model's rows, counted by true and predicted label. Without weights the three amounts are equal.

    The cells of paired models line up: entry i of each stands for the same rows. So a pair of
    labels may have several entries.
    """

    true: Ints
    predicted: Ints
    count: Ints
    weight: Floats
    weight_squared: Floats

    def subset(self, entries: Mask | slice) -> "Cells":
        return Cells(**{name: values[entries] for name, values in vars(self).items()})

    def merged(self) -> "Cells":
        """The same rows with one entry for each pair of labels, in order."""
        (true, predicted), (count, weight, weight_squared) = add_up(
            [self.true, self.predicted], [self.count, self.weight, self.weight_squared]
        )
        return Cells(
            true=true,
            predicted=predicted,
            count=count.astype(int),
            weight=weight,
            weight_squared=weight_squared,
        )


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

    def subset(self, rows: Mask) -> "Scores":
        return replace(
            self,
            true=self.true[rows],
            predicted=self.predicted[rows],
            weight=None if self.weight is None else self.weight[rows],
            count=None if self.count is None else self.count[rows],
            columns={label: column[rows] for label, column in self.columns.items()},
            confidence=None if self.confidence is None else self.confidence[rows],
            best_few=self.best_few
            and replace(self.best_few, rank_of_truth=self.best_few.rank_of_truth[rows]),
        )

    def are_probabilities(self) -> bool:
        columns = list(self.columns.values()) if self.confidence is None else [self.confidence]
        if self.only_rank or not columns or not all(0 <= one.min() <= one.max() <= 1 for one in columns):
            return False
        return len(columns) == 1 or bool(abs(sum(columns[1:], columns[0]) - 1).max() <= PROBABILITY_TOLERANCE)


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
class Model:
    file: str | None
    cells: Cells
    pairing: Pairing = Pairing.SAME_ROW
    is_baseline: bool = False
    scores: Scores | None = None
    fixed_shares: tuple[int, ...] = ()  # the labels whose share was set, and so is no matter of chance
    saved_figures: SavedFigures | None = None


@dataclass(frozen=True, kw_only=True)
class Slicing:
    """The rows of the paired models, split by the values of one column."""

    column: str
    values: tuple[str | None, ...]
    cells: tuple[Cells, ...]  # by model
    slice_of_cell: Ints  # positions in `values`
    slice_of_scored_row: Ints | None

    def within(self, position: int, models: tuple[Model, ...]) -> tuple[Model, ...]:
        """The paired models as they are on the rows of one slice."""
        sliced = []
        for model, cells in zip(models, self.cells, strict=False):
            scores = None
            if model.scores and self.slice_of_scored_row is not None:
                scores = model.scores.subset(self.slice_of_scored_row == position)
            own_cells = cells.subset(self.slice_of_cell == position)
            sliced.append(replace(model, cells=own_cells, scores=scores, fixed_shares=()))
        return tuple(sliced)


@dataclass(frozen=True, kw_only=True)
class Example:
    true: int
    predicted: int
    texts: tuple[str, ...]
    score: float | None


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


@dataclass(frozen=True, kw_only=True)
class Origin:
    """The files and columns that were used, for the reader to check."""

    config_file: str | None
    truth_file: str | None
    scored_class: int | None
    true: tuple[str, ...]
    predicted: tuple[str, ...]
    baseline: tuple[str, ...]
    count: tuple[str, ...]
    weight: tuple[str, ...]
    scores: tuple[str, ...]
    confidence: tuple[str, ...]
    truth_id: tuple[str, ...]
    baseline_id: tuple[str, ...]
    by: tuple[str, ...]
    examples: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Tally:
    labels: tuple[str, ...]
    codes: Mapping[str, str]  # the name of each code that has one
    models: tuple[Model, ...]  # the one that the report describes comes first, and unpaired ones last
    slicings: tuple[Slicing, ...]
    examples: tuple[Example, ...]
    positive: int | None
    skipped_rows: int
    settings: Settings
    origin: Origin
    notices: tuple[Notice, ...]

    @property
    def weighted(self) -> bool:
        return self.settings.weighted or bool(self.settings.prevalence)

    @property
    def costs(self) -> dict[int, float]:
        return {self.labels.index(label): cost for label, cost in self.settings.cost.items()}

    @property
    def background(self) -> tuple[int, ...]:
        return tuple(map(self.labels.index, self.settings.background))
