"""The estimates of many figures, as a model or a comparison has them."""

from collections.abc import Mapping
from dataclasses import dataclass

from reportgen.analysis.intervals import Estimate, Estimates
from reportgen.tally import Address

AVERAGES = ("macro", "weighted")  # means of the classes' own values
POOLED_AVERAGES = ("micro", "samples")  # those in which no class counts for itself


@dataclass(frozen=True, kw_only=True)
class Results:
    summary: Mapping[Address, Estimate]
    per_class: Mapping[str, Estimates]  # by key

    @property
    def averages(self) -> tuple[str, ...]:
        """The averages that it has. A background class adds micro, and multi-label data samples too."""
        scopes = {scope for scope, _ in self.summary}
        return (*AVERAGES, *(scope for scope in POOLED_AVERAGES if scope in scopes))

    def scope(self, name: str) -> dict[str, Estimate]:
        """The overall estimates, or those of one average, by key."""
        return {key: estimate for (scope, key), estimate in self.summary.items() if scope == name}
