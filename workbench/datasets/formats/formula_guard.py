"""The apostrophe that keeps a spreadsheet from running a cell of a CSV file as a formula."""

import itertools
import re

from workbench.datasets.table import Table

# Text that starts with apostrophes gets one more, so that taking one off always restores it.
_FORMULA = re.compile(r"'*(?:\s*[=+\-@＝＋－＠]|[\t\r\n])")
_NUMBER = re.compile(r"[-+]?\d[\d,]*(?:\.\d*)?(?:e[-+]?\d+)?")


def guarded(text: str) -> str:
    return f"'{text}" if _needs_guard(text) else text


def remove_guards(table: Table, *, is_marked: bool) -> None:
    """Only where every cell that needs a guard has one. Our own exports start with a byte order mark."""
    lines = [table.columns, *table.rows]
    risky = set(filter(_needs_guard, set(filter(_FORMULA.match, itertools.chain.from_iterable(lines)))))
    if not risky or not all(cell[0] == "'" and _needs_guard(cell[1:]) for cell in risky):
        return
    if not is_marked:
        table.warnings.append(
            "Some cells have an apostrophe before =, +, - or @, as exports do to guard against formulas. It was kept."
        )
        return
    for line in lines:
        if not risky.isdisjoint(line):
            line[:] = [cell[1:] if cell in risky else cell for cell in line]


def _needs_guard(text: str) -> bool:
    return bool(_FORMULA.match(text)) and not _NUMBER.fullmatch(text)
