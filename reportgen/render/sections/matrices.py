"""A model's confusion matrix as the page draws it, for the overview and for each level of a hierarchy."""

from typing import NamedTuple

import numpy as np

from reportgen.analysis.mistakes import Grid, confused_together, grid_of, most_confused
from reportgen.render import views
from reportgen.render.charts.heat import MOST_CELLS
from reportgen.render.charts.matrix import MOST_WITH_COUNTS, matrix_chart
from reportgen.render.sections.section import CHARTED_CLASSES, FAVOURING_THE_WEAKEST, Page
from reportgen.render.translator import N_
from reportgen.render.views import Part
from reportgen.render.wording.terms import Terms
from reportgen.sums import Ints
from reportgen.tally import Level

MOST_DRAWN = 300
_COLOURS = N_("Blue is right and orange is wrong. Stronger colour is a larger share of the true class.")


class Drawn(NamedTuple):
    chart: str
    part: Part | None  # of the classes
    has_errors: bool
    is_grouped: bool
    is_clustered: bool
    has_counts: bool
    leaves_out_cells: bool


def small_matrix(page: Page, terms: Terms, level: Level | None) -> Drawn:
    """One that fits beside the findings. `terms` says whose it is."""
    return _drawn(page, terms, most_confused(terms.model, CHARTED_CLASSES), level, is_wide=False)


def whole_matrix(page: Page, terms: Terms, level: Level | None) -> Drawn | None:
    """None if the small one is whole, or if the classes are too many to draw."""
    labels = most_confused(terms.model, MOST_DRAWN)
    if len(labels) <= CHARTED_CLASSES or len(terms.model.tables.true_classes) > MOST_DRAWN:
        return None
    if len(terms.model.tables.true_classes) <= CHARTED_CLASSES:
        return None  # the rest are stray answers
    return _drawn(page, terms, labels, level, is_wide=True)


def ordered_grid(terms: Terms, labels: Ints, level: Level | None) -> Grid:
    if terms.evaluation.figures.scale:
        labels = np.sort(labels)
    elif level:
        labels = labels[np.lexsort((labels, level.group_of[labels]))]
    elif len(labels) > CHARTED_CLASSES:
        labels = confused_together(terms.model, labels)
    return grid_of(terms.model, labels)


def _drawn(page: Page, terms: Terms, labels: Ints, level: Level | None, *, is_wide: bool) -> Drawn:
    grid, has_counts = ordered_grid(terms, labels, level), len(labels) <= MOST_WITH_COUNTS
    name = (
        "group-matrix" if terms.evaluation is not page.evaluation else "whole-matrix" if is_wide else "matrix"
    )
    chart = matrix_chart(terms, grid, level, is_wide=is_wide)
    part = views.part(page.terms, len(labels), len(terms.model.tables))
    return Drawn(
        chart=page.draw(name, chart, part, FAVOURING_THE_WEAKEST, _COLOURS),
        part=part,
        has_errors=bool(terms.model.matrix.wrong_weight),
        is_grouped=level is not None,
        is_clustered=is_wide and not level and not terms.evaluation.figures.scale,
        has_counts=has_counts,
        leaves_out_cells=not has_counts and int(np.count_nonzero(grid.weight)) > MOST_CELLS,
    )
