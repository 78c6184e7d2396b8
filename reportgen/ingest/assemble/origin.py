"""The record of which files and columns were used, which every report shows."""

from collections.abc import Iterable

from reportgen.ingest.checks.evidence import Evidence
from reportgen.ingest.layout.model import DEFAULT_THRESHOLD
from reportgen.ingest.layout.parts import Layout, ModelLayout, ScoresOf, columns_of
from reportgen.ingest.sources.inputs import public_name
from reportgen.ingest.sources.lookup import Column, find
from reportgen.ingest.sources.table import Source
from reportgen.options import Options
from reportgen.tally import Origin, Pairing


def pairing_of(model: ModelLayout, layout: Layout) -> Pairing:
    if model.source is layout.sources[0]:
        return Pairing.SAME_ROW
    return Pairing.BY_ID if layout.ids_of(model.source) else Pairing.BY_POSITION


def _threshold(model: ModelLayout, options: Options) -> float | None:
    if model.label_thresholds:
        return DEFAULT_THRESHOLD if options.common_threshold is None else options.common_threshold
    return model.threshold.value if model.threshold else None


def origin_of(evidence: Evidence, position: int, scores_are_used: bool) -> Origin:
    inputs, layout, labels = evidence.inputs, evidence.layout, evidence.labels
    model = layout.models[position]

    def names(columns: Iterable[Column | None]) -> tuple[str, ...]:
        if evidence.options.matrix:
            return ()  # a matrix has no such columns
        with_names = [column for column in columns if column and column.source.has_header]
        return tuple(part.name for column in with_names for part in columns_of(column))

    def id_of(source: Source | None) -> tuple[str, ...]:
        ids = layout.ids_of(source) if source else None
        return names([ids.own]) if ids else ()

    scores = names(model.scores.columns) if model.scores and (scores_are_used or not model.labels) else ()
    is_confidence = model.scores is not None and model.scores.of is ScoresOf.THE_PREDICTION
    return Origin(
        config_file=public_name(evidence.options.config),
        truth_file=public_name(evidence.options.truth_file),
        scored_class=labels.position(labels.models[position].scores.scored),
        threshold=_threshold(model, evidence.options),
        true=names([layout.true]),
        predicted=names([model.labels]),
        baseline=names(other.labels for other in layout.models if other.is_baseline),
        count=names([layout.count]),
        weight=names([layout.weight]),
        scores=() if is_confidence else scores,
        confidence=scores if is_confidence else (),
        truth_id=id_of(inputs.truth),
        baseline_id=id_of(inputs.baseline),
        models=names([find(model.source, evidence.options.models)]),
        fold=names([layout.fold]),
        run=names([layout.run]),
        by=names(layout.by),
        examples=tuple(column.name for column in layout.examples),
    )
