"""What a person sees of a sheet besides its values: formats, merged cells, errors and what is hidden."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from workbench.datasets.table import Row
from workbench.system.text.phrases import count, listing

Values = list[list[Any]]  # by row and column, as the native reader gives them
_NAMED = 5


class CellPlace(NamedTuple):
    """A cell's row and column, both counted from 0."""

    row: int
    column: int


Span = tuple[tuple[int, int], tuple[int, int]]  # the first and the last cell, each as row and column from 0


@dataclass(slots=True)
class SheetLook:
    """It is read from the file's XML, since the native reader gives values alone."""

    shown: dict[CellPlace, str] = field(default_factory=dict)  # of numbers, dates and times that have a format
    errors: dict[CellPlace, str] = field(default_factory=dict)
    merged: list[Span] = field(default_factory=list)
    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)

    def warnings(self, grid: list[Row]) -> list[str]:
        """What is hidden is named only if it holds something."""
        from xlsxwriter.utility import xl_col_to_name, xl_rowcol_to_cell  # late: only a sheet needs it

        warnings = []
        if self.errors:
            named = [f"{xl_rowcol_to_cell(*place)} ({error})" for place, error in self.errors.items()]
            warnings.append(
                f"{count(len(named), 'cell holds an error and was', 'cells hold errors and were')} left empty: "
                f"{_first_of(named)}. Correct the sheet, or delete such rows."
            )
        rows = [f"{row + 1}" for row in _below(len(grid), self.hidden_rows) if any(grid[row])]
        if rows:
            warnings.append(
                f"{count(len(rows), 'row is', 'rows are')} hidden or filtered out in the sheet, but read with the "
                f"rest: {_first_of(rows)}. To leave such rows out, copy the visible ones into a new sheet."
            )
        hidden = _below(max(map(len, grid), default=0), self.hidden_columns)
        columns = [xl_col_to_name(column) for column in hidden if _is_filled(grid, column)]
        if columns:
            warnings.append(
                f"{count(len(columns), 'column is', 'columns are')} hidden in the sheet, but read with the rest: "
                f"{_first_of(columns)}."
            )
        return warnings


def _is_filled(grid: list[Row], column: int) -> bool:
    return any(row[column] for row in grid if row)


def _below(end: int, stretches: list[range]) -> list[int]:
    numbers: list[int] = []
    for stretch in stretches:
        numbers += range(stretch.start, min(stretch.stop, end))
    return numbers


def _first_of(names: list[str]) -> str:
    if len(names) > _NAMED:
        return listing([*names[:_NAMED], f"{len(names) - _NAMED:,} more"])
    return listing(names)
