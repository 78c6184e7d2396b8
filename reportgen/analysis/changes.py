"""The difference between two models in each figure, with its interval."""

from dataclasses import dataclass
from functools import cached_property

from reportgen.analysis.figures.catalogue import Catalogue
from reportgen.analysis.intervals import Estimate, Estimates, newcombe
from reportgen.analysis.metric import Metric
from reportgen.analysis.paired import Pair
from reportgen.analysis.performance import Performance, over_true_classes
from reportgen.analysis.results import Results
from reportgen.analysis.scores import score_changes
from reportgen.analysis.spread import ANYWHERE, Spread, at_tail, widened, with_spread
from reportgen.tally import Address


@dataclass(frozen=True)
class Side:
    """One of the two models. Averages are compared over the true classes, so that strays cannot move them."""

    own: Performance
    over_true_classes: Performance

    @classmethod
    def of(cls, model: Performance, figures: Catalogue) -> "Side":
        return cls(model, over_true_classes(model, figures))

    @property
    def has_strays(self) -> bool:
        return not self.own.tables.has_true_rows.all()

    def afresh(self) -> "Side":
        """A copy to work with, so that what is worked out for each scored row is not kept for every model."""
        return Side(self.own.without_rows(), self.over_true_classes.without_rows())

    def estimate(self, metric: Metric) -> Estimate:
        return metric.of(self.over_true_classes if metric.label is None else self.own)


class Changes:
    """The new model less the old, in the figures of the catalogue. Classes are in the new one's order."""

    def __init__(self, new: Side, old: Side, figures: Catalogue) -> None:
        self._new, self._old, self._figures = new, old, figures
        self.pair = Pair(new.own, old.own) if new.own.model.is_paired and old.own.model.is_paired else None

    def of_every_figure(self) -> Results:
        return with_spread(self._of_rows, self._by_run, lambda _scope, _key: ANYWHERE)

    def of(self, metric: Metric, tail: float) -> Estimate:
        """With an interval that misses on each side with the probability `tail`."""
        tables = self._new.own.tables
        change = at_tail(metric.among(self._of_rows, tables), tail)
        by_run = [metric.among(run, tables).value for run in self._by_run]
        return widened(change, Spread.of(by_run).margin(tail)).single() if by_run else change

    @cached_property
    def _of_rows(self) -> Results:
        """Pairing narrows the intervals of the figures whose influences are known."""
        new, old, figures = self._new.own, self._old.own, self._figures
        new_side, old_side = self._new.over_true_classes, self._old.over_true_classes
        pair = sides = self.pair
        if pair and (self._new.has_strays or self._old.has_strays):
            sides = Pair(new_side, old_side)
        summary = {}
        for address in filter(lambda address: figures.find(*address), new_side.summary):
            if sides and address in new_side.influences:
                summary[address] = sides.summary_change(address)
            elif address in old_side.summary:
                summary[address] = newcombe(
                    _unwithheld(new_side, address), _unwithheld(old_side, address)
                ).single()

        for top in figures.of_top_classes:
            if pair and ("overall", top.key) in summary:
                summary["overall", top.key] = pair.top_change(top.k)
        old_per_class = old.for_classes_of(new).per_class
        per_class = {}
        for key in filter(figures.of_classes.get, new.per_class):
            if pair and key in new.class_influences:
                per_class[key] = pair.class_changes(key, figures.of_classes[key].limits)
            elif key in old_per_class:
                per_class[key] = newcombe(new.per_class[key], old_per_class[key])

        if pair and new.forecast and old.forecast:
            of_scores = score_changes(new.forecast, old.forecast, new.tables, figures)
            summary |= of_scores.summary
            per_class |= of_scores.per_class
        return Results(summary=summary, per_class=per_class)

    @cached_property
    def _by_run(self) -> list[Results]:
        """Unpaired differences need none: the models' own intervals allow for their runs."""
        if not self.pair:
            return []
        differences = []
        for number in self._new.own.runs:
            new_side, old_side = (side.over_true_classes.runs[number] for side in (self._new, self._old))
            new, old = (
                side.own.runs[number].for_classes_of(self._new.own) for side in (self._new, self._old)
            )
            summary = {
                address: Estimate(new_side.summary[address].value - old_side.summary[address].value)
                for address in self._of_rows.summary.keys() & new_side.summary & old_side.summary.keys()
            }
            per_class = {
                key: Estimates.without_intervals(new.per_class[key].value - old.per_class[key].value)
                for key in self._of_rows.per_class.keys() & new.per_class & old.per_class.keys()
            }
            differences.append(Results(summary=summary, per_class=per_class))
        return differences


def _unwithheld(performance: Performance, address: Address) -> Estimate:
    """Small classes bias both models alike, so a difference keeps its interval."""
    if not performance.withheld or address not in performance.influences:
        return performance.summary[address]
    of_rows = performance.influences[address].estimate(performance.matrix)
    by_run = [run.summary[address].value for run in performance.runs.values()]
    return widened(of_rows, Spread.of(by_run).margin()).single() if by_run else of_rows
