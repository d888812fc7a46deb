"""Editing one of a dataset's cells."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QPlainTextEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from ui.widgets import tables
from ui.widgets.basics import named


class CellEditor(QStyledItemDelegate):
    """A line edit would cut long cells and flatten their lines. Enter ends the edit; Shift+Enter starts a line."""

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: tables.Index) -> QWidget:
        return named(QPlainTextEdit(parent, tabChangesFocus=True), "Cell")

    def setEditorData(self, editor: QWidget, index: tables.Index) -> None:
        assert isinstance(editor, QPlainTextEdit)
        editor.setPlainText(index.data(Qt.ItemDataRole.EditRole))
        editor.selectAll()

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: tables.Index) -> None:
        editor.setGeometry(option.rect.adjusted(0, 0, max(0, 160 - option.rect.width()), 52))

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        pressed = event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and event
        if pressed and pressed.key() in {Qt.Key.Key_Return, Qt.Key.Key_Enter} and isinstance(editor, QPlainTextEdit):
            if pressed.modifiers() & Qt.KeyboardModifier.ShiftModifier:
                editor.insertPlainText("\n")
            else:
                self.commitData.emit(editor)
                self.closeEditor.emit(editor)
            return True
        return super().eventFilter(editor, event)
