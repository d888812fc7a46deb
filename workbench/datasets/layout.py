"""Finds the table in a grid of cells: past titles and notes, with or without a header."""

import re
from collections import Counter

from workbench.datasets.column_names import is_usual_name, plain
from workbench.datasets.table import DatasetError, ReadOptions, Row, Table, check_cells, check_row_count, check_size
from workbench.system.phrasing import count, distinct_names, shorten

Numbered = tuple[int, Row]
_NUMBER = re.compile(r"[-+$€£]?[\d.,/: -]*\d%?")
_UNIT = re.compile(r"[-–%]|\([^()\d]{1,12}\)|\[[^][\d\"']{1,12}\]")
_TOTAL = re.compile(r"(?:grand )?totals?:?|sum:?|average:?", re.IGNORECASE)
_SAMPLE = 200


def arrange(grid: list[Row], options: ReadOptions, *, ragged_is_error: bool) -> Table:
    """`ragged_is_error` is for text files, where an extra cell means that a row was split wrongly."""
    rows = [(number, row) for number, row in enumerate(grid, 1) if any(map(str.strip, row))]
    if not rows:
        raise DatasetError("There is no data in it. Check that this is the right file.")
    warnings: list[str] = []
    header_row = options.header_row
    if header_row in {None, rows[0][0]} and (extra := _qualtrics_rows([row for _, row in rows[:3]])):
        warnings.append(f"Left out {count(extra, 'more header row')} of a Qualtrics export.")
        del rows[1 : 1 + extra]
        header_row = rows[0][0]
    if header_row:
        rows = [each for each in rows if each[0] >= header_row]
        if not rows or rows[0][0] != header_row:
            raise DatasetError(f"Row {header_row:,} is empty, so it cannot be the header. Choose another row.")
    elif header_row is None:
        if titles := _title_rows(rows[:_SAMPLE]):
            title = shorten(" ".join(rows[0][1]), 40)
            warnings.append(f"Left out {count(titles, 'row')} above the table, starting with “{title}”.")
            del rows[:titles]
        header_row = rows[0][0] if _is_header(rows[0][1], [row for _, row in rows[1:_SAMPLE]]) else 0
        if not header_row:
            warnings.append("The first row looks like data, not a header, so the columns are numbered.")
    header = rows.pop(0)[1] if header_row else []
    if not rows:
        raise DatasetError("There is a header but no rows under it. Check that this is the right file.")
    rows = _without_extras(header, rows, warnings)
    check_row_count(len(rows))
    width = max(len(header), max(len(row) for _, row in rows))
    check_size(width * len(rows))
    expected = len(header) or Counter(len(row) for _, row in rows).most_common(1)[0][0]
    if not options.long_cells:
        for number, row in rows:
            check_cells(row, number)
    _square(rows, expected, width, ragged_is_error, warnings)
    names = [tidy_name(name) for name in header] + [""] * (width - len(header))
    kept = [index for index, name in enumerate(names) if name or any(row[index].strip() for _, row in rows)]
    columns = [names[index] or f"column_{place}" for place, index in enumerate(kept, 1)]
    if len(set(columns)) < len(columns):
        warnings.append("Some columns have the same name, so the repeats are numbered.")
    body = [row if len(kept) == width else [row[index] for index in kept] for _, row in rows]
    return Table(distinct_names(columns), body, warnings, ReadOptions(header_row=header_row))


def tidy_name(name: str) -> str:
    return " ".join(re.sub("[\u200b\ufeff]", "", name).split())


def _filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _qualtrics_rows(rows: list[Row]) -> int:
    """Under its columns' codes Qualtrics writes their questions, and in a CSV file also a row of import ids."""
    if len(rows) < 3:
        return 0
    if all(cell.startswith('{"ImportId"') for cell in rows[2] if cell):
        return 2
    respelt = {plain(code) for code, text in zip(rows[0], rows[1], strict=False) if plain(code) == plain(text)}
    return 1 if rows[0] != rows[1] and respelt & {"startdate", "responseid", "recordeddate"} else 0


