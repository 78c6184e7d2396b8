"""The Layout: the part that each used column plays."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from reportgen.ingest.sources.lookup import Column
from reportgen.ingest.sources.table import Source
from reportgen.tally import Notice
from reportgen.text import plain


class ScoresOf(Enum):
    EACH_CLASS = auto()
    ONE_CLASS = auto()
    THE_PREDICTION = auto()  # a confidence
    THE_BEST_FEW = auto()


class Shape(Enum):
    COLUMNS = auto()  # a number in each of the columns
    VECTOR = auto()  # a list of numbers in one column
    NAMED = auto()  # labels with their numbers in one column


@dataclass(frozen=True)
class OneHot(Column):
    """A column whose cells give a label by the position of a 1 among 0s."""

    spellings: tuple[str, ...]


@dataclass(frozen=True)
class Sets(Column):
    """What gives each row a set of labels: a cell of them, a cell of 0s and 1s, or a column for each."""

    separator: str | None = None
    spellings: tuple[str, ...] = ()  # the label of each 0 or 1
    column_names: tuple[str, ...] = ()  # likewise its column, if each has one; `name` is then the first


def columns_of(column: Column) -> list[Column]:
    """The columns of the source that it is read from: itself, or one for each label."""
    if isinstance(column, Sets) and column.column_names:
        return [Column(column.source, name) for name in column.column_names]
    return [column]


@dataclass(frozen=True, kw_only=True)
class ScoreColumns:
    of: ScoresOf
    columns: tuple[Column, ...]
    shape: Shape = Shape.COLUMNS
    spellings: tuple[str, ...] = ()  # the class of each score, or every class that the best few name
    is_by_position: bool = False  # nothing named the classes, so they are taken to be 0, 1, 2 and so on
    asked_for: bool  # then a problem with them is an error, not a notice
    may_be_logits: bool = False  # if not, several scores a row are used only as probabilities

    @property
    def source(self) -> Source:
        return self.columns[0].source

    @property
    def belong_to_classes(self) -> bool:
        """Whether each score is always one class's, which a confidence or the best few are not."""
        return self.of in (ScoresOf.EACH_CLASS, ScoresOf.ONE_CLASS)


@dataclass(frozen=True, kw_only=True)
class Threshold:
    value: float
    given: bool  # if not, the scores must be probabilities
    score: int  # the position of the score that it cuts


@dataclass(frozen=True, kw_only=True)
class ModelLayout:
    """One model's columns. With no `labels`, it predicts by the threshold, or else by the highest score."""

    name: str = ""  # among several
    file: str | None = None
    source: Source
    labels: Column | None
    scores: ScoreColumns | None
    threshold: Threshold | None
    score_of: str | None
    is_multilabel: bool = False  # then each score stands alone
    label_thresholds: tuple[float, ...] = ()  # and is cut at one of these, if there are no `labels`
    true: Column | None = None  # its own file's true labels, which must agree with the real ones
    is_baseline: bool = False
    only_rank: bool = False
    must_be_probabilities: bool = False
    # Only all the rows show whether scores are logits, and they need reading again only if it matters there.
    are_logits: bool = field(default=False, compare=False)
    converts_while_reading: bool = False
    notices: tuple[Notice, ...] = field(default=(), compare=False)

    @property
    def scores_classes(self) -> bool:
        """Whether it has scores that belong to classes."""
        return self.scores is not None and self.scores.belong_to_classes

    @property
    def can_do_without_scores(self) -> bool:
        """Whether it has scores that `--no-scores` would drop, and predictions that would remain."""
        return self.labels is not None and self.scores is not None and not self.scores.asked_for

    @property
    def columns(self) -> list[Column]:
        used = [self.labels, *(self.scores.columns if self.scores else ()), self.true]
        return [part for column in used if column for part in columns_of(column)]

    @property
    def place(self) -> str:
        return self.columns[0].place


@dataclass(frozen=True)
class IdPair:
    earlier: Column  # in a source that is joined already
    own: Column


@dataclass(frozen=True)
class Join:
    """A source whose rows go beside those of the first."""

    source: Source
    ids: IdPair | None  # without them, rows pair by position


@dataclass(frozen=True, kw_only=True)
class Layout:
    true: Column
    names: Mapping[str, str]  # by code: those of `--names`, or those that the true column carries
    models: tuple[ModelLayout, ...]
    count: Column | None
    count_was_recognised: bool
    weight: Column | None
    by: tuple[Column, ...]
    fold: Column | None
    copies_of_fold: tuple[Column, ...]  # in the other models' sources
    run: Column | None
    examples: tuple[Column, ...]
    joins: tuple[Join, ...]
    ids: tuple[Column, ...]  # to search for repeats
    ids_were_named: bool

    @property
    def sources(self) -> list[Source]:
        return [self.models[0].source, *(join.source for join in self.joins)]

    @property
    def is_multilabel(self) -> bool:
        return isinstance(self.true, Sets)

    @property
    def candidates(self) -> list[ModelLayout]:
        """The models to choose among, which are all but the baseline. They come first."""
        return [model for model in self.models if not model.is_baseline]

    @property
    def slices(self) -> list[Column]:
        """The columns for each of whose values the rows are counted apart."""
        return [*self.by, *filter(None, [self.fold])]

    @property
    def groupings(self) -> list[Column]:
        return [*self.slices, *filter(None, [self.run])]

    @property
    def copies(self) -> dict[Column, Column]:
        """The columns of later sources that must agree with another, and that other."""
        of_truth = {model.true: self.true for model in self.models if model.true}
        return of_truth | {copy: self.fold for copy in self.copies_of_fold if self.fold}

    @property
    def coded_columns(self) -> list[Column]:
        """The columns whose cells are counted by their spelling."""
        return list(dict.fromkeys([*self.label_columns, *self.groupings, *self.copies_of_fold]))

    @property
    def label_columns(self) -> list[Column]:
        of_models = [column for model in self.models for column in (model.labels, model.true) if column]
        return list(dict.fromkeys([self.true, *of_models]))

    @property
    def pairing_ids(self) -> list[Column]:
        """The columns of ids on both sides of every join."""
        return [column for join in self.joins if join.ids for column in (join.ids.earlier, join.ids.own)]

    @property
    def columns(self) -> list[Column]:
        """Every column that is used."""
        of_models = [column for model in self.models for column in model.columns]
        used = [
            *columns_of(self.true),
            *of_models,
            self.count,
            self.weight,
            *self.groupings,
            *self.examples,
            *self.pairing_ids,
            *self.ids,
        ]
        return [column for column in dict.fromkeys(used) if column]

    def surely_holds_ids(self, column: Column) -> bool:
        """A name such as shop_id may be that of a few large groups instead."""
        return self.ids_were_named or plain(column.name) == "id"

    def ids_of(self, source: Source) -> IdPair | None:
        """The ids by which a source's rows are paired, if they are."""
        return next((join.ids for join in self.joins if join.source is source), None)
