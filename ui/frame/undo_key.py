"""Ctrl+Z presses the Undo that a banner offers, unless a text field has typing of its own to take back."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QPushButton, QTextEdit, QWidget

from ui.widgets.notices import Banner


class UndoKey(QObject):
    """It watches whichever widget has the keyboard: a text field keeps the key from the menu, and so does a dialog."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or not event.matches(QKeySequence.StandardKey.Undo):
            return False
        undo = offered_undo()
        if undo is None:
            return False
        if event.type() == QEvent.Type.KeyPress:
            undo.click()
        event.accept()
        return True

    def _follow(self, old: QWidget | None, new: QWidget | None) -> None:
        if old:
            old.removeEventFilter(self)
        if new:
            new.installEventFilter(self)


def offered_undo() -> QPushButton | None:
    """The newest that can be seen in the window in front, or None if the key is meant for a text field."""
    window = QApplication.activeWindow()
    if window is None or _has_own_undo(QApplication.focusWidget()):
        return None
    banners = []
    for banner in window.findChildren(Banner):
        if banner.undo_button and banner.isVisible() and banner.window() is window:
            banners.append(banner)
    return max(banners, key=lambda banner: banner.shown_at).undo_button if banners else None


def _has_own_undo(widget: QWidget | None) -> bool:
    if isinstance(widget, QPlainTextEdit | QTextEdit):
        return widget.document().isUndoAvailable() and not widget.isReadOnly()
    if isinstance(widget, QLineEdit):
        return widget.isUndoAvailable()
    inner = widget.findChild(QLineEdit) if widget else None  # of a number's box or a drop-down
    return inner is not None and inner.focusProxy() is widget and inner.isUndoAvailable()
