"""Makes Tab follow what is on screen. Qt's own order is that of creation, which parts that are refilled upset."""

import itertools
from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QScrollArea, QSplitter, QWidget


def steer_focus(window: QWidget) -> bool:
    """For when Qt is about to move the focus on. True if that has been done here."""
    focused = window.focusWidget()
    if focused and not _usable(focused):
        # It is going away. The part of the screen that it was in keeps the focus, until the next Tab.
        part: QWidget | None = focused
        while part and not _usable(part):
            part = part.parentWidget()
        (part or window).setFocus()
        return True
    if focused and focused.focusPolicy() == Qt.FocusPolicy.NoFocus and (inside := next(stops(focused), None)):
        inside.setFocus(Qt.FocusReason.TabFocusReason)
        return True
    for first, second in itertools.pairwise(stops(window.layout())):
        QWidget.setTabOrder(first, second)
    return False


def stops(part: QWidget | QLayout | None) -> Iterator[QWidget]:
    if isinstance(part, QLayout):
        for item in filter(None, map(part.itemAt, range(part.count()))):
            yield from stops(item.widget() or item.layout())
    elif part is not None and _usable(part):
        if part.focusPolicy() & Qt.FocusPolicy.TabFocus:
            yield part
        if isinstance(part, QSplitter):
            for index in range(part.count()):
                yield from stops(part.widget(index))
        else:
            yield from stops(part.widget() if isinstance(part, QScrollArea) else part.layout())


def _usable(widget: QWidget) -> bool:
    return widget.isVisible() and widget.isEnabled()