def _title_rows(rows: list[Numbered]) -> int:
    usual = Counter(_filled(row) for _, row in rows[len(rows) // 2 :]).most_common(1)[0][0]
    for index, (number, row) in enumerate(rows[:20]):
        if index == 0 or index == len(rows) - 1:
            continue
        above = [each for _, each in rows[:index]]
        after_gap = number > rows[index - 1][0] + 1
        named = _names(row) > max(map(_names, above))
        narrower = all(_filled(each) < _filled(row) or each[0].startswith("#") for each in above)
        lone = all(_filled(each) == 1 for each in above)
        plausible = (narrower and (lone or after_gap or named)) or (after_gap and named)
        if plausible and _filled(row) >= usual and _is_header(row, [each for _, each in rows[index + 1 :]]):
            if _filled(above[0]) < usual or named:
                return index
        elif lone and usual > 2 and _filled(row) >= usual and not _names(above[0]):
            return index  # a title over a table that has no header
    return 0


def _names(row: Row) -> int:
    return sum(map(is_usual_name, row))


def _is_header(first: Row, others: list[Row]) -> bool:
    """Each column votes: does its first cell stand out from the rest, or blend in?"""
    others = [row for row in others if row != first]
    votes = 0
    for index, cell in enumerate(map(str.strip, first)):
        below = [text for row in others if index < len(row) and (text := row[index].strip())]
        if not cell or not below:
            continue
        distinct = {text.casefold() for text in below}
        words = sorted(len(text.split()) for text in below)[len(below) // 2]
        if cell.casefold() in distinct or (len(cell) == 1 and all(len(text) == 1 for text in below)):
            votes -= 0 if is_usual_name(cell) and len(distinct) > 6 else 1
        elif is_usual_name(cell):
            votes += 2
        elif all(map(_NUMBER.fullmatch, below)):
            votes += -1 if _NUMBER.fullmatch(cell) else 1
        elif words >= 3:
            votes += -1 if len(cell.split()) >= 4 or cell.endswith(("?", ".", "!")) else len(cell.split()) < 3
        elif len(distinct) * 3 <= len(below):
            votes += 1
    return votes >= 0


def _without_extras(header: Row, rows: list[Numbered], warnings: list[str]) -> list[Numbered]:
    """Drops a header repeated by joining files, rows of units and of totals, and a note under the table."""
    body = [each for each in rows if each[1] != header or _filled(header) < 2] or rows
    if len(body) < len(rows):
        warnings.append(f"Left out {count(len(rows) - len(body), 'row')} that repeated the header.")
    if (
        len(body) > 1
        and _filled(body[0][1]) < _filled(header)
        and all(_UNIT.fullmatch(cell.strip()) for cell in body[0][1] if cell.strip())
    ):
        warnings.append(f"Left out row {body.pop(0)[0]:,}, which gives the columns' units.")
    summary = [cell.strip() for cell in body[-1][1] if cell.strip()]
    sparse = len(body) > 1 and len(summary) < _filled(body[-2][1])
    if sparse and _TOTAL.fullmatch(summary[0]) and all(map(_NUMBER.fullmatch, summary[1:])):
        warnings.append(f"Left out row {body.pop()[0]:,}, which gives totals.")
    end = len(body)
    while end > 1 and _filled(body[end - 1][1]) == 1:
        end -= 1
    if 0 < len(body) - end <= 5 and body[end][0] > body[end - 1][0] + 1 and _filled(body[end - 1][1]) > 1:
        warnings.append(f"Left out a note under the table: “{shorten(' '.join(body[end][1]), 40)}”.")
        del body[end:]
    return body


def _square(rows: list[Numbered], expected: int, width: int, ragged_is_error: bool, warnings: list[str]) -> None:
    short = []
    for number, row in rows:
        if ragged_is_error and len(row) > expected and any(map(str.strip, row[expected:])):
            raise DatasetError(
                f"Row {number:,} has {len(row)} cells, but the table has {count(expected, 'column')}. "
                "Put quotation marks round a cell that holds the separator, or choose another separator."
            )
        if len(row) < expected:
            short.append(number)
        row += [""] * (width - len(row))
    if short:
        warnings.append(
            f"{count(len(short), 'row')} had too few cells (the first is row {short[0]:,}). The rest were left empty."
        )
