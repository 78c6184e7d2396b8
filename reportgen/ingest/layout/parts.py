"""The Layout: the part that each used column plays."""

from dataclasses import dataclass, field
from enum import Enum, auto

from reportgen.ingest.column_names import plain
from reportgen.ingest.sources.lookup import Column
from reportgen.ingest.sources.table import Source
from reportgen.tally import Notice


class ScoresOf(Enum):
    EACH_CLASS = auto()
    ONE_CLASS = auto()
    THE_PREDICTION = auto()  # a confidence


@dataclass(frozen=True, kw_only=True)
class ScoreColumns:
    of: ScoresOf
    columns: tuple[Column, ...]
    spellings: tuple[str, ...] = ()  # for EACH_CLASS, the class of each score
    asked_for: bool  # then a problem with them is an error, not a notice

    @property
    def source(self) -> Source:
        return self.columns[0].source


@dataclass(frozen=True, kw_only=True)
class Threshold:
    value: float
    given: bool  # if not, the scores must be probabilities
    score: int  # the position of the score that it cuts


@dataclass(frozen=True, kw_only=True)
class ModelLayout:
    """With no `labels`, the prediction comes from the threshold, or else from the highest score."""

    source: Source
    labels: Column | None
    scores: ScoreColumns | None
    threshold: Threshold | None
    score_of: str | None
    true: Column | None = None  # its own file's true labels, which must agree with the real ones
    is_baseline: bool = False
    notices: tuple[Notice, ...] = field(default=(), compare=False)

    @property
    def scores_classes(self) -> bool:
        """Whether it has scores that belong to a class, which a confidence does not."""
        return self.scores is not None and self.scores.of is not ScoresOf.THE_PREDICTION

    @property
    def columns(self) -> list[Column]:
        used = [self.labels, *(self.scores.columns if self.scores else ()), self.true]
        return [column for column in used if column]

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
    models: tuple[ModelLayout, ...]
    count: Column | None
    count_was_recognised: bool
    weight: Column | None
    slices: tuple[Column, ...]
    examples: tuple[Column, ...]
    joins: tuple[Join, ...]
    ids: tuple[Column, ...]  # to search for repeats
    ids_were_named: bool

    @property
    def sources(self) -> list[Source]:
        return [self.models[0].source, *(join.source for join in self.joins)]

    @property
    def label_columns(self) -> list[Column]:
        of_models = [column for model in self.models for column in (model.labels, model.true) if column]
        return list(dict.fromkeys([self.true, *of_models]))

    @property
    def columns(self) -> list[Column]:
        """Every column that is used."""
        of_models = [column for model in self.models for column in model.columns]
        ids = [column for join in self.joins if join.ids for column in (join.ids.earlier, join.ids.own)]
        used = [self.true, *of_models, self.count, self.weight, *self.slices, *self.examples, *ids, *self.ids]
        return [column for column in dict.fromkeys(used) if column]

    def surely_holds_ids(self, column: Column) -> bool:
        """A name such as shop_id may be that of a few large groups instead."""
        return self.ids_were_named or plain(column.name) == "id"

    def ids_of(self, source: Source) -> IdPair | None:
        """The ids by which a source's rows are paired, if they are."""
        return next((join.ids for join in self.joins if join.source is source), None)
