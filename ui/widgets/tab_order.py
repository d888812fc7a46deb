"""Makes Tab follow what is on screen. Qt's own order is that of creation, which parts that are refilled upset."""

import itertools
from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QScrollArea, QSplitter, QWidget


def follow_layout(root: QWidget | None) -> None:
    for first, second in itertools.pairwise(stops(root)):
        QWidget.setTabOrder(first, second)


def stops(part: QWidget | QLayout | None) -> Iterator[QWidget]:
    if isinstance(part, QLayout):
        for item in filter(None, map(part.itemAt, range(part.count()))):
            yield from stops(item.widget() or item.layout())
    elif part is not None and part.isVisible() and part.isEnabled():
        if part.focusPolicy() & Qt.FocusPolicy.TabFocus:
            yield part
        if isinstance(part, QSplitter):
            for index in range(part.count()):
                yield from stops(part.widget(index))
        else:
            yield from stops(part.widget() if isinstance(part, QScrollArea) else part.layout())
