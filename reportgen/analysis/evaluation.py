"""The whole analysis: from a Tally to every number and finding of a report."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from reportgen.analysis.comparison import Comparison, compare
from reportgen.analysis.confusion import build_confusion
from reportgen.analysis.findings import Findings, find
from reportgen.analysis.gates import Gate, Rule, check
from reportgen.analysis.intervals import Estimate, Estimates
from reportgen.analysis.metrics import Metric, matrix_metrics
from reportgen.analysis.performance import Figures, Performance, measure
from reportgen.analysis.scores import RANKING_METRICS, ScoreDetail, describe_scores, measure_scores
from reportgen.analysis.slices import Slice
from reportgen.tally import MIN_TOTAL_WEIGHT, Notice, Scores, SliceTally, StoredBaseline, Tally


@dataclass(frozen=True)
class Evaluation:
    tally: Tally
    metrics: tuple[Metric, ...]
    model: Performance
    comparison: Comparison | None
    scores: ScoreDetail | None
    slices: tuple[Slice, ...]  # column by column, weakest first
    gates: tuple[Gate, ...]
    findings: Findings
    notices: tuple[Notice, ...]

    @property
    def passed(self) -> bool:
        return all(gate.passed for gate in self.gates)


def analyse(tally: Tally, rules: Sequence[Rule]) -> Evaluation:
    metrics = matrix_metrics(tally.settings["betas"])
    analyst = _Analyst(tally, metrics)
    model, detail = analyst.performance(tally.cells, "predicted", None), None
    if tally.scores:
        figures = measure_scores(tally.scores, model.confusion)
        model = model.including(figures)
        detail = describe_scores(tally.scores, figures, model.confusion, tally.positive, metrics)

    if tally.stored_baseline:
        comparison = analyst.unpaired(model, tally.stored_baseline)
    else:
        comparison = analyst.paired(model, tally.cells, tally.baseline_scores)
    baseline = comparison.baseline if comparison else None
    gates = tuple(check(rule, model, baseline, tally.labels) for rule in rules)
    slices = tuple(part for column in tally.slices for part in analyst.slices(column))
    findings = find(model, slices, tally.settings["only_true_classes"])
    notices = (*tally.notices, *_notices(model, detail, comparison, gates))
    return Evaluation(tally, metrics, model, comparison, detail, slices, gates, findings, notices)


@dataclass(frozen=True)
class _Analyst:
    tally: Tally
    metrics: tuple[Metric, ...]

    def performance(self, cells: pd.DataFrame, column: str, scores: Scores | None) -> Performance:
        confusion = build_confusion(
            cells, column, len(self.tally.labels), self.tally.settings["only_true_classes"]
        )
        performance = measure(confusion, self.metrics)
        return performance.including(measure_scores(scores, confusion)) if scores else performance

    def paired(self, model: Performance, cells: pd.DataFrame, scores: Scores | None) -> Comparison | None:
        if "baseline" not in cells:
            return None
        return compare(model, self.performance(cells, "baseline", scores), cells, self.tally.weighted)

    def unpaired(self, model: Performance, stored: StoredBaseline) -> Comparison | None:
        baseline = self.performance(stored.cells, "predicted", None)
        classes = [self.tally.labels[label] for label in baseline.confusion.classes]
        figures = Figures(
            {address: Estimate(value) for address, value in stored.figures.items()},
            {
                key: Estimates.without_intervals(
                    np.array([stored.class_figures.get((label, key), np.nan) for label in classes])
                )
                for key in RANKING_METRICS
                if ("macro", key) in stored.figures
            },
        )
        return compare(model, baseline.including(figures), None, self.tally.weighted)

    def slices(self, sliced: SliceTally) -> list[Slice]:
        def within(scores: Scores | None, place: object) -> Scores | None:
            return scores.subset(scores.slices[sliced.column] == place) if scores else None

        parts = []
        for place, value in enumerate(sliced.values):
            cells = sliced.cells[sliced.cells["slice"] == place]
            if cells["weight"].sum() >= MIN_TOTAL_WEIGHT:
                model = self.performance(cells, "predicted", within(self.tally.scores, place))
                comparison = self.paired(model, cells, within(self.tally.baseline_scores, place))
                parts.append(Slice(sliced.column, value, model, comparison))
        return sorted(parts, key=lambda part: part.performance.accuracy.value)


def _notices(
    model: Performance, scores: ScoreDetail | None, comparison: Comparison | None, gates: Sequence[Gate]
) -> Iterator[Notice]:
    if scores and not scores.probabilities:
        yield Notice("ranking_metrics_only")
    if model.withheld:
        yield Notice("intervals_withheld")
    if comparison and not comparison.paired and not _same_supports(model, comparison.baseline):
        yield Notice("supports_differ")
    for gate in gates:
        if gate.baseline_undefined:
            yield Notice("baseline_undefined", {"rule": gate.rule.text})


def _same_supports(model: Performance, baseline: Performance) -> bool:
    new, old = (
        np.bincount(one.true, one.count, len(one.position)) for one in (model.confusion, baseline.confusion)
    )
    return bool((new == old).all())
