"""Several models in order, and which of them cannot be told from the best."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from reportgen.analysis.changes import Changes, Side
from reportgen.analysis.figures.catalogue import Catalogue
from reportgen.analysis.history import History, trace_history
from reportgen.analysis.intervals import Estimate
from reportgen.analysis.metric import Metric, chosen_metric
from reportgen.analysis.performance import Performance, measure_in
from reportgen.analysis.shared_errors import SharedErrors, shared_errors
from reportgen.analysis.splits import Splits, runs_of, splits_of
from reportgen.analysis.spread import TAIL
from reportgen.errors import InputError, listed, typed
from reportgen.tally import Tally

DEFAULT_METRIC = Metric("macro", "f1")


@dataclass(frozen=True, kw_only=True)
class Entry:
    position: int  # among the tally's models
    performance: Performance
    estimate: Estimate  # of the figure that ranks; an average is over the true classes
    merit: float  # its value, signed so that higher is better
    behind: Estimate  # less the best's
    behind_among_all: Estimate  # with an interval that allows for the number of models
    is_leading: bool
    # These have only the figure that ranks.
    folds: Splits | None
    slices: Mapping[str, Splits]  # by column

    @property
    def name(self) -> str:
        return self.performance.model.name

    @property
    def runs(self) -> Splits | None:
        return runs_of(self.performance)


@dataclass(frozen=True, kw_only=True)
class Leaderboard:
    metric: Metric
    entries: tuple[Entry, ...]  # best first
    detail: Entry  # the one that the rest of the report describes
    leaves_out_strays: bool
    history: History | None
    shared_errors: SharedErrors | None

    @property
    def leaders(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.is_leading]

    def first(self, number: int) -> list[Entry]:
        """The best few entries, and the described one wherever it ranks."""
        return [entry for place, entry in enumerate(self.entries) if place < number or entry is self.detail]

    def rank_of(self, entry: Entry) -> int:
        """An entry's rank, from 1. Equal figures share a rank."""
        return 1 + sum(other.merit > entry.merit for other in self.entries)


def rank_models(tally: Tally, figures: Catalogue) -> Leaderboard:
    positions = tally.candidates
    sides = []
    for position in positions:
        performance = measure_in(tally, tally.models[position], figures)
        sides.append(Side.of(performance, figures).without_caches())
    metric = _ranking_metric(sides, tally, figures)
    if figures.needs_scores(*metric.address):
        _refuse_models_without_scores(sides, metric, tally)
    its_figures = figures.only(metric.key)

    merits = [_merit(side.estimate(metric), metric) for side in sides]
    order = sorted(range(len(sides)), key=lambda place: -merits[place])
    best = sides[order[0]].without_caches()
    # A model that is as good as any is behind each other one by luck alone. With this chance for each of
    # those, it is clearly behind the luckiest in fewer than 5% of trials.
    tail = 2 * TAIL / len(sides)
    entries: list[Entry] = []
    for place in order:
        side, position = sides[place], positions[place]
        behind = among_all = Estimate(0.0, 0.0, 0.0)
        if place != order[0]:
            changes = Changes(side.without_caches(), best, its_figures)
            behind, among_all = changes.of(metric, TAIL), changes.of(metric, tail)
        estimate = side.estimate(metric)
        is_clearly_behind = among_all.direction == -metric.sign
        alone = tally.of_models([position]) if tally.folds or tally.slicings else tally
        entries.append(
            Entry(
                position=position,
                performance=side.own,
                estimate=estimate,
                merit=merits[place],
                behind=behind,
                behind_among_all=among_all,
                is_leading=not math.isnan(estimate.value) and not is_clearly_behind,
                folds=splits_of(alone.folds, alone, its_figures) if alone.folds else None,
                slices={one.column: splits_of(one, alone, its_figures) for one in alone.slicings},
            )
        )
    detail = entries[0]
    if tally.detail is not None:
        detail = next(entry for entry in entries if entry.position == tally.detail)
    return Leaderboard(
        metric=metric,
        entries=tuple(entries),
        detail=detail,
        leaves_out_strays=any(side.has_strays for side in sides),
        history=trace_history([sides[place] for place in order], metric, its_figures),
        shared_errors=shared_errors([side.own.model for side in sides]),
    )


def _merit(estimate: Estimate, metric: Metric) -> float:
    """Rounded, so that the order in which a sum was added up breaks no tie."""
    return -math.inf if math.isnan(estimate.value) else metric.sign * round(estimate.value, 12)


def _ranking_metric(sides: Sequence[Side], tally: Tally, figures: Catalogue) -> Metric:
    """The chosen figure, if any of the models has it."""
    errors = []
    for side in sides:
        try:
            return chosen_metric(side.own, tally, figures) or DEFAULT_METRIC
        except InputError as error:
            errors.append(error)
    raise errors[0]


def _refuse_models_without_scores(sides: Sequence[Side], metric: Metric, tally: Tally) -> None:
    """Such a model would rank last for want of its scores, and not for its merit."""
    lacking = [side.own.model.name for side in sides if math.isnan(side.estimate(metric).value)]
    if lacking:
        raise InputError(
            f"--metric {typed(str(tally.settings.metric))} cannot rank the models, because "
            f"{listed(lacking, 4)} have no such figure. Give every model's scores, or choose a figure "
            "that needs none."
        )
