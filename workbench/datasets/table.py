"""A file's content as rows of text, and the choices made in reading it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from workbench.system.errors import UserError
from workbench.system.text.phrases import listing

Row = list[str]
Cut = Literal["last", "every"]
FIRST_SPEAKER = "first"  # as a log's `customer`: whoever writes first in each conversation
SECOND_SPEAKER = "second"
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
class LogOptions:
    """How to read conversations. None leaves a column to the reader, and "" says that there is none."""

    messages: str | None = None  # holds a conversation; or, in a row for each message, its text
    conversation: str | None = None
    speaker: str | None = None
    cut: Cut = "last"
    customer: tuple[str, ...] = ()  # speakers' names
    agent: tuple[str, ...] = ()
    # An experiment file may have named these roles, and its wordings and measures may use further columns.
    question: str | None = None
    history: str | None = None
    kept: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class LogSummary:
    """What a file turned out to be, where it is a log of conversations."""

    kind: str  # it completes "Read as"
    conversations: int
    turns: int  # of the customers
    used: LogOptions
    speakers: list[str]  # where some have only a name
    staff: list[str]  # among them
    is_unclear: bool  # who the customer is; the items are then only a first guess
    columns: list[str] = field(default_factory=list)  # of the file


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """What the user chose about reading a file. None leaves a choice to the reader."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None  # "" reads each line as one cell
    header_row: int | None = None  # counted from 1; 0 means that there is no header
    long_cells: bool = False  # for a table of trials: no limit on a reply, and no format that rounds a score
    log: LogOptions = LogOptions()
    attachment: str | None = None  # the column of pictures, or "" for none
    tools: str | None = None
    can_ask: bool = False  # if so, what the user has to settle is told in the table, and is no error
    allows_outside: bool = False  # the user has seen which pictures are outside the file's folder


@dataclass(slots=True)
class Table:
    """Rows of text under named columns, with what the reader chose and what it warns of."""

    columns: list[str]
    rows: Sequence[Row]  # those of a log wait on the disk
    warnings: list[str] = field(default_factory=list)
    used: ReadOptions = field(default_factory=ReadOptions)  # None where a choice does not apply
    sheets: list[str] = field(default_factory=list)
    roles: Mapping[str, Any] = field(default_factory=dict)  # those that the reader knows, so that they are not guessed
    pictures: Mapping[str, bytes] = field(default_factory=dict)  # that its cells name, by digest
    outside: Sequence[str] = ()  # the pictures' files that were not opened, since they are outside its folder
    log: LogSummary | None = None

    def named(self, name: str) -> str:
        """The column that the user means, whatever the letter case."""
        for column in (*(column for column in self.columns if column == name), *self.columns):
            if column.casefold() == name.casefold():
                return column
        raise DatasetError(f"The data has no column “{name}”. Its columns are {listing(self.columns)}.")

    def column(self, name: str) -> list[str]:
        """The name's letter case does not count, and a table's only column answers to any name."""
        places = [place for place, column in enumerate(self.columns) if column.casefold() == name.casefold()]
        if not places and len(self.columns) != 1:
            raise DatasetError(f"The data has no column “{name}”. Its columns are {listing(self.columns)}.")
        return [row[places[0] if places else 0] for row in self.rows]

    def cells_at(self, place: int) -> list[str]:
        """Those of one column, without the spaces round them."""
        return [row[place].strip() for row in self.rows]
