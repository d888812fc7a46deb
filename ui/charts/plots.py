"""Puts each kind of figure into a plot."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QGraphicsRectItem

from ui.charts.axes import GAP, Frame, range_of, tallest, ticks_of, widest
from ui.charts.colours import colour_of, colour_of_mark
from ui.charts.lettering import Anchor, Label, Lettering
from ui.theme import Colours, translucent
from workbench.analysis import Interval
from workbench.reports.charts import Axis, Figure, Grid, Histogram, Mark, Rows, Scatter

_MARK_PIXELS = 26
_THINNEST_MARK = 8
_CELL_PIXELS = 44
_WIDEST_CELL = 170
_PLOT_PIXELS = 196  # the height of a plot with two axes
_AXIS_PIXELS = 52
_EDGE = 20  # pixels beside a plot that has no labels there
_DOT = 10  # pixels across
_MOST_LABELLED = 12  # dots
_SYMBOLS = "osdtph"  # so that series differ without colour too
_ROUND_A_DOT: list[Anchor] = [(-0.2, 1.1), (-0.2, -0.1), (1.2, 1.1), (1.2, -0.1), (0.5, 1.5), (0.5, -0.5)]
_FURTHER_OFF: list[Anchor] = [(-0.2, 1.7), (-0.2, -0.7), (1.2, 1.7), (1.2, -0.7)]


def series_of(figure: Figure) -> dict[int, str]:
    """The named series that have marks, and colours of their own."""
    if isinstance(figure, Rows) and figure.row_colours:
        return {}
    names = figure.series if isinstance(figure, Rows | Scatter) else ()
    drawn = {mark.series for mark in figure.marks}
    return {index: name for index, name in enumerate(names) if name and index in drawn}


def plot_height(figure: Figure) -> int:
    """About, since long names take more."""
    if isinstance(figure, Rows):
        mark_height = 2 * _MARK_PIXELS if figure.specks else _MARK_PIXELS
        return len(figure.names) * (max(1, len(series_of(figure))) * mark_height + 8) + _AXIS_PIXELS + 14
    return len(figure.names) * _CELL_PIXELS + _AXIS_PIXELS if isinstance(figure, Grid) else 250


def _lines_of(figure: Scatter) -> dict[int, list[Mark]]:
    """The marks that are joined, by their series."""
    lines: dict[int, list[Mark]] = {}
    if figure.joined:
        for mark in figure.marks:
            lines.setdefault(mark.series, []).append(mark)
    return lines


def _clear_of_its_line(mark: Mark, figure: Scatter) -> Anchor:
    """The anchor for its text: on the side of its level where it stands, and above or below the line there."""
    is_left = mark.x < round(mark.x)
    line = [other for other in figure.marks if other.series == mark.series and other is not mark]
    beside = [other for other in line if (other.x < mark.x) == is_left]
    neighbour = min(beside, key=lambda other: abs(other.x - mark.x), default=mark)
    return 1.2 if is_left else -0.2, 1.1 if neighbour.y < mark.y else -0.1


class Drawing:
    """`spots` says where each mark lies, in the plot's own coordinates, and `frame` where the plot lies."""

    frame: Frame

    def __init__(
        self, figure: Figure, colours: Colours, lettering: Lettering, *, top: float, sharpness: int, room: float
    ) -> None:
        """Rows that need more height than `room` are drawn closer together, as far as they stay readable."""
        self._figure = figure
        self._room = room
        self._sharpness = sharpness
        self.plot = pg.PlotItem(enableMenu=False)
        self.spots = list[tuple[QRectF, Mark]]()
        self._colours = colours
        self._lettering = lettering
        self._top = top
        self._width = lettering.width
        self.plot.setMouseEnabled(False, False)
        self.plot.hideButtons()
        self.plot.showAxes(False)  # pyqtgraph's own clip their labels, or let them overlap
        self.plot.layout.setContentsMargins(0, 0, 0, 0)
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
        return colour_of(self._figure, series, self._colours)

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
            colour = colour_of_mark(figure, mark, self._colours)
            if figure.bars:
                self._box(QRectF(axis.low, y - step * 0.38, mark.x - axis.low, step * 0.76), translucent(colour, 0.8))
            if mark.interval:
                ends = {"left": mark.x - mark.interval.low, "right": mark.interval.high - mark.x}
                self._whiskers(mark.x, y, self._colours.text if figure.bars else colour, beam=step * 0.3, **ends)
            if not figure.bars:
                self._dot(mark, mark.x, y)
            self.spots.append((QRectF(axis.low, y - step / 2, axis.high - axis.low, step), mark))
        self._write_rows(figure, places, step)

    def _write_rows(self, figure: Rows, places: Sequence[float], step: float) -> None:
        """`places` are the heights of the marks, and `step` is the share of a row that each has."""
        lettering = self._lettering
        names = self._row_names(figure.names, self._width / 3)
        left_aligned = Qt.AlignmentFlag.AlignLeft
        texts = [lettering.label(mark.text, self._width / 3, lines=8, align=left_aligned) for mark in figure.marks]
        mark_height = 2 * _MARK_PIXELS if figure.specks else _MARK_PIXELS
        series = len({mark.series for mark in figure.marks})
        row = max(max(1, series) * mark_height + GAP, tallest(names) + GAP / 2, (tallest(texts) + 1) / step)
        rows = max(1, len(figure.names))
        if rows * row > self._room:
            thinnest = _THINNEST_MARK if series > 1 else tallest(texts) + 1
            row = max(self._room / rows, tallest(names) + GAP / 2, thinnest / step)
        if series > 1 and row * step < tallest(texts):
            texts = []  # each mark's tip has its figure
        line = self._line_label(figure.line, self._colours.soft)
        left = widest(names) + 1.5 * GAP
        right = self._width - max(_EDGE, widest(texts) + GAP)
        area = QRectF(left, self._top + (line.high if line else 0), right - left, rows * row)
        frame = self._set_frame(area, range_of(figure.axis, 0.01 if figure.specks else 0), Interval(-0.5, rows - 0.5))
        for number, name in enumerate(names):
            frame.write_left(name, number)
        for place, text in zip(places, texts, strict=False):
            lettering.put_if_free(text, QPointF(right + GAP, frame.y(place)), (0, 0.5))
        self._numbers_below(figure.axis)
        if figure.line and line:
            self._line(figure.line[0], line, self._colours.soft)
        if figure.band:
            shade = translucent(self._colours.soft, 0.15)
            band = pg.LinearRegionItem(figure.band, brush=shade, pen=self._pen(self._colours.soft), movable=False)
            band.setZValue(-5)
            self.plot.addItem(band)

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
        names = self._row_names(figure.names, self._width / 4)
        rows = max(1, len(figure.names))
        columns = max(1, len(figure.columns))
        row = max(_CELL_PIXELS, tallest(names) + GAP / 2)
        title = self._upright_title(figure.titles[0], max(rows * row, _PLOT_PIXELS))
        left = title.wide + widest(names) + 2 * GAP
        cell = min(_WIDEST_CELL, (self._width - left) / columns)
        first_lines = {mark.text.partition("\n")[0] for mark in figure.marks}
        longest = max(map(self._lettering.width_of, first_lines), default=0) + GAP / 2
        if self._lettering.line_height < cell < longest < _WIDEST_CELL:
            row = max(row, longest)  # so that it can stand upright
        top = self._top + max(0, title.high - rows * row) / 2
        area = QRectF(left, top, cell * columns, rows * row)
        frame = self._set_frame(area, Interval(-0.5, columns - 0.5), Interval(-0.5, rows - 0.5))
        frame.write_upright_title(title)
        for number, name in enumerate(names):
            frame.write_left(name, number)
        frame.write_names_below(figure.columns)
        frame.write_title_below(figure.titles[1], self._colours.soft)
        frame.bottom = max(frame.bottom, self._top + title.high)
        for mark in figure.marks:
            box = QRectF(mark.x - 0.49, mark.y - 0.47, 0.98, 0.94)
            opacity = 0.06 + 0.5 * abs(mark.strength)
            self._box(box, translucent(self.colour(mark.strength < 0), opacity))
            self._write_in_cell(mark, cell - 2, row - 2)
            self.spots.append((box, mark))

    def _write_in_cell(self, mark: Mark, wide: float, high: float) -> None:
        """Its whole text, or else its first line, upright if need be."""
        first_line = mark.text.partition("\n")[0]
        for text, is_upright in ((mark.text, False), (first_line, False), (first_line, True)):
            label = self._lettering.label(text)
            if is_upright:
                label = label.turned()
            if label.wide <= wide and label.high <= high:
                self._lettering.put(label, self.frame.at(mark.x, mark.y), (0.5, 0.5))
                return

    def _histogram(self, figure: Histogram) -> None:
        top = 1.05 * max((mark.y for mark in figure.marks), default=0) or 1
        for mark in figure.marks:
            low, high = mark.interval or (mark.x, mark.x)
            self._box(QRectF(low, 0, 0.92 * (high - low), mark.y), translucent(self.colour(mark.series), 0.8))
            self.spots.append((QRectF(low, 0, high - low, top), mark))
        line = self._line_label(figure.line, self.colour(1))
        self._top += line.high if line else 0
        self._two_axes(range_of(figure.axis), Axis(figure.counted, 0, top, whole=top > 2), padding=0)
        self._numbers_below(figure.axis)
        if figure.line and line:
            self._line(figure.line[0], line, self.colour(1))

    def _scatter(self, figure: Scatter) -> None:
        across = figure.across
        wide = (across.high - across.low) / 40
        high = (figure.up.high - figure.up.low) / 12
        for series, own in _lines_of(figure).items():
            pen = self._pen(self.colour(series), width=1.5)
            self.plot.plot([mark.x for mark in own], [mark.y for mark in own], pen=pen, antialias=True)
        for mark in figure.marks:
            if mark.interval:
                ends = {"top": mark.interval.high - mark.y, "bottom": mark.y - mark.interval.low}
                self._whiskers(mark.x, mark.y, self.colour(mark.series), **ends)
            self._dot(mark, mark.x, mark.y)
            self.spots.append((QRectF(mark.x - wide / 2, mark.y - high / 2, wide, high), mark))
        if across.names:
            span = Interval(min(across.low, -0.5), max(across.high, len(across.names) - 0.5))
            self._two_axes(span, figure.up, padding=0.04)
            self.frame.write_names_below(across.names)
            self.frame.write_title_below(across.title, self._colours.soft)
        else:
            self._two_axes(range_of(across, 0.05), figure.up, padding=0.04)
            self._numbers_below(across)
        labelled = [mark for mark in figure.marks if mark.text]
        if len(labelled) <= _MOST_LABELLED and not (across.names and len(figure.series) > 2):
            self._write_beside_dots(labelled, figure)

    def _write_beside_dots(self, marks: Sequence[Mark], figure: Scatter) -> None:
        """Each text takes the first free place round its dot. Where there is none, the dot's tip has it."""
        frame = self.frame
        for line in _lines_of(figure).values():
            self._lettering.reserve_line([frame.at(mark.x, mark.y) for mark in line])
        for mark in figure.marks:
            dot = QRectF(0, 0, _DOT, _DOT)
            dot.moveCenter(frame.at(mark.x, mark.y))
            self._lettering.reserve(dot)
            if mark.interval:
                ends = frame.at(mark.x, mark.interval.high), frame.at(mark.x, mark.interval.low)
                self._lettering.reserve(QRectF(*ends).adjusted(-1, 0, 1, 0))
        for mark in marks:
            colour = self.colour(mark.series) if len(figure.series) > 1 else self._colours.soft
            label = self._lettering.label(mark.text, frame.area.width() / 3, colour=colour)
            preferred = [_clear_of_its_line(mark, figure)] if figure.across.names else []
            for anchor in (*preferred, *_ROUND_A_DOT, *_FURTHER_OFF):
                if self._lettering.put_if_free(label, frame.at(mark.x, mark.y), anchor, frame.area):
                    break

    def _pen(self, colour: str, width: float = 1, **style: Any) -> Any:
        """A plot's pens count device pixels, of which a sharp picture has several to a point."""
        return pg.mkPen(colour, width=width * self._sharpness, **style)

    def _box(self, box: QRectF, colour: QColor) -> None:
        item = QGraphicsRectItem(box)
        item.setPen(Qt.PenStyle.NoPen)
        item.setBrush(colour)
        self.plot.addItem(item)

    def _whiskers(self, x: float, y: float, colour: str, **extents: float) -> None:
        at = {"x": np.array([x], float), "y": np.array([y], float)}  # from an int, pyqtgraph rounds the far end too
        self.plot.addItem(pg.ErrorBarItem(**at, pen=self._pen(colour, width=1.6), **extents))

    def _dot(self, mark: Mark, x: float, y: float) -> None:
        colour = colour_of_mark(self._figure, mark, self._colours)
        symbol = _SYMBOLS[mark.series % len(_SYMBOLS)]
        fill = colour if mark.strength else self._colours.surface
        style = {"pen": self._pen(colour, width=1.6), "brush": fill, "antialias": True, "useCache": False}
        self.plot.addItem(pg.ScatterPlotItem([x], [y], symbol=symbol, size=_DOT, **style))

    def _line_label(self, line: tuple[float, str] | None, colour: str) -> Label | None:
        return self._lettering.label(line[1], colour=colour) if line else None

    def _line(self, x: float, label: Label, colour: str) -> None:
        """Its label stands above the plot."""
        frame = self.frame
        if frame.across.low <= x <= frame.across.high:
            self.plot.addItem(pg.InfiniteLine(x, pen=self._pen(colour, width=1.2, style=Qt.PenStyle.DashLine)))
            self._lettering.put_if_free(label, QPointF(frame.x(x), frame.area.top()), (0.5, 1))

    def _row_names(self, names: Sequence[str], room: float) -> list[Label]:
        right_aligned = Qt.AlignmentFlag.AlignRight
        return [self._lettering.label(" ".join(name.split()), room, align=right_aligned) for name in names]

    def _upright_title(self, title: str, room: float) -> Label:
        return self._lettering.label(title, room, lines=3, colour=self._colours.soft).turned()

    def _two_axes(self, across: Interval, up: Axis, padding: float) -> None:
        """Sets the frame, and writes what stands to the left of it."""
        title = self._upright_title(up.title, _PLOT_PIXELS)
        ticks = ticks_of(up)
        numbers = [self._lettering.label(tick.text) for tick in ticks]
        left = title.wide + widest(numbers) + 2 * GAP
        overhang = tallest(numbers) / 2
        area = QRectF(left, self._top + overhang, self._width - left - _EDGE, _PLOT_PIXELS)
        low, high = range_of(up, padding)
        frame = self._set_frame(area, across, Interval(high, low))
        frame.bottom += max(0, overhang - GAP / 2)
        frame.write_upright_title(title)
        for tick, number in zip(ticks, numbers, strict=True):
            frame.write_left(number, tick.value)
            self._rule(tick.value, angle=0)

    def _numbers_below(self, axis: Axis) -> None:
        for tick in self.frame.write_numbers_below(axis):
            self._rule(tick.value, angle=90)
        self.frame.write_title_below(axis.title, self._colours.soft)

    def _rule(self, value: float, angle: int) -> None:
        rule = pg.InfiniteLine(value, angle=angle, pen=self._pen(self._colours.line))
        rule.setZValue(-10)
        self.plot.addItem(rule)

    def _set_frame(self, area: QRectF, across: Interval, down: Interval) -> Frame:
        self.frame = Frame(self._lettering, area, across, down)
        self.plot.invertY(down.low < down.high)
        self.plot.setRange(xRange=across, yRange=sorted(down), padding=0)
        return self.frame
