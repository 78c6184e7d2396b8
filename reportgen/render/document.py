"""The JSON document. It is a stored format: see `saved.py`."""

import math
from dataclasses import asdict
from typing import Any

from reportgen.analysis.comparison import Comparison
from reportgen.analysis.evaluation import Evaluation
from reportgen.analysis.gates import Gate, Outcome
from reportgen.analysis.intervals import Estimate
from reportgen.analysis.performance import Performance
from reportgen.analysis.results import Results
from reportgen.analysis.thresholds import Thresholds
from reportgen.options import Options
from reportgen.render.translator import Translator
from reportgen.render.wording.findings import word_observation, word_warning
from reportgen.render.wording.notices import word_notice
from reportgen.render.wording.terms import Terms
from reportgen.saved import FORMAT_VERSION, Document, records, write_cells
from reportgen.tally import NO_LABEL, Tally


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
        "title": options.title,
        "meta": dict(options.meta),
        "settings": asdict(tally.settings),
        "skipped_rows": tally.skipped_rows,
        **_performance(tally, model),
        "cells": write_cells(model.matrix, tally.labels, tally.weighted),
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
        "examples": [
            {
                "true": tally.labels[example.true],
                "predicted": _label(tally, example.predicted),
                "values": dict(zip(tally.origin.examples, example.texts, strict=True)),
                "score": example.score,
            }
            for example in tally.examples
        ],
    }


def class_counts(tally: Tally, performance: Performance) -> dict[str, list[Any]]:
    tables = performance.tables
    counts = zip(("support", "tp", "fp", "fn", "tn"), (tables.support, *tables.weight), strict=True)
    return {
        "label": [tally.labels[label] for label in tables.classes.tolist()],
        **{name: column.astype(float if tally.weighted else int).tolist() for name, column in counts},
    }


def _number(value: float) -> float | None:
    return None if math.isnan(value) else value


def _label(tally: Tally, label: int) -> str | None:
    return None if label == NO_LABEL else tally.labels[label]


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
    counts = steps.tables.astype(float if tally.weighted else int).T.tolist()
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
