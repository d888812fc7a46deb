"""What a layout must say and do for Tonebench to find it in a file, and the search among layouts."""

import contextlib
import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from workbench.datasets.formats.allowance import Allowance, check_row_count, values_in_json
from workbench.datasets.formats.compression import text_bytes, unpacked_name
from workbench.datasets.formats.encodings import decode
from workbench.datasets.table import Table
from workbench.system.progress import Progress
from workbench.system.text.json_text import parse_json

Content = TypeVar("Content")
_VALUES_AN_ENTRY = 50  # a trial or a conversation takes about as long to read as this many values
_VALUES_AN_OBJECT = 8  # each may become a model of pydantic's


@dataclass(frozen=True, slots=True)
class SourceFile:
    """The file whose layout is sought."""

    path: Path
    allowance: Allowance
    progress: Progress

    def check_entries(self, entries: int) -> None:
        check_row_count(entries)
        self.allowance.check_values(entries * _VALUES_AN_ENTRY)

    def records_of(self, table: Table) -> list[dict[str, str]]:
        """Each row's filled cells, by column."""
        self.check_entries(len(table.rows))
        self.allowance.check_values(sum(values_in_json("".join(row)) for row in table.rows))
        return [dict(itertools.compress(zip(table.columns, row, strict=True), row)) for row in table.rows]


class FileLayout(Generic[Content]):
    """One program's way to lay out a file. It overrides the methods that suit; each gives None for another's file."""

    suffixes: tuple[str, ...] = ()  # of archives that only this layout can open

    def from_archive(self, source: SourceFile) -> Content | None:
        """For a file with one of its `suffixes`."""

    def from_document(self, source: SourceFile, document: Mapping[str, Any]) -> Content | None:
        """For a file that is one JSON object."""

    def from_table(self, source: SourceFile, table: Table) -> Content | None:
        """For a file of rows, in any format. A cell holds a list or an object as JSON text, which `unpacked` parses."""


def found_in_whole(layouts: Sequence[FileLayout[Content]], source: SourceFile) -> Content | None:
    """Ask this before `found_in_table`, since an archive or a document need not make a table."""
    for layout in layouts:
        if source.path.suffix.lower() in layout.suffixes:
            return layout.from_archive(source)
    if unpacked_name(source.path).suffix.lower() not in {".json", ".txt", ""}:
        return None
    text, _ = decode(text_bytes(source.path, source.progress), None, [])
    if not text.lstrip().startswith("{"):
        return None
    source.allowance.check_values(values_in_document(text))
    try:
        document = parse_json(text)
    except ValueError:
        return None  # the reader of tables says what is wrong with it, if anything
    del text
    return next(filter(None, (layout.from_document(source, document) for layout in layouts)), None)


def found_in_table(layouts: Sequence[FileLayout[Content]], source: SourceFile, table: Table) -> Content | None:
    return next(filter(None, (layout.from_table(source, table) for layout in layouts)), None)


def values_in_document(text: str) -> int:
    return max(values_in_json(text), _VALUES_AN_OBJECT * text.count("{"))


def unpacked(cell: str) -> Any:
    """The list or the object that a cell holds as JSON text, or else the cell."""
    if cell.startswith(("[", "{")):
        with contextlib.suppress(ValueError):
            return parse_json(cell)
    return cell
