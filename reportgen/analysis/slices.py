"""Parts of the rows, and which of them are weaker than the rest beyond noise."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from reportgen.analysis.comparison import Comparison
from reportgen.analysis.gaps import Gap, metric_gaps, recall_gaps
from reportgen.analysis.intervals import Estimate, Estimates
from reportgen.analysis.metric import Metric
from reportgen.analysis.performance import Performance
from reportgen.analysis.significance import benjamini_hochberg, clear_changes

MEAN_RECALL = Metric("overall", "balanced_accuracy")  # which stands for a slice when no metric is chosen


@dataclass(frozen=True)
class Part:
    """A slice before it is set beside the others."""

    column: str
    value: str | None
    performance: Performance
    comparison: Comparison | None

    def change(self, metric: Metric) -> Estimate:
        if self.comparison is None:
            return Estimate(math.nan)
        return self.comparison.change(metric, self.performance)


@dataclass(frozen=True)
class Slice(Part):
    gap: Gap
    gap_is_clear: bool
    change_is_clear: bool  # against the baseline, allowing for the number of slices

    @property
    def is_weak(self) -> bool:
        return self.gap_is_clear and self.gap.shortfall > 0

    @property
    def rank(self) -> tuple[float, float]:
        """Lowest for the weakest. Slices that cannot be set beside the others come last."""
        shortfall = self.gap.shortfall
        return math.inf if math.isnan(shortfall) else -shortfall, self.performance.accuracy.value


def judge_slices(columns: Sequence[Sequence[Part]], metric: Metric | None) -> tuple[Slice, ...]:
    """The slices of each column in turn, weakest first. False discoveries are controlled over them all."""
    parts = [part for column in columns for part in column]
    gaps: list[Gap] = []
    for column in columns:
        models = [part.performance for part in column]
        gaps += metric_gaps(models, metric) if metric else recall_gaps(models)
    clear_gaps = benjamini_hochberg(np.array([gap.p_value for gap in gaps]))
    changes = clear_changes(Estimates.of([part.change(metric or MEAN_RECALL) for part in parts]))
    slices = [
        Slice(**vars(part), gap=gap, gap_is_clear=bool(is_clear), change_is_clear=bool(has_changed))
        for part, gap, is_clear, has_changed in zip(parts, gaps, clear_gaps, changes, strict=True)
    ]
    names = list(dict.fromkeys(part.column for part in parts))
    return tuple(sorted(slices, key=lambda part: (names.index(part.column), part.rank)))
