"""The confusion matrix, and how it changed from the baseline's."""

import numpy as np

from reportgen.analysis.mistakes import Grid
from reportgen.render.charts.grid import Edge, Painted, Painter, grid_chart
from reportgen.render.charts.palette import RIGHT, WRONG
from reportgen.render.charts.style import Chart
from reportgen.render.wording.terms import Terms


def matrix_chart(terms: Terms, grid: Grid) -> Chart:
    numbers, shares = terms.numbers, grid.shares

    def paint(row: int, column: int, room: int) -> Painted:
        share = float(shares[row, column])
        lines = [numbers.brief(grid.weight[row, column], room), numbers.percent(share, 0)]
        return Painted(RIGHT if row == column else WRONG, share, lines)

    description = terms.say("Confusion matrix, with true classes as rows and predicted classes as columns.")
    return _of_classes(terms, grid, paint, description)


def change_chart(terms: Terms, grid: Grid) -> Chart:
    largest = np.abs(grid.weight).max()

    def paint(row: int, column: int, room: int) -> Painted:
        change = float(grid.weight[row, column])
        text = ("+" if change > 0 else "−") + terms.numbers.brief(abs(change), room - 1)
        return Painted(RIGHT if (change > 0) == (row == column) else WRONG, abs(change) / largest, [text])

    return _of_classes(terms, grid, paint, terms.say("Change in each cell of the confusion matrix."))


def _of_classes(terms: Terms, grid: Grid, paint: Painter, description: str) -> Chart:
    labels = [terms.evaluation.tally.labels[label] for label in grid.labels]
    columns = grid.used_columns
    headings = [*labels, terms.say("(other)"), terms.say("(none)")]

    def paint_unless_empty(row: int, place: int, room: int) -> Painted | None:
        return paint(row, columns[place], room) if grid.weight[row, columns[place]] else None

    size = len(labels)
    return grid_chart(
        terms,
        down=Edge(terms.say("True class"), labels),
        across=Edge(terms.say("Predicted class"), [headings[column] for column in columns]),
        paint=paint_unless_empty,
        description=description,
        widest_cell=140 if size <= 2 else 110 if size <= 6 or grid.weight.max() >= 1000 else 42,
    )
