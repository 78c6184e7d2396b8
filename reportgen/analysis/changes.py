"""The difference between two models in each figure, with its interval."""

from dataclasses import dataclass, replace
from functools import cached_property

from reportgen.analysis.figures.catalogue import Catalogue
from reportgen.analysis.intervals import Estimate, Estimates, newcombe
from reportgen.analysis.metric import Metric
from reportgen.analysis.paired import Pair
from reportgen.analysis.performance import Performance, measure
from reportgen.analysis.results import POOLED_AVERAGES, Results
from reportgen.analysis.scores import score_changes
from reportgen.analysis.spread import ANYWHERE, at_tail, widened_by_runs, with_spread
from reportgen.tally import Address


@dataclass(frozen=True)
class Side:
    """One of the two models. Averages are compared over the true classes, so that strays cannot move them."""

    own: Performance
    over_true_classes: Performance

    @classmethod
    def of(cls, model: Performance, figures: Catalogue) -> "Side":
        return cls(model, _over_true_classes(model, figures))

    @property
    def has_strays(self) -> bool:
        return not self.own.tables.has_true_rows.all()

    def without_caches(self) -> "Side":
        """A copy to work with, so that what is worked out for each scored row is not kept for every model."""
        return Side(self.own.without_caches(), self.over_true_classes.without_caches())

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
        """One figure's change, with an interval that misses on each side with the probability `tail`."""
        tables = self._new.own.tables
        change = at_tail(metric.among(self._of_rows, tables), tail)
        by_run = [metric.among(run, tables).value for run in self._by_run]
        return widened_by_runs(change, by_run, tail)

    @cached_property
    def _of_rows(self) -> Results:
        """The changes, with intervals that allow for the rows but not yet for the runs."""
        summary, per_class = self._summary_changes(), self._class_changes()
        new, old = self._new.own, self._old.own
        if self.pair and new.forecast and old.forecast:
            of_scores = score_changes(new.forecast, old.forecast, new.tables, self._figures)
            summary |= of_scores.summary
            per_class |= of_scores.per_class
        return Results(summary=summary, per_class=per_class)

    def _summary_changes(self) -> dict[Address, Estimate]:
        """Pairing narrows the intervals of the figures whose influences are known."""
        new, old = self._new.over_true_classes, self._old.over_true_classes
        pair = self.pair
        if pair and (self._new.has_strays or self._old.has_strays):
            pair = Pair(new, old)
        changes = {}
        for address in new.summary:
            if not self._figures.find(*address):
                continue
            if pair and address in new.influences:
                changes[address] = pair.summary_change(address)
            elif address in old.summary:
                changes[address] = newcombe(_unwithheld(new, address), _unwithheld(old, address)).single()
        for top in self._figures.of_top_classes:
            if self.pair and ("overall", top.key) in changes:
                changes["overall", top.key] = self.pair.top_change(top.k)
        return changes

    def _class_changes(self) -> dict[str, Estimates]:
        new = self._new.own
        old_per_class = self._old.own.for_classes_of(new).per_class
        changes = {}
        for key, estimates in new.per_class.items():
            figure = self._figures.of_classes.get(key)
            if figure is None:
                continue
            if self.pair and key in new.class_influences:
                changes[key] = self.pair.class_changes(key, figure.limits)
            elif key in old_per_class:
                changes[key] = newcombe(estimates, old_per_class[key])
        return changes

    @cached_property
    def _by_run(self) -> list[Results]:
        """The changes in each run. Unpaired models need none, as their own intervals allow for their runs."""
        if not self.pair:
            return []
        return [self._in_run(number) for number in self._new.own.runs]

    def _in_run(self, number: int) -> Results:
        new = self._new.over_true_classes.runs[number].summary
        old = self._old.over_true_classes.runs[number].summary
        summary = {
            address: Estimate(new[address].value - old[address].value)
            for address in self._of_rows.summary
            if address in new and address in old
        }
        new_classes = self._new.own.runs[number].for_classes_of(self._new.own).per_class
        old_classes = self._old.own.runs[number].for_classes_of(self._new.own).per_class
        per_class = {
            key: Estimates.without_intervals(new_classes[key].value - old_classes[key].value)
            for key in self._of_rows.per_class
            if key in new_classes and key in old_classes
        }
        return Results(summary=summary, per_class=per_class)


def _over_true_classes(performance: Performance, figures: Catalogue) -> Performance:
    """The same model with no stray label as a class. Figures from scores never count those."""
    if performance.tables.has_true_rows.all():
        return performance
    without_scores = replace(performance.model, scores=None, saved_figures=None)
    label_count = len(performance.tables.position) - 1
    measured = measure(without_scores, figures, label_count, only_true_classes=True)
    runs = {number: _merged(performance.runs[number], run) for number, run in measured.runs.items()}
    return replace(_merged(performance, measured), runs=runs)


def _merged(own: Performance, over_true: Performance) -> Performance:
    """An extra label costs a multi-label model no miss, so outside the means over classes it still counts."""
    kept = POOLED_AVERAGES if own.tables.is_multilabel else ()
    summary = {address: found for address, found in over_true.summary.items() if address[0] not in kept}
    influences = {address: found for address, found in over_true.influences.items() if address[0] not in kept}
    return replace(over_true, summary={**own.summary, **summary}, influences={**own.influences, **influences})


def _unwithheld(performance: Performance, address: Address) -> Estimate:
    """The estimate with its interval. Small classes bias both models alike, so a difference keeps one."""
    if not performance.withheld or address not in performance.influences:
        return performance.summary[address]
    of_rows = performance.influences[address].estimate(performance.matrix)
    by_run = [run.summary[address].value for run in performance.runs.values()]
    return widened_by_runs(of_rows, by_run)
