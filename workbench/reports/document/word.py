"""A paper as a Word document. Its look lies in named styles, so that one change in Word restyles all of it."""

import io
import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH as Align
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.oxml.xmlchemy import BaseOxmlElement
from docx.shared import Inches, Pt, RGBColor
from docx.table import _Row
from docx.text.paragraph import Paragraph as WordParagraph

from workbench.reports.document import blocks
from workbench.reports.document.blocks import Italic, Paper, Spanner, Subscript, Text, plain, spans_of
from workbench.system.saving import save_bytes

SUFFIX = ".docx"
_TEXT_INCHES = 6.5
_TALLEST_PICTURE = Inches(7.2)
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_CELL_PADDING = 3  # in characters
_WIDEST_COLUMN = 44


class _Style(NamedTuple):
    size: float = 12
    spacing: float = 2
    align: Align = Align.LEFT
    bold: bool = False
    italic: bool = False
    first_line: float = 0  # inches
    left: float = 0
    before: float = 0  # points
    after: float = 0
    keeps_with_next: bool = False
    stays_whole: bool = False
    font: str = "Times New Roman"


_STYLES = {
    "Normal": _Style(),
    "Body Text": _Style(first_line=0.5),
    "Title": _Style(align=Align.CENTER, bold=True, before=96, after=24),
    "Byline": _Style(align=Align.CENTER),
    "Header": _Style(spacing=1, align=Align.RIGHT),
    "Heading 1": _Style(align=Align.CENTER, bold=True, keeps_with_next=True),
    "Heading 2": _Style(bold=True, keeps_with_next=True),
    "Heading 3": _Style(bold=True, italic=True, keeps_with_next=True),
    "List Bullet": _Style(left=0.75, first_line=-0.25),
    "Bibliography": _Style(left=0.5, first_line=-0.5),
    "Caption": _Style(bold=True, before=12, keeps_with_next=True),
    "Caption Title": _Style(italic=True, keeps_with_next=True),
    "Figure": _Style(spacing=1, keeps_with_next=True),
    "Table Text": _Style(size=9.5, spacing=1, before=2, after=2),
    "Note": _Style(size=10, spacing=1, before=6, after=18, stays_whole=True),
    "Wording Label": _Style(size=10, spacing=1, italic=True, left=0.5, after=2, keeps_with_next=True),
    "Wording": _Style(size=10, spacing=1, left=0.5, after=10, font="Courier New"),
}


def write_word(paper: Paper, pictures: Sequence[bytes], path: Path) -> None:
    """`pictures` are PNG files, one for each of the paper's figures."""
    document = _blank(paper.title)
    _write(document.add_paragraph(style="Title"), paper.title)
    for line in paper.byline:
        _write(document.add_paragraph(style="Byline"), line)
    waiting = iter(pictures)
    for block in paper.blocks:
        _add(document, block, waiting)
    packed = io.BytesIO()
    document.save(packed)
    save_bytes(path, packed.getvalue())


def _blank(title: str) -> Document:
    document = docx.Document()
    about = document.core_properties
    about.title = _fit_for_xml(title)[:255]
    about.author = about.comments = ""
    about.created = about.modified = datetime.now(UTC)
    section = document.sections[0]
    section.left_margin = section.right_margin = section.top_margin = section.bottom_margin = Inches(1)
    for name, style in _STYLES.items():
        _define(document, name, style)
    number = _element("w:fldSimple", instr="PAGE")
    header = section.header.paragraphs[0]
    number.append(header.add_run("1")._r)
    header._p.append(number)
    for old in document.settings.element.xpath("//w:compatSetting[@w:name='compatibilityMode']"):
        old.set(qn("w:val"), "15")  # or Word opens it in its compatibility mode
    return document


def _define(document: Document, name: str, look: _Style) -> None:
    styles = document.styles
    style = styles[name] if name in styles else styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
    for inherited in style.element.xpath("w:rPr | w:pPr/w:pBdr | w:pPr/w:contextualSpacing"):
        inherited.getparent().remove(inherited)
    style.font.name = look.font
    style.font.size = Pt(look.size)
    style.font.bold = look.bold
    style.font.italic = look.italic
    style.font.color.rgb = RGBColor(0, 0, 0)
    layout = style.paragraph_format
    layout.alignment = look.align
    layout.line_spacing = look.spacing
    layout.first_line_indent = Inches(look.first_line)
    layout.left_indent = Inches(look.left)
    layout.space_before = Pt(look.before)
    layout.space_after = Pt(look.after)
    layout.keep_with_next = look.keeps_with_next
    layout.keep_together = look.stays_whole
    layout.widow_control = True


