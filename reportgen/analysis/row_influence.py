"""How far each row moves a figure of the scores. For ROC AUC this gives DeLong's variance."""

from dataclasses import dataclass

import numpy as np

from reportgen.analysis.intervals import Estimate, Range, jackknife, paired_jackknife
from reportgen.sums import Floats


@dataclass(frozen=True, kw_only=True)
class RowInfluence:
    value: float
    slopes: Floats  # by row: the change for each unit of its weight
    rise: float  # what one more row, of a kind not yet seen, could add
    fall: float  # and take away
    bias: float = 0.0

    def __add__(self, other: "RowInfluence") -> "RowInfluence":
        return RowInfluence(
            value=self.value + other.value,
            slopes=self.slopes + other.slopes,
            rise=max(self.rise, other.rise),
            fall=max(self.fall, other.fall),
            bias=self.bias + other.bias,
        )

    def times(self, factor: float) -> "RowInfluence":
        rise, fall = (self.rise, self.fall) if factor >= 0 else (self.fall, self.rise)
        return RowInfluence(
            value=factor * self.value,
            slopes=factor * self.slopes,
            rise=abs(factor) * rise,
            fall=abs(factor) * fall,
            bias=factor * self.bias,
        )

    def estimate(self, squares: Floats, limits: Range) -> Estimate:
        """The figure with its interval. `squares` holds each row's squared weight."""
        return jackknife(
            self.value,
            variance=self._variance(squares),
            bias=self.bias,
            rise=self.rise,
            fall=self.fall,
            limits=limits,
            rows=len(squares),
        ).single()

    def change(self, squares: Floats, limits: Range) -> Estimate:
        """The estimate of a figure that is the difference between two models."""
        variance = self._variance(squares) + max(self.rise, self.fall) ** 2
        return paired_jackknife(self.value, variance, self.bias, limits).single()

    def _variance(self, squares: Floats) -> float:
        return float(np.einsum("i,i,i", self.slopes, self.slopes, squares))
