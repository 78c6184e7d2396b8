"""The confusion matrix, and how it changed from the baseline's."""

from itertools import groupby

import numpy as np

from reportgen.analysis.mistakes import Grid
from reportgen.render.charts.grid import Edge, Outline, Painted, Painter, grid_chart
from reportgen.render.charts.heat import heat_chart
from reportgen.render.charts.palette import RIGHT, WRONG
from reportgen.render.charts.style import WIDTH, Chart, own_words
from reportgen.render.names import names_of
from reportgen.render.translator import N_
from reportgen.render.wording.terms import Terms
from reportgen.tally import Level

MOST_WITH_COUNTS = 30
_FAINTEST_STRONGEST = 0.1


def matrix_chart(terms: Terms, grid: Grid, level: Level | None = None, *, is_wide: bool = False) -> Chart:
    """With a `level`, the labels must be in the order of its groups, which are outlined."""
    numbers, shares = terms.numbers, grid.shares
    outlines = _outlines(grid, level) if level else []
    strongest_error = 1.0
    if is_wide:  # among many classes every error is a small share, and all would look alike
        errors = np.nan_to_num(shares[: len(grid.labels), : len(grid.labels)]) * (
            1 - np.eye(len(grid.labels))
        )
        strongest_error = max(float(errors.max()), _FAINTEST_STRONGEST)

    def paint(row: int, column: int, room: int) -> Painted:
        share = float(shares[row, column])
        lines = [numbers.brief(grid.weight[row, column], room), numbers.percent(share, 0)]
        if row == column:
            return Painted(RIGHT, min(share, 1), lines)
        return Painted(WRONG, min(share / strongest_error, 1), lines)

    description = terms.say("Confusion matrix, with true classes as rows and predicted classes as columns.")
    return _of_classes(terms, grid, paint, description, outlines, is_wide=is_wide)


def _outlines(grid: Grid, level: Level) -> list[Outline]:
    outlines, start, names = [], 0, names_of(level.groups)
    for group, members in groupby(level.group_of[grid.labels].tolist()):
        outlines.append(Outline(names[group], start, start + len(list(members))))
        start = outlines[-1].end
    return outlines


def change_chart(terms: Terms, grid: Grid) -> Chart:
    largest = np.abs(grid.weight).max()

    def paint(row: int, column: int, room: int) -> Painted:
        change = float(grid.weight[row, column])
        text = ("+" if change > 0 else "−") + terms.numbers.brief(abs(change), room - 1)
        return Painted(RIGHT if (change > 0) == (row == column) else WRONG, abs(change) / largest, [text])

    return _of_classes(
        terms, grid, paint, terms.say("Change in each cell of the confusion matrix."), [], is_wide=False
    )


def _of_classes(
    terms: Terms, grid: Grid, paint: Painter, description: str, outlines: list[Outline], *, is_wide: bool
) -> Chart:
    headings = [*(terms.names[label] for label in grid.labels), *own_words(terms.beyond_the_labels())]
    rows, columns = grid.used_rows, grid.used_columns
    titles = (
        (N_("True label"), N_("Predicted label"))
        if grid.is_multilabel
        else (N_("True class"), N_("Predicted class"))
    )
    down = Edge(terms.say(titles[0]), [headings[row] for row in rows])
    across = Edge(terms.say(titles[1]), [headings[column] for column in columns])

    def paint_unless_empty(row: int, column: int, room: int) -> Painted | None:
        return paint(rows[row], columns[column], room) if grid.weight[rows[row], columns[column]] else None

    size = len(grid.labels)
    if size > MOST_WITH_COUNTS:
        shares = np.nan_to_num(grid.shares[np.ix_(rows, columns)])
        return heat_chart(terms, down, across, shares, paint_unless_empty, description, outlines)
    return grid_chart(
        terms,
        down=down,
        across=across,
        paint=paint_unless_empty,
        description=description,
        widest_cell=120 if size <= 2 else 92 if size <= 6 or grid.weight.max() >= 1000 else 40,
        width=1140 if is_wide else WIDTH,
        outlines=outlines,
    )
