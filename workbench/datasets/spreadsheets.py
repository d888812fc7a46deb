"""XLSX, XLS and ODS. The native reader runs in a child process, since a hostile file can exhaust its memory."""

import datetime
import io
import zipfile
from dataclasses import replace
from pathlib import Path
from typing import Any

from workbench.datasets.layout import arrange
from workbench.datasets.table import DatasetError, ReadOptions, Table, check_row_count, check_size
from workbench.system.children import Child, ChildEnded
from workbench.system.phrasing import listing
from workbench.system.progress import Progress

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_UNREADABLE = (
    "The spreadsheet is damaged, protected by a password, or not a spreadsheet at all. "
    "Open it in your spreadsheet program and save a plain copy."
)


def read_spreadsheet(path: Path, options: ReadOptions, progress: Progress) -> Table:
    child = Child(_read)
    try:
        return child.call((path, options), seconds=600, progress=progress)
    except ChildEnded as error:
        raise DatasetError(_UNREADABLE) from error
    finally:
        child.stop()


def _read(request: tuple[Path, ReadOptions]) -> Table:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    path, options = request
    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                check_size(sum(entry.file_size for entry in archive.infolist()))
        # From bytes, so that the content decides the format and a wrong ending does no harm.
        book = CalamineWorkbook.from_filelike(io.BytesIO(path.read_bytes()))
        shown = [each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
        if options.sheet and options.sheet not in book.sheet_names:
            raise DatasetError(f"There is no sheet “{options.sheet}”. Choose {listing(shown, 'or')}.")
        name = options.sheet or _likeliest({each: book.get_sheet_by_name(each) for each in shown})
        sheet = book.get_sheet_by_name(name)
        check_row_count(sheet.height - 100)
        grid = [[_text(value) for value in row] for row in sheet.to_python(skip_empty_area=False)]
    except (CalamineError, zipfile.BadZipFile, ValueError) as error:
        raise DatasetError(_UNREADABLE) from error
    table = arrange(grid, options.header_row, ragged_is_error=False)
    table.used, table.sheets = replace(table.used, sheet=name), shown
    if len(shown) > 1 and not options.sheet:
        table.warnings.append(f"The file has the sheets {listing(shown)}. This is “{name}”; you can choose another.")
    return table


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
