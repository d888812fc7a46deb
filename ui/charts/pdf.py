"""A document as a PDF: Qt lays out its web page, which is then scaled to the paper."""

from collections.abc import Sequence

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QFont,
    QPageLayout,
    QPageSize,
    QPainter,
    QPalette,
    QPdfWriter,
    QTextCursor,
    QTextDocument,
    QTextFormat,
)

from ui.theme import LIGHT
from workbench.reports.document import PAGE_WIDTH, ReportDocument, html_of

_FOOTER = 30  # pixels
_ROOM_FOR_A_HEADING = 90  # and the first lines under it


def pdf_of(document: ReportDocument, pictures: Sequence[bytes]) -> bytes:
    """`pictures` are PNG files, one for each of the document's figures."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(document.title)
    writer.setCreator("Tonebench")
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF(20, 18, 20, 12), QPageLayout.Unit.Millimeter)
    text = QTextDocument(documentMargin=0, useDesignMetrics=True)
    font = text.defaultFont()
    font.setFeature(QFont.Tag("liga"), 0)  # else “fi” is one character, and a search for “finding” finds nothing
    text.setDefaultFont(font)
    text.setHtml(html_of(document, pictures, for_print=True))
    shape = writer.height() / writer.width()
    page = _on_one_page(text, shape) if document.is_one_page else _in_pages(text, shape)
    with QPainter(writer) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        scale = writer.width() / page.width()
        painter.scale(scale, scale)
        for number in range(text.pageCount()):
            if number:
                writer.newPage()
            _paint(painter, text, page.translated(0, number * page.height()))
            if not document.is_one_page:
                _paint_number(painter, number + 1, page)
    return bytes(buffer.data().data())


def _on_one_page(text: QTextDocument, shape: float) -> QRectF:
    """What would not fit is laid out on a larger sheet, and so comes out smaller."""
    text.setTextWidth(PAGE_WIDTH)
    while text.size().height() > text.textWidth() * shape:
        text.setTextWidth(1.03 * text.textWidth())
    return QRectF(0, 0, text.textWidth(), text.textWidth() * shape)


def _in_pages(text: QTextDocument, shape: float) -> QRectF:
    """A heading at the foot of a page goes over to the next."""
    height = int(PAGE_WIDTH * shape) - _FOOTER
    text.setPageSize(QSizeF(PAGE_WIDTH, height))
    block = text.begin()
    while block.isValid():
        look = block.blockFormat()
        if look.headingLevel():
            text.pageCount()  # Qt lays out lazily, and loses its place if the text changes before it is through
            top = text.documentLayout().blockBoundingRect(block).top()
            if height - top % height < _ROOM_FOR_A_HEADING:
                look.setPageBreakPolicy(QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore)
                QTextCursor(block).setBlockFormat(look)
        block = block.next()
    return QRectF(0, 0, PAGE_WIDTH, height)


def _paint(painter: QPainter, text: QTextDocument, part: QRectF) -> None:
    context = QAbstractTextDocumentLayout.PaintContext()
    context.clip = part
    context.palette = QPalette(QColor("white"))
    painter.save()
    painter.translate(0, -part.top())
    painter.setClipRect(part)
    text.documentLayout().draw(painter, context)
    painter.restore()


def _paint_number(painter: QPainter, number: int, page: QRectF) -> None:
    font = painter.font()
    font.setPixelSize(11)
    painter.setFont(font)
    painter.setPen(QColor(LIGHT.soft))
    footer = QRectF(0, page.height(), page.width(), _FOOTER)
    painter.drawText(footer, Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom, str(number))
