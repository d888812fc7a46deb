"""CSV, TSV and plain lines."""

import contextlib
import csv
import itertools
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from workbench.datasets.formats.allowance import check_row_count, oversized_cell
from workbench.datasets.formats.file_format import TextFile, TextFormat
from workbench.datasets.formats.formula_guard import remove_guards
from workbench.datasets.formats.grid import arrange
from workbench.datasets.roles.column_names import is_usual_name
from workbench.datasets.table import DatasetError, PastLimit, Row, Table
from workbench.system import limits
from workbench.system.progress import Progress

SEPARATORS = {",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Vertical bar", "": "None: one cell a line"}
_LIKELY_SEPARATOR = {".csv": ",", ".tsv": "\t"}  # by the file's name; it wins a tie
_SAMPLE = 200
_MOST_BLANK_ROWS = 1_100_000  # a spreadsheet may export all of its 1,048,576


class Delimited(TextFormat):
    """Cells with a separator between them. Any text that no other format claims is read so."""

    suffixes = (".csv", ".tsv", ".txt")

    def read(self, file: TextFile, progress: Progress) -> Table:
        text, separator = file.text, file.options.separator
        csv.field_size_limit(limits.DATASET_BYTES if file.options.long_cells else limits.CELL_BYTES)
        marks = [mark for mark in (*SEPARATORS, separator) if mark]
        file.allowance.check_values(text.count("\n") + max(map(text.count, marks)))
        lines = _lines(text)
        if declared := re.fullmatch(r'"?sep=(.)"?\W*', lines[0]):
            file.allowance.check_values(text.count(declared[1]))
            lines[0] = "\n"
            separator = declared[1] if separator is None else separator
        if separator is None:
            separator = _guess_separator(lines, likely=_LIKELY_SEPARATOR.get(file.suffix, ""))
        if len(separator) > 1 or separator in {'"', "\n", "\r"}:
            raise DatasetError("The separator must be one character, such as a comma, and no quotation mark.")
        grid = _within_limits(_rows(lines, separator), len(lines), progress)
        table = arrange(grid, file.options, file.allowance, ragged_is_error=True)
        table.used = replace(table.used, separator=separator)
        if "'" in text:
            remove_guards(table, is_marked=file.has_byte_order_mark)
        return table


def _lines(text: str) -> list[str]:
    return [line + "\n" for line in text.removesuffix("\n").split("\n")]


def _within_limits(rows: Iterator[Row], lines: int, progress: Progress) -> Iterator[Row]:
    blank = 0
    for number, row in enumerate(rows, 1):
        blank += not any(row)
        if number % 10_000 == 0:
            check_row_count(number - blank - 100)  # leaves room for a title and a header
            if blank > _MOST_BLANK_ROWS:
                raise PastLimit(f"It has more than the limit of {_MOST_BLANK_ROWS:,} empty rows. Delete them.")
            progress.report("Reading the file", number, lines)
        yield row


def _rows(lines: list[str], separator: str) -> Iterator[Row]:
    if not separator:
        yield from ([line.strip()] for line in lines)
        return
    spaced = separator != "\t" and _is_spaced(lines, separator)
    mark = re.escape(separator)
    cell = re.compile(rf'(?:"((?:[^"]|"")*+)" *|([^{mark}]*)){mark}')
    position = number = width = 0
    while position < len(lines):
        start = position
        rest = (lines[index] for index in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, strict=True, skipinitialspace=spaced)
        try:
            for row in reader:
                position, number, width = start + reader.line_num, number + 1, max(width, len(row))
                yield row
        except csv.Error as error:
            number += 1
            if "field limit" in str(error):
                raise oversized_cell(number) from None
            # The line was typed by hand, so quotation marks count only where they wrap a whole cell.
            row = [bare or quoted.replace('""', '"') for quoted, bare in cell.findall(lines[position][:-1] + separator)]
            if separator != "\t" and (lines[position].count('"') % 2 or 0 < width < len(row)):
                raise DatasetError(
                    f"Row {number:,} has a quotation mark that is left open, or is not doubled inside a quoted "
                    "cell. Correct it, or choose another separator."
                ) from None
            position += 1
            yield row


def _is_spaced(lines: list[str], separator: str) -> bool:
    """Whether the writer put a space after every separator."""
    sample = re.sub(r'"[^"]*"', " ", "".join(lines[:_SAMPLE])[:200_000])
    return f"{separator} " in "".join(lines[:5]) and not re.search(re.escape(separator) + r"\S", sample)


def _guess_separator(lines: list[str], likely: str) -> str:
    scores = {separator: _fitness(separator, lines, likely) for separator in SEPARATORS if separator}
    best = max(scores, key=scores.__getitem__)
    if scores[best]:
        return best
    # One column. Quotation marks are CSV's own unless some line is bare prose.
    with contextlib.suppress(csv.Error):
        if likely and all(len(row) <= 1 for row in csv.reader(lines, delimiter=likely, strict=True)):
            return likely
    return ""


def _fitness(separator: str, lines: list[str], likely: str) -> float:
    """How well the first lines make a table when they are split so. It is 0 where they make none."""
    rows: list[Row] = []
    with contextlib.suppress(csv.Error):
        rows.extend(itertools.islice(csv.reader(lines, delimiter=separator, skipinitialspace=True), _SAMPLE))
    rows = [row for row in rows if any(row)]
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return 0
    agreeing, width = max((times, width) for width, times in widths.items())
    first = next(row for row in rows if len(row) > 1)
    share = (agreeing + widths.total()) / 2 / len(rows)
    names = all(len(cell.split()) <= 4 and not cell.endswith((".", "?", "!")) for cell in first[:_SAMPLE])
    # Commas and semicolons also occur in sentences, where a space follows them.
    written = next(line for line in lines if separator in line)
    is_spaced = separator in ",;" and written.count(f"{separator} ") == written.count(separator)
    prose = is_spaced and '"' not in written and (not names or agreeing == 1)
    if (prose and (separator != likely or share < 0.9)) or widths.total() < 0.4 * len(rows):
        return 0
    bonus = 0.3 * (len(rows[0]) > 1) + 0.1 * names + 0.05 * (separator == likely) + 0.2 * (separator == "\t")
    if any(sum(map(is_usual_name, row[:_SAMPLE])) > 1 for row in rows[:5]):
        bonus += 0.4  # this is the header, even under a title that holds another separator
    return share + bonus + 0.01 * min(width, 10)


def pasted_cells(text: str) -> list[Row]:
    """Cells copied from a spreadsheet, just as they stood."""
    csv.field_size_limit(limits.CELL_BYTES)
    lines = _lines(text.replace("\r\n", "\n").replace("\r", "\n")) if text else []
    return [row or [""] for row in _rows(lines, "\t")]
