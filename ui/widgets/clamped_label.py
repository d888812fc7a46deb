"""A label that keeps to a few lines."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from ui.widgets.basics import tip
from ui.widgets.texts.fitting import fitted

_MOST_SHOWN = 400  # characters


class ClampedLabel(QLabel):
    """A text that needs more lines ends in an ellipsis, and its tooltip has the whole."""

    def __init__(self, text: str, look: str = "", lines: int = 1) -> None:
        super().__init__(wordWrap=lines > 1, textFormat=Qt.TextFormat.PlainText)
        self.setProperty("look", look)
        self.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._lines = lines
        self.put(text)

    def put(self, text: str) -> None:
        self.plain = text
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        self.setFixedHeight(self._height_of("\n".join("X" * self._lines)) + 2)
        whole = " ".join(self.plain.split())
        shown = whole if self.wordWrap() else fitted(whole, self.fontMetrics(), self.width())
        words = whole[:_MOST_SHOWN].split()
        while self.wordWrap() and len(words) > 1 and self._height_of(shown) > self.maximumHeight():
            words.pop()
            shown = " ".join(words) + "…"
        self.setText(shown)
        self.setToolTip("" if shown == whole else tip(self.plain))

    def _height_of(self, text: str) -> int:
        return self.fontMetrics().boundingRect(QRect(0, 0, self.width(), 0), Qt.TextFlag.TextWordWrap, text).height()
