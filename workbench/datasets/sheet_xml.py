"""What the native reader cannot tell of a spreadsheet in time, or at all, read from its XML."""

import re
import zipfile
from pathlib import PurePosixPath
from xml.etree import ElementTree

from workbench.datasets.table import DatasetError, check_row_count

Span = tuple[tuple[int, int], tuple[int, int]]  # the first and the last cell, each as row and column from 0

_MOST_AREA = 20_000_000  # cells; the native reader keeps every one up to the farthest, empty or not
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]{1,3})(\d{1,7})"[^<>]*(?<!/)><(?!/)')
_CHUNK = 4_000_000
_SLACK = 1000  # rows: titles, notes, and those that are counted twice because a chunk ends in them
_ODF = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def check_extent(archive: zipfile.ZipFile, sheet: str) -> None:
    """Refuses a sheet of an XLSX file that has too many rows, or a stray cell very far from the rest."""
    part = _part_of(archive, sheet)
    if part is None:
        return
    filled = 0
    rows = 0
    lowest = rightmost = (b"A", b"1")
    with archive.open(part) as file:
        while chunk := file.read(_CHUNK) + file.readline(1000):
            cells = _FILLED_CELL.findall(chunk)
            filled += len(cells)
            rows += len({row for _, row in cells})
            check_row_count(rows - _SLACK)
            lowest = max([lowest, *cells[-1:]], key=lambda cell: int(cell[1]))
            rightmost = max([rightmost, *dict(cells).items()], key=lambda cell: (len(cell[0]), cell[0]))
    height = int(lowest[1])
    width = _column_number(rightmost[0])
    if height * width > max(_MOST_AREA, 20 * filled):
        stray = b"".join(lowest if height > 2 * rows else rightmost).decode()
        raise DatasetError(
            f"The sheet “{sheet}” has a stray cell far from its table, at {stray}. "
            "Delete that cell, or copy the table into a new file."
        )


def merged_in_ods(archive: zipfile.ZipFile, sheet: str) -> list[Span]:
    if "content.xml" not in archive.namelist():
        return []
    spans: list[Span] = []
    row = 0
    with archive.open("content.xml") as file:
        for _, element in ElementTree.iterparse(file):
            if element.tag == f"{_ODF}table-row":
                spans += _spans_from(element, row)
                row += _number(element, "rows-repeated")
                element.clear()
            elif element.tag == f"{_ODF}table":
                if element.get(f"{_ODF}name") == sheet:
                    return spans
                spans = []
                row = 0
    return []


def _spans_from(cells: ElementTree.Element, row: int) -> list[Span]:
    spans = []
    column = 0
    for cell in cells:
        last = (row + _number(cell, "rows-spanned") - 1, column + _number(cell, "columns-spanned") - 1)
        if last != (row, column):
            spans.append(((row, column), last))
        column += _number(cell, "columns-repeated")
    return spans


def _number(element: ElementTree.Element, what: str) -> int:
    return int(element.get(f"{_ODF}number-{what}", "1"))


def _part_of(archive: zipfile.ZipFile, sheet: str) -> str | None:
    parts = archive.namelist()
    if not {"xl/workbook.xml", "xl/_rels/workbook.xml.rels"} <= set(parts):
        return None
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    ids = [id for each in sheets if each.get("name") == sheet for key, id in each.items() if key.endswith("}id")]
    for link in ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels")):
        part = str(PurePosixPath("/xl", link.get("Target", ""))).lstrip("/")
        if link.get("Id") in ids and part in parts:
            return part
    return None


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters:
        number = 26 * number + letter - ord("A") + 1
    return number
