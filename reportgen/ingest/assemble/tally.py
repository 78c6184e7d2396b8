"""Putting the Tally together."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from reportgen.ingest.assemble.cells import cells_by_model, saved_cells, saved_figures, with_labels
from reportgen.ingest.assemble.examples import examples_of
from reportgen.ingest.assemble.origin import origin_of, pairing_of
from reportgen.ingest.assemble.prevalence import at_prevalence
from reportgen.ingest.checks.evidence import Evidence, UnusedScores
from reportgen.ingest.labels.slice_values import slice_values
from reportgen.ingest.settings import settings_of
from reportgen.ingest.sources.inputs import public_name
from reportgen.sums import Ints
from reportgen.tally import Cells, Model, Notice, Pairing, Slicing, Tally


def assemble(evidence: Evidence, from_checks: Sequence[Notice]) -> Tally:
    inputs, layout, labels, options = evidence.inputs, evidence.layout, evidence.labels, evidence.options
    positions = [labels.positions(labels.true), *(labels.positions(one.predicted) for one in labels.models)]
    rows_per_id = evidence.repeats.rows_per_id if evidence.repeats else 1.0
    cells = cells_by_model(with_labels(evidence.counts.cells, positions), len(layout.models), rows_per_id)
    without_scores = {notice.model for notice in from_checks if isinstance(notice, UnusedScores)}
    models = tuple(_models(evidence, cells, without_scores))

    skipped_rows = int(evidence.counts.cells.count.sum()) - int(cells[0].count.sum())
    from_layout = [
        replace(notice, model=position)
        for position, model in enumerate(layout.models)
        for notice in model.notices
    ]
    skipped = _skipped_rows(skipped_rows, options.ignore)
    tally = Tally(
        labels=labels.labels,
        codes=dict(labels.true_labels.rules.names),
        models=models,
        slicings=tuple(_slicings(evidence, positions)),
        examples=examples_of(evidence, cells[0]),
        positive=_positive(evidence),
        skipped_rows=skipped_rows,
        settings=settings_of(inputs, layout, labels.priorities, options),
        origin=origin_of(evidence, scores_are_used=models[0].scores is not None),
        notices=(*skipped, *inputs.notices, *from_layout, *from_checks, *labels.notices),
    )
    return at_prevalence(tally)


def _models(evidence: Evidence, cells: Sequence[Cells], without_scores: set[int]) -> Iterator[Model]:
    baseline_file = public_name(evidence.options.baseline)
    for position, model in enumerate(evidence.layout.models):
        yield Model(
            file=baseline_file if model.is_baseline else evidence.inputs.file,
            cells=cells[position],
            pairing=pairing_of(model, evidence.layout),
            is_baseline=model.is_baseline,
            scores=None if position in without_scores else evidence.scores[position],
        )
    if saved := evidence.inputs.saved:
        yield Model(
            file=baseline_file,
            cells=saved_cells(saved, evidence.labels),
            pairing=Pairing.UNPAIRED,
            is_baseline=True,
            saved_figures=saved_figures(saved, evidence.labels),
        )


def _slicings(evidence: Evidence, positions: Sequence[Ints]) -> Iterator[Slicing]:
    counts, scored = evidence.counts, evidence.counts.scored
    for number, column in enumerate(evidence.layout.slices):
        values, value_of_spelling = slice_values(counts.spellings[column])
        labelled = with_labels(counts.slices[number], [*positions, value_of_spelling])
        rows_per_id = evidence.repeats.within_slices[number] if evidence.repeats else 1.0
        of_scored_rows = None
        if scored:
            of_scored_rows = value_of_spelling[scored.slices[number][evidence.rows_that_count]]
        yield Slicing(
            column=column.name,
            values=values,
            cells=cells_by_model(labelled, len(evidence.layout.models), rows_per_id),
            slice_of_cell=labelled.keys[-1],
            slice_of_scored_row=of_scored_rows,
        )


def _positive(evidence: Evidence) -> int | None:
    labels, options = evidence.labels, evidence.options
    if options.positive is None:
        return None
    classes = labels.true_labels.labels
    if not options.only_true_classes:
        classes |= labels.models[0].answers
    return labels.position(labels.true_labels.find(options.positive, "--positive", classes))


def _skipped_rows(rows: int, ignored: Sequence[str]) -> list[Notice]:
    if not rows:
        return []
    if ignored:
        return [Notice("rows_ignored", {"rows": rows, "names": list(ignored)})]
    return [Notice("rows_skipped", {"rows": rows})]
