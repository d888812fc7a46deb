"""XLSX, XLS and ODS. The native reader runs in a child process, since a hostile file can exhaust its memory."""

import datetime
import io
import zipfile
import zlib
from dataclasses import replace
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError

from workbench.datasets.layout import arrange
from workbench.datasets.sheet_xml import Span, check_extent, merged_in_ods
from workbench.datasets.table import DatasetError, ReadOptions, Row, Table, check_size
from workbench.system.children import Child, ChildEnded
from workbench.system.phrasing import listing
from workbench.system.progress import Progress

_ZIP = b"PK\x03\x04"
SIGNATURES = (_ZIP, b"\xd0\xcf\x11\xe0")
_UNREADABLE = (
    "The spreadsheet is damaged, protected by a password, or not a spreadsheet at all. "
    "Open it in your spreadsheet program and save a plain copy."
)
_OVERWHELMING = (
    "The spreadsheet takes too much memory or time. It may have a stray cell far from its table, or be damaged. "
    "Copy the table into a new file."
)


def read_spreadsheet(path: Path, options: ReadOptions, progress: Progress) -> Table:
    child = Child(_read)
    try:
        return child.call((path, options), seconds=600, progress=progress)
    except ChildEnded as error:
        raise DatasetError(_OVERWHELMING) from error
    finally:
        child.stop()


def _read(request: tuple[Path, ReadOptions]) -> Table:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    path, options = request
    content = path.read_bytes()
    try:
        archive = zipfile.ZipFile(io.BytesIO(content)) if content.startswith(_ZIP) else None
        if archive:
            check_size(sum(entry.file_size for entry in archive.infolist()))
        # From bytes, so that the content decides the format and a wrong ending does no harm.
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        shown = [each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
        if options.sheet and options.sheet not in book.sheet_names:
            raise DatasetError(f"There is no sheet “{options.sheet}”. Choose {listing(shown, 'or')}.")
        sheets = {}
        for each in [options.sheet] if options.sheet else shown:
            if archive:
                check_extent(archive, each)
            sheets[each] = book.get_sheet_by_name(each)
        name = _likeliest(sheets)
        grid = [_texts(row) for row in sheets[name].to_python(skip_empty_area=False)]
        merged = sheets[name].merged_cell_ranges
        if merged is None and archive:
            merged = merged_in_ods(archive, name)
    except (CalamineError, zipfile.BadZipFile, zlib.error, ParseError, ValueError) as error:
        raise DatasetError(_UNREADABLE) from error
    _fill_merged(grid, merged or [])
    table = arrange(grid, options, ragged_is_error=False)
    table.used = replace(table.used, sheet=name)
    table.sheets = shown
    if len(shown) > 1 and not options.sheet:
        table.warnings.append(f"The file has the sheets {listing(shown)}. This is “{name}”; you can choose another.")
    return table


def _texts(values: list[Any]) -> Row:
    return [] if values.count("") == len(values) else [_text(value) for value in values]


def _fill_merged(grid: list[Row], spans: list[Span]) -> None:
    """A merged cell's text goes into each cell that it covers. A title or a note, alone in its row, stays one cell."""
    for (top, left), (bottom, right) in spans:
        if top >= len(grid) or left >= len(grid[top]):
            continue
        first = grid[top]
        if right > left and sum(map(bool, first)) == 1:
            continue
        for row in grid[top : bottom + 1]:
            for place in range(left, min(right + 1, len(row))):
                row[place] = first[left]


def _likeliest(sheets: dict[str, Any]) -> str:
    """The first sheet that is more than a cover or a page of notes."""
    sizes = {name: max(sheet.height - 1, 0) * sheet.width * min(sheet.width, 2) for name, sheet in sheets.items()}
    largest = max(sizes.values())
    return next(name for name, size in sizes.items() if size * 3 >= largest)


def _text(value: object) -> str:
    if isinstance(value, str):
        return value.replace("\r\n", "\n")
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, float):
        # Spreadsheets show 15 digits; the rest is binary noise.
        return str(int(value)) if value.is_integer() and abs(value) < 1e21 else f"{value:.15g}"
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return str(value.date())
    return str(value)
