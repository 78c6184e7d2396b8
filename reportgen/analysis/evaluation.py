"""The whole analysis: from a Tally to every number and finding of a report."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from reportgen.analysis.comparison import Comparison, compare
from reportgen.analysis.curves import ScoreDetail, describe_scores
from reportgen.analysis.figures.catalogue import Catalogue
from reportgen.analysis.findings import Findings, find
from reportgen.analysis.gates import Gate, check
from reportgen.analysis.grading import Grading, describe_grades
from reportgen.analysis.label_thresholds import LabelThresholds, tune_labels
from reportgen.analysis.leaderboard import Leaderboard, rank_models
from reportgen.analysis.levels import at_level, errors_within
from reportgen.analysis.metric import Metric, chosen_metric, class_that_matters, leading_class
from reportgen.analysis.performance import Performance, measure_in
from reportgen.analysis.rules import Rule
from reportgen.analysis.set_findings import find_in_sets
from reportgen.analysis.slices import Part, Slice, judge_slices
from reportgen.analysis.splits import Splits, runs_of, splits_of
from reportgen.analysis.trade import Trade, find_trade
from reportgen.errors import InputError, typed
from reportgen.tally import Level, Notice, Slicing, Tally


@dataclass(frozen=True, kw_only=True)
class Evaluation:
    tally: Tally  # of the model that the report describes, and of any baseline
    figures: Catalogue
    leaderboard: Leaderboard | None
    model: Performance
    metric: Metric | None  # the figure that decides, if one was chosen
    slice_metric: Metric | None  # the one that ranks slices, unless mean recall does
    leading: int | None  # of two classes, the one that the report leads with
    comparison: Comparison | None
    trade: Trade | None
    scores: ScoreDetail | None
    slices: tuple[Slice, ...]  # column by column, weakest first
    folds: Splits | None
    runs: Splits | None
    label_thresholds: LabelThresholds | None
    grading: Grading | None
    levels: tuple["AtLevel", ...]  # finest first
    gates: tuple[Gate, ...]
    findings: Findings
    notices: tuple[Notice, ...]

    @property
    def passed(self) -> bool:
        return all(gate.passed for gate in self.gates)


@dataclass(frozen=True)
class AtLevel:
    level: Level
    evaluation: Evaluation  # with the level's groups as its classes
    errors_within: Notice | None


def analyse(tally: Tally, rules: Sequence[Rule]) -> Evaluation:
    figures = Catalogue.of(tally)
    leaderboard = rank_models(tally, figures) if len(tally.candidates) > 1 else None
    described = leaderboard.detail.position if leaderboard else tally.candidates[0]
    baselines = [position for position, model in enumerate(tally.models) if model.is_baseline]
    has_rows_to_split = bool(tally.slicings or tally.folds)
    tally = tally.of_models([described, *baselines])

    models = [measure_in(tally, model, figures, with_curves=True) for model in tally.models]
    model = models[0]
    metric = chosen_metric(model, tally, figures)
    leading = leading_class(model, tally, metric)
    comparison = _compare(models, figures, metric)
    baseline = comparison.baseline if comparison else None
    if metric and comparison and figures.needs_scores(*metric.address):
        _refuse_a_metric_that_cannot_decide(metric, model, comparison, tally)
    scores = describe_scores(
        model, baseline, figures, positive=tally.positive, leading=leading, metric=metric
    )
    slice_metric = metric
    if metric is None and figures.task.slices_by:
        slice_metric = Metric(*figures.task.slices_by)
    slices = judge_slices([_parts(one, tally, figures, metric) for one in tally.slicings], slice_metric)
    grading = describe_grades(models, figures.scale) if figures.scale else None
    levels = tuple(
        AtLevel(one, analyse(at_level(tally, one), []), errors_within(model, one)) for one in tally.levels
    )
    whole = Part("", None, model, comparison)
    gates = tuple(check(rule, whole, slices, tally, figures) for rule in rules)
    if model.tables.is_multilabel:
        findings = find_in_sets(model, slices)
    else:
        of_task = _findings_of_task(grading, levels)
        findings = find(model, slices, tally, _accuracy_matters(model, tally, metric), of_task)
    return Evaluation(
        tally=tally,
        figures=figures,
        leaderboard=leaderboard,
        model=model,
        metric=metric,
        slice_metric=slice_metric,
        leading=leading,
        comparison=comparison,
        trade=find_trade(model, baseline, leading) if baseline else None,
        scores=scores,
        slices=slices,
        folds=splits_of(tally.folds, tally, figures) if tally.folds else None,
        runs=runs_of(model, baseline),
        label_thresholds=tune_labels(model, metric, figures),
        grading=grading,
        levels=levels,
        gates=gates,
        findings=findings,
        notices=(
            *tally.notices,
            *_notices(model, scores, comparison, gates),
            *_notices_of_ranking(leaderboard, has_rows_to_split),
        ),
    )


def _compare(models: Sequence[Performance], figures: Catalogue, metric: Metric | None) -> Comparison | None:
    baseline = next((one for one in models if one.model.is_baseline), None)
    return compare(models[0], baseline, figures, metric) if baseline else None


def _refuse_a_metric_that_cannot_decide(
    metric: Metric, model: Performance, comparison: Comparison, tally: Tally
) -> None:
    """A verdict of no clear difference would be wrong where the baseline merely lacks its scores."""
    has_no_interval = math.isnan(comparison.change(metric, model).low)
    if has_no_interval and not math.isnan(metric.of(model).value):
        raise InputError(
            f"--metric {typed(str(tally.settings.metric))} cannot decide, because the baseline has no such "
            "figure with an interval. Give the other model's scores as --baseline FILE, or make its stored "
            "report again."
        )


def _parts(slicing: Slicing, tally: Tally, figures: Catalogue, metric: Metric | None) -> list[Part]:
    parts = []
    for value, on_its_rows in slicing.parts(tally.models):
        models = [measure_in(tally, model, figures) for model in on_its_rows]
        if comparison := _compare(models, figures, metric):
            comparison = replace(comparison, baseline=comparison.baseline.without_influences())
        parts.append(Part(slicing.column, value, models[0].without_influences(), comparison))
    return parts


def _accuracy_matters(model: Performance, tally: Tally, metric: Metric | None) -> bool:
    if metric:
        return metric.key == "accuracy"
    return class_that_matters(model, tally, None) is None


def _findings_of_task(grading: Grading | None, levels: Sequence[AtLevel]) -> list[Notice]:
    """Which way the grades lean, and how many errors stay within the finest groups."""
    of_grades = grading.finding() if grading else None
    of_groups = levels[0].errors_within if levels else None
    return [finding for finding in (of_grades, of_groups) if finding]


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


def _notices_of_ranking(leaderboard: Leaderboard | None, has_rows_to_split: bool) -> Iterator[Notice]:
    if leaderboard is None:
        return
    best, *others = leaderboard.entries
    sizes = _class_sizes(best.performance)
    if names := [entry.name for entry in others if _class_sizes(entry.performance) != sizes]:
        yield Notice("models_have_other_rows", {"names": names, "name": best.name})
    if has_rows_to_split and not leaderboard.detail.performance.model.is_paired:
        yield Notice("detail_is_stored", {"name": leaderboard.detail.name})


def _class_sizes(model: Performance) -> dict[int, int]:
    tables = model.tables
    rows = tables.true_rows[tables.has_true_rows]
    return dict(zip(tables.true_classes.tolist(), rows.tolist(), strict=True))
