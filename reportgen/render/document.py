"""The JSON document. It is a stored format: see `saved.py`."""

import math
from dataclasses import asdict
from functools import partial
from typing import Any

import numpy as np

from reportgen.analysis.comparison import Comparison
from reportgen.analysis.evaluation import Evaluation
from reportgen.analysis.gates import Gate, Outcome
from reportgen.analysis.intervals import Estimate
from reportgen.analysis.label_thresholds import LabelThresholds
from reportgen.analysis.leaderboard import Leaderboard
from reportgen.analysis.metric import Metric
from reportgen.analysis.performance import Performance
from reportgen.analysis.results import Results
from reportgen.analysis.splits import Splits
from reportgen.analysis.thresholds import Thresholds
from reportgen.options import Options
from reportgen.render.translator import Translator
from reportgen.render.wording.findings import word_observation
from reportgen.render.wording.notices import word_notice
from reportgen.render.wording.terms import Terms
from reportgen.render.wording.warnings import word_warning
from reportgen.saved import (
    FORMAT_VERSION,
    MULTI_LABEL,
    SINGLE_LABEL,
    Document,
    records,
    row_counts,
    write_cells,
)
from reportgen.sums import Floats, Ints
from reportgen.tally import NO_LABEL, Address, Example, Tally


def build_document(evaluation: Evaluation, options: Options) -> Document:
    tally, model = evaluation.tally, evaluation.model
    terms = Terms(evaluation, Translator(options.lang))
    warnings = [
        {"code": notice.code, "message": " ".join(word_warning(terms, notice))}
        for notice in evaluation.findings.warnings
    ]
    observations = [
        {"code": notice.code, "message": " ".join(word_observation(terms, notice))}
        for notice in evaluation.findings.observations
    ]
    notices = [{"code": notice.code, "message": word_notice(terms, notice)} for notice in evaluation.notices]
    thresholds = evaluation.scores and evaluation.scores.thresholds
    return {
        "format_version": FORMAT_VERSION,
        "task": MULTI_LABEL if terms.is_multilabel else SINGLE_LABEL,
        "title": options.title,
        "meta": dict(options.meta),
        "note": options.note,
        "settings": asdict(tally.settings),
        "skipped_rows": tally.skipped_rows,
        **_performance(tally, model),
        "cells": write_cells(model.matrix, partial(_answers, tally), tally.weighted),
        "notices": [*notices, *warnings],
        "findings": [*warnings, *observations],
        "comparison": _comparison(tally, model, evaluation.comparison),
        "gates": [_gate(tally, gate) for gate in evaluation.gates],
        "slices": [
            {
                "column": part.column,
                "value": part.value,
                "weak": part.is_weak,
                **_performance(tally, part.performance),
                "comparison": _comparison(tally, part.performance, part.comparison),
            }
            for part in evaluation.slices
        ],
        "thresholds": _thresholds(tally, thresholds) if thresholds else None,
        "label_thresholds": _label_thresholds(tally, evaluation.label_thresholds),
        "examples": [_example(tally, example) for example in model.model.examples],
        "levels": [
            {
                "name": one.level.name or f"level {one.level.depth}",
                **_performance(one.evaluation.tally, one.evaluation.model),
                "errors_within": one.errors_within
                and {key: one.errors_within.facts[key] for key in ("share", "chance")},
                "comparison": _comparison(
                    one.evaluation.tally, one.evaluation.model, one.evaluation.comparison
                ),
            }
            for one in evaluation.levels
        ],
        **_leaderboard(evaluation.leaderboard),
        "folds": _splits(tally, evaluation.folds, with_cells=False),
        "runs": _splits(tally, evaluation.runs, with_cells=True),
        "spread": _spreads(list(model.summary), evaluation.folds, evaluation.runs),
    }


def class_counts(tally: Tally, performance: Performance) -> dict[str, list[Any]]:
    tables = performance.tables
    counts = zip(("support", "tp", "fp", "fn", "tn"), (tables.support, *tables.weight), strict=True)
    return {
        "label": [tally.labels[label] for label in tables.classes.tolist()],
        **{name: _amounts(tally, column) for name, column in counts},
    }


def _amounts(tally: Tally, amounts: Floats) -> list[Any]:
    return list(amounts.astype(float).tolist()) if tally.weighted else row_counts(amounts)


def _number(value: float) -> float | None:
    return None if math.isnan(value) else value


def _answers(tally: Tally, answers: Ints) -> list[Any]:
    """Labels, or in multi-label data lists of them. None is a missing prediction."""
    sets, labels = tally.sets, tally.labels
    distinct = set(answers.tolist()) - {NO_LABEL}
    written = {
        one: labels[one] if sets is None else [labels[label] for label in sets[one]] for one in distinct
    }
    return list(map(written.get, answers.tolist()))


def _example(tally: Tally, example: Example) -> Document:
    true, predicted = _answers(tally, np.array(example.sets or (example.true, example.predicted)))
    values = dict(zip(tally.models[0].origin.examples, example.texts, strict=True))
    return {"true": true, "predicted": predicted, "values": values, "score": example.score}


def _label_thresholds(tally: Tally, tuned: LabelThresholds | None) -> Document | None:
    if tuned is None:
        return None
    return {
        "metric": tuned.key,
        "at_best": {scope: _number(value) for scope, value in tuned.at_best.items()},
        "labels": [asdict(one) | {"label": tally.labels[one.label]} for one in tuned.labels],
    }


