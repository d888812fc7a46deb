"""The tone along a long text, from its start on the left to its end on the right."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from ui.theme import theme
from ui.widgets.basics import named, tip
from workbench.politeness import Passage, level_of
from workbench.system import shorten

_HEIGHT = 30
_NARROWEST = 4  # pixels, so that one short insult in a long text can be seen and hit
_MARKED = 0.02  # how far from 0.5 a score must be to stand out


class ToneStrip(QWidget):
    """Paints a box for each passage, and lets the user choose one."""

    chosen = Signal(int, int)  # a sentence's start and end

    def __init__(self) -> None:
        super().__init__()
        named(self, "Tone along the text")
        self.setFixedHeight(_HEIGHT)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._text = ""
        self._passages: Sequence[Passage] = ()
        self._visited = -1

    @property
    def marked(self) -> list[Passage]:
        return [passage for passage in self._passages if abs(passage.score - 0.5) >= _MARKED]

    def show_passages(self, text: str, passages: Sequence[Passage]) -> None:
        self._text = text
        self._passages = passages
        self._visited = -1
        self.setAccessibleDescription(" ".join(self._about(passage) for passage in self.marked[:5]))
        self.update()

    def box_of(self, passage: Passage) -> QRectF:
        """A polite sentence rises from the middle, and an impolite one hangs from it."""
        scale = self.width() / len(self._text)
        width = max(_NARROWEST, (passage.end - passage.start) * scale - 1)
        height = (passage.score - 0.5) * _HEIGHT
        top = _HEIGHT / 2 - max(1, height)
        return QRectF(min(passage.start * scale, self.width() - width), top, width, max(1, abs(height)) + 1)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.colours
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours.line if self.hasFocus() else colours.window))
            for passage in self._passages:
                painter.fillRect(self.box_of(passage), QColor(colours.edge))
            for passage in self.marked:
                painter.fillRect(self.box_of(passage), QColor(colours.series[passage.score < 0.5]))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        QToolTip.showText(event.globalPosition().toPoint(), tip(self._about(self._at(event))), self)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        passage = self._at(event)
        self.chosen.emit(passage.start, passage.end)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Right: 1, Qt.Key.Key_Left: -1}.get(Qt.Key(event.key()))
        marked = self.marked
        if not step or not marked:
            super().keyPressEvent(event)
            return
        self._visited = (self._visited + step) % len(marked)
        self.chosen.emit(marked[self._visited].start, marked[self._visited].end)

    def _at(self, event: QMouseEvent) -> Passage:
        """The nearest sentence. One that stands out wins from a few pixels away."""
        x = event.position().x()
        marked = self.marked

        def distance(passage: Passage) -> float:
            box = self.box_of(passage)
            return max(box.left() - x, x - box.right(), 0) - (_NARROWEST if passage in marked else 0)

        return min(self._passages, key=distance)

    def _about(self, passage: Passage) -> str:
        return f"{level_of(passage.score).capitalize()}: {shorten(self._text[passage.start : passage.end], 120)}"
