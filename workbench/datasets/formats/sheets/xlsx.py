"""What the native reader cannot tell of an XLSX sheet in time, or at all, read from its XML."""

import datetime
import functools
import re
import zipfile
from pathlib import PurePosixPath
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from workbench.datasets.formats.allowance import check_row_count
from workbench.datasets.formats.sheets.look import CellPlace, SheetLook, Values
from workbench.datasets.table import DatasetError

_MOST_AREA = 20_000_000  # cells; the native reader keeps every one up to the farthest, empty or not
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]{1,3})(\d{1,7})"[^<>]*(?<!/)><(?!/)')
_CHUNK = 4_000_000
_SLACK = 1000  # rows: titles, notes, and those that are counted twice because a chunk ends in them
_ERROR_OR_HIDDEN = re.compile(rb"""(?:="e"|='e'|hidden=["'][1t])""")
_STYLES = "xl/styles.xml"

NumberFormat = int | str  # the number of a built-in format, or a code such as "0.00"

# ECMA-376, part 1, 18.8.30. The short dates 14 and 22 and the East Asian ones are left out: they follow the
# settings of whichever computer opens the file, so such a date is better given as 2025-03-05.
_BUILT_IN = frozenset([*range(1, 14), *range(15, 22), *range(37, 49)])

# ssf refuses a bare dot in a date, as in "dd.mm.yyyy". What is quoted, bracketed or escaped is passed over.
_BARE_DOT = re.compile(r'("[^"]*"|\[[^]]*\]|\\.)|\.(?!0)')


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


def xlsx_look(archive: zipfile.ZipFile, sheet: str, values: Values, *, with_formats: bool) -> SheetLook:
    look = SheetLook()
    part = _part_of(archive, sheet)
    formats = _formats_by_style(archive) if with_formats else {}
    if part is None or not (formats or _may_have_errors_or_hide(archive, part)):
        return look
    row = -1
    with archive.open(part) as file:
        for _, element in ElementTree.iterparse(file):
            if element.tag.endswith("}row"):
                row = int(element.get("r", row + 2)) - 1
                if _is_hidden(element):
                    look.hidden_rows.append(range(row, row + 1))
                _note_cells(look, element, row, formats, values)
                element.clear()
            elif element.tag.endswith("}col") and _is_hidden(element):
                look.hidden_columns.append(range(int(element.get("min", 1)) - 1, int(element.get("max", 0))))
    return look


def _note_cells(look: SheetLook, cells: Element, row: int, formats: dict[str, NumberFormat], values: Values) -> None:
    column = -1
    for cell in cells:
        letters = cell.get("r", "").rstrip("0123456789")
        column = _column_number(letters.encode()) - 1 if letters else column + 1
        number_format = formats.get(cell.get("s", "0"))
        if cell.get("t") == "e":
            look.errors[CellPlace(row, column)] = cell.findtext("{*}v") or "error"
        elif number_format is not None and row < len(values) and column < len(values[row]):
            value = values[row][column]
            if not isinstance(value, str | bool) and (text := _shown_as(value, number_format)):
                look.shown[CellPlace(row, column)] = text


def _formats_by_style(archive: zipfile.ZipFile) -> dict[str, NumberFormat]:
    """Only those that change how a value is shown."""
    if _STYLES not in archive.namelist():
        return {}
    styles = ElementTree.fromstring(archive.read(_STYLES))
    codes = {code.get("numFmtId"): code.get("formatCode", "") for code in styles.iterfind("{*}numFmts/{*}numFmt")}
    formats: dict[str, NumberFormat] = {}
    for place, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf")):
        number = style.get("numFmtId", "0")
        if number in codes:
            if codes[number].casefold() not in {"", "general", "@"}:
                formats[str(place)] = codes[number]
        elif int(number) in _BUILT_IN:
            formats[str(place)] = int(number)
    return formats


@functools.lru_cache(maxsize=10_000)
def _shown_as(value: Any, number_format: NumberFormat) -> str | None:
    """None if the format shows nothing of the value, or cannot be applied."""
    is_moment = isinstance(value, datetime.date | datetime.time | datetime.timedelta)
    if is_moment and isinstance(number_format, str):
        number_format = _BARE_DOT.sub(lambda found: found[1] or r"\.", number_format)
    formatter = _formatter()
    try:
        text: str = formatter.format(number_format, value)
    except Exception:  # the library has no error class of its own
        return None
    if not text.strip("# "):
        return None
    return " ".join(text.split())  # formats pad numbers to line them up


@functools.cache
def _formatter() -> Any:
    from ssf import SSF

    # Without locales a file reads the same on every computer, and Babel's data is never opened.
    return SSF(locale_support=False, errors="raise", tzinfo=datetime.UTC)


def _may_have_errors_or_hide(archive: zipfile.ZipFile, part: str) -> bool:
    """A quick search, which spares a plain sheet the parsing."""
    end = b""
    with archive.open(part) as file:
        while chunk := file.read(_CHUNK):
            if _ERROR_OR_HIDDEN.search(end + chunk):
                return True
            end = chunk[-10:]
    return False


def _is_hidden(element: Element) -> bool:
    return element.get("hidden") in {"1", "true"}


def _part_of(archive: zipfile.ZipFile, sheet: str) -> str | None:
    parts = archive.namelist()
    if not {"xl/workbook.xml", "xl/_rels/workbook.xml.rels"} <= set(parts):
        return None
    ids = []
    for element in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        if element.get("name") == sheet:
            ids += [id for key, id in element.items() if key.endswith("}id")]
    for link in ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels")):
        part = str(PurePosixPath("/xl", link.get("Target", ""))).lstrip("/")
        if link.get("Id") in ids and part in parts:
            return part
    return None


@functools.cache
def _column_number(letters: bytes) -> int:
    from xlsxwriter.utility import xl_cell_to_rowcol  # late: only a sheet needs it

    _, column = xl_cell_to_rowcol(f"{letters.decode().upper()}1")
    return int(column) + 1
