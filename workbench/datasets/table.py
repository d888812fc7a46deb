"""A file's content as rows of text, and the choices made in reading it."""

from dataclasses import dataclass, field

from workbench.system.errors import UserError
from workbench.system.phrases import listing

Row = list[str]
NO_DATA = "There is no data in it. Check that this is the right file."


class DatasetError(UserError):
    """The data cannot be read or used as it is."""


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
    """What the user chose about reading a file. None leaves a choice to the reader."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None  # "" reads each line as one cell
    header_row: int | None = None  # counted from 1; 0 means that there is no header
    long_cells: bool = False  # for a table of trials: no limit on a reply, and no format that rounds a score


@dataclass(slots=True)
class Table:
    """Rows of text under named columns, with what the reader chose and what it warns of."""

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

    def cells_at(self, place: int) -> list[str]:
        """Those of one column, without the spaces round them."""
        return [row[place].strip() for row in self.rows]
