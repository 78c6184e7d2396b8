"""Two models of two classes, where one has fewer misses and the other fewer false alarms."""

from dataclasses import dataclass

from reportgen.analysis.class_tables import FN, FP, NEGATIVES, SUPPORT, Quadrants, total
from reportgen.analysis.performance import Performance


@dataclass(frozen=True, kw_only=True)
class Trade:
    label: int
    old_misses: float
    new_misses: float
    old_false_alarms: float
    new_false_alarms: float

    @property
    def misses_fall(self) -> bool:
        return self.new_misses < self.old_misses

    @property
    def break_even(self) -> float:
        """What a miss must cost, in false alarms, for the two models to cost the same."""
        return (self.new_false_alarms - self.old_false_alarms) / (self.old_misses - self.new_misses)


def find_trade(model: Performance, baseline: Performance, leading: int | None) -> Trade | None:
    """With no leading class, misses are those of the smaller one."""
    labels = model.tables.true_classes.tolist()
    if not model.tables.has_two_classes or labels != baseline.tables.true_classes.tolist():
        return None
    label = model.smaller_class if leading is None else leading
    new, old = (one.tables.weight[:, one.tables.position[label]] for one in (model, baseline))
    if not total(old, SUPPORT) or not total(old, NEGATIVES):
        return None

    def on_these_rows(quadrant: int, side: Quadrants) -> float:
        """A stored baseline may have been tested on more rows or fewer."""
        return float(old[quadrant] * (total(new, side) / total(old, side)))

    trade = Trade(
        label=label,
        old_misses=on_these_rows(FN, SUPPORT),
        new_misses=float(new[FN]),
        old_false_alarms=on_these_rows(FP, NEGATIVES),
        new_false_alarms=float(new[FP]),
    )
    changes = trade.new_misses - trade.old_misses, trade.new_false_alarms - trade.old_false_alarms
    dust = 1e-12 * model.tables.total_weight
    return trade if min(changes) < -dust and max(changes) > dust else None
