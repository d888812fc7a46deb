"""A text box with marks on stretches of its text."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QSize
from PySide6.QtGui import QColor, QHelpEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QToolTip

from ui.theme import theme, translucent
from ui.widgets.basics import named, tip


class Stretch(NamedTuple):
    """`start` and `end` count characters, as Python does."""

    start: int
    end: int
    kind: str  # "up" or "down", "earlier" or "later" (of two versions, coloured as in charts), or "problem"
    about: str = ""


def qt_length(text: str) -> int:
    """Qt counts an emoji as two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


class MarkedText(QPlainTextEdit):
    """A text box whose marks can explain themselves on hover."""

    def __init__(self, name: str, text: str = "", *, editable: bool = False) -> None:
        super().__init__(text, tabChangesFocus=True, readOnly=not editable)
        named(self, name)
        self.stretches: Sequence[Stretch] = ()
        self.setMinimumHeight(44)

    def sizeHint(self) -> QSize:
        return QSize(200, self.minimumHeight())

    @property
    def text(self) -> str:
        return self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")  # keeps no-break spaces

    def mark(self, stretches: Sequence[Stretch]) -> None:
        self.stretches = stretches[:500]
        selections = []
        text = self.text
        colours = theme.colours
        for stretch in self.stretches:
            selection = QTextEdit.ExtraSelection()
            style = QTextCharFormat()
            if stretch.kind == "problem":
                style.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
                style.setUnderlineColor(QColor(colours.bad))
            else:
                style.setBackground(translucent(colours.series[stretch.kind in ("down", "later")], 0.25))
            selection.cursor = self._over(text, stretch.start, stretch.end)
            selection.format = style
            selections.append(selection)
        self.setExtraSelections(selections)

    def selection(self) -> tuple[int, int]:
        units = self.text.encode("utf-16-le", "surrogatepass")
        cursor = self.textCursor()
        start, end = (
            len(units[: 2 * at].decode("utf-16-le", "replace"))
            for at in (cursor.selectionStart(), cursor.selectionEnd())
        )
        return start, end

    def select(self, start: int, end: int) -> None:
        self.setTextCursor(self._over(self.text, start, end))
        self.centerCursor()

    def replace(self, start: int, end: int, text: str) -> None:
        """As one step that can be undone."""
        self._over(self.text, start, end).insertText(text)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            place = self.cursorForPosition(event.pos()).position()
            text = self.text
            here = (s.about for s in self.stretches if qt_length(text[: s.start]) <= place <= qt_length(text[: s.end]))
            QToolTip.showText(event.globalPos(), tip("\n".join(filter(None, here))), self)
            return True
        return super().viewportEvent(event)

    def _over(self, text: str, start: int, end: int) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.setPosition(qt_length(text[:start]))
        cursor.setPosition(qt_length(text[:end]), QTextCursor.MoveMode.KeepAnchor)
        return cursor
