"""Puts each kind of figure into a plot."""

import html
import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics
from PySide6.QtWidgets import QGraphicsRectItem

from ui.theme import Colours, translucent
from workbench.reports.charts import Axis, Figure, Grid, Histogram, Mark, Rows, Scatter

_MARK_PIXELS = 26
_CELL_PIXELS = 44
_AXIS_PIXELS = 52
_SYMBOLS = "osdtph"  # so that series differ without colour too


def series_of(figure: Figure) -> dict[int, str]:
    """The named series that have marks."""
    names = figure.series if isinstance(figure, Rows | Scatter) else ()
    drawn = {mark.series for mark in figure.marks}
    return {index: name for index, name in enumerate(names) if name and index in drawn}


def plot_height(figure: Figure) -> int:
    if isinstance(figure, Rows):
        mark_height = 2 * _MARK_PIXELS if figure.specks else _MARK_PIXELS
        return len(figure.names) * (max(1, len(series_of(figure))) * mark_height + 8) + _AXIS_PIXELS + 14
    return len(figure.names) * _CELL_PIXELS + _AXIS_PIXELS if isinstance(figure, Grid) else 250


def _clear_of_its_line(mark: Mark, figure: Scatter) -> tuple[float, float]:
    """The anchor for its text: on the side of its level where it stands, and above or below the line there."""
    is_left = mark.x < round(mark.x)
    line = [other for other in figure.marks if other.series == mark.series and other is not mark]
    beside = [other for other in line if (other.x < mark.x) == is_left]
    neighbour = min(beside, key=lambda other: abs(other.x - mark.x), default=mark)
    return 1.15 if is_left else -0.15, 1.0 if neighbour.y < mark.y else 0.0


