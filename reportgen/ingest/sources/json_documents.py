"""A JSON document, loaded whole, in any of the layouts that tools give a table."""

from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import zip_longest
from typing import Any

import pyarrow as pa

from reportgen.errors import InputError, listed
from reportgen.ingest.column_names import wanted_columns_named
from reportgen.ingest.sources.json_lines import JsonLines, starts_as_lines
from reportgen.ingest.sources.json_values import decode, json_array, keys_of, values_of
from reportgen.ingest.sources.table import EmptyFile, MemoryTable, Table
from reportgen.ingest.sources.text_file import BYTE_ORDER_MARK, TextFile, parser_errors
from reportgen.ingest.spelling import is_number
from reportgen.saved import Document, is_saved_report

Columns = Mapping[str, Iterable[Any]]


def open_json(file: TextFile, asked: Collection[str], no_header: bool) -> Table | Document:
    """A table, or the document of a saved report."""
    if starts_as_lines(file):
        return JsonLines(file)  # Spark gives its JSON Lines this extension
    document = load_json(file)
    if is_saved_report(document):
        return dict(document)
    if not document:
        raise EmptyFile(file.name)
    if isinstance(document, dict):
        return _table(file.name, _columns_of_object(file.name, document, asked))
    if not isinstance(document, list):
        raise _no_table(file.name)
    if _are_all(dict, document):
        return _table(file.name, _columns_of_records(document))
    if _are_all(list, document) and _are_rows(document, no_header):  # pandas' "values"
        return _table(file.name, {str(number): one for number, one in enumerate(zip_longest(*document), 1)})
    table = _table(file.name, {"label": document})
    table.has_header = False
    return table


def load_json(file: TextFile, decode: Callable[[str], Any] = decode) -> Any:
    with parser_errors(file.name, "JSON"):
        return decode(b"".join(file.blocks()).decode().lstrip(BYTE_ORDER_MARK))


def _columns_of_object(name: str, document: dict[str, Any], asked: Collection[str]) -> Columns:
    if _are_all(dict, document.values()):
        return _columns_of_grid(document, asked)
    arrays = {key: value for key, value in document.items() if isinstance(value, list)}
    if not arrays:
        return _columns_of_records([document])
    if arrays.keys() >= {"columns", "data"} and _are_all(list, arrays["data"]):  # pandas' "split"
        if {len(row) for row in arrays["data"]} != {len(arrays["columns"])}:
            raise InputError(f"{name}: some row of 'data' has not one value for each of 'columns'.")
        return dict(zip(map(str, arrays["columns"]), zip(*arrays["data"], strict=True), strict=True))

    of_objects = [key for key, array in arrays.items() if _are_all(dict, array)]
    are_columns = len({len(array) for array in arrays.values()}) == 1
    keys_name_columns = wanted_columns_named(list(arrays), asked) > 1
    if len(of_objects) == 1 and not (are_columns and keys_name_columns):
        return _columns_of_records(arrays[of_objects[0]])  # pandas' "table" too
    if len(of_objects) > 1 and not keys_name_columns:
        raise InputError(
            f"{name} holds a table under each of {listed(of_objects)}. Save the wanted one alone."
        )
    if not are_columns:
        lengths = ", ".join(f"{len(array):,}" for array in list(arrays.values())[:12])
        raise InputError(
            f"{name}: its columns differ in length ({lengths}). Each needs a value for every row."
        )
    return arrays


def _columns_of_grid(grid: dict[str, dict[str, Any]], asked: Collection[str]) -> Columns:
    """An object of objects. In pandas' default the outer keys name columns, and in its "index" rows."""
    inner = keys_of(grid.values())

    def look_like_columns(keys: list[str]) -> tuple[int, bool]:
        return wanted_columns_named(keys[:1000], asked), not all(map(is_number, keys[:1000]))

    if look_like_columns(inner) > look_like_columns(list(grid)):
        return _columns_of_records(list(grid.values()))
    return {title: map(column.get, inner) for title, column in grid.items()}


def _columns_of_records(records: list[dict[str, Any]]) -> Columns:
    return {key: values_of(records, key) for key in keys_of(records)}


def _are_rows(lists: list[list[Any]], no_header: bool) -> bool:
    """Lists of numbers are each row's scores, unless the table is said to have no header."""
    if any(isinstance(item, dict) for item in lists[0]):
        return False
    return no_header or not all(isinstance(item, str) and is_number(item) for item in lists[0])


def _are_all(kind: type, values: Iterable[Any]) -> bool:
    return set(map(type, values)) == {kind}


def _no_table(name: str) -> InputError:
    return InputError(f"{name} is not a table. Give an array of objects, or an object of columns.")


def _table(name: str, columns: Columns) -> Table:
    values = list(columns.values())
    if not values:
        raise _no_table(name)

    def fetch(position: int) -> pa.Array:
        with parser_errors(name, "JSON"):
            return json_array(values[position])

    table = MemoryTable(name, list(columns), fetch)
    table.leaves_out_empty_columns = True
    return table
