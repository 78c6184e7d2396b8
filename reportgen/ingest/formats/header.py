"""Which of the first rows of a text file or sheet is the header."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from reportgen.ingest.columns import roles_named

SEARCHED_ROWS = 50


class Header(NamedTuple):
    """Ordered so that the likelier of two readings of a file is the greater."""

    roles: int
    width: int
    row: int


def reach(cells: Sequence[str]) -> int:
    """The width of a row without its trailing separators."""
    return next((len(cells) - back for back, cell in enumerate(reversed(cells)) if cell.strip()), 0)


def find_header(rows: Sequence[Sequence[str]], asked: Collection[str] | None) -> Header | None:
    """The first row that names the wanted columns, or else the first that is as wide as most.

    `asked` is None for a table of names or a matrix, in which a word such as "gold" is a label.
    """
    widths = [reach(row) for row in rows]
    if not any(widths):
        return None
    usual = max(Counter(filter(None, widths)).items(), key=lambda item: item[::-1])[0]
    # A title such as "Predictions" names a column too, but stands alone in its row.
    roles = [
        min(roles_named(row, asked), 2) if asked is not None and (usual == 1 or _filled(row) > 1) else 0
        for row in rows
    ]
    row = max(range(len(rows)), key=lambda row: (roles[row], widths[row] >= usual, -row))
    return Header(roles[row], widths[row], row)


def _filled(cells: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)