def estimate(value: float, low: float, high: float) -> Document:
    return {"value": _number(value), "low": _number(low), "high": _number(high)}


def _summary(results: Results) -> Document:
    def scope(estimates: dict[str, Estimate]) -> Document:
        return {key: estimate(found.value, found.low, found.high) for key, found in estimates.items()}

    return {
        "overall": scope(results.scope("overall")),
        "averages": {average: scope(results.scope(average)) for average in results.averages},
    }


def _per_class(results: Results) -> list[Document]:
    return records(
        {
            key: map(estimate, found.value.tolist(), found.low.tolist(), found.high.tolist())
            for key, found in results.per_class.items()
        }
    )


def _performance(tally: Tally, performance: Performance) -> Document:
    matrix = performance.matrix
    weight = {"total_weight": matrix.total_weight} if tally.weighted else {}
    classes = records({**class_counts(tally, performance), "metrics": _per_class(performance)})
    return {"rows": matrix.rows, **weight, **_summary(performance), "classes": classes}


def _comparison(tally: Tally, model: Performance, comparison: Comparison | None) -> Document | None:
    if comparison is None:
        return None
    classes = zip(
        model.tables.classes.tolist(),
        comparison.clear_changes.tolist(),
        _per_class(comparison),
        strict=True,
    )
    return {
        "verdict": comparison.verdict,
        "paired": comparison.paired,
        "fixed": comparison.fixed,
        "broken": comparison.broken,
        "p_value": comparison.p_value,
        **_summary(comparison),
        "classes": [
            {"label": tally.labels[label], "clear_change": clear, "metrics": metrics}
            for label, clear, metrics in classes
        ],
        "baseline": _summary(comparison.baseline),
    }


def _leaderboard(board: Leaderboard | None) -> Document:
    if board is None:
        return {"models": [], "detail": None, "history": [], "wrong_in_every_model": None}
    models = [
        {
            "name": entry.name,
            "rows": entry.performance.matrix.rows,
            "paired": entry.performance.model.is_paired,
            **_summary(entry.performance),
            "behind": estimate(**vars(entry.behind)),
            "leading": entry.is_leading,
            "spread": {
                kind: _spread(splits, board.metric)
                for kind, splits in [("folds", entry.folds), ("runs", entry.runs)]
                if splits
            },
        }
        for entry in board.entries
    ]
    names = [board.entries[place].name for place in board.history.order] if board.history else []
    history = [
        {
            "from": names[step.start],
            "to": names[step.end],
            "change": estimate(**vars(step.change)),
            "clear": step.is_clear,
        }
        for step in (board.history.steps if board.history else ())
    ]
    wrong = row_counts(np.array([board.shared_errors.wrong_in_all]))[0] if board.shared_errors else None
    return {"models": models, "detail": board.detail.name, "history": history, "wrong_in_every_model": wrong}


def _splits(tally: Tally, splits: Splits | None, *, with_cells: bool) -> list[Document]:
    """A run's cells are stored, so that the spread between runs is known when the report is compared."""
    entries = []
    for name, part in zip(splits.names, splits.parts, strict=True) if splits else ():
        cells = (
            {"cells": write_cells(part.matrix, partial(_answers, tally), tally.weighted)}
            if with_cells
            else {}
        )
        entries.append({"value": name, "rows": part.matrix.rows, **_summary(part), **cells})
    return entries


def _spreads(addresses: list[Address], folds: Splits | None, runs: Splits | None) -> Document:
    spreads: Document = {}
    for kind, splits in [("folds", folds), ("runs", runs)]:
        for scope, key in addresses if splits else ():
            assert splits
            document = spreads.setdefault(kind, {"overall": {}, "averages": {}})
            group = document["overall"] if scope == "overall" else document["averages"].setdefault(scope, {})
            group[key] = _spread(splits, Metric(scope, key))
    return spreads


def _spread(splits: Splits, metric: Metric) -> Document:
    spread = splits.spread(metric)
    return {"mean": _number(float(spread.mean)), "sd": _number(float(spread.deviation))}


def _gate(tally: Tally, gate: Gate) -> Document:
    def place(outcome: Outcome) -> Document:
        whose: Document = {} if outcome.label is None else {"label": tally.labels[outcome.label]}
        whose |= {"slice": outcome.part.value} if gate.rule.column else {}
        return {**whose, "value": _number(outcome.value), "bound": _number(outcome.bound)}

    failing = [place(outcome) for outcome in gate.failing] if gate.is_on_many else []
    return {"rule": gate.rule.text, "passed": gate.passed, **place(gate.worst), "failing": failing}


def _thresholds(tally: Tally, thresholds: Thresholds) -> Document:
    steps, best = thresholds.steps, dict(thresholds.best)
    if tally.settings.metric and thresholds.best_by_metric is not None:
        best[tally.settings.metric] = thresholds.best_by_metric
    counts = [_amounts(tally, table) for table in steps.tables.T]
    return {
        "label": tally.labels[thresholds.label],
        "in_use": thresholds.in_use,
        "best": best,
        "steps": [
            {
                "threshold": threshold,
                **{key: _number(float(values[place])) for key, values in steps.values.items()},
                **dict(zip(("tp", "fp", "fn", "tn"), counts[place], strict=True)),
            }
            for place, threshold in enumerate(steps.thresholds.tolist())
        ],
    }