def _add(document: Document, block: blocks.Block, pictures: Iterator[bytes]) -> None:
    def paragraph(style: str, text: Text) -> WordParagraph:
        return _write(document.add_paragraph(style=style), text)

    match block:
        case blocks.Heading():
            heading = paragraph(f"Heading {block.level}", block.text)
            heading.paragraph_format.page_break_before = block.on_new_page or None
        case blocks.Paragraph():
            paragraph("Body Text", block.text)
        case blocks.Bullet():
            paragraph("List Bullet", block.text)
        case blocks.Reference():
            paragraph("Bibliography", block.text)
        case blocks.Verbatim():
            paragraph("Wording Label", block.label)
            paragraph("Wording", block.text)
        case blocks.Table():
            paragraph("Caption", block.label)
            paragraph("Caption Title", block.title)
            _add_table(document, block)
            paragraph("Note", _as_note(block.note))
        case blocks.Picture():
            paragraph("Caption", block.label)
            paragraph("Caption Title", block.figure.title)
            _add_picture(paragraph("Figure", ""), next(pictures), f"{block.figure.title}. {block.figure.caption}")
            paragraph("Note", _as_note(block.figure.caption))


def _as_note(text: Text) -> Text:
    return (Italic("Note."), " ", *spans_of(text)) if text else ""


def _write(paragraph: WordParagraph, text: Text) -> WordParagraph:
    for span in spans_of(text):
        run = paragraph.add_run(_fit_for_xml(span if isinstance(span, str) else span.text))
        if isinstance(span, Italic):
            run.italic = True
        elif isinstance(span, Subscript):
            run.font.subscript = True
    return paragraph


def _fit_for_xml(text: str) -> str:
    return _NOT_IN_XML.sub("\ufffd", text.replace("\r\n", "\n"))


def _add_picture(paragraph: WordParagraph, png: bytes, description: str) -> None:
    picture = paragraph.add_run().add_picture(io.BytesIO(png), width=Inches(_TEXT_INCHES))
    if picture.height > _TALLEST_PICTURE:
        picture.width = Inches(_TEXT_INCHES * _TALLEST_PICTURE / picture.height)
        picture.height = _TALLEST_PICTURE
    picture._inline.docPr.set("descr", _fit_for_xml(description))


def _add_table(document: Document, block: blocks.Table) -> None:
    """It has rules only above and below its heading and at its end. A short one stays on one page with its note."""
    table = document.add_table(0, len(block.columns))
    table.autofit = False
    for column, inches in zip(table.columns, _widths(block), strict=True):
        column.width = Inches(inches)
    style = document.styles["Table Text"].style_id
    is_short = block.has_numbers and len(block.rows) <= 20
    lines = [block.columns, *block.rows]
    for number, line in enumerate(lines):
        row = table.add_row()
        cells = row.cells
        if isinstance(line, Spanner):
            cells[0].merge(cells[-1])
        texts = [(Italic(line.text),)] if isinstance(line, Spanner) else line
        is_last = number == len(lines) - 1
        for place, (cell, text) in enumerate(zip(cells, texts, strict=False)):
            paragraph = _write(cell.paragraphs[0], text)
            paragraph._p.style = style  # looking it up by name for every cell is slow
            if place and block.has_numbers:
                paragraph.alignment = Align.CENTER
            if is_short or number == 0 or is_last or isinstance(line, Spanner):
                paragraph.paragraph_format.keep_with_next = True
        if block.has_numbers:
            row._tr.get_or_add_trPr().append(_element("w:cantSplit"))
        if number == 0:
            row._tr.get_or_add_trPr().append(_element("w:tblHeader"))
            _rule(row, "top", "bottom")
        elif is_last:
            _rule(row, "bottom")


def _widths(block: blocks.Table) -> list[float]:
    """In inches. A column gets room for its longest word first, and then a share of the rest for its longest text."""
    rows = [row for row in block.rows if not isinstance(row, Spanner)]
    least = []
    wished = []
    for heading, *cells in zip(block.columns, *rows, strict=True):
        texts = [plain(cell) for cell in cells]
        words = [word for text in (plain(heading), *texts) for word in re.split("[ \n]", text)]
        least.append(min(max(map(len, words)), _WIDEST_COLUMN / 2) + _CELL_PADDING)
        wished.append(max(least[-1], min(max(map(len, texts), default=0), _WIDEST_COLUMN) + _CELL_PADDING))
    room = _TEXT_INCHES * 15  # characters
    share = min(1, max(0, room - sum(least)) / max(1, sum(wished) - sum(least)))
    sizes = [low + share * (high - low) for low, high in zip(least, wished, strict=True)]
    return [_TEXT_INCHES * size / sum(sizes) for size in sizes]


def _rule(row: _Row, *sides: str) -> None:
    for cell in row._tr.tc_lst:
        borders = _element("w:tcBorders")
        borders.extend(_element(f"w:{side}", val="single", sz="6", color="000000") for side in sides)
        cell.get_or_add_tcPr().append(borders)


def _element(tag: str, **attributes: str) -> BaseOxmlElement:
    """For what python-docx has no word of its own."""
    made: BaseOxmlElement = OxmlElement(tag, {qn(f"w:{name}"): value for name, value in attributes.items()})
    return made
