"""Putting the Tally together."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from reportgen.errors import InputError, quoted, suggestion, typed
from reportgen.ingest.assemble.cells import cells_by_model, stored_model, with_labels
from reportgen.ingest.assemble.examples import examples_of
from reportgen.ingest.assemble.origin import origin_of, pairing_of
from reportgen.ingest.assemble.prevalence import at_prevalence
from reportgen.ingest.checks.evidence import Evidence, UnusedScores
from reportgen.ingest.labels.label_map import LabelMap
from reportgen.ingest.labels.levels import read_levels
from reportgen.ingest.labels.lookups import Lookups, look_up
from reportgen.ingest.labels.slice_values import slice_values
from reportgen.ingest.layout.parts import Sets
from reportgen.ingest.model_notices import ModelNotice, attributed
from reportgen.ingest.sources.inputs import Inputs
from reportgen.ingest.sources.runs import InRuns
from reportgen.options import Options
from reportgen.sums import Ints
from reportgen.tally import Cells, Model, Notice, Settings, Slicing, Tally
from reportgen.text import plain


def assemble(evidence: Evidence, from_checks: Sequence[Notice]) -> Tally:
    inputs, layout, labels, options = evidence.inputs, evidence.layout, evidence.labels, evidence.options
    positions = [evidence.lookups.true, *evidence.lookups.predicted]
    runs = None
    if evidence.runs:
        positions.append(evidence.runs.of_spelling)
        runs = len(evidence.runs.names)
    rows_per_id = evidence.repeats.rows_per_id if evidence.repeats else 1.0
    labelled = with_labels(evidence.counts.cells, positions)
    cells = cells_by_model(labelled, len(layout.models), rows_per_id, runs)
    without_scores = {notice.model for notice in from_checks if isinstance(notice, UnusedScores)}
    slicings = list(_slicings(evidence, positions, runs))

    skipped_rows = round((evidence.counts.cells.count.sum() - labelled.count.sum()) / (runs or 1))
    from_layout = [
        ModelNotice(notice.code, notice.facts, model=position)
        for position, model in enumerate(layout.models)
        for notice in model.notices
    ]
    skipped = _skipped_rows(skipped_rows, options.ignore)
    return _tally(
        inputs,
        labels,
        evidence.lookups,
        evidence.settings,
        options,
        paired=list(_models(evidence, cells, without_scores)),
        notices=[*skipped, *inputs.notices, *from_layout, *from_checks, *labels.notices],
        slicings=slicings[: len(layout.by)],
        folds=slicings[-1] if layout.fold else None,
        skipped_rows=skipped_rows,
    )


def assemble_stored(
    inputs: Inputs, labels: LabelMap, settings: Settings, options: Options, notices: Iterable[Notice]
) -> Tally:
    checked = list(notices)
    lookups = look_up(labels, inputs.stored, None)
    return _tally(inputs, labels, lookups, settings, options, paired=[], notices=checked)


def _tally(
    inputs: Inputs,
    labels: LabelMap,
    lookups: Lookups,
    settings: Settings,
    options: Options,
    *,
    paired: Sequence[Model],
    notices: Sequence[Notice],
    slicings: Sequence[Slicing] = (),
    folds: Slicing | None = None,
    skipped_rows: int = 0,
) -> Tally:
    stored = zip(inputs.stored, lookups.stored, strict=True)
    models = (*paired, *(stored_model(one, answers, labels, lookups.sets) for one, answers in stored))
    tally = Tally(
        labels=labels.labels,
        codes=dict(labels.true_labels.rules.names),
        models=models,
        detail=_detail(models, options.detail),
        slicings=tuple(slicings),
        folds=folds,
        levels=read_levels(labels, inputs.hierarchy, options),
        positive=_positive(labels, options),
        skipped_rows=skipped_rows,
        settings=settings,
        notices=attributed(notices, models),
    )
    return at_prevalence(tally)


def _models(evidence: Evidence, cells: Sequence[Cells], without_scores: set[int]) -> Iterator[Model]:
    runs = evidence.runs.names if evidence.runs else ()
    for position, model in enumerate(evidence.layout.models):
        scores = None if position in without_scores else evidence.scores[position]
        yield Model(
            name=model.name,
            file=model.file,
            cells=cells[position],
            pairing=pairing_of(model, evidence.layout),
            is_baseline=model.is_baseline,
            scores=scores,
            sets=evidence.lookups.sets,
            known_labels=_known_labels(evidence, position),
            run_count=len(runs) or 1,
            run_names=model.source.run_names if isinstance(model.source, InRuns) else runs,
            examples=examples_of(evidence, position, cells[position]),
            origin=origin_of(evidence, position, scores_are_used=scores is not None),
        )


def _known_labels(evidence: Evidence, position: int) -> tuple[int, ...]:
    """In multi-label data, the labels that are true anywhere or have a column, as in scikit-learn."""
    if not evidence.layout.is_multilabel:
        return ()
    labels, predicted = evidence.labels, evidence.layout.models[position].labels
    known = {*labels.true_labels.labels, *map(labels.true_labels.label_of, evidence.inputs.classes)}
    if not isinstance(predicted, Sets) or predicted.spellings:
        known |= labels.models[position].answers
    return tuple(sorted(labels.positions(known).tolist()))


def _slicings(evidence: Evidence, positions: Sequence[Ints], runs: int | None) -> Iterator[Slicing]:
    counts, scored = evidence.counts, evidence.counts.scored
    for number, column in enumerate(evidence.layout.slices):
        values, value_of_spelling = slice_values(counts.spellings[column])
        labelled = with_labels(counts.slices[number], [*positions, value_of_spelling])
        rows_per_id = evidence.repeats.within_slices[number] if evidence.repeats else 1.0
        of_scored_rows = None
        if scored:
            of_scored_rows = value_of_spelling[scored.groupings[number][evidence.rows_that_count]]
        yield Slicing(
            column=column.name,
            values=values,
            cells=cells_by_model(labelled, len(evidence.layout.models), rows_per_id, runs),
            slice_of_cell=labelled.keys[-1],
            slice_of_scored_row=of_scored_rows,
        )


def _detail(models: Sequence[Model], wanted: str | None) -> int | None:
    """The model that `--detail` names: by its name, its file's, or its name but for case and punctuation."""
    candidates = {position: model for position, model in enumerate(models) if not model.is_baseline}
    names = Counter(model.name for model in candidates.values())
    if repeated := [name for name, times in names.items() if times > 1]:
        raise InputError(f"Two models are both called {quoted(repeated[0])}. Rename one of them.")
    if wanted is None:
        return None
    if list(names) == [""]:
        raise InputError(f"--detail {typed(wanted)} chooses among several models, but there is only one.")
    for fits in (
        lambda model: model.name == wanted,
        lambda model: model.file == wanted,
        lambda model: plain(model.name) == plain(wanted),
    ):
        if len(matches := [position for position, model in candidates.items() if fits(model)]) == 1:
            return matches[0]
    raise InputError(f"--detail {typed(wanted)} is not one of the models. {suggestion(wanted, names)}")


def _positive(labels: LabelMap, options: Options) -> int | None:
    if options.positive is None:
        return None
    classes = labels.true_labels.labels
    if labels.models and not options.only_true_classes:
        classes |= labels.models[0].answers
    return labels.position(labels.true_labels.find(options.positive, "--positive", classes))


def _skipped_rows(rows: int, ignored: Sequence[str]) -> list[Notice]:
    if not rows:
        return []
    if ignored:
        return [Notice("rows_ignored", {"rows": rows, "names": list(ignored)})]
    return [Notice("rows_skipped", {"rows": rows})]
