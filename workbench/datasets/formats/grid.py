"""Finds the table in a grid of cells: past titles and notes, with or without a header."""

import itertools
import re
from collections import Counter
from collections.abc import Iterable, Sequence

from workbench.datasets.formats.allowance import Allowance, check_all_cells, check_column_count
from workbench.datasets.formats.headers import NUMBER, is_header, joined_header
from workbench.datasets.roles.column_names import is_usual_name, plain
from workbench.datasets.table import NO_DATA, DatasetError, ReadOptions, Row, Table
from workbench.system import limits
from workbench.system.text.phrases import count, distinct_names, shorten

Numbered = tuple[int, Row]
_UNIT = re.compile(r"[-–%]|\([^()\d]{1,12}\)|\[[^][\d\"']{1,12}\]")
_TOTAL = re.compile(r"(?:grand )?totals?:?|sum:?|average:?", re.IGNORECASE)
_ERRORS = {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!", "#ERROR!"}
_SAMPLE = 200


def arrange(grid: Iterable[Row], options: ReadOptions, allowance: Allowance, *, ragged_is_error: bool) -> Table:
    """`ragged_is_error` is for text files, where an extra cell means that a row was split wrongly."""
    rows = [(number, row) for number, row in enumerate(grid, 1) if any(map(str.strip, row))]
    if not rows:
        raise DatasetError(NO_DATA)
    if max(len(row) for _, row in rows) > limits.DATASET_COLUMNS:
        rows = _without_empty_columns(rows)
    warnings: list[str] = []
    header_row = options.header_row
    if header_row in {None, rows[0][0]} and (extra := _qualtrics_rows([row for _, row in rows[:3]])):
        warnings.append(f"Left out {count(extra, 'more header row')} of a Qualtrics export.")
        del rows[1 : 1 + extra]
        header_row = rows[0][0]
    if header_row:
        rows = [(number, row) for number, row in rows if number >= header_row]
        if not rows or rows[0][0] != header_row:
            raise DatasetError(f"Row {header_row:,} is empty, so it cannot be the header. Choose another row.")
    elif header_row is None:
        _join_header_rows(rows, warnings)
        if titles := _title_rows(rows[:_SAMPLE]):
            title = shorten(" ".join(rows[0][1]), 40)
            warnings.append(f"Left out {count(titles, 'row')} above the table, starting with “{title}”.")
            del rows[:titles]
        header_row = rows[0][0] if is_header(rows[0][1], [row for _, row in rows[1:_SAMPLE]]) else 0
        if not header_row:
            warnings.append("The first row looks like data, not a header, so the columns are numbered.")
    header = rows.pop(0)[1] if header_row else []
    if not rows:
        raise DatasetError("There is a header but no rows under it. Check that this is the right file.")
    rows = _without_extras(header, rows, warnings)
    width = max(len(header), max(len(row) for _, row in rows))
    allowance.check_shape(len(rows), width)
    expected = len(header) or Counter(len(row) for _, row in rows).most_common(1)[0][0]
    if not options.long_cells:
        check_all_cells([row for _, row in rows], (number for number, _ in rows))
    _square(rows, warnings, expected=expected, width=width, ragged_is_error=ragged_is_error)
    _warn_of_written_errors(rows, warnings)
    names = [_tidy_name(name) for name in header] + [""] * (width - len(header))
    body = [row for _, row in rows]
    is_kept = [bool(name) or _has_text(body, place) for place, name in enumerate(names)]
    if not all(is_kept):
        names = list(itertools.compress(names, is_kept))
        body = [list(itertools.compress(row, is_kept)) for row in body]
    columns = _numbered_if_empty(names)
    if len(set(columns)) < len(columns):
        warnings.append("Some columns have the same name, so the repeats are numbered.")
    return Table(distinct_names(columns), body, warnings, ReadOptions(header_row=header_row))


def named_table(names: Sequence[str], rows: list[Row], options: ReadOptions) -> Table:
    """For a format that names its columns itself, so that there is no header to find."""
    if not rows:
        raise DatasetError(NO_DATA)
    if not options.long_cells:
        check_all_cells(rows, itertools.count(1))
    return Table(distinct_names(_numbered_if_empty(map(_tidy_name, names))), rows)


def _numbered_if_empty(names: Iterable[str]) -> list[str]:
    return [name or f"column_{place}" for place, name in enumerate(names, 1)]


def _has_text(rows: list[Row], place: int) -> bool:
    return any(row[place].strip() for row in rows)


def _tidy_name(name: str) -> str:
    return " ".join(re.sub("[\u200b\ufeff]", "", name).split())


def _without_empty_columns(rows: list[Numbered]) -> list[Numbered]:
    """A spreadsheet may export thousands of them, and they do not count against the limit."""
    filled: set[int] = set()
    for _, row in rows:
        filled.update(itertools.compress(itertools.count(), row))
    check_column_count(len(filled))
    is_kept = [place in filled for place in range(max(filled) + 1)]
    return [(number, list(itertools.compress(row, is_kept))) for number, row in rows]


def _filled(row: Row) -> int:
    return sum(map(bool, map(str.strip, row)))


def _qualtrics_rows(rows: list[Row]) -> int:
    """Under its columns' codes Qualtrics writes their questions, and in a CSV file also a row of import ids."""
    if len(rows) < 3:
        return 0
    if all(cell.startswith('{"ImportId"') for cell in rows[2] if cell):
        return 2
    respelt = {plain(code) for code, text in zip(rows[0], rows[1], strict=False) if plain(code) == plain(text)}
    return 1 if rows[0] != rows[1] and respelt & {"startdate", "responseid", "recordeddate"} else 0


def _join_header_rows(rows: list[Numbered], warnings: list[str]) -> None:
    """Two header rows become one. Only titles may stand above them."""
    sample = [row for _, row in rows[:_SAMPLE]]
    for index, (number, upper) in enumerate(rows[: min(20, len(rows) - 2)]):
        is_adjacent = rows[index + 1][0] == number + 1
        if is_adjacent and (names := joined_header(upper, sample[index + 1], sample[index + 2 :])):
            rows[index : index + 2] = [(number, names)]
            warnings.append(f"Rows {number} and {number + 1} were read as one header.")
            return
        if _filled(upper) > 1:
            return


def _title_rows(rows: list[Numbered]) -> int:
    usual = Counter(_filled(row) for _, row in rows[len(rows) // 2 :]).most_common(1)[0][0]
    for index, (number, row) in enumerate(rows[:20]):
        if index == 0 or index == len(rows) - 1:
            continue
        above = [earlier for _, earlier in rows[:index]]
        after_gap = number > rows[index - 1][0] + 1
        named = _names(row) > max(map(_names, above))
        narrower = all(_filled(title) < _filled(row) or title[0].startswith("#") for title in above)
        lone = all(_filled(title) == 1 for title in above)
        plausible = (narrower and (lone or after_gap or named)) or (after_gap and named)
        if plausible and _filled(row) >= usual and is_header(row, [later for _, later in rows[index + 1 :]]):
            if _filled(above[0]) < usual or named:
                return index
        elif lone and usual > 2 and _filled(row) >= usual and not _names(above[0]):
            return index  # a title over a table that has no header
    return 0


def _names(row: Row) -> int:
    return sum(map(is_usual_name, row))


def _without_extras(header: Row, rows: list[Numbered], warnings: list[str]) -> list[Numbered]:
    """Drops a header repeated by joining files, rows of units and of totals, and a note under the table."""
    body = rows
    if _filled(header) > 1:
        body = [(number, row) for number, row in rows if row != header] or rows
    if len(body) < len(rows):
        warnings.append(f"Left out {count(len(rows) - len(body), 'row')} that repeated the header.")
    first = [cell.strip() for cell in body[0][1] if cell.strip()]
    if len(body) > 1 and len(first) < _filled(header) and all(map(_UNIT.fullmatch, first)):
        warnings.append(f"Left out row {body.pop(0)[0]:,}, which gives the columns' units.")
    summary = [cell.strip() for cell in body[-1][1] if cell.strip()]
    sparse = len(body) > 1 and len(summary) < _filled(body[-2][1])
    if sparse and _TOTAL.fullmatch(summary[0]) and all(map(NUMBER.fullmatch, summary[1:])):
        warnings.append(f"Left out row {body.pop()[0]:,}, which gives totals.")
    end = len(body)
    while end > max(1, len(body) - 6) and _filled(body[end - 1][1]) == 1:
        end -= 1
    if 0 < len(body) - end <= 5 and body[end][0] > body[end - 1][0] + 1 and _filled(body[end - 1][1]) > 1:
        warnings.append(f"Left out a note under the table: “{shorten(' '.join(body[end][1]), 40)}”.")
        del body[end:]
    return body


def _warn_of_written_errors(rows: list[Numbered], warnings: list[str]) -> None:
    """In an export, or after pasting values, a spreadsheet's error is text like any other, and may be meant."""
    faulty = [(number, row) for number, row in rows if not _ERRORS.isdisjoint(row)]
    if faulty:
        number, row = faulty[0]
        error = next(cell for cell in row if cell in _ERRORS)
        warnings.append(
            f"{count(len(faulty), 'row has', 'rows have')} a spreadsheet's error as text (the first is {error} in row "
            f"{number:,}). It was kept, so correct it or delete such rows."
        )


def _square(rows: list[Numbered], warnings: list[str], *, expected: int, width: int, ragged_is_error: bool) -> None:
    short = []
    for number, row in rows:
        if ragged_is_error and len(row) > expected and any(map(str.strip, row[expected:])):
            raise DatasetError(
                f"Row {number:,} has {len(row)} cells, but the table has {count(expected, 'column')}. "
                "Put quotation marks round a cell that holds the separator, or choose another separator."
            )
        if len(row) < expected:
            short.append(number)
        if len(row) < width:
            row += [""] * (width - len(row))
    if short:
        warnings.append(
            f"{count(len(short), 'row')} had too few cells (the first is row {short[0]:,}). The rest were left empty."
        )
