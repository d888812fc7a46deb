"""A text box for a template: syntax colours, completion of fields, and marks on stretches of text."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QSignalBlocker, QSize, QStringListModel, Qt
from PySide6.QtGui import QColor, QHelpEvent, QKeyEvent, QSyntaxHighlighter, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QCompleter, QPlainTextEdit, QTextEdit, QToolTip

from ui.theme import fixed_font, theme, translucent
from ui.widgets.basics import named, tip
from workbench.prompts.syntax import TAG

_OPEN_FIELD = re.compile(r"\{\{\s*(\w*)$")


class Stretch(NamedTuple):
    """`start` and `end` count characters, as Python does."""

    start: int
    end: int
    kind: str  # "up", "down" or "problem"
    about: str = ""


def qt_length(text: str) -> int:
    """Qt counts an emoji as two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


class _Colouring(QSyntaxHighlighter):
    def highlightBlock(self, text: str) -> None:
        colours = theme.colours
        for tag in TAG.finditer(text):
            style = QTextCharFormat()
            style.setForeground(QColor({"{": colours.accent, "%": colours.warning, "#": colours.faint}[tag[0][1]]))
            style.setFontWeight(400 if tag[0][1] == "#" else 700)
            self.setFormat(qt_length(text[: tag.start()]), qt_length(tag[0]), style)


class MarkedText(QPlainTextEdit):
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
        self.stretches, selections, text, colours = stretches[:500], [], self.text, theme.colours
        for stretch in self.stretches:
            selection, style = QTextEdit.ExtraSelection(), QTextCharFormat()
            if stretch.kind == "problem":
                style.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
                style.setUnderlineColor(QColor(colours.bad))
            else:
                style.setBackground(translucent(colours.series[stretch.kind == "down"], 0.25))
            selection.cursor, selection.format = self._over(text, stretch.start, stretch.end), style
            selections.append(selection)
        self.setExtraSelections(selections)

    def selection(self) -> tuple[int, int]:
        units, cursor = self.text.encode("utf-16-le", "surrogatepass"), self.textCursor()
        start, end = (
            len(units[: 2 * at].decode("utf-16-le", "replace"))
            for at in (cursor.selectionStart(), cursor.selectionEnd())
        )
        return start, end

    def replace(self, start: int, end: int, text: str) -> None:
        """As one step that can be undone."""
        self._over(self.text, start, end).insertText(text)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            place, text = self.cursorForPosition(event.pos()).position(), self.text
            here = (s.about for s in self.stretches if qt_length(text[: s.start]) <= place <= qt_length(text[: s.end]))
            QToolTip.showText(event.globalPos(), tip("\n".join(filter(None, here))), self)
            return True
        return super().viewportEvent(event)

    def _over(self, text: str, start: int, end: int) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.setPosition(qt_length(text[:start]))
        cursor.setPosition(qt_length(text[:end]), QTextCursor.MoveMode.KeepAnchor)
        return cursor


class TemplateEditor(MarkedText):
    def __init__(self, name: str, placeholder: str) -> None:
        super().__init__(name, editable=True)
        self.setFont(fixed_font())
        self.setPlaceholderText(placeholder)
        self.fields = QStringListModel(self)
        self._colouring = _Colouring(self.document())
        self.completer = QCompleter(self.fields, self, caseSensitivity=Qt.CaseSensitivity.CaseInsensitive)
        self.completer.setWidget(self)
        self.completer.activated.connect(self._complete)
        theme.changed.connect(self._recolour)

    def load(self, text: str) -> None:
        if text != self.text:
            with QSignalBlocker(self):
                self.setPlainText(text)
            self.mark(())

    def insert_field(self, name: str) -> None:
        self.insertPlainText(f"{{{{ {name} }}}}")
        self.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        popup = self.completer.popup()
        assert popup
        if popup.isVisible() and event.key() in {
            Qt.Key.Key_Return,
            Qt.Key.Key_Enter,
            Qt.Key.Key_Tab,
            Qt.Key.Key_Escape,
        }:
            event.ignore()  # they are the completer's
            return
        super().keyPressEvent(event)
        typed = self._typed_field()
        self.completer.setCompletionPrefix(typed[1] if typed else "")
        if typed and event.text() and self.completer.completionCount():
            box = self.cursorRect()
            box.setWidth(220)
            self.completer.complete(box)
            popup.setCurrentIndex(self.completer.completionModel().index(0, 0))
        else:
            popup.hide()

    def _typed_field(self) -> re.Match[str] | None:
        cursor = self.textCursor()
        cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock, QTextCursor.MoveMode.KeepAnchor)
        return _OPEN_FIELD.search(cursor.selectedText()[-200:])

    def _complete(self, name: str) -> None:
        if typed := self._typed_field():
            cursor = self.textCursor()
            cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
            closing = re.match(r"\w*\s*\}\}", cursor.selectedText())
            here = self.textCursor().position()
            cursor.setPosition(here - qt_length(typed[0]))
            cursor.setPosition(here + qt_length(closing[0] if closing else ""), QTextCursor.MoveMode.KeepAnchor)
            cursor.insertText(f"{{{{ {name} }}}}")

    def _recolour(self) -> None:
        with QSignalBlocker(self):
            self._colouring.rehighlight()
        self.mark(self.stretches)
