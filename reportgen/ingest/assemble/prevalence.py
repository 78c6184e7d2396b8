"""`--prevalence`: weights that give the classes the shares that they have in real use."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from reportgen.errors import InputError, quoted
from reportgen.sums import Floats, sum_by
from reportgen.tally import Cells, Model, Pairing, Tally


def at_prevalence(tally: Tally) -> Tally:
    """The total weight stays, so that amounts read as the rows to expect. A saved report has its own."""
    if not tally.settings.prevalence:
        return tally
    factors = _factors(tally, tally.settings.prevalence)

    named = set(map(tally.labels.index, tally.settings.prevalence))
    others = set(tally.models[0].cells.true.tolist()) - named
    fixed = tuple(sorted(named | others if len(others) == 1 else named))

    def reweighted(cells: Cells) -> Cells:
        factor = factors[cells.true]
        return replace(cells, weight=cells.weight * factor, weight_squared=cells.weight_squared * factor**2)

    def reweighted_model(model: Model) -> Model:
        model, scores = replace(model, fixed_shares=fixed), model.scores
        if model.pairing is Pairing.UNPAIRED:
            return model
        if scores:
            weight = factors[scores.true] * (1.0 if scores.weight is None else scores.weight)
            scores = replace(scores, weight=weight)
        return replace(model, cells=reweighted(model.cells), scores=scores)

    return replace(
        tally,
        models=tuple(map(reweighted_model, tally.models)),
        slicings=tuple(replace(one, cells=tuple(map(reweighted, one.cells))) for one in tally.slicings),
    )


def _factors(tally: Tally, shares: Mapping[str, float]) -> Floats:
    """By label. The classes that are not named keep their proportions."""
    cells = tally.models[0].cells
    now = sum_by(cells.true, cells.weight, len(tally.labels)) / cells.weight.sum()
    is_named = np.array([label in shares for label in tally.labels])
    rest = now[~is_named].sum()
    factors = np.full(len(now), (1 - sum(shares.values())) / rest if rest else 0.0)
    for position in np.flatnonzero(is_named).tolist():
        label = tally.labels[position]
        if not now[position]:
            raise InputError(f"--prevalence cannot give {quoted(label)} a share, as its rows have no weight.")
        factors[position] = shares[label] / now[position]
    return factors
