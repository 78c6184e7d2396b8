"""Spreadsheets: the first sheet that has the wanted columns."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

from reportgen.errors import quoted
from reportgen.ingest.sources.cells import cell_text, text_array
from reportgen.ingest.sources.header import SEARCHED_ROWS, Header, find_header
from reportgen.ingest.sources.table import EmptyFile, MemoryTable
from reportgen.ingest.sources.text_file import parser_errors


class Sheet(MemoryTable):
    def __init__(self, name: str, title: str, rows: list[list[Any]], header: Header) -> None:
        names = rows[header.row]
        self._title = title
        self._kept = [
            number
            for number, row in enumerate(rows[header.row + 1 :], header.row + 1)
            if row != names and any(not isinstance(cell, str) or cell.strip() for cell in row)
        ]
        super().__init__(
            name,
            [cell_text(cell).strip() for cell in names],
            lambda position: text_array(rows[number][position] for number in self._kept),
        )

    def locate(self, row: int) -> str:
        return f"{self.name}, sheet {quoted(self._title)}, row {self._kept[row] + 1}"


def open_spreadsheet(path: Path, name: str, asked: Collection[str] | None) -> Sheet:
    from python_calamine import CalamineError, CalamineWorkbook

    best: tuple[str, list[list[Any]], Header] | None = None
    with parser_errors(name, "a spreadsheet"), path.open("rb") as file:
        try:
            workbook = CalamineWorkbook.from_filelike(file)
            for title in workbook.sheet_names:
                sheet = workbook.get_sheet_by_name(title)
                rows = sheet.to_python(skip_empty_area=False) if sheet.height else []
                header = find_header([list(map(cell_text, row)) for row in rows[:SEARCHED_ROWS]], asked)
                if header and (best is None or header.wanted_columns > best[2].wanted_columns):
                    best = title, rows, header
                    if header.wanted_columns == 2:
                        break
        except CalamineError as error:
            raise ValueError(error) from None
    if best is None:
        raise EmptyFile(name)
    return Sheet(name, *best)
