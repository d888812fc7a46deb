"""A document as a Word file, in APA style. Its look lies in named styles, so that one change restyles it all."""

import io
import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple, assert_never

import docx
from docx.document import Document as WordFile
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH as Align
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.oxml.xmlchemy import BaseOxmlElement
from docx.shared import Inches, Pt, RGBColor
from docx.table import _Row
from docx.text.paragraph import Paragraph as WordParagraph

from workbench.reports.document import blocks
from workbench.reports.document.blocks import ReportDocument, Spanner, Tabulation, Text, bold, italic, spans_of
from workbench.system.safe_writes import save_bytes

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
_PARAGRAPH_STYLES = {"body": "Body Text", "remark": "Note", "bullet": "List Bullet", "reference": "Bibliography"}


def write_word(document: ReportDocument, pictures: Sequence[bytes], path: Path) -> None:
    """`pictures` are PNG files, one for each of the document's figures."""
    file = _blank(document.title)
    _add_paragraph(file, "Title", document.title)
    for line in document.byline:
        _add_paragraph(file, "Byline", line)
    waiting = iter(pictures)
    for block in document.blocks:
        _add(file, block, waiting)
    packed = io.BytesIO()
    file.save(packed)
    save_bytes(path, packed.getvalue())


def _blank(title: str) -> WordFile:
    file = docx.Document()
    about = file.core_properties
    about.title = _fit_for_xml(title)[:255]
    about.author = about.comments = ""
    about.created = about.modified = datetime.now(UTC)
    section = file.sections[0]
    section.left_margin = section.right_margin = section.top_margin = section.bottom_margin = Inches(1)
    for name, style in _STYLES.items():
        _define(file, name, style)
    number = _element("w:fldSimple", instr="PAGE")
    header = section.header.paragraphs[0]
    number.append(header.add_run("1")._r)
    header._p.append(number)
    for old in file.settings.element.xpath("//w:compatSetting[@w:name='compatibilityMode']"):
        old.set(qn("w:val"), "15")  # or Word opens it in its compatibility mode
    return file


def _define(file: WordFile, name: str, look: _Style) -> None:
    styles = file.styles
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


def _add(file: WordFile, block: blocks.Block, pictures: Iterator[bytes]) -> None:
    match block:
        case blocks.Heading():
            heading = _add_paragraph(file, f"Heading {block.level}", block.text)
            heading.paragraph_format.page_break_before = block.on_new_page or None
        case blocks.Paragraph():
            _add_paragraph(file, _PARAGRAPH_STYLES[block.role], block.text)
        case blocks.Callout():
            opening = italic(f"{block.label}. " if block.label else ""), bold(block.headline)
            _add_paragraph(file, "Body Text", (*opening, " ".join(["", *block.sentences])))
        case blocks.Verbatim():
            _add_paragraph(file, "Wording Label", block.label)
            _add_paragraph(file, "Wording", block.text)
        case blocks.Abreast():
            _add_table(file, Tabulation(columns=block.labels, rows=[block.texts]))
        case blocks.Tabulation():
            _add_caption(file, block.label, block.title)
            _add_table(file, block)
            _add_note(file, block.note)
        case blocks.Picture():
            if block.label:
                _add_caption(file, block.label, block.figure.title)
            _add_picture(file.add_paragraph(style="Figure"), next(pictures), block.description)
            _add_note(file, block.figure.caption if block.label else "")
        case _:
            assert_never(block)


def _add_caption(file: WordFile, label: str, title: str) -> None:
    if label:
        _add_paragraph(file, "Caption", label)
    if title:
        _add_paragraph(file, "Caption Title", title)


def _add_note(file: WordFile, text: Text) -> None:
    """An empty one still makes the gap under a table or a figure."""
    _add_paragraph(file, "Note", (italic("Note."), " ", *spans_of(text)) if text else "")


def _add_paragraph(file: WordFile, style: str, text: Text) -> WordParagraph:
    return _write(file.add_paragraph(style=style), text)


def _write(paragraph: WordParagraph, text: Text) -> WordParagraph:
    for span in spans_of(text):
        run = paragraph.add_run(_fit_for_xml(span.text))
        if span.emphasis == "italic":
            run.italic = True
        elif span.emphasis == "subscript":
            run.font.subscript = True
        elif span.emphasis in ("bold", "good", "bad"):
            run.bold = True
    return paragraph


def _fit_for_xml(text: str) -> str:
    return _NOT_IN_XML.sub("\ufffd", text.replace("\r\n", "\n"))


def _add_picture(paragraph: WordParagraph, png: bytes, description: str) -> None:
    picture = paragraph.add_run().add_picture(io.BytesIO(png), width=Inches(_TEXT_INCHES))
    if picture.height > _TALLEST_PICTURE:
        picture.width = Inches(_TEXT_INCHES * _TALLEST_PICTURE / picture.height)
        picture.height = _TALLEST_PICTURE
    picture._inline.docPr.set("descr", _fit_for_xml(description))


def _add_table(file: WordFile, block: Tabulation) -> None:
    """It has rules only above and below its heading and at its end. A short one stays on one page with its note."""
    widths = _widths(block)
    table = file.add_table(0, len(widths))
    table.autofit = False
    for column, inches in zip(table.columns, widths, strict=True):
        column.width = Inches(inches)
    style = file.styles["Table Text"].style_id
    is_short = block.has_numbers and len(block.rows) <= 20
    lines = [block.columns, *block.rows] if block.columns else block.rows
    for number, line in enumerate(lines):
        row = table.add_row()
        cells = row.cells
        if isinstance(line, Spanner):
            cells[0].merge(cells[-1])
        texts = [(italic(line.text),)] if isinstance(line, Spanner) else line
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
        if number == 0 and block.columns:
            row._tr.get_or_add_trPr().append(_element("w:tblHeader"))
            _rule(row, "top", "bottom")
        elif is_last:
            _rule(row, "bottom")


def _widths(block: Tabulation) -> list[float]:
    """In inches. A column gets room for its longest word first, and then a share of the rest for its longest text."""
    rows = [row for row in block.rows if not isinstance(row, Spanner)]
    least = []
    wished = []
    for heading, *cells in zip(block.columns or [""] * len(rows[0]), *rows, strict=True):
        texts = [_plain(cell) for cell in cells]
        words = re.split("[ \n]", " ".join([_plain(heading), *texts]))
        least.append(min(max(map(len, words)), _WIDEST_COLUMN / 2) + _CELL_PADDING)
        wished.append(max(least[-1], min(max(map(len, texts), default=0), _WIDEST_COLUMN) + _CELL_PADDING))
    room = _TEXT_INCHES * 15  # characters
    share = min(1, max(0, room - sum(least)) / max(1, sum(wished) - sum(least)))
    sizes = [low + share * (high - low) for low, high in zip(least, wished, strict=True)]
    return [_TEXT_INCHES * size / sum(sizes) for size in sizes]


def _plain(text: Text) -> str:
    return "".join(span.text for span in spans_of(text))


def _rule(row: _Row, *sides: str) -> None:
    for cell in row._tr.tc_lst:
        borders = _element("w:tcBorders")
        borders.extend(_element(f"w:{side}", val="single", sz="6", color="000000") for side in sides)
        cell.get_or_add_tcPr().append(borders)


def _element(tag: str, **attributes: str) -> BaseOxmlElement:
    """For what python-docx has no word of its own."""
    made: BaseOxmlElement = OxmlElement(tag, {qn(f"w:{name}"): value for name, value in attributes.items()})
    return made
