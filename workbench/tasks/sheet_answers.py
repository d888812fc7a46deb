"""Right answers that a spreadsheet shows otherwise than it holds them."""

from decimal import Decimal
from fractions import Fraction

from workbench.datasets.table import ShownNumber
from workbench.grading.readers.number import read_target


def number_answer(cell: ShownNumber) -> str:
    """The value, unless the cell spells it. A rounded number is right too, so it stays: “2.46|2.456”."""
    shown = read_target(cell)
    if shown is None:
        return cell.value
    value = Decimal(cell.value) * (100 if shown.is_percent else 1)
    gap = abs(shown.value - Fraction(value))
    if gap == 0:
        return str(cell)
    exact = f"{value.normalize():f}{'%' * shown.is_percent}"
    is_rounded = gap <= Fraction(1, 2) and shown.value * Fraction(value) > 0
    return f"{cell}|{exact}" if is_rounded else exact


def text_answer(cell: ShownNumber) -> str:
    """Text is compared word for word, so both spellings are given. Leading zeros are a part of a code."""
    if cell.lstrip("0") == cell.value:
        return str(cell)
    return f"{cell}|{cell.value}"
