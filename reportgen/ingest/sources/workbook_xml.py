"""What calamine does not report about a workbook, and so shows as empty cells."""

import re
import zipfile
from collections import defaultdict
from pathlib import Path
from xml.etree import ElementTree

# A cell with a formula and no value, and one with 0. Formulas that give empty text are marked t="str".
_FORMULA = rb'<c r="([A-Z]+)(\d+)"(?![^>]*t="str")[^>]*><f\b[^>]*?(?:/>|>[^<]*</f>)'
_WITH_NO_VALUE = re.compile(_FORMULA + rb"(?:<v ?/>|<v></v>)?</c>")
_WITH_NO_VALUE_OR_0 = re.compile(_FORMULA + rb"(?:<v ?/>|<v>0?</v>)?</c>")


def formulas_without_values(path: Path, title: str) -> dict[int, list[int]]:
    """By column, the rows with a formula that no program has worked out. Both count from 0."""
    if path.suffix.lower() not in (".xlsx", ".xlsm") or not zipfile.is_zipfile(path):
        return {}
    with zipfile.ZipFile(path) as archive:
        try:
            workbook = archive.read("xl/workbook.xml")
            sheet = archive.read(_part_of(title, workbook, archive.read("xl/_rels/workbook.xml.rels")))
        except (KeyError, StopIteration, ElementTree.ParseError):
            return {}  # an unusual layout, which no such library writes
    if b"<f" not in sheet:
        return {}
    # XlsxWriter stores 0, and asks for everything to be worked out when the file is opened.
    pattern = _WITH_NO_VALUE_OR_0 if b'fullCalcOnLoad="1"' in workbook else _WITH_NO_VALUE
    rows = defaultdict(list)
    for letters, number in pattern.findall(sheet):
        rows[_column_number(letters)].append(int(number) - 1)
    return rows


def has_unreported_merges(path: Path) -> bool:
    """Whether an ODS file merges cells down a column."""
    if path.suffix.lower() != ".ods" or not zipfile.is_zipfile(path):
        return False
    with zipfile.ZipFile(path) as archive:
        return bool(re.search(rb'number-rows-spanned="(?!1")', archive.read("content.xml")))


def _part_of(title: str, workbook: bytes, relations: bytes) -> str:
    """The file in the archive that holds a sheet."""
    sheets = ElementTree.fromstring(workbook).iterfind(".//{*}sheet")
    sheet = next(one for one in sheets if one.get("name") == title)
    relation = next(value for key, value in sheet.attrib.items() if key.endswith("}id"))
    target = next(
        one.attrib["Target"] for one in ElementTree.fromstring(relations) if one.get("Id") == relation
    )
    return target[1:] if target.startswith("/") else f"xl/{target}"


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters:
        number = number * 26 + letter - ord("A") + 1
    return number - 1
