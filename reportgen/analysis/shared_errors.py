"""The rows that every model gets wrong. Where the models also agree, the true label is suspect."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from reportgen.tally import NO_LABEL, Cells, Model

PAIRS_NAMED = 3


@dataclass(frozen=True, kw_only=True)
class SharedErrors:
    """In rows, whatever their weights; with runs, in the mean run."""

    models: int  # those with rows to pair
    rows: float
    wrong_in_all: float
    right_in_all: float
    agreed: float  # of the wrong ones, those to which all give one answer
    commonest: Cells  # of those


def shared_errors(models: Sequence[Model]) -> SharedErrors | None:
    paired = [model.cells for model in models if model.is_paired]
    if len(paired) < 2:
        return None
    first = paired[0]
    all_wrong, all_agree = first.predicted != first.true, first.predicted != NO_LABEL
    for cells in paired[1:]:
        all_wrong &= cells.predicted != cells.true
        all_agree &= cells.predicted == first.predicted
    agreed = replace(first, run=None).subset(all_wrong & all_agree).merged()
    return SharedErrors(
        models=len(paired),
        rows=float(first.count.sum()),
        wrong_in_all=float(first.count[all_wrong].sum()),
        right_in_all=float(first.count[all_agree & ~all_wrong].sum()),
        agreed=float(agreed.count.sum()),
        commonest=agreed.subset(np.argsort(-agreed.count, kind="stable")[:PAIRS_NAMED]),
    )
