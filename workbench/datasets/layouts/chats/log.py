"""A log's conversations as its layout finds them, before it is settled who is who."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from workbench.chat import Part, Text
from workbench.datasets.layouts.file_layout import FileLayout
from workbench.datasets.omissions import Omissions
from workbench.datasets.pictures.album import Album
from workbench.datasets.roles.column_names import plain
from workbench.datasets.table import LogOptions, ReadOptions, Table

Cells = dict[str, str]  # by column
SAMPLE = 200  # rows, by which a layout knows its files


@dataclass(slots=True)
class Line:
    """One message. `speaker` is spelt as in the log: a role, or somebody's name."""

    speaker: str
    parts: list[Part]
    flaw: str = ""  # why it cannot be sent; it completes "a conversation …"
    cells: Cells = field(default_factory=dict)  # of its own row, where it has one

    @property
    def text(self) -> str:
        return "\n\n".join(part.text for part in self.parts if isinstance(part, Text))


@dataclass(slots=True)
class Chat:
    """One conversation, with the log's other columns."""

    id: str
    lines: list[Line]
    cells: Cells = field(default_factory=dict)
    tools: str = ""  # as a dataset's cell holds them


@dataclass(frozen=True, slots=True)
class Log:
    """`chats` is read only when it is needed, and once."""

    kind: str  # it completes "Read as"
    chats: Iterable[Chat]
    used: LogOptions = field(default_factory=LogOptions)  # the columns that the layout chose


class ChatLayout(FileLayout[Log]):
    """One way to write conversations down. An instance reads one file."""

    def __init__(self, options: ReadOptions, album: Album, omissions: Omissions) -> None:
        self.options = options
        self.choices = options.log
        self.album = album
        self.omissions = omissions


def records_of(table: Table) -> Iterator[Cells]:
    for row in table.rows:
        yield dict(zip(table.columns, row, strict=True))


def sample_cells(table: Table) -> dict[str, list[str]]:
    """Those that are not empty, by column: of the first rows, and of some that are spread over the rest."""
    rows = [*table.rows[:SAMPLE], *table.rows[SAMPLE :: len(table.rows) // SAMPLE + 1]]
    cells = {}
    for place, column in enumerate(table.columns):
        cells[column] = [row[place].strip() for row in rows if row[place].strip()]
    return cells


def column_named(columns: Iterable[str], names: Iterable[str]) -> str | None:
    """The first of `names` that a column has, however it is spelt."""
    by_name = {plain(column): column for column in reversed(list(columns))}
    return next((by_name[name] for name in names if name in by_name), None)


def without(cells: Cells, *columns: str | None) -> Cells:
    return {column: cell for column, cell in cells.items() if column not in columns}
