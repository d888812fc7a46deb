"""A file's content as rows of text, and the choices made in reading it."""

from dataclasses import dataclass, field

from workbench.system import limits
from workbench.system.errors import UserError
from workbench.system.phrasing import listing

Row = list[str]


class DatasetError(UserError):
    pass


class PastLimit(DatasetError):
    """Reading it in another way would not help."""


class ShownNumber(str):
    """A spreadsheet's number as its format shows it, such as “15%”. It remembers its value, such as “0.1534”."""

    __slots__ = ("value",)
    value: str


def value_of(cell: str) -> str:
    return cell.value if isinstance(cell, ShownNumber) else cell


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """None leaves a choice to the reader."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None  # "" reads each line as one cell
    header_row: int | None = None  # counted from 1; 0 means that there is no header
    long_cells: bool = False  # for a table of trials: no limit on a reply, and no format that rounds a score


@dataclass(slots=True)
class Table:
    columns: list[str]
    rows: list[Row]
    warnings: list[str] = field(default_factory=list)
    used: ReadOptions = field(default_factory=ReadOptions)  # None where a choice does not apply
    sheets: list[str] = field(default_factory=list)

    def column(self, name: str) -> list[str]:
        """The name's letter case does not count, and a table's only column answers to any name."""
        places = [place for place, column in enumerate(self.columns) if column.casefold() == name.casefold()]
        if not places and len(self.columns) != 1:
            raise DatasetError(f"The data has no column “{name}”. Its columns are {listing(self.columns)}.")
        return [row[places[0] if places else 0] for row in self.rows]


def check_row_count(rows: int) -> None:
    if rows > limits.DATASET_ROWS:
        raise PastLimit(f"The data has more than the limit of {limits.DATASET_ROWS:,} rows. Use a part of it.")


def check_column_count(columns: int) -> None:
    """For the window alone. Files with more columns go on working on the command line."""
    if columns > limits.DATASET_COLUMNS:
        raise PastLimit(
            f"The data has {columns:,} columns, above the window's limit of {limits.DATASET_COLUMNS:,} columns. "
            "Keep those that you need."
        )


def check_size(size: int) -> None:
    if size > limits.DATASET_BYTES:
        raise PastLimit(
            f"The data takes more than the limit of {limits.DATASET_BYTES // 10**6} MB unpacked. Use a part of it."
        )


def oversized_cell(row_number: int) -> DatasetError:
    return DatasetError(
        f"Row {row_number:,} has a cell above the limit of {limits.CELL_BYTES // 10**6} MB. "
        "Shorten it, or check whether a quotation mark is left open."
    )


def check_cells(row: Row, row_number: int) -> None:
    for cell in row:
        if len(cell) * 4 > limits.CELL_BYTES and len(cell.encode()) > limits.CELL_BYTES:
            raise oversized_cell(row_number)
