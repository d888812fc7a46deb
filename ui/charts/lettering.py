"""A chart's labels, which are measured before they are placed, so that none is clipped or covers another."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainterPath, QPainterPathStroker, QPolygonF
from PySide6.QtWidgets import QGraphicsScene, QGraphicsTextItem

Anchor = tuple[float, float]  # a point of a label, in shares of its width and its height

MOST_LINES = 4
_LONGEST = 400  # characters, which no label has room for


class Label(QGraphicsTextItem):
    """Plain text that wraps. Only a text that needs more than its lines loses its middle, and then shows that."""

    def __init__(self, text: str, font: QFont, widest: float, lines: int, align: Qt.AlignmentFlag) -> None:
        super().__init__()
        self.setFont(font)
        document = self.document()
        document.setDocumentMargin(0)
        option = document.defaultTextOption()
        option.setAlignment(align)
        document.setDefaultTextOption(option)
        self.setPlainText(text)
        if document.idealWidth() > widest:
            self.setTextWidth(widest)
            kept = min(len(text), _LONGEST) // 2
            while kept > 1 and document.size().height() > (lines + 0.5) * QFontMetricsF(font).height():
                kept = int(kept * 0.9)
                self.setPlainText(_without_its_middle(text, kept))
        self.setTextWidth(math.ceil(document.idealWidth()))

    @property
    def wide(self) -> float:
        return self.sceneBoundingRect().width()

    @property
    def high(self) -> float:
        return self.sceneBoundingRect().height()

    def turned(self) -> "Label":
        """It then reads upwards."""
        self.setRotation(-90)
        return self


class Lettering:
    """Makes the labels of one chart, and knows which places are taken."""

    def __init__(self, scene: QGraphicsScene, font: QFont, colour: str, width: float) -> None:
        self._scene = scene
        self._font = font
        self._colour = colour
        self._metrics = QFontMetricsF(font)
        self._taken: list[QRectF | QPainterPath] = []
        self.width = width
        self.line_height = math.ceil(self._metrics.height())

    def width_of(self, text: str) -> float:
        return self._metrics.horizontalAdvance(text)

    def label(
        self,
        text: str,
        widest: float = math.inf,
        *,
        lines: int = MOST_LINES,
        align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignHCenter,
        colour: str = "",
    ) -> Label:
        label = Label(text, self._font, min(widest, self.width), lines, align)
        label.setDefaultTextColor(QColor(colour or self._colour))
        return label

    def reserve(self, place: QRectF) -> None:
        self._taken.append(place)

    def reserve_line(self, points: Sequence[QPointF]) -> None:
        line = QPainterPath()
        line.addPolygon(QPolygonF(points))
        self._taken.append(QPainterPathStroker().createStroke(line))

    def put(self, label: Label, point: QPointF, anchor: Anchor) -> None:
        """For a label whose room was set aside. At the chart's edge it moves inwards."""
        if label.toPlainText():
            self._add(label, self._inside(_place_of(label, point, anchor)))

    def put_if_free(self, label: Label, point: QPointF, anchor: Anchor, within: QRectF | None = None) -> bool:
        """Gives whether there was room. A label is left out rather than shown in part."""
        place = _place_of(label, point, anchor)
        if within is None:
            place = self._inside(place)
        elif not within.contains(place):
            return False
        if not label.toPlainText() or any(taken.intersects(place) for taken in self._taken):
            return False
        self._add(label, place)
        return True

    def _inside(self, place: QRectF) -> QRectF:
        place.moveLeft(max(0, min(place.left(), self.width - place.width())))
        return place

    def _add(self, label: Label, place: QRectF) -> None:
        label.setPos(place.topLeft() - label.sceneBoundingRect().topLeft())
        label.setZValue(1)
        self._scene.addItem(label)
        self.reserve(place)


def _without_its_middle(text: str, kept: int) -> str:
    """Whole words, where there are spaces."""
    start = text[:kept]
    end = text[-kept:]
    return f"{start.rpartition(' ')[0] or start}…{end.partition(' ')[2] or end}"


def _place_of(label: Label, point: QPointF, anchor: Anchor) -> QRectF:
    across, down = anchor
    return QRectF(point.x() - across * label.wide, point.y() - down * label.high, label.wide, label.high)
