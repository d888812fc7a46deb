"""A text box for a template: syntax colours, and completion of fields."""

import re

from PySide6.QtCore import QSignalBlocker, QStringListModel, Qt
from PySide6.QtGui import QColor, QKeyEvent, QSyntaxHighlighter, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QCompleter

from ui.theme import fixed_font, theme
from ui.widgets.texts.marked_text import MarkedText, qt_length
from workbench.prompts import TAG

_COMPLETERS_KEYS = {Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab, Qt.Key.Key_Escape}
_OPEN_FIELD = re.compile(r"\{\{\s*(\w*)$")


class _Colouring(QSyntaxHighlighter):
    def highlightBlock(self, text: str) -> None:
        colours = theme.colours
        for tag in TAG.finditer(text):
            style = QTextCharFormat()
            style.setForeground(QColor({"{": colours.accent, "%": colours.warning, "#": colours.faint}[tag[0][1]]))
            style.setFontWeight(400 if tag[0][1] == "#" else 700)
            self.setFormat(qt_length(text[: tag.start()]), qt_length(tag[0]), style)


class TemplateEditor(MarkedText):
    """Edits one message of a template."""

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
            self.moveCursor(QTextCursor.MoveOperation.End)
            self.verticalScrollBar().setValue(0)
            self.mark(())

    def insert_field(self, name: str) -> None:
        joined = self.textCursor().atEnd() and self.text.endswith(("}}", ".", "?", "!"))
        self.insertPlainText("\n" * joined + f"{{{{ {name} }}}}")
        self.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        popup = self.completer.popup()
        assert popup
        if popup.isVisible() and event.key() in _COMPLETERS_KEYS:
            event.ignore()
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
