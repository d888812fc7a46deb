"""XLSX, XLS and ODS. The native reader runs in a child process, since a hostile file can exhaust its memory."""

import datetime
import io
import zipfile
from dataclasses import replace
from pathlib import Path
from typing import Any

from workbench.datasets.formats.allowance import Allowance, check_size
from workbench.datasets.formats.grid import arrange
from workbench.datasets.formats.other_files import refuse_office_documents
from workbench.datasets.formats.sheets.look import SheetLook, Span, Values
from workbench.datasets.formats.sheets.ods import CONTENT, ods_look
from workbench.datasets.formats.sheets.xlsx import check_extent, xlsx_look
from workbench.datasets.table import DatasetError, ReadOptions, Row, ShownNumber, Table
from workbench.system.phrases import listing
from workbench.system.progress import Progress

_ZIP = b"PK\x03\x04"
SIGNATURES = (_ZIP, b"\xd0\xcf\x11\xe0")
_UNREADABLE = (
    "The spreadsheet is damaged, protected by a password, far past the limits, or not a spreadsheet at all. "
    "Open it in your spreadsheet program and save a plain copy."
)
_OVERWHELMING = (
    "The spreadsheet takes too much memory or time. It may have a stray cell far from its table, or be damaged. "
    "Copy the table into a new file."
)


def read_spreadsheet(path: Path, options: ReadOptions, progress: Progress) -> Table:
    return Allowance.of(path).call_in_child(_read, (path, options), progress=progress, if_it_ends=_OVERWHELMING)


def _read(request: tuple[Path, ReadOptions]) -> Table:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    path, options = request
    content = path.read_bytes()
    try:
        archive = zipfile.ZipFile(io.BytesIO(content)) if content.startswith(_ZIP) else None
        if archive:
            check_size(sum(entry.file_size for entry in archive.infolist()))
        refuse_office_documents(content, archive)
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
        values = sheets[name].to_python(skip_empty_area=False)
        look = _look_of(archive, name, values, options)
    except (DatasetError, MemoryError):
        raise
    except Exception as error:  # the zip, XML and native readers each fail in many ways
        raise DatasetError(_UNREADABLE) from error
    grid = [_texts(row) for row in values]
    if not options.long_cells:
        _put_as_shown(grid, values, look)
    for row, column in look.errors:
        if row < len(grid) and column < len(grid[row]):
            grid[row][column] = ""
    del values
    _fill_merged(grid, sheets[name].merged_cell_ranges or look.merged)
    warnings = look.warnings(grid)
    allowance = Allowance(len(content))
    table = arrange(grid, options, allowance, ragged_is_error=False)
    allowance.check_text(table.rows)
    table.warnings += warnings
    table.used = replace(table.used, sheet=name)
    table.sheets = shown
    if len(shown) > 1 and not options.sheet:
        table.warnings.append(f"The file has the sheets {listing(shown)}. This is “{name}”; you can choose another.")
    return table


def _look_of(archive: zipfile.ZipFile | None, sheet: str, values: Values, options: ReadOptions) -> SheetLook:
    if archive is None:
        return SheetLook()  # an XLS file, which has no XML
    if CONTENT in archive.namelist():
        return ods_look(archive, sheet, values)
    return xlsx_look(archive, sheet, values, with_formats=not options.long_cells)


def _put_as_shown(grid: list[Row], values: Values, look: SheetLook) -> None:
    for (row, column), text in look.shown.items():
        if not grid[row] or text == grid[row][column]:
            continue
        if isinstance(values[row][column], int | float):
            text = ShownNumber(text)
            text.value = grid[row][column]
        grid[row][column] = text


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
