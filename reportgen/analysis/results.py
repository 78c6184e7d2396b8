"""The estimates of many figures, as a model or a comparison has them."""

from collections.abc import Mapping
from dataclasses import dataclass

from reportgen.analysis.intervals import Estimate, Estimates
from reportgen.tally import Address

AVERAGES = ("macro", "weighted")


@dataclass(frozen=True, kw_only=True)
class Results:
    summary: Mapping[Address, Estimate]
    per_class: Mapping[str, Estimates]  # by key

    @property
    def averages(self) -> tuple[str, ...]:
        """Beside a background class there is a micro average too, and multi-label data has both others."""
        scopes = {scope for scope, _ in self.summary}
        return (*AVERAGES, *(scope for scope in ("micro", "samples") if scope in scopes))

    def scope(self, name: str) -> dict[str, Estimate]:
        """The overall estimates, or those of one average, by key."""
        return {key: estimate for (scope, key), estimate in self.summary.items() if scope == name}
