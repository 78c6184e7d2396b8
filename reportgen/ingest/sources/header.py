"""Which of the first rows of a text file or sheet is the header."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from reportgen.ingest.column_names import wanted_columns_named

SEARCHED_ROWS = 50


class Header(NamedTuple):
    """A row that may be the header. Of two readings of a file, the likelier has the greater one."""

    wanted_columns: int  # how many it names, up to 2
    width: int
    row: int


def filled_width(cells: Sequence[str]) -> int:
    """The width of a row without the empty cells at its end."""
    width = len(cells)
    while width and not cells[width - 1].strip():
        width -= 1
    return width


def find_header(rows: Sequence[Sequence[str]], asked: Collection[str] | None) -> Header | None:
    """The first row that names the wanted columns, or else the first that is as wide as most.

    `asked` is None for a table of names or a matrix, in which a word such as "gold" is a label.
    """
    widths = [filled_width(row) for row in rows]
    if not any(widths):
        return None
    rows_by_width = Counter(width for width in widths if width)
    usual_width = max(rows_by_width, key=lambda width: (rows_by_width[width], width))

    best = None
    best_likelihood = (-1, False)
    for number, row in enumerate(rows):
        # A title such as "Predictions" names a column too, but stands alone in its row.
        may_be_title = usual_width > 1 and sum(bool(cell.strip()) for cell in row) <= 1
        named = 0 if asked is None or may_be_title else min(wanted_columns_named(row, asked), 2)
        follows_a_full_row = best is not None and best.width >= usual_width
        if named == 1 and follows_a_full_row and _shares_a_cell(row, rows):
            continue  # a label such as "y" or "gold", below a header whose names are unknown
        likelihood = (named, widths[number] >= usual_width)
        if likelihood > best_likelihood:
            best = Header(wanted_columns=named, width=widths[number], row=number)
            best_likelihood = likelihood
        if likelihood == (2, True):
            break
    return best


def _shares_a_cell(row: Sequence[str], rows: Sequence[Sequence[str]]) -> bool:
    """Whether another row has one of its cells in the same column, as rows of data do."""
    others = (other for other in rows if other != row)
    return any(own.strip() and own == cell for other in others for own, cell in zip(row, other, strict=False))
