"""What the native reader cannot tell of an ODS sheet, read from its XML."""

import itertools
import zipfile
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from workbench.datasets.formats.sheets.look import CellPlace, SheetLook, Values

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"
_CALC_TYPE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_PARAGRAPH = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}p"
_FORMATTED = {"float", "percentage", "currency", "date", "time"}
CONTENT = "content.xml"


def ods_look(archive: zipfile.ZipFile, sheet: str, values: Values) -> SheetLook:
    look = SheetLook()
    rows = columns = range(0)
    with archive.open(CONTENT) as file:
        for _, element in ElementTree.iterparse(file):
            if element.tag == f"{_TABLE}table-column":
                columns = _after(columns, _number(element, "columns-repeated"))
                if _is_hidden(element):
                    look.hidden_columns.append(columns)
            elif element.tag == f"{_TABLE}table-row":
                rows = _after(rows, _number(element, "rows-repeated"))
                if _is_hidden(element):
                    look.hidden_rows.append(rows)
                _note_cells(look, element, rows, values)
                element.clear()
            elif element.tag == f"{_TABLE}table":
                if element.get(f"{_TABLE}name") == sheet:
                    break
                look = SheetLook()
                rows = columns = range(0)
    return look


def _note_cells(look: SheetLook, cells: Element, rows: range, values: Values) -> None:
    """One element stands for a whole block of equal cells, which may reach far past the table."""
    width = len(values[0]) if values else 0
    columns = range(0)
    for cell in cells:
        columns = _after(columns, _number(cell, "columns-repeated"))
        height, length = _number(cell, "rows-spanned"), _number(cell, "columns-spanned")
        if height > 1 or length > 1:
            look.merged.append(((rows.start, columns.start), (rows.start + height - 1, columns.start + length - 1)))
        is_error = cell.get(_CALC_TYPE) == "error"
        paragraph = cell.find(_PARAGRAPH)
        if paragraph is None or not (is_error or cell.get(_TYPE) in _FORMATTED):
            continue
        text = "".join(paragraph.itertext()).strip()
        notes = look.errors if is_error else look.shown
        rows_in_table = range(rows.start, min(rows.stop, len(values)))
        columns_in_table = range(columns.start, min(columns.stop, width))
        if text:
            for row, column in itertools.product(rows_in_table, columns_in_table):
                notes[CellPlace(row, column)] = text


def _after(before: range, length: int) -> range:
    return range(before.stop, before.stop + length)


def _is_hidden(element: Element) -> bool:
    return element.get(f"{_TABLE}visibility") in {"collapse", "filter"}


def _number(element: Element, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}", "1"))
