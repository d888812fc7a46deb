"""A prompt as a list of its parts, each with a mark in the margin."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from PySide6.QtCore import QRect, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QColor, QFont, QPainter
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyledItemDelegate, QStyleOptionViewItem

from ui.theme import theme, translucent
from ui.widgets.basics import named, tip
from ui.widgets.tables import Index
from workbench.system import shorten

_WRAPPED = Qt.TextFlag.TextWordWrap
_PADDING = 6
_LONGEST = 400  # characters; the tooltip has more
_WIDEST_MARK = "May be removed"


class PartRow(NamedTuple):
    """One part as it is drawn."""

    number: int
    text: str
    mark: str
    colour: Literal["good", "bad"] | None = None
    note: str = ""  # under its text
    is_dim: bool = False
    is_struck: bool = False


class _Painter(QStyledItemDelegate):
    def __init__(self, parts: "PartList") -> None:
        super().__init__(parts)
        self._parts = parts

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        option.text = ""

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        part = self._parts.rows[index.row()]
        height = self._height(option, shorten(part.text, _LONGEST)) + self._height(option, part.note)
        return QSize(100, height + 2 * _PADDING)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        part = self._parts.rows[index.row()]
        colours = theme.colours
        marking = getattr(colours, part.colour or "soft")
        text = shorten(part.text, _LONGEST)
        box = option.rect.adjusted(2 * _PADDING, _PADDING, 0, 0)
        words = QRect(option.rect.left() + self._margin(option), box.top(), self._width(option), box.height())
        painter.save()
        if part.colour:
            painter.fillRect(option.rect.adjusted(0, 1, 0, -1), translucent(marking, 0.1))
            painter.fillRect(QRect(option.rect.left(), option.rect.top() + 1, 4, option.rect.height() - 2), marking)
        painter.setPen(QColor(marking))
        painter.drawText(words.adjusted(0, self._height(option, text), 0, 0), _WRAPPED, part.note)
        font = QFont(option.font)
        font.setBold(bool(part.colour))
        painter.setFont(font)
        painter.drawText(box, _WRAPPED, part.mark)
        font = QFont(option.font)
        font.setStrikeOut(part.is_struck)
        painter.setFont(font)
        painter.setPen(QColor(colours.soft if part.is_dim or part.is_struck else colours.text))
        painter.drawText(words, _WRAPPED, text)
        painter.restore()

    def _margin(self, option: QStyleOptionViewItem) -> int:
        return option.fontMetrics.horizontalAdvance(_WIDEST_MARK) + 4 * _PADDING

    def _width(self, option: QStyleOptionViewItem) -> int:
        return max(40, self._parts.viewport().width() - self._margin(option) - _PADDING)

    def _height(self, option: QStyleOptionViewItem, text: str) -> int:
        room = QRect(0, 0, self._width(option), 0)
        return option.fontMetrics.boundingRect(room, _WRAPPED, text).height() if text else 0


class PartList(QListWidget):
    """Long parts wrap, so that the whole prompt can be read."""

    def __init__(self) -> None:
        super().__init__()
        named(self, "Parts")
        self.rows: Sequence[PartRow] = []
        self.setItemDelegate(_Painter(self))
        self.setWordWrap(True)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumHeight(150)

    @property
    def chosen(self) -> list[int]:
        return sorted(self.rows[index.row()].number for index in self.selectedIndexes())

    def show_rows(self, rows: Sequence[PartRow]) -> None:
        scrolled = self.verticalScrollBar().value()
        with QSignalBlocker(self):
            self.clear()
            self.rows = rows
            for part in rows:
                item = QListWidgetItem(f"{part.mark}: {part.text} {part.note}".strip(": "), self)
                if len(part.text) > _LONGEST:
                    item.setToolTip(tip(part.text[:3000]))
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)

    def choose(self, numbers: Sequence[int]) -> None:
        for line, part in enumerate(self.rows):
            self.item(line).setSelected(part.number in numbers)
