"""The whole analysis: from a Tally to every number and finding of a report."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from reportgen.analysis.comparison import Comparison, compare
from reportgen.analysis.curves import ScoreDetail, describe_scores
from reportgen.analysis.figures.catalogue import Catalogue
from reportgen.analysis.findings import Findings, find
from reportgen.analysis.gates import Gate, Rule, check
from reportgen.analysis.performance import Performance, measure
from reportgen.analysis.slices import Slice
from reportgen.sums import sum_by
from reportgen.tally import MIN_TOTAL_WEIGHT, Model, Notice, Slicing, Tally


@dataclass(frozen=True, kw_only=True)
class Evaluation:
    tally: Tally
    figures: Catalogue
    models: tuple[Performance, ...]  # in the order of the tally's
    comparison: Comparison | None
    scores: ScoreDetail | None
    slices: tuple[Slice, ...]  # column by column, weakest first
    gates: tuple[Gate, ...]
    findings: Findings
    notices: tuple[Notice, ...]

    @property
    def model(self) -> Performance:
        """The one that the report describes."""
        return self.models[0]

    @property
    def passed(self) -> bool:
        return all(gate.passed for gate in self.gates)


def analyse(tally: Tally, rules: Sequence[Rule]) -> Evaluation:
    figures = Catalogue.with_betas(tally.settings.betas)
    models, comparison = _measure_and_compare(tally.models, tally, figures)
    model = models[0]
    scores = describe_scores(model, tally.positive, figures)
    gates = tuple(check(rule, model, comparison, tally, figures) for rule in rules)
    slices = tuple(part for slicing in tally.slicings for part in _slices(slicing, tally, figures))
    return Evaluation(
        tally=tally,
        figures=figures,
        models=models,
        comparison=comparison,
        scores=scores,
        slices=slices,
        gates=gates,
        findings=find(model, slices, tally.settings.only_true_classes),
        notices=(*tally.notices, *_notices(model, scores, comparison, gates)),
    )


def _measure_and_compare(
    models: Sequence[Model], tally: Tally, figures: Catalogue
) -> tuple[tuple[Performance, ...], Comparison | None]:
    measured = tuple(
        measure(model, figures, len(tally.labels), tally.settings.only_true_classes) for model in models
    )
    baseline = next((one for one in measured if one.model.is_baseline), None)
    return measured, compare(measured[0], baseline, figures) if baseline else None


def _slices(slicing: Slicing, tally: Tally, figures: Catalogue) -> list[Slice]:
    weights = sum_by(slicing.slice_of_cell, slicing.cells[0].weight, len(slicing.values))
    parts = []
    for position, value in enumerate(slicing.values):
        if weights[position] >= MIN_TOTAL_WEIGHT:
            models, comparison = _measure_and_compare(slicing.within(position, tally.models), tally, figures)
            parts.append(Slice(slicing.column, value, models[0], comparison))
    return sorted(parts, key=lambda part: part.performance.accuracy.value)


def _notices(
    model: Performance, scores: ScoreDetail | None, comparison: Comparison | None, gates: Sequence[Gate]
) -> Iterator[Notice]:
    if scores and not scores.are_probabilities and model.model.scores and model.model.scores.columns:
        yield Notice("ranking_metrics_only")
    if model.withheld:
        yield Notice("intervals_withheld")
    if comparison and not comparison.paired and _class_sizes(model) != _class_sizes(comparison.baseline):
        yield Notice("supports_differ")
    for gate in gates:
        if gate.baseline_undefined:
            yield Notice("baseline_undefined", {"rule": gate.rule.text})


def _class_sizes(model: Performance) -> dict[int, int]:
    tables = model.tables
    return dict(
        zip(tables.true_classes.tolist(), tables.true_rows[tables.has_true_rows].tolist(), strict=True)
    )
