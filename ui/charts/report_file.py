"""The report as a web page or a PDF, and the summary as one page of PDF."""

import re
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QPageLayout,
    QPageSize,
    QPainter,
    QPalette,
    QPdfWriter,
    QTextDocument,
)

from ui.charts import pictures
from ui.theme import LIGHT
from workbench.reports.charts import Figure
from workbench.reports.document.report import in_parts, report_figures, report_page
from workbench.runs.results import Results
from workbench.system.saving import replacing

_FOOTER = 30


def write_report(results: Results, path: Path, figures: list[Figure] | None = None) -> None:
    figures = report_figures(results) if figures is None else figures
    drawn = [(part, pictures.png_of(part)) for figure in figures for part in in_parts(figure)]
    page = report_page(results, drawn, pictures.WIDTH)
    content = _pdf(page, results.name) if path.suffix.lower() == ".pdf" else page.encode()
    with replacing(path) as draft:
        draft.write_bytes(content)


def write_one_page(page: str, title: str, path: Path) -> None:
    """What would not fit is laid out on a larger sheet, and so comes out smaller."""
    buffer, writer = _paper(title)
    document = QTextDocument(documentMargin=0, useDesignMetrics=True)
    document.setHtml(page)
    document.setTextWidth(pictures.WIDTH)
    while document.size().height() > document.textWidth() * writer.height() / writer.width():
        document.setTextWidth(1.03 * document.textWidth())
    context = QAbstractTextDocumentLayout.PaintContext()
    context.palette = QPalette(QColor("white"))
    with QPainter(writer) as painter:
        scale = writer.width() / document.textWidth()
        painter.scale(scale, scale)
        document.documentLayout().draw(painter, context)
    with replacing(path) as draft:
        draft.write_bytes(bytes(buffer.data().data()))


def _paper(title: str) -> tuple[QBuffer, QPdfWriter]:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator("Tonebench")
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF(20, 18, 20, 12), QPageLayout.Unit.Millimeter)
    return buffer, writer


def _pdf(page: str, title: str) -> bytes:
    """Laid out at the web page's width, then scaled to the paper."""
    buffer, writer = _paper(title)
    scale = writer.width() / pictures.WIDTH
    height = writer.height() / scale - _FOOTER
    document = QTextDocument(documentMargin=0, useDesignMetrics=True)
    document.setHtml(re.sub(r'<style media="screen".*?</style>', "", page, count=1, flags=re.DOTALL))
    document.setPageSize(QSizeF(pictures.WIDTH, height))
    with QPainter(writer) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        painter.scale(scale, scale)
        for number in range(document.pageCount()):
            if number:
                writer.newPage()
            context = QAbstractTextDocumentLayout.PaintContext()
            context.clip = QRectF(0, number * height, pictures.WIDTH, height)
            context.palette = QPalette(QColor("white"))
            painter.save()
            painter.translate(0, -number * height)
            painter.setClipRect(context.clip)
            document.documentLayout().draw(painter, context)
            painter.restore()
            font = document.defaultFont()
            font.setPixelSize(11)
            painter.setFont(font)
            painter.setPen(QColor(LIGHT.soft))
            footer = QRectF(0, height, pictures.WIDTH, _FOOTER)
            painter.drawText(footer, Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom, str(number + 1))
    return bytes(buffer.data().data())
