"""The whole of ingest: sources ─▶ Layout ─▶ Rows ─▶ Counts ─▶ LabelMap ─▶ checks ─▶ Tally."""

from collections.abc import Mapping
from dataclasses import replace

from reportgen.errors import InputError, OtherRows
from reportgen.ingest.assemble.tally import assemble, assemble_stored
from reportgen.ingest.checks.evidence import Evidence
from reportgen.ingest.checks.run import run_checks
from reportgen.ingest.checks.size import check_size
from reportgen.ingest.checks.stored import check_only_stored
from reportgen.ingest.collect.collect import Progress, collect
from reportgen.ingest.collect.counts import Counts
from reportgen.ingest.labels.label_map import map_labels, map_stored_labels
from reportgen.ingest.layout.choose import choose_layout
from reportgen.ingest.layout.named import Named, named_by_arrays, named_by_options
from reportgen.ingest.layout.parts import Layout
from reportgen.ingest.layout.seen import Seen
from reportgen.ingest.settings import as_first_stored, settings_of
from reportgen.ingest.sources.arguments import Arrays
from reportgen.ingest.sources.inputs import Inputs, open_inputs
from reportgen.ingest.sources.names import read_classes
from reportgen.ingest.sources.open import Opener
from reportgen.ingest.sources.table import rereading
from reportgen.options import Data, Options
from reportgen.tally import Tally


def read_tables(given: Mapping[str, Data], options: Options, progress: Progress | None) -> Tally:
    """`given` holds each file, frame or stored report by its name, which is empty if there is just one."""
    with Opener(options) as opener:
        inputs = open_inputs(given, options, opener)
        if not inputs.predictions:
            return _read_stored(*as_first_stored(inputs, options))
        try:
            return rereading(lambda: _read(inputs, named_by_options(inputs, options), options, progress))
        except OtherRows as error:
            if len(given) == 1:
                raise
            raise InputError(
                f"{error.message} Each file is taken as a model. If they are the shards of one test set, "
                "give their folder instead."
            ) from None


def classes_listed(options: Options) -> tuple[str, ...]:
    with Opener(options) as opener:
        return read_classes(options.classes, opener)


def read_arrays(arrays: Arrays, options: Options) -> Tally:
    columns = {name: name for name in ("models", "fold", "run") if name in arrays.keywords}
    options = replace(options, **columns)  # type: ignore[arg-type]
    with Opener(options) as opener:
        inputs = open_inputs({"": arrays.table}, options, opener)
        return rereading(lambda: _read(inputs, named_by_arrays(inputs, arrays), options, None))


def _read_stored(inputs: Inputs, options: Options) -> Tally:
    labels = map_stored_labels(inputs, options)
    weighted = inputs.stored[0].report.settings["weighted"]
    settings = settings_of(inputs, labels, options, weighted=weighted)
    return assemble_stored(
        inputs, labels, settings, options, check_only_stored(inputs, labels, settings, options)
    )


def _read(inputs: Inputs, named: Named, options: Options, progress: Progress | None) -> Tally:
    layout, counts = _count(inputs, named, options, progress)
    check_size(layout, counts)
    labels = map_labels(inputs, layout, counts, options)
    evidence = Evidence(inputs=inputs, layout=layout, counts=counts, labels=labels, options=options)
    return assemble(evidence, run_checks(evidence))


def _count(
    inputs: Inputs, named: Named, options: Options, progress: Progress | None
) -> tuple[Layout, Counts]:
    """A layout chosen from the heads is a guess. If all the rows lead to another, they are read again."""
    seen = Seen()
    layout = choose_layout(inputs, named, options, seen)
    while True:
        counts = collect(layout, progress)
        seen = seen.including(counts.spellings, counts.score_facts)
        guess, layout = layout, choose_layout(inputs, named, options, seen)
        if layout == guess:
            return layout, counts
