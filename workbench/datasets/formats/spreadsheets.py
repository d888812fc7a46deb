"""XLSX, XLS and ODS."""

import datetime
import io
import zipfile
from dataclasses import replace
from pathlib import Path
from typing import Any

from workbench.datasets.formats.allowance import Allowance, check_size
from workbench.datasets.formats.file_format import BinaryFormat
from workbench.datasets.formats.grid import arrange
from workbench.datasets.formats.other_files import refuse_office_documents
from workbench.datasets.formats.sheets.look import SheetLook, Span, Values
from workbench.datasets.formats.sheets.ods import CONTENT, ods_look
from workbench.datasets.formats.sheets.xlsx import check_extent, xlsx_look
from workbench.datasets.table import DatasetError, ReadOptions, Row, ShownNumber, Table
from workbench.system.text.phrases import listing

_ZIP = b"PK\x03\x04"


class Spreadsheet(BinaryFormat):
    """One sheet is read, with its cells as a person sees them."""

    suffixes = (".xlsx", ".xlsm", ".xls", ".ods")
    signatures = (_ZIP, b"\xd0\xcf\x11\xe0")
    if_unreadable = (
        "The spreadsheet is damaged, protected by a password, far past the limits, or not a spreadsheet at all. "
        "Open it in your spreadsheet program and save a plain copy."
    )
    if_it_crashes = (
        "The spreadsheet takes too much memory or time. It may have a stray cell far from its table, or be damaged. "
        "Copy the table into a new file."
    )

    def read(self, path: Path, options: ReadOptions) -> Table:
        from python_calamine import CalamineWorkbook, SheetVisibleEnum

        content = path.read_bytes()
        archive = zipfile.ZipFile(io.BytesIO(content)) if content.startswith(_ZIP) else None
        if archive:
            check_size(sum(entry.file_size for entry in archive.infolist()))
        refuse_office_documents(content, archive)
        # From bytes, so that the content decides the format and a wrong ending does no harm.
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        shown = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        if options.sheet and options.sheet not in book.sheet_names:
            raise DatasetError(f"There is no sheet “{options.sheet}”. Choose {listing(shown, 'or')}.")
        sheets = {}
        for name in [options.sheet] if options.sheet else shown:
            if archive:
                check_extent(archive, name)
            sheets[name] = book.get_sheet_by_name(name)
        name = _likeliest(sheets)
        grid, warnings = _grid_of(sheets[name], archive, options)
        table = arrange(grid, options, Allowance(len(content)), ragged_is_error=False)
        table.warnings += warnings
        table.used = replace(table.used, sheet=name)
        table.sheets = shown
        if len(shown) > 1 and not options.sheet:
            table.warnings += [f"The file has the sheets {listing(shown)}. This is “{name}”; you can choose another."]
        return table


def _grid_of(sheet: Any, archive: zipfile.ZipFile | None, options: ReadOptions) -> tuple[list[Row], list[str]]:
    """The sheet's cells, and the warnings about them."""
    values = sheet.to_python(skip_empty_area=False)
    if archive is None:
        look = SheetLook()  # an XLS file, which has no XML
    elif CONTENT in archive.namelist():
        look = ods_look(archive, sheet.name, values)
    else:
        look = xlsx_look(archive, sheet.name, values, with_formats=not options.long_cells)
    grid = [[] if row.count("") == len(row) else list(map(_text, row)) for row in values]
    if not options.long_cells:
        _put_as_shown(grid, values, look)
    for row, column in look.errors:
        if row < len(grid) and column < len(grid[row]):
            grid[row][column] = ""
    _fill_merged(grid, sheet.merged_cell_ranges or look.merged)
    return grid, look.warnings(grid)


def _put_as_shown(grid: list[Row], values: Values, look: SheetLook) -> None:
    for (row, column), text in look.shown.items():
        if not grid[row] or text == grid[row][column]:
            continue
        if isinstance(values[row][column], int | float):
            text = ShownNumber(text)
            text.value = grid[row][column]
        grid[row][column] = text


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
