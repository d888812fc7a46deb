"""A chart in small, for a tile. It is painted by hand, because pyqtgraph would slow the first window."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from ui.charts.colours import colour_of
from ui.theme import theme, translucent
from ui.widgets.texts.fitting import fitted
from workbench.reports.charts import Axis, Mark, Rows, Scatter

_LINE = 14  # pixels for a line of text
_WIDEST_BAR = 44
_NARROWEST_NAME = 36
_MOST_IN_A_LEGEND = 3
_SWATCH = 11
_GAP = 8


class Thumbnail(QWidget):
    """Rows stand upright in it, with their names along the bottom. What has no room is not written."""

    def __init__(self, figure: Rows | Scatter | None = None) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.figure = figure

    def put(self, figure: Rows | Scatter | None) -> None:
        self.figure = figure
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.figure and self.figure.marks and self.height() > 5 * _LINE:
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                _Sketch(painter, self.figure, QRectF(self.rect())).draw()


def short_figure(value: float, axis: Axis) -> str:
    """A few failures are never rounded to none."""
    shown = value * axis.factor
    if axis.unit == "%" and 0 < shown <= 0.5:
        return "<1%"
    if axis.unit == "%" and 99.5 <= shown < 100:
        return ">99%"
    digits = 0 if axis.unit or abs(shown) >= 100 else 1
    return f"{shown:,.{digits}f}{axis.unit}".replace("-", "−")


class _Sketch:
    def __init__(self, painter: QPainter, figure: Rows | Scatter, room: QRectF) -> None:
        self._painter = painter
        self._figure = figure
        if isinstance(figure, Rows):
            self._names, self._axis = figure.names, figure.axis
            self._marks: Sequence[Mark] = [replace(mark, x=mark.y, y=mark.x) for mark in figure.marks]
        else:
            self._names, self._axis = figure.across.names, figure.up
            self._marks = figure.marks
        self._series = sorted({mark.series for mark in figure.marks})
        self._slot = room.width() / max(1, len(self._names))
        self._step = min(_WIDEST_BAR, 0.9 * self._slot / len(self._series))
        font = painter.font()
        font.setPixelSize(11)
        painter.setFont(font)
        self._name_lines = [self._lines_of(name) for name in self._names if self._slot >= _NARROWEST_NAME]
        below = _LINE * max(map(len, self._name_lines), default=0)
        has_legend = 1 < len(self._series) <= _MOST_IN_A_LEGEND
        self._legend = {series: figure.series[series] for series in self._series if has_legend}
        self._legend_width = sum(_SWATCH + self._width_of(name) + _GAP for name in self._legend.values())
        self._has_legend_below = has_legend and self._width_of(figure.title) + self._legend_width > room.width()
        above = _LINE * (3 if self._has_legend_below else 2)
        self._plot = room.adjusted(0, above + 2, 0, -below - 2)

    def draw(self) -> None:
        plot = self._plot
        self._write_heading()
        self._rule(plot.bottom(), QPen(QColor(theme.colours.line)))
        if isinstance(self._figure, Rows) and self._figure.line:
            self._rule(self._y(self._figure.line[0]), QPen(QColor(theme.colours.faint), 1, Qt.PenStyle.DashLine))
        for series in self._series:
            marks = [mark for mark in self._marks if mark.series == series]
            if isinstance(self._figure, Rows) and self._figure.bars:
                self._bars(marks, self._colour(series))
            else:
                self._dots(marks, self._colour(series))
        for place, lines in enumerate(self._name_lines):
            for number, line in enumerate(lines):
                self._write(line, QRectF(place * self._slot, plot.bottom() + 2 + number * _LINE, self._slot, _LINE))

    def _lines_of(self, name: str) -> list[str]:
        """One, or two if it is too long for its place."""
        words = name.split()
        fitting = len(words)
        while fitting > 1 and self._width_of(" ".join(words[:fitting])) > self._slot:
            fitting -= 1
        return [" ".join(line) for line in (words[:fitting], words[fitting:]) if line]

    def _write_heading(self) -> None:
        """The legend stands at the title's right, or on a line of its own where both do not fit."""
        room = self._plot.width()
        self._write(self._figure.title, QRectF(0, 0, room, _LINE), Qt.AlignmentFlag.AlignLeft)
        left, top = (0.0, _LINE) if self._has_legend_below else (room - self._legend_width + _GAP, 0)
        for series, name in self._legend.items():
            wide: float = self._width_of(name)
            if self._legend_width > room:
                wide = min(wide, room / len(self._legend) - _SWATCH - _GAP)
            self._painter.fillRect(QRectF(left, top + 4, 8, 8), self._colour(series))
            self._write(name, QRectF(left + _SWATCH, top, wide, _LINE), Qt.AlignmentFlag.AlignLeft)
            left += _SWATCH + wide + _GAP

    def _bars(self, marks: Sequence[Mark], colour: QColor) -> None:
        self._painter.setBrush(translucent(colour.name(), 0.85))
        for mark in marks:
            top = min(self._y(mark.y), self._plot.bottom() - 1.5)
            bar = QRectF(self._x(mark) - 0.44 * self._step, top, 0.88 * self._step, self._plot.bottom() - top)
            self._painter.setPen(Qt.PenStyle.NoPen)
            self._painter.drawRoundedRect(bar, 2, 2)
            if mark.interval:
                self._whisker(mark, QColor(theme.colours.soft))
                top = min(top, self._y(mark.interval.high))
            figure = short_figure(mark.y, self._axis)
            if self._width_of(figure) <= (self._step + 2 if len(self._series) > 1 else self._slot):
                self._write(figure, QRectF(self._x(mark) - self._step, top - _LINE, 2 * self._step, _LINE))

    def _dots(self, marks: Sequence[Mark], colour: QColor) -> None:
        painter = self._painter
        points = [QPointF(self._x(mark), self._y(mark.y)) for mark in marks]
        painter.setPen(QPen(colour, 1.5))
        if isinstance(self._figure, Scatter) and self._figure.joined:
            painter.drawPolyline(points)
        for mark, point in zip(marks, points, strict=True):
            self._whisker(mark, colour)
            painter.setPen(QPen(colour, 1.5))
            painter.setBrush(colour if mark.strength else QColor(theme.colours.surface))
            painter.drawEllipse(point, 3.5, 3.5)
            figure = short_figure(mark.y, self._axis)
            if len(self._series) == 1 and self._width_of(figure) + 6 < self._slot / 2:
                beside = QRectF(point.x() + 6, point.y() - _LINE - 2, self._slot / 2, _LINE)
                self._write(figure, beside, Qt.AlignmentFlag.AlignLeft)

    def _whisker(self, mark: Mark, colour: QColor) -> None:
        if mark.interval:
            low, high = map(self._y, mark.interval)
            self._painter.setPen(QPen(colour, 1.5))
            self._painter.drawLine(QPointF(self._x(mark), low), QPointF(self._x(mark), high))

    def _x(self, mark: Mark) -> float:
        is_grouped = isinstance(self._figure, Rows)  # a scatter's marks already stand apart
        offset = self._series.index(mark.series) - (len(self._series) - 1) / 2 if is_grouped else 0
        return (mark.x + 0.5) * self._slot + offset * self._step

    def _y(self, value: float) -> float:
        share = (value - self._axis.low) / (self._axis.high - self._axis.low or 1)
        return self._plot.bottom() - min(1, max(0, share)) * self._plot.height()

    def _colour(self, series: int) -> QColor:
        return QColor(colour_of(self._figure, series, theme.colours))

    def _rule(self, y: float, pen: QPen) -> None:
        self._painter.setPen(pen)
        self._painter.drawLine(QPointF(0, y), QPointF(self._plot.width(), y))

    def _width_of(self, text: str) -> int:
        return self._painter.fontMetrics().horizontalAdvance(text) + 2

    def _write(self, text: str, box: QRectF, side: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignHCenter) -> None:
        shown = fitted(" ".join(text.split()), self._painter.fontMetrics(), int(box.width()))
        self._painter.setPen(QColor(theme.colours.soft))
        self._painter.drawText(box, side | Qt.AlignmentFlag.AlignVCenter, shown)
