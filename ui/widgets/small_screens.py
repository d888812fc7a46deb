"""Keeps windows within small or magnified screens."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QStackedWidget, QVBoxLayout, QWidget

from ui.widgets.basics import scrolling

_FRAME = QSize(8, 40)  # about what the system draws round a window


def fit_to_screen(window: QWidget, wanted: QSize) -> None:
    window.resize(wanted.boundedTo(window.screen().availableSize() - _FRAME))


class _Squeezing(QVBoxLayout):
    def hasHeightForWidth(self) -> bool:
        return False  # else a scroll area gives its contents all the height that they would like


def scrolling_if_cramped(widget: QWidget) -> QScrollArea:
    """The widget shrinks as far as it can before any scroll bar appears."""
    layout = _Squeezing()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.addWidget(widget)
    return scrolling(layout)


class Pages(QStackedWidget):
    """A stack that needs only the room of the page in front, where Qt's needs that of its largest."""

    def __init__(self, *pages: QWidget) -> None:
        super().__init__()
        self.currentChanged.connect(self._ignore_others)
        for page in pages:
            self.addWidget(page)

    def addWidget(self, page: QWidget) -> int:
        index = super().addWidget(page)
        self._ignore_others()
        return index

    def _ignore_others(self) -> None:
        for page in filter(None, map(self.widget, range(self.count()))):
            policy = QSizePolicy.Policy.Preferred if page is self.currentWidget() else QSizePolicy.Policy.Ignored
            page.setSizePolicy(policy, policy)
