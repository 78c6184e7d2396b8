"""Too little or too much input. These come before labels are worked out, so that a refusal is quick."""

from reportgen.errors import InputError
from reportgen.ingest import limits
from reportgen.ingest.collect.counts import Counts
from reportgen.ingest.collect.scores import most_scores
from reportgen.ingest.layout.parts import Layout


def check_size(layout: Layout, counts: Counts) -> None:
    advice = dict.fromkeys(layout.by, "--by. Group the values into a few ranges or kinds first.")
    if layout.fold:
        advice[layout.fold] = "--fold. Leave that out: the pooled figures are the same without it."
    if layout.run:
        advice[layout.run] = "--run. Keep some with --where."
    for column, way_out in advice.items():
        if len(counts.spellings[column]) > limits.MAX_SLICES:
            raise InputError(
                f"{column.place} has more than {limits.MAX_SLICES} distinct values, too many for {way_out}"
            )
    for column in layout.label_columns:
        if len(counts.spellings[column]) > limits.MAX_LABELS:
            raise InputError(
                f"{column.place} has more than {limits.MAX_LABELS:,} distinct labels. It may hold ids, "
                "scores or free text; choose the label columns with --true and --pred. If its cells join "
                "several labels, add --separator."
            )
    name = layout.sources[0].name
    rows = counts.cells.count.sum()
    if rows > limits.MAX_ROWS:
        raise InputError(
            f"{name}: the counts add up to more than {limits.MAX_ROWS:,} rows, which is the limit."
        )
    if not rows:
        raise InputError(f"{name} has no rows to score. It needs a row for each prediction under the header.")
    for position, model in enumerate(layout.models):
        if model.scores and model.scores.asked_for and not counts.has_scores(position):
            raise InputError(
                f"{model.source.name} has over {most_scores(layout):,} scores, and exact curves need them "
                "all in memory. Use a sample of the rows, or predicted labels without scores."
            )
