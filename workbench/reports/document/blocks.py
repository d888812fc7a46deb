"""A document as a list of blocks. All their text is plain text, and only `Styled` sets any of it apart."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from workbench.reports.charts.figures import Figure, Sheet

Emphasis = Literal["text", "italic", "bold", "subscript", "soft", "good", "bad", "warning"]


@dataclass(frozen=True, slots=True)
class Styled:
    """Some words that look unlike those round them."""

    text: str
    emphasis: Emphasis


Span = str | Styled
Text = str | tuple[Span, ...]


@dataclass(frozen=True, slots=True)
class Heading:
    """It opens a section, or at level 2 a part of one."""

    text: str
    level: int = 1
    on_new_page: bool = False


@dataclass(frozen=True, slots=True)
class Paragraph:
    """Running text. A remark is in small print."""

    text: Text
    role: Literal["body", "remark", "bullet", "reference"] = "body"


@dataclass(frozen=True, slots=True)
class Callout:
    """A headline and its sentences, set apart so that they are read first."""

    headline: str
    sentences: Sequence[str]
    label: str = ""  # whom it is about


@dataclass(frozen=True, slots=True)
class Verbatim:
    """A user's text, with its lines and spaces kept as they are."""

    label: Text
    text: str


@dataclass(frozen=True, slots=True)
class Abreast:
    """Texts to compare, each under its label."""

    labels: Sequence[Text]
    texts: Sequence[str]


@dataclass(frozen=True, slots=True)
class Spanner:
    """A row that names the rows under it."""

    text: str


TableRow = Sequence[Text] | Spanner


@dataclass(frozen=True, slots=True, kw_only=True)
class Tabulation:
    """A table. Without `columns` it has no heading row."""

    rows: Sequence[TableRow]
    columns: Sequence[Text] = ()
    label: str = ""  # such as "Table 2"
    title: str = ""
    note: Text = ""
    has_numbers: bool = False  # if so, a paper centres every column but the first
    shares: Sequence[int] = ()  # of the page's width in per cent, for the first columns, to line tables up


@dataclass(frozen=True, slots=True)
class Picture:
    """A chart. With a label its title and caption are text of the document, and without one they are drawn in it."""

    figure: Figure
    label: str = ""

    @property
    def description(self) -> str:
        return f"{self.figure.title}. {self.figure.caption}"

    @property
    def drawn(self) -> Figure:
        return replace(self.figure, title="", caption="") if self.label else self.figure


Block = Heading | Paragraph | Callout | Verbatim | Abreast | Tabulation | Picture


@dataclass(slots=True)
class ReportDocument:
    """Sections add their blocks to it in reading order."""

    title: str
    byline: list[str]
    is_one_page: bool = False  # if so, a PDF of it is made smaller until it fits
    blocks: list[Block] = field(default_factory=list)
    works: set[str] = field(default_factory=set)  # those that are cited, each as its whole reference

    @property
    def numbered_tables(self) -> int:
        return sum(isinstance(block, Tabulation) and bool(block.label) for block in self.blocks)

    @property
    def next_table(self) -> str:
        return f"Table {self.numbered_tables + 1}"

    @property
    def figures(self) -> list[Figure]:
        """A writer needs a PNG file of each."""
        return [block.drawn for block in self.blocks if isinstance(block, Picture)]

    def add(self, *blocks: Block) -> None:
        self.blocks += blocks

    def say(self, *spans: Span) -> None:
        """Add a paragraph, unless it would be empty."""
        if any(spans):
            self.add(Paragraph(spans))

    def add_list(self, points: Iterable[str]) -> None:
        for point in points:
            self.add(Paragraph(point, "bullet"))

    def add_table(
        self,
        title: str,
        columns: Sequence[Text],
        rows: Sequence[TableRow],
        *,
        note: Text = "",
        has_numbers: bool = True,
    ) -> None:
        """It gets the next number."""
        label = self.next_table
        self.add(Tabulation(label=label, title=title, columns=columns, rows=rows, note=note, has_numbers=has_numbers))


def italic(text: str) -> Styled:
    return Styled(text, "italic")


def bold(text: str) -> Styled:
    return Styled(text, "bold")


def spans_of(text: Text) -> list[Styled]:
    spans = (text,) if isinstance(text, str) else text
    return [Styled(span, "text") if isinstance(span, str) else span for span in spans]


def rows_of(sheet: Sheet) -> list[list[str]]:
    rows = []
    for row in sheet.rows:
        rows.append(["" if value is None else str(value) for value in row])
    return rows
