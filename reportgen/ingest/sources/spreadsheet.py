"""Spreadsheets: the one visible sheet that has the wanted columns."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import pyarrow as pa

from reportgen.errors import InputError, listed, quoted, typed
from reportgen.ingest.sources.cells import cell_text, text_array
from reportgen.ingest.sources.header import SEARCHED_ROWS, Header, find_header
from reportgen.ingest.sources.table import EmptyFile, MemoryTable
from reportgen.ingest.sources.text_file import parser_errors
from reportgen.ingest.sources.workbook_xml import formulas_without_values, has_unreported_merges
from reportgen.tally import Notice

if TYPE_CHECKING:
    from python_calamine import CalamineSheet


class _Candidate(NamedTuple):
    sheet: "CalamineSheet"
    header: Header


class Sheet(MemoryTable):
    def __init__(self, path: Path, name: str, sheet: "CalamineSheet", header: Header) -> None:
        self.title = sheet.name
        self.notices = (Notice("sheet", {"name": self.title}),)
        self._rows = sheet.to_python(skip_empty_area=False)
        self._header = header
        self._formulas = formulas_without_values(path, self.title)
        self._has_unfilled_merges = has_unreported_merges(path)
        _fill_merged_cells(self._rows, sheet, header.row)
        names = self._rows[header.row]
        self._kept = [
            number
            for number, row in enumerate(self._rows[header.row + 1 :], header.row + 1)
            if row != names and any(map(_is_filled, row))
        ]
        super().__init__(name, [cell_text(cell).strip() for cell in names], self._column)

    def locate(self, row: int) -> str:
        return self._place(self._kept[row])

    def _place(self, number: int) -> str:
        return f"{self.name}, sheet {quoted(self.title)}, row {number + 1}"

    def _column(self, position: int) -> pa.Array:
        name = quoted(self.columns[position])
        for number in self._formulas.get(position, ()):
            if number > self._header.row:
                raise InputError(
                    f"{self._place(number)}: column {name} holds a formula with no stored value. Open the "
                    "file in a spreadsheet program and save it, or write the values themselves."
                )
        cells = [self._rows[number][position] for number in self._kept]
        if self._has_unfilled_merges and "" in cells:
            raise InputError(
                f"{self.locate(cells.index(''))}: column {name} is empty, and may be under a merged cell, "
                "which cannot be read in this format. Save the file as .xlsx."
            )
        return text_array(cells)


def open_spreadsheet(path: Path, name: str, asked: Collection[str] | None, title: str | None) -> Sheet:
    """The sheet called `title`, or else the likeliest one: the title may be meant for another workbook."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with parser_errors(name, "a spreadsheet"), path.open("rb") as file:
        try:
            workbook = CalamineWorkbook.from_filelike(file)
            titles = [
                about.name
                for about in workbook.sheets_metadata
                if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet
            ]
            if title in workbook.sheet_names:
                titles = [title]
            is_ods = path.suffix.lower() == ".ods"
            sheets = [workbook.get_sheet_by_name(one, load_merged_cells=not is_ods) for one in titles]
            return Sheet(path, name, *_choose(list(_with_headers(sheets, asked)), name, asked))
        except CalamineError as error:
            raise ValueError(error) from None


def _with_headers(sheets: Sequence["CalamineSheet"], asked: Collection[str] | None) -> Iterator[_Candidate]:
    for sheet in sheets:
        first_rows = sheet.to_python(skip_empty_area=False, nrows=SEARCHED_ROWS) if sheet.height else []
        if header := find_header([list(map(cell_text, row)) for row in first_rows], asked):
            yield _Candidate(sheet, header)


def _choose(candidates: list[_Candidate], name: str, asked: Collection[str] | None) -> _Candidate:
    if not candidates:
        raise EmptyFile(name)
    most_named = max(candidate.header.wanted_columns for candidate in candidates)
    fitting = [candidate for candidate in candidates if candidate.header.wanted_columns == most_named]
    if len(fitting) > 1 and (most_named or asked is None):
        titles = [candidate.sheet.name for candidate in fitting]
        raise InputError(
            f"{name}: the table could be in any of the sheets {listed(titles)}. Choose one, as in "
            f"--sheet {typed(titles[0])}."
        )
    return fitting[0]


def _fill_merged_cells(rows: list[list[Any]], sheet: "CalamineSheet", header_row: int) -> None:
    """A merged cell's value is stored only at its top left, as pandas writes the levels of an index."""
    from python_calamine import CalamineError

    ranges = []
    with suppress(CalamineError):  # ODS does not report them
        ranges = sheet.merged_cell_ranges or []
    for (top, left), (bottom, right) in ranges:
        if header_row < top < len(rows) and left < len(rows[top]):
            is_footnote = sum(map(_is_filled, rows[top])) == 1 and right > left
            if is_footnote:
                continue
            for row in rows[top : bottom + 1]:
                row[left : right + 1] = [rows[top][left]] * len(row[left : right + 1])


def _is_filled(cell: object) -> bool:
    return not isinstance(cell, str) or bool(cell.strip())
