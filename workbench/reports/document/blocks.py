"""A document as a list of blocks. All their text is plain text, and only `Italic` and `Subscript` mark any."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from workbench.reports.charts.figures import Figure


@dataclass(frozen=True, slots=True)
class Italic:
    text: str


@dataclass(frozen=True, slots=True)
class Subscript:
    text: str


Span = str | Italic | Subscript
Text = str | tuple[Span, ...]


@dataclass(frozen=True, slots=True)
class Heading:
    text: str
    level: int = 1
    on_new_page: bool = False


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: Text


@dataclass(frozen=True, slots=True)
class Bullet:
    text: Text


@dataclass(frozen=True, slots=True)
class Verbatim:
    """A user's text, with its lines kept as they are."""

    label: str
    text: str


@dataclass(frozen=True, slots=True)
class Reference:
    text: Text


@dataclass(frozen=True, slots=True)
class Spanner:
    """A row that names the rows under it."""

    text: str


Row = Sequence[Text] | Spanner


@dataclass(frozen=True, slots=True)
class Table:
    label: str  # such as "Table 2"
    title: str
    columns: Sequence[Text]
    rows: Sequence[Row]
    note: Text = ""
    has_numbers: bool = True  # if so, every column but the first is centred


@dataclass(frozen=True, slots=True)
class Picture:
    label: str
    figure: Figure


Block = Heading | Paragraph | Bullet | Verbatim | Reference | Table | Picture


@dataclass(slots=True)
class Paper:
    """Sections add to it in reading order, and it numbers their tables and figures."""

    title: str
    byline: list[str]
    blocks: list[Block] = field(default_factory=list)
    works: set[str] = field(default_factory=set)  # those that are cited, each as its whole reference

    @property
    def tables(self) -> int:
        return sum(isinstance(block, Table) for block in self.blocks)

    @property
    def next_table(self) -> str:
        return f"Table {self.tables + 1}"

    @property
    def next_figure(self) -> str:
        return f"Figure {1 + len(self.figures)}"

    @property
    def figures(self) -> list[Figure]:
        """As they are to be drawn: without title and caption, which the document has as text."""
        return [replace(each.figure, title="", caption="") for each in self.blocks if isinstance(each, Picture)]

    def add(self, *blocks: Block) -> None:
        self.blocks += blocks

    def say(self, *spans: Span) -> None:
        """Add a paragraph, unless it would be empty."""
        if any(spans):
            self.add(Paragraph(spans))


def spans_of(text: Text) -> tuple[Span, ...]:
    return (text,) if isinstance(text, str) else text


def plain(text: Text) -> str:
    return "".join(span if isinstance(span, str) else span.text for span in spans_of(text))
