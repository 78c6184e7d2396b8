"""`--prevalence`: weights that give the classes the shares that they have in real use."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from reportgen.errors import InputError, quoted
from reportgen.sums import Floats, sum_by
from reportgen.tally import Cells, Slicing, Tally


def at_prevalence(tally: Tally) -> Tally:
    """The total weight stays, so that amounts read as the rows to expect. A saved report has its own."""
    if not tally.settings.prevalence:
        return tally
    factors = _factors(tally, tally.settings.prevalence)

    named = set(map(tally.labels.index, tally.settings.prevalence))
    others = set(tally.models[0].cells.true.tolist()) - named
    if len(others) == 1:
        named |= others  # a lone other class gets the rest, so its share is fixed too
    fixed = tuple(sorted(named))

    def reweighted(by_model: Sequence[Cells]) -> tuple[Cells, ...]:
        """Paired models share their amounts."""
        if not by_model:
            return ()
        first, factor = by_model[0], factors[by_model[0].true]
        weight, squared = first.weight * factor, first.weight_squared * factor**2
        return tuple(replace(cells, weight=weight, weight_squared=squared) for cells in by_model)

    def reweighted_slicing(slicing: Slicing) -> Slicing:
        return replace(slicing, cells=reweighted(slicing.cells))

    models = [replace(model, fixed_shares=fixed) for model in tally.models]
    for position, cells in enumerate(reweighted([model.cells for model in models if model.is_paired])):
        if scores := models[position].scores:
            weight = factors[scores.true] * (1.0 if scores.weight is None else scores.weight)
            scores = replace(scores, weight=weight)
        models[position] = replace(models[position], cells=cells, scores=scores)
    return replace(
        tally,
        models=tuple(models),
        slicings=tuple(map(reweighted_slicing, tally.slicings)),
        folds=tally.folds and reweighted_slicing(tally.folds),
    )


def _factors(tally: Tally, shares: Mapping[str, float]) -> Floats:
    """What each label's weights are multiplied by. The classes that are not named keep their proportions."""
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