class Drawing:
    """`spots` says where each mark lies, in the plot's own coordinates."""

    def __init__(self, figure: Figure, colours: Colours, font: QFont, width: int, sharpness: int) -> None:
        self._sharpness = sharpness
        self.plot = pg.PlotItem(enableMenu=False)
        self.spots = list[tuple[QRectF, Mark]]()
        self._colours = colours
        self._font = font
        self._width = width
        self._metrics = QFontMetrics(font)
        self.plot.setMouseEnabled(False, False)
        self.plot.hideButtons()
        for side in ("left", "bottom", "right"):
            axis = self.plot.getAxis(side)
            axis.setPen(self._pen(colours.edge))
            axis.setTextPen(colours.text)
            axis.setStyle(tickFont=font, tickLength=4, tickTextOffset=5, hideOverlappingLabels=30)
        match figure:
            case Rows():
                self._rows(figure)
            case Grid():
                self._grid(figure)
            case Histogram():
                self._histogram(figure)
            case Scatter():
                self._scatter(figure)

    def colour(self, series: int) -> str:
        return self._colours.series[series % len(self._colours.series)]

    def _rows(self, figure: Rows) -> None:
        axis = figure.axis
        used = sorted({mark.series for mark in figure.marks})
        step = 0.84 / max(1, len(used))
        places = []

        def height_of(mark: Mark) -> float:
            return mark.y + (used.index(mark.series) - (len(used) - 1) / 2) * step

        self._specks(figure, [height_of(speck) for speck in figure.specks], step)
        for mark in figure.marks:
            y = height_of(mark)
            places.append(y)
            colour = self.colour(mark.series)
            if figure.bars:
                self._box(QRectF(axis.low, y - step * 0.38, mark.x - axis.low, step * 0.76), translucent(colour, 0.8))
            if mark.interval:
                ends = {"left": mark.x - mark.interval.low, "right": mark.interval.high - mark.x}
                self._whiskers(mark.x, y, self._colours.text if figure.bars else colour, beam=step * 0.3, **ends)
            if not figure.bars:
                self._dot(mark, mark.x, y)
            self.spots.append((QRectF(axis.low, y - step / 2, axis.high - axis.low, step), mark))
        self._scale("bottom", axis, padding=0.01 if figure.specks else 0)
        self._names("left", list(enumerate(figure.names)), self._width // 3)
        self._names("right", [(y, mark.text) for y, mark in zip(places, figure.marks, strict=True)], self._width // 2)
        self.plot.invertY()
        self.plot.setYRange(-0.5 - 0.4 * step * bool(figure.line), len(figure.names) - 0.5, padding=0)
        if figure.line:
            self._line(*figure.line, axis, self._colours.soft)

    def _specks(self, figure: Rows, heights: Sequence[float], step: float) -> None:
        """They are staggered, so that equal ones do not hide each other."""
        wide = (figure.axis.high - figure.axis.low) / 80
        places = [height + step * 0.36 * math.sin(2.4 * index) for index, height in enumerate(heights)]
        for speck, y in zip(figure.specks, places, strict=True):
            self.spots.append((QRectF(speck.x - wide / 2, y - step / 10, wide, step / 5), speck))
        if figure.specks:
            brushes = [translucent(self.colour(speck.series), 0.45) for speck in figure.specks]
            style = {"size": 6, "pen": None, "brush": brushes, "antialias": True, "useCache": False}
            self.plot.addItem(pg.ScatterPlotItem([speck.x for speck in figure.specks], places, **style))

    def _grid(self, figure: Grid) -> None:
        left = self._names("left", list(enumerate(figure.names)), self._width // 4, figure.titles[0])
        cell = min(170, (self._width - left) // max(1, len(figure.columns)))
        self._names("bottom", list(enumerate(figure.columns)), cell - 4, figure.titles[1])
        for mark in figure.marks:
            box = QRectF(mark.x - 0.49, mark.y - 0.47, 0.98, 0.94)
            opacity = 0.06 + 0.5 * abs(mark.strength)
            self._box(box, translucent(self.colour(mark.strength < 0), opacity))
            fits = all(self._metrics.horizontalAdvance(line) < cell - 4 for line in mark.text.split("\n"))
            self._text(mark.text if fits else mark.text.partition("\n")[0], mark.x, mark.y, (0.5, 0.5))
            self.spots.append((box, mark))
        self.plot.invertY()
        self.plot.setMaximumWidth(left + cell * len(figure.columns))
        self.plot.setRange(xRange=(-0.5, len(figure.columns) - 0.5), yRange=(-0.5, len(figure.names) - 0.5), padding=0)

    def _histogram(self, figure: Histogram) -> None:
        top = 1.15 * max((mark.y for mark in figure.marks), default=1)
        for mark in figure.marks:
            low, high = mark.interval or (mark.x, mark.x)
            self._box(QRectF(low, 0, 0.92 * (high - low), mark.y), translucent(self.colour(mark.series), 0.8))
            self.spots.append((QRectF(low, 0, high - low, top), mark))
        self._scale("bottom", figure.axis)
        self._scale("left", Axis(figure.counted, 0, top))
        if figure.line:
            self._line(*figure.line, figure.axis, self.colour(1), top)

    def _scatter(self, figure: Scatter) -> None:
        wide = (figure.across.high - figure.across.low) / 40
        high = (figure.up.high - figure.up.low) / 12
        for series in {mark.series for mark in figure.marks} if figure.joined else ():
            own = [mark for mark in figure.marks if mark.series == series]
            pen = self._pen(self.colour(series), width=1.5)
            self.plot.plot([mark.x for mark in own], [mark.y for mark in own], pen=pen, antialias=True)
        labelled = sum(bool(mark.text) for mark in figure.marks)
        for index, mark in enumerate(figure.marks):
            if mark.interval:
                ends = {"top": mark.interval.high - mark.y, "bottom": mark.y - mark.interval.low}
                self._whiskers(mark.x, mark.y, self.colour(mark.series), **ends)
            self._dot(mark, mark.x, mark.y)
            if figure.across.names:
                if labelled <= 12 and len(figure.series) <= 2:
                    self._text(mark.text, mark.x, mark.y, _clear_of_its_line(mark, figure), self._colours.soft)
            elif mark.text and labelled <= 12:
                above = (index % 2 == 0 and mark.y < figure.up.high - 3 * high) or mark.y < figure.up.low + 3 * high
                end = (mark.interval or (mark.y, mark.y))[above]
                self._text(mark.text, mark.x, end, (0.5, 1.2 if above else -0.2), self._colours.soft)
            self.spots.append((QRectF(mark.x - wide / 2, mark.y - high / 2, wide, high), mark))
        across = figure.across
        if across.names:
            self._names("bottom", list(enumerate(across.names)), (self._width - 80) // len(across.names), across.title)
            for_last_text = 60 * (across.high - across.low) / (self._width - 80)
            self.plot.setXRange(across.low, max(across.high, len(across.names) - 1 + for_last_text), padding=0)
        else:
            self._scale("bottom", across, padding=0.05)
        self._scale("left", figure.up, padding=0.04)

    def _pen(self, colour: str, width: float = 1, **style: Any) -> Any:
        """A plot's pens count device pixels, of which a sharp picture has several to a point."""
        return pg.mkPen(colour, width=width * self._sharpness, **style)

    def _box(self, box: QRectF, colour: QColor) -> None:
        item = QGraphicsRectItem(box)
        item.setPen(Qt.PenStyle.NoPen)
        item.setBrush(colour)
        self.plot.addItem(item)

    def _whiskers(self, x: float, y: float, colour: str, **extents: float) -> None:
        self.plot.addItem(
            pg.ErrorBarItem(x=np.array([x]), y=np.array([y]), pen=self._pen(colour, width=1.6), **extents)
        )

    def _dot(self, mark: Mark, x: float, y: float) -> None:
        colour = self.colour(mark.series)
        symbol = _SYMBOLS[mark.series % len(_SYMBOLS)]
        fill = colour if mark.strength else self._colours.surface
        style = {"pen": self._pen(colour, width=1.6), "brush": fill, "antialias": True, "useCache": False}
        self.plot.addItem(pg.ScatterPlotItem([x], [y], symbol=symbol, size=10, **style))

    def _text(self, text: str, x: float, y: float, anchor: tuple[float, float], colour: str = "") -> None:
        item = pg.TextItem(text, colour or self._colours.text, anchor=anchor)
        item.setFont(self._font)
        option = item.textItem.document().defaultTextOption()
        option.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        item.textItem.document().setDefaultTextOption(option)
        item.textItem.document().setDocumentMargin(2)
        item.setTextWidth(item.textItem.document().idealWidth())
        item.setPos(x, y)
        self.plot.addItem(item)

    def _line(self, x: float, text: str, axis: Axis, colour: str, top: float | None = None) -> None:
        self.plot.addItem(pg.InfiniteLine(x, pen=self._pen(colour, width=1.2, style=Qt.PenStyle.DashLine)))
        late = x - axis.low > 0.6 * (axis.high - axis.low)
        self._text(text, x, self.plot.viewRange()[1][0] if top is None else top, (1.03 if late else -0.03, 0.1), colour)

    def _scale(self, side: str, axis: Axis, padding: float = 0) -> None:
        """Round ticks, in the axis's own unit."""
        low, high = axis.low * axis.factor, axis.high * axis.factor
        power = 10 ** math.floor(math.log10((high - low) / 6))
        step = next(size * power for size in (1, 2, 5, 10) if (high - low) / (size * power) <= 7)
        step = max(step, axis.whole)
        values = [n * step for n in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)]
        ticks = [(value / axis.factor, f"{value:,.6g}{axis.unit}".replace("-", "−")) for value in values]
        self.plot.getAxis(side).setTicks([ticks])
        self._title(side, axis.title)
        for value, _ in ticks:
            rule = pg.InfiniteLine(value, angle=90 if side == "bottom" else 0, pen=self._pen(self._colours.line))
            rule.setZValue(-10)
            self.plot.addItem(rule)
        if side == "left":
            self.plot.getAxis(side).setWidth(max(self._metrics.horizontalAdvance(text) for _, text in ticks) + 34)
        (self.plot.setXRange if side == "bottom" else self.plot.setYRange)(axis.low, axis.high, padding=padding)

    def _names(self, side: str, names: Sequence[tuple[float, str]], widest: int, title: str = "") -> int:
        """Gives the room that they take."""
        ticks = [
            (at, self._metrics.elidedText(name.replace("\n", " "), Qt.TextElideMode.ElideMiddle, widest))
            for at, name in names
        ]
        axis: Any = self.plot.getAxis(side)
        self.plot.showAxis(side)
        axis.setTicks([ticks])
        axis.setStyle(tickLength=0, tickTextOffset=10 if side != "bottom" else 5)
        axis.setPen(None)
        axis.setTickPen(pg.mkPen(None))
        axis.setTextPen(self._colours.text)
        self._title(side, title)
        room = max((self._metrics.horizontalAdvance(text) for _, text in ticks), default=0) + (36 if title else 14)
        if side != "bottom":
            axis.setWidth(room)
        return room

    def _title(self, side: str, title: str) -> None:
        axis = self.plot.getAxis(side)
        if title:
            axis.enableAutoSIPrefix(False)
            axis.setLabel(html.escape(title), color=self._colours.soft)
            axis.label.setFont(self._font)
        if side == "bottom":
            axis.setHeight(_AXIS_PIXELS - 8)
