"""A Word document's text in reading order, with Markdown's marks for its structure. It is read in a child process."""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from workbench.documents.content import DocumentError, DocumentText
from workbench.documents.word_lists import ListLabels, W, value_of
from workbench.system import limits

# Text that was deleted or moved under Track Changes, and the copy of a drawing that is kept for old programs.
_UNREAD = {
    f"{W}del",
    f"{W}moveFrom",
    f"{W}pPr",
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",
}
_SIGNS = {f"{W}tab": "\t", f"{W}ptab": "\t", f"{W}br": "\n", f"{W}cr": "\n", f"{W}noBreakHyphen": "-"}
_TEXTS = {f"{W}t", "{http://schemas.openxmlformats.org/officeDocument/2006/math}t"}
_NOTE_MARKS = {f"{W}footnoteReference": "", f"{W}endnoteReference": "e"}
_HEADING = re.compile(r"heading (\d)", re.IGNORECASE)
_MOST_UNPACKED = 10 * limits.DOCUMENT_BYTES


def read_word(path: Path) -> DocumentText:
    import docx

    try:
        _check_archive(path)
        document = docx.Document(str(path))
        text = _WordReader(document.part).text()
    except (DocumentError, MemoryError):
        raise
    except Exception as error:  # python-docx has no error class of its own
        raise DocumentError(
            f"{path.name} is damaged, or is no Word document. Save it as .docx or as PDF, and attach that."
        ) from error
    if not text.strip() and len(document.inline_shapes):
        raise DocumentError(f"{path.name} holds only pictures, such as a scan, with no text to read.")
    return DocumentText(text)


def _check_archive(path: Path) -> None:
    with zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > _MOST_UNPACKED:
            raise DocumentError(f"{path.name} unpacks past the limit of {_MOST_UNPACKED // 10**6} MB. Save it as text.")


class _WordReader:
    def __init__(self, main_part: Any) -> None:
        self._main_part = main_part
        self._styles = {style.get(f"{W}styleId"): style for style in main_part.styles.element.iter(f"{W}style")}
        self._labels = ListLabels(self._parts("numbering"), self._styles)

    def text(self) -> str:
        """What each page has at its head and foot stands once, before and after the body."""
        headers = dict.fromkeys(map(self._blocks_in, self._parts("header")))
        body = self._blocks_in(self._main_part.element)
        footers = dict.fromkeys(map(self._blocks_in, self._parts("footer")))
        notes = [*self._notes("footnotes", ""), *self._notes("endnotes", "e")]
        return "\n\n".join([*headers, body, *notes, *footers])

    def _parts(self, kind: str) -> list[Any]:
        from docx.oxml.parser import parse_xml

        roots = []
        for relation in self._main_part.rels.values():
            if relation.reltype.endswith(f"/{kind}") and not relation.is_external:
                roots.append(parse_xml(relation.target_part.blob))
        return roots

    def _notes(self, kind: str, prefix: str) -> Iterator[str]:
        for part in self._parts(kind):
            for note in part:
                if text := self._blocks_in(note).strip():
                    yield f"[^{prefix}{note.get(f'{W}id')}]: {text}"

    def _blocks_in(self, container: Any) -> str:
        blocks = []
        for element in _nearest(container, {f"{W}p", f"{W}tbl"}):
            blocks.append(self._paragraph(element) if element.tag == f"{W}p" else self._table(element))
        return "\n".join(blocks)

    def _paragraph(self, paragraph: Any) -> str:
        """Its text boxes follow it."""
        words = []
        boxes = []
        for element in _nearest(paragraph, {*_TEXTS, *_SIGNS, *_NOTE_MARKS, f"{W}txbxContent"}):
            if element.tag in _TEXTS:
                words.append(element.text or "")
            elif element.tag in _SIGNS:
                words.append(_SIGNS[element.tag])
            elif element.tag in _NOTE_MARKS:
                words.append(f"[^{_NOTE_MARKS[element.tag]}{element.get(f'{W}id')}]")
            else:
                boxes.append(self._blocks_in(element))
        line = "".join(words).strip()
        if line:
            line = self._with_marks(paragraph, line)
        return "\n".join([line, *boxes])

    def _with_marks(self, paragraph: Any, line: str) -> str:
        label = self._labels.next_for(paragraph)
        style = self._styles.get(value_of(paragraph, "pPr/pStyle"))
        heading = _HEADING.fullmatch(value_of(style, "name") or "")
        if heading:
            return f"\n{'#' * int(heading[1])} {label.lstrip()}{line}"
        return f"{label}{line}"

    def _table(self, table: Any) -> str:
        """A cell that is merged down is repeated, so that each row is true by itself."""
        lines = []
        above: list[str] = []
        for row in _nearest(table, {f"{W}tr"}):
            if row.find(f"{W}trPr/{W}del") is not None:
                continue
            cells = [""] * int(value_of(row, "trPr/gridBefore") or 0)
            for cell in _nearest(row, {f"{W}tc"}):
                text = " ".join(self._blocks_in(cell).split())
                if _continues_a_merge(cell) and len(cells) < len(above):
                    text = above[len(cells)]
                cells += [text] * int(value_of(cell, "tcPr/gridSpan") or 1)
            lines.append(f"| {' | '.join(cells)} |")
            above = cells
        return "\n".join(["", *lines, ""])


def _nearest(element: Any, tags: set[str]) -> Iterator[Any]:
    """Those with these tags, inside whatever wraps them, such as a link or a form's field."""
    for child in element:
        if child.tag in tags:
            yield child
        elif child.tag not in _UNREAD and not _is_hidden(child):
            yield from _nearest(child, tags)


def _is_hidden(element: Any) -> bool:
    mark = element.find(f"{W}rPr/{W}vanish")
    return mark is not None and mark.get(f"{W}val") not in ("0", "false")


def _continues_a_merge(cell: Any) -> bool:
    merge = cell.find(f"{W}tcPr/{W}vMerge")
    return merge is not None and merge.get(f"{W}val") != "restart"
