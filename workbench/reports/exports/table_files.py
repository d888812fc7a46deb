"""Rows to a file, with text staying text: never a formula, never markup."""

import csv
import io
import json
import tempfile
import traceback
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from workbench.datasets.formats.formula_guard import guarded
from workbench.reports.charts.figures import Value
from workbench.system.errors import UserError
from workbench.system.safe_writes import replacing
from workbench.system.text.phrases import listing

Rows = Iterable[Sequence[Value]]
_CELL_CHARACTERS = 32_767
_SHEET_ROWS = 1_048_575  # Excel's limits
_CUT = " […cut at Excel's limit; JSONL holds the whole text]"
_LATEX = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "[": "{[}",
        "]": "{]}",
        "*": "{*}",
    }
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "−": "$-$", "±": r"$\pm$", "\n": " ", "\r": " "}
)


def write_table(path: Path, columns: Sequence[str], rows: Rows, widths: Sequence[int] = ()) -> None:
    """The name's ending chooses the format. With `widths`, in characters, an Excel sheet wraps its text for reading."""
    write = _WRITERS.get(path.suffix.lower())
    if not write:
        raise UserError(f"{path.name} has no known ending. Use {listing(_WRITERS, 'or')}.")
    if write is _xlsx:
        write = partial(_xlsx, widths=widths)
    with replacing(path) as draft:
        write(draft, columns, rows)


def harmless(value: Value) -> Value:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    return guarded(value) if isinstance(value, str) else value


def _csv(path: Path, columns: Sequence[str], rows: Rows) -> None:
    with path.open("w", encoding="utf-8-sig", newline="") as file:  # without the mark, Excel garbles accents
        writer = csv.writer(file)
        writer.writerow(map(harmless, columns))
        writer.writerows(map(harmless, row) for row in rows)


def _jsonl(path: Path, columns: Sequence[str], rows: Rows) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(json.dumps(dict(zip(columns, row, strict=True))) + "\n" for row in rows)


def _xlsx(path: Path, columns: Sequence[str], rows: Rows, widths: Sequence[int] = ()) -> None:
    """XlsxWriter cleans up nothing after a failure, so it gets a folder of its own and packs the file in memory."""
    import xlsxwriter
    from xlsxwriter.exceptions import FileCreateError

    packed = io.BytesIO()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        book = xlsxwriter.Workbook(packed, {"constant_memory": True, "use_zip64": True, "tmpdir": scratch})
        _fill_book(book, columns, rows, widths)
        try:
            book.close()
        except FileCreateError as error:
            cause = error.args[0]  # the system's own error
            traceback.clear_frames(cause.__traceback__)  # closes the half-written archive while its buffer is open
            raise cause from None
    path.write_bytes(packed.getbuffer())


def _fill_book(book: Any, columns: Sequence[str], rows: Rows, widths: Sequence[int]) -> None:
    def new_sheet() -> Any:
        sheet = book.add_worksheet()
        sheet.freeze_panes(1, 0)
        sheet.set_column(0, len(columns), 16)
        for column, width in enumerate(widths):
            sheet.set_column(column, column, width, wrapped)
        for column, name in enumerate(columns):
            sheet.write_string(0, column, name, bold)
        return sheet

    bold = book.add_format({"bold": True})
    wrapped = book.add_format({"text_wrap": True, "valign": "top"})
    sheet = new_sheet()
    for number, row in enumerate(rows):
        if number and number % _SHEET_ROWS == 0:
            sheet = new_sheet()
        for column, value in enumerate(row):
            if isinstance(value, str):
                text = value if len(value) <= _CELL_CHARACTERS else value[: _CELL_CHARACTERS - len(_CUT)] + _CUT
                # XlsxWriter takes a string in <r> tags for ready-made rich text.
                text += " " * (text.startswith("<r>") and text.endswith("</r>"))
                sheet.write_string(number % _SHEET_ROWS + 1, column, text)
            elif value is not None:
                sheet.write(number % _SHEET_ROWS + 1, column, value)


def _latex(path: Path, columns: Sequence[str], rows: Rows) -> None:
    def line(cells: Sequence[Value]) -> str:
        return " & ".join("" if cell is None else str(cell).translate(_LATEX) for cell in cells) + r" \\"

    lines = [r"% Needs \usepackage{booktabs}", rf"\begin{{tabular}}{{{'l' * len(columns)}}}", r"\toprule"]
    lines += [line(columns), r"\midrule", *map(line, rows), r"\bottomrule", r"\end{tabular}", ""]
    path.write_text("\n".join(lines), encoding="utf-8")


_WRITERS: dict[str, Callable[[Path, Sequence[str], Rows], None]] = {
    ".csv": _csv,
    ".jsonl": _jsonl,
    ".xlsx": _xlsx,
    ".tex": _latex,
}
