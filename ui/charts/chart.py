"""A figure with its title, legend and caption, all in one scene so that an exported picture has them too."""

import math

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QFont, QKeyEvent, QMouseEvent, QPainter, QPen, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QToolTip

from ui.charts.colours import colour_of
from ui.charts.lettering import Lettering
from ui.charts.plots import Drawing, plot_height, series_of
from ui.theme import Colours, theme
from ui.widgets.basics import announce, named, tip
from workbench.reports.charts import Figure, Mark, Rows

_MARGIN = 4
_SWATCH = 15  # pixels for the colour before a name in the legend
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1}
_PRESSES = {Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space}


class Chart(pg.GraphicsView):
    """Draws one figure, and lets the mouse or the keyboard choose its marks."""

    clicked = Signal(object)  # what a mark leads to

    def __init__(self, figure: Figure, colours: Colours | None = None, room: float = math.inf) -> None:
        """Without `colours` it follows the theme. `room` is the height that its rows should keep within."""
        super().__init__()
        self.setAccessibleDescription(figure.caption)
        self.viewport().setMouseTracking(True)
        named(self, figure.title)
        self.figure = figure
        self._colours = colours
        self._room = room
        self._drawn_width = 0
        self.drawing: Drawing | None = None
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._chosen = 0  # the mark that the keyboard is on
        self.setFixedHeight(plot_height(figure) + 70)
        if colours is None:
            theme.changed.connect(self._redraw)

    def draw(self, width: int, sharpness: int = 1) -> None:
        scene = self.scene()
        figure = self.figure
        colours = self._colours or theme.colours
        self._drawn_width = width
        for item in scene.items():
            if item.topLevelItem() is item and item is not self.centralWidget:
                scene.removeItem(item)
        self.setBackground(colours.surface)
        small = QFont(self.font())
        bold = QFont(self.font())
        small.setPixelSize(12)
        bold.setPixelSize(14)
        bold.setWeight(QFont.Weight.DemiBold)
        lettering = Lettering(scene, small, colours.text, width - _MARGIN)
        buttons = self.layout()
        y = self._write(figure.title, bold, colours.text, 0, width - (buttons.sizeHint().width() if buttons else 0))
        y = max(y, buttons.sizeHint().height() - _MARGIN) if buttons else y
        y = self._write_legend(lettering, colours, y)
        self.drawing = drawing = Drawing(figure, colours, lettering, top=y, sharpness=sharpness, room=self._room)
        scene.addItem(drawing.plot)
        drawing.plot.setGeometry(drawing.frame.area)
        drawing.plot.layout.activate()
        height = round(self._write(figure.caption, small, colours.soft, drawing.frame.bottom + _MARGIN, width))
        height += _MARGIN  # else the caption's last line loses its descenders
        scene.setSceneRect(0, 0, width, height)
        self.setFixedHeight(height)

    def paint_into(self, painter: QPainter, target: QRectF) -> None:
        self.scene().prepareForPaint()
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
        self.scene().render(painter, target, self.scene().sceneRect())

    def mark_at(self, point: QPointF) -> Mark | None:
        if self.drawing is None:
            return None
        place = self.drawing.plot.vb.mapSceneToView(self.mapToScene(point.toPoint()))
        under = [(spot, mark) for spot, mark in self.drawing.spots if spot.contains(place)]
        specks = self.figure.specks if isinstance(self.figure, Rows) else ()
        under = [(spot, mark) for spot, mark in under if mark in specks] or under  # a row's mark lies behind its specks
        distances = [(spot.center() - place).manhattanLength() for spot, _ in under]
        return under[distances.index(min(distances))][1] if under else None

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if event and self.width() != self._drawn_width:
            self._redraw()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        mark = self.mark_at(event.position())
        leads = bool(mark and self._leads(mark))
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if leads else Qt.CursorShape.ArrowCursor)
        text = mark.tip + "\nClick to see what is behind it." * leads if mark else ""
        QToolTip.showText(event.globalPosition().toPoint(), tip(text), self)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        mark = self.mark_at(event.position())
        if event.button() == Qt.MouseButton.LeftButton and mark and mark.leads_to is not None:
            self.clicked.emit(mark.leads_to)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        spots = self.drawing.spots if self.drawing else []
        key = Qt.Key(event.key())
        if spots and key in _STEPS:
            self._chosen = (self._chosen + _STEPS[key]) % len(spots)
            announce(self, spots[self._chosen][1].tip)
            self.viewport().update()
        elif spots and key in _PRESSES and self._leads(mark := spots[self._chosen][1]):
            self.clicked.emit(mark.leads_to)
        else:
            event.ignore()  # the page scrolls

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.viewport().update()

    def drawForeground(self, painter: QPainter, _: QRectF) -> None:
        """A ring round the mark that the keyboard is on, and its values."""
        if not (self.hasFocus() and self.drawing and self.drawing.spots):
            return
        spot, mark = self.drawing.spots[self._chosen]
        ring = self.drawing.plot.vb.mapViewToScene(spot).boundingRect()
        colours = theme.colours
        words = " · ".join(filter(None, mark.tip.split("\n")))
        flags = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextWordWrap
        needed = painter.boundingRect(QRectF(0, 0, self.width() - _MARGIN, 0), flags, words).height() + 2 * _MARGIN
        line = QRectF(0, self.height() - needed, self.width(), needed)
        painter.setPen(QPen(QColor(colours.accent), 2))
        painter.drawRoundedRect(ring, 3, 3)
        painter.fillRect(line, QColor(colours.tint))
        painter.setPen(QColor(colours.text))
        painter.drawText(line.adjusted(_MARGIN, 0, 0, 0), flags, words)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        event.ignore()  # pyqtgraph's own dragging is not used

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # the page scrolls

    def _leads(self, mark: Mark) -> bool:
        return mark.leads_to is not None and self.receivers("2clicked(PyObject)") > 0

    def _redraw(self) -> None:
        self.draw(max(self.width(), 320))

    def _write_legend(self, lettering: Lettering, colours: Colours, top: float) -> float:
        """Gives where it ends."""
        x = float(_MARGIN)
        bottom = top
        room = lettering.width - _MARGIN - _SWATCH
        for series, name in series_of(self.figure).items():
            label = lettering.label(name, room, align=Qt.AlignmentFlag.AlignLeft, colour=colours.soft)
            if x > _MARGIN and x + _SWATCH + label.wide > lettering.width:
                x = _MARGIN
                top = bottom
            colour = QColor(colour_of(self.figure, series, colours))
            self.scene().addRect(x, top + 2, 10, 10, Qt.PenStyle.NoPen, colour)
            lettering.put(label, QPointF(x + _SWATCH, top), (0, 0))
            x += label.wide + 2 * _SWATCH
            bottom = max(bottom, top + label.high + _MARGIN)
        return bottom

    def _write(self, text: str, font: QFont, colour: str, top: float, width: int) -> float:
        """Gives where the text ends."""
        item = self.scene().addText(text, font)
        item.setDefaultTextColor(QColor(colour))
        item.setTextWidth(width)
        item.setPos(0, top)
        return top + float(item.boundingRect().height())
