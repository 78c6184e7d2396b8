"""What matters most in a report: the figure that decides, and of two classes the one that leads."""

import math
from dataclasses import dataclass, field

import numpy as np

from reportgen.analysis.addresses import UnknownAddress, locate
from reportgen.analysis.class_tables import FP, ClassTables
from reportgen.analysis.figures.catalogue import Catalogue
from reportgen.analysis.intervals import Estimate, newcombe, wilson
from reportgen.analysis.performance import Performance
from reportgen.analysis.results import Results
from reportgen.errors import InputError, typed
from reportgen.tally import Address, Tally

RARE_SHARE = 0.3  # a class is clearly rare if the whole interval of its share lies below this
OF_NEGATIVE_ROWS = ("fpr", "specificity", "accuracy")  # a class has these even with no true rows


@dataclass(frozen=True)
class Metric:
    """One figure: overall, an average, or with a `label` that of a class."""

    scope: str
    key: str
    label: int | None = None
    higher_is_better: bool = field(default=True, compare=False)

    @property
    def address(self) -> Address:
        return self.scope, self.key

    @property
    def sign(self) -> int:
        return 1 if self.higher_is_better else -1

    def of(self, model: Performance) -> Estimate:
        if self._is_defined_without_its_class(model):
            return self._without_its_class(model)
        return self.among(model.with_support, model.tables)

    def change(self, changes: Results, new: Performance, old: Performance) -> Estimate:
        """Its estimate among the `changes` from the old model to the new."""
        if self._is_defined_without_its_class(new) or self._is_defined_without_its_class(old):
            return newcombe(self.of(new), self.of(old)).single()
        return self.among(changes, new.tables)

    def applies_to(self, model: Performance) -> bool:
        """Whether rows such as a slice's have the classes that the figure is about."""
        true_classes = model.tables.true_classes
        if self.label is None:
            return self.scope != "macro" or len(true_classes) > 1
        is_about_other_rows = self.key in OF_NEGATIVE_ROWS and not math.isnan(self.of(model).value)
        return self.label in true_classes or is_about_other_rows

    def among(self, results: Results, tables: ClassTables) -> Estimate:
        """Its estimate in some results, or undefined if they lack it. `tables` orders their classes."""
        if self.label is None:
            return results.summary.get(self.address, Estimate(math.nan))
        position = int(tables.position[self.label])
        if position == len(tables) or self.key not in results.per_class:
            return Estimate(math.nan)
        return results.per_class[self.key][position]

    def _is_defined_without_its_class(self, model: Performance) -> bool:
        """Whether rows such as a slice's have no table for the class, and the figure needs none."""
        if self.label is None or self.key not in OF_NEGATIVE_ROWS:
            return False
        return bool(model.tables.position[self.label] == len(model.tables))

    def _without_its_class(self, model: Performance) -> Estimate:
        """Every row is a negative one. With `--only-true-classes`, some may still be false alarms."""
        label_count = len(model.tables.position) - 1
        tables = model.matrix.class_tables(label_count, only_true_classes=False, background=())
        false_alarms = tables.by_label(tables.weight[FP], absent=0)[self.label] / tables.total_weight
        share = false_alarms if self.key == "fpr" else 1 - false_alarms
        return wilson(share, tables.effective_rows).single()


def chosen_metric(model: Performance, tally: Tally, figures: Catalogue) -> Metric | None:
    address = tally.settings.metric
    if address is None:
        return None
    try:
        target, label = locate(address, model, tally, figures)
    except UnknownAddress as error:
        raise InputError(f"--metric {typed(address)}: {error.message}") from None
    figure = figures.find(target.scope, target.key)
    if figure is None:
        raise InputError(f"--metric {typed(address)} counts the true labels, and says nothing of the model.")
    return Metric(target.scope, target.key, label, figure.higher_is_better)


def class_that_matters(model: Performance, tally: Tally, metric: Metric | None) -> int | None:
    """Of two classes, the one that the options or the data single out, whatever `--positive` says."""
    tables = model.tables
    labels = tables.true_classes.tolist()
    if not tables.has_two_classes:
        return None
    if metric and metric.label in labels:
        return metric.label
    costs = [tally.costs.get(label, 1.0) for label in labels]
    if costs[0] != costs[1]:
        return int(labels[np.argmax(costs)])
    foreground = [label for label in labels if label not in tally.background]
    if len(foreground) == 1:
        return int(foreground[0])
    shares = tables.support[tables.has_true_rows] / tables.total_weight
    is_rare = shares.min() > 0 and wilson(shares.min(), model.matrix.rows).single().high < RARE_SHARE
    return int(labels[shares.argmin()]) if is_rare else None


def leading_class(model: Performance, tally: Tally, metric: Metric | None) -> int | None:
    if model.tables.has_two_classes and tally.positive in model.tables.true_classes.tolist():
        return tally.positive
    return class_that_matters(model, tally, metric)
