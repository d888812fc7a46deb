"""A figure as a picture to take away: always on white, whatever the theme."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from ui.charts.chart import Chart
from ui.theme import LIGHT
from workbench.reports.charts import Figure
from workbench.system import UserError, replacing

SUFFIXES = (".png", ".svg", ".pdf")
_WIDTH = 760
_PAPER_WIDTH = 700  # so that the lettering is 8 points when the picture is 6.5 inches wide
_SHARPNESS = 3  # about 300 dots an inch across a page
_TALLEST = 32_000  # pixels; Qt paints nothing beyond 32,767


def image_of(figure: Figure, width: int = _WIDTH) -> QImage:
    chart = _chart(figure, _SHARPNESS, width)
    if chart.height() * _SHARPNESS > _TALLEST:
        chart.deleteLater()
        raise UserError("This chart has too many rows for one picture. Save it as SVG or PDF, or save the report.")
    image = QImage(chart.size() * _SHARPNESS, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(_SHARPNESS)
    image.fill("white")
    _paint(chart, image)
    return image


def png_of(figure: Figure, width: int = _WIDTH) -> bytes:
    buffer = QBuffer()
    image_of(figure, width).save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def png_for_document(figure: Figure) -> bytes:
    return png_of(figure, _PAPER_WIDTH)


def save_picture(figure: Figure, path: Path) -> None:
    suffix = path.suffix.lower()
    content = png_of(figure) if suffix == ".png" else _drawing_of(figure, pdf=suffix == ".pdf")
    with replacing(path) as draft:
        draft.write_bytes(content)


def _drawing_of(figure: Figure, pdf: bool) -> bytes:
    chart = _chart(figure)
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    device = QPdfWriter(buffer) if pdf else QSvgGenerator()
    device.setResolution(chart.logicalDpiX())
    if isinstance(device, QPdfWriter):
        inches = QSizeF(chart.size()) / chart.logicalDpiX()
        device.setPageSize(QPageSize(inches, QPageSize.Unit.Inch, "", QPageSize.SizeMatchPolicy.ExactMatch))
        device.setPageMargins(QMarginsF())
    else:
        device.setOutputDevice(buffer)
        device.setSize(chart.size())
        device.setViewBox(chart.rect())
    _paint(chart, device)
    return bytes(buffer.data().data())


def _chart(figure: Figure, sharpness: int = 1, width: int = _WIDTH) -> Chart:
    chart = Chart(figure, LIGHT)
    chart.draw(width, sharpness)
    chart.resize(width, chart.height())
    return chart


def _paint(chart: Chart, device: QPaintDevice) -> None:
    with QPainter(device) as painter:
        chart.paint_into(painter, QRectF(0, 0, chart.width(), chart.height()))
    chart.deleteLater()
