"""What the record of every figure holds."""

from dataclasses import dataclass
from typing import ClassVar

from reportgen.analysis.intervals import Range

UNIT = Range(0.0, 1.0)
SIGNED = Range(-1.0, 1.0)
UNBOUNDED = Range(0.0, float("inf"))


@dataclass(frozen=True, kw_only=True)
class Figure:
    """Each kind of figure adds a way to compute it from what that kind needs."""

    needs_scores: ClassVar[bool] = False

    key: str
    limits: Range = UNIT
    higher_is_better: bool = True
