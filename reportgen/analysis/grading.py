"""How far off an ordinal model's grades are, and whether they lean high or low."""

import math
from dataclasses import dataclass

import numpy as np

from reportgen.analysis.figures.of_grades import Scale
from reportgen.analysis.intervals import Estimate, Range
from reportgen.analysis.matrix import Matrix
from reportgen.analysis.performance import Performance, mean_with_runs
from reportgen.sums import Floats, sum_by
from reportgen.tally import Notice

_MOST_EACH_WAY = 7


@dataclass(frozen=True, kw_only=True)
class Grading:
    """An offset is the predicted grade less the true one."""

    offsets: Floats  # from the highest, in equal steps
    are_rounded: bool  # outwards, to those steps
    shares: list[Floats]  # of the weight at each, for the model and any baseline
    off_the_scale: list[float]  # likewise the share with no grade
    lean: Estimate  # the model's mean offset

    def finding(self) -> Notice | None:
        shares = self.shares[0]
        if not shares[self.offsets != 0].any():
            return None
        facts = {
            "lean": self.lean,
            "high": shares[self.offsets > 0].sum(),
            "low": shares[self.offsets < 0].sum(),
        }
        code = {1: "grades_high", -1: "grades_low", 0: "grades_even"}[self.lean.direction]
        return Notice(code, facts)


def describe_grades(models: list[Performance], scale: Scale) -> Grading:
    offsets = [_offsets(model.matrix, scale) for model in models]
    furthest = max(float(np.nanmax(np.abs(own), initial=0)) for own in offsets)
    unit = scale.step or 1.0
    step = unit * max(math.ceil(round(furthest / unit, 6) / _MOST_EACH_WAY), 1)
    steps_each_way = max(math.ceil(round(furthest / step, 6)), 1)

    shares, off_the_scale, are_rounded = [], [], False
    for model, own in zip(models, offsets, strict=True):
        matrix, is_graded = model.matrix, ~np.isnan(own)
        in_steps = np.round(own[is_graded] / step, 6)
        whole_steps = (np.sign(in_steps) * np.ceil(np.abs(in_steps))).astype(np.int64)
        if (whole_steps != in_steps).any():
            are_rounded = True
        weight = matrix.weight[is_graded] / matrix.total_weight
        shares.append(sum_by(steps_each_way - whole_steps, weight, 2 * steps_each_way + 1))
        off_the_scale.append(float(matrix.weight[~is_graded].sum()) / matrix.total_weight)
    return Grading(
        offsets=step * np.arange(steps_each_way, -steps_each_way - 1, -1, dtype=np.float64),
        are_rounded=are_rounded,
        shares=shares,
        off_the_scale=off_the_scale,
        lean=_lean(models[0], scale),
    )


def _offsets(matrix: Matrix, scale: Scale) -> Floats:
    return np.asarray(scale.grades[matrix.predicted] - scale.grades[matrix.true])


def _lean(model: Performance, scale: Scale) -> Estimate:
    """A row with no grade leans neither way."""
    limits, unseen = Range(-scale.span, scale.span), Range(-scale.step, scale.step)
    return mean_with_runs(model, lambda entries: np.nan_to_num(_offsets(entries, scale)), limits, unseen)
