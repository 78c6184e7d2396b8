"""One model's figures in each fold or each run, and how much they vary."""

from dataclasses import dataclass, replace

from reportgen.analysis.figures.catalogue import Catalogue
from reportgen.analysis.metric import Metric
from reportgen.analysis.performance import Performance, measure_in
from reportgen.analysis.spread import Spread
from reportgen.tally import Slicing, Tally


@dataclass(frozen=True)
class Splits:
    names: tuple[str | None, ...]
    parts: tuple[Performance, ...]
    baseline: "Splits | None" = None  # on the same rows

    @property
    def fits(self) -> list[Performance]:
        """Each time that the model was trained. A fold of several runs was trained once in each."""
        return [fit for part in self.parts for fit in part.runs.values() or [part]]

    def spread(self, metric: Metric) -> Spread:
        return Spread.of([metric.of(fit).value for fit in self.fits])


def runs_of(model: Performance, baseline: Performance | None = None) -> Splits | None:
    names = model.model.run_names
    if not names or not model.runs:
        return None
    is_paired = baseline and baseline.model.is_paired and model.model.is_paired
    return Splits(
        names=tuple(names[number] for number in model.runs),
        parts=tuple(model.runs.values()),
        baseline=runs_of(baseline) if baseline and is_paired else None,
    )


def splits_of(slicing: Slicing, tally: Tally, figures: Catalogue) -> Splits:
    """The figures in each part for the tally's first model, with any second one as the baseline."""
    names, by_part = [], []
    for name, models in slicing.parts(tally.models):
        names.append(name)
        by_part.append([measure_in(tally, model, figures).without_scores() for model in models])
    own, *others = (Splits(tuple(names), parts) for parts in zip(*by_part, strict=True))
    return replace(own, baseline=others[0] if others else None)
