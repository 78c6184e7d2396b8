"""The JSON document. It is a stored format: docs/api.md lists its keys, which must keep their meaning."""

import copy
import json
import math
from typing import Any

from reportgen.analysis.comparison import Comparison
from reportgen.analysis.evaluation import Evaluation
from reportgen.analysis.intervals import Estimate
from reportgen.analysis.performance import AVERAGES, Figures, Performance
from reportgen.analysis.thresholds import Thresholds
from reportgen.options import Options
from reportgen.render.voice import Voice
from reportgen.render.wording.findings import word_observation, word_warning
from reportgen.render.wording.notices import word_notice
from reportgen.render.wording.speaker import Speaker
from reportgen.tally import FORMAT_VERSION, NO_LABEL, Tally

Document = dict[str, Any]


def build_document(evaluation: Evaluation, options: Options) -> Document:
    tally, model = evaluation.tally, evaluation.model
    speaker = Speaker(evaluation, Voice(options.lang))
    warnings, observations = (
        [{"code": notice.code, "message": " ".join(word(speaker, notice))} for notice in notices]
        for word, notices in [
            (word_warning, evaluation.findings.warnings),
            (word_observation, evaluation.findings.observations),
        ]
    )
    notices = [
        {"code": notice.code, "message": word_notice(speaker, notice)} for notice in evaluation.notices
    ]
    thresholds = evaluation.scores and evaluation.scores.thresholds
    return {
        "format_version": FORMAT_VERSION,
        "title": options.title,
        "meta": dict(options.meta),
        "settings": copy.deepcopy(dict(tally.settings)),
        "skipped_rows": tally.skipped_rows,
        **_performance(tally, model),
        "cells": _cells(tally, model),
        "notices": [*notices, *warnings],
        "findings": [*warnings, *observations],
        "comparison": _comparison(tally, model, evaluation.comparison),
        "gates": [
            {
                "rule": gate.rule.text,
                "passed": gate.passed,
                "value": _number(gate.value),
                "bound": _number(gate.bound),
            }
            for gate in evaluation.gates
        ],
        "slices": [
            {
                "column": part.column,
                "value": part.value,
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
                "values": dict(zip(tally.source.columns["examples"], example.cells, strict=True)),
                "score": example.score,
            }
            for example in tally.examples
        ],
    }


def to_json(document: Document) -> str:
    """A line for each class, cell and notice: readable in a diff, and far quicker than `indent`."""
    encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode

    def entry(value: object) -> str:
        if isinstance(value, list) and value:
            return "[\n    " + ",\n    ".join(map(encode, value)) + "\n  ]"
        return encode(value)

    return "{\n" + ",\n".join(f"  {encode(key)}: {entry(value)}" for key, value in document.items()) + "\n}\n"


def class_counts(tally: Tally, performance: Performance) -> dict[str, list[Any]]:
    confusion = performance.confusion
    counts = zip(("support", "tp", "fp", "fn", "tn"), (confusion.support, *confusion.table), strict=True)
    return {
        "label": [tally.labels[label] for label in confusion.classes.tolist()],
        **{name: column.astype(float if tally.weighted else int).tolist() for name, column in counts},
    }


def _records(columns: dict[str, Any]) -> list[Document]:
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _number(value: float) -> float | None:
    return None if math.isnan(value) else value


def _label(tally: Tally, label: int) -> str | None:
    return None if label == NO_LABEL else tally.labels[label]


def _estimate(value: float, low: float, high: float) -> Document:
    return {"value": _number(value), "low": _number(low), "high": _number(high)}


def _summary(figures: Figures) -> Document:
    def scope(estimates: dict[str, Estimate]) -> Document:
        return {key: _estimate(found.value, found.low, found.high) for key, found in estimates.items()}

    return {
        "overall": scope(figures.scope("overall")),
        "averages": {average: scope(figures.scope(average)) for average in AVERAGES},
    }


def _per_class(figures: Figures) -> list[Document]:
    return _records(
        {
            key: map(_estimate, found.value.tolist(), found.low.tolist(), found.high.tolist())
            for key, found in figures.per_class.items()
        }
    )


def _performance(tally: Tally, performance: Performance) -> Document:
    confusion = performance.confusion
    weight = {"total_weight": confusion.total_weight} if tally.weighted else {}
    classes = _records({**class_counts(tally, performance), "metrics": _per_class(performance)})
    return {"rows": confusion.rows, **weight, **_summary(performance), "classes": classes}


def _cells(tally: Tally, performance: Performance) -> list[Document]:
    confusion = performance.confusion
    columns = {
        "true": [tally.labels[label] for label in confusion.true.tolist()],
        "predicted": [_label(tally, label) for label in confusion.predicted.tolist()],
        "count": confusion.count.tolist(),
    }
    if tally.weighted:
        columns |= {"weight": confusion.weight.tolist(), "weight_squared": confusion.weight_squared.tolist()}
    return _records(columns)


def _comparison(tally: Tally, model: Performance, comparison: Comparison | None) -> Document | None:
    if comparison is None:
        return None
    classes = zip(
        model.confusion.classes.tolist(),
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


def _thresholds(tally: Tally, thresholds: Thresholds) -> Document:
    steps = thresholds.steps
    return {
        "label": tally.labels[thresholds.label],
        "in_use": thresholds.in_use,
        "best": dict(thresholds.best),
        "steps": [
            {
                "threshold": threshold,
                **{key: _number(float(values[place])) for key, values in steps.values.items()},
            }
            for place, threshold in enumerate(steps.thresholds.tolist())
        ],
    }
