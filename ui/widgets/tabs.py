"""Pages under a bar of tabs."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QTabBar, QWidget

from ui.problems import clear_problem, guarded
from ui.widgets.basics import column, named
from ui.widgets.small_screens import Pages


class Tabs(QWidget):
    """Shows one of several pages, chosen by its tab."""

    def __init__(self, pages: Mapping[str, QWidget], changed: Callable[[], object]) -> None:
        super().__init__()
        self._names = list(pages)
        self._bar = named(QTabBar(drawBase=False), "Parts")
        stack = Pages(*pages.values())
        for name in pages:
            self._bar.addTab(name)
        self._bar.currentChanged.connect(stack.setCurrentIndex)
        self._bar.currentChanged.connect(lambda: clear_problem(self))
        self._bar.currentChanged.connect(guarded(self, changed))
        self.setLayout(column(self._bar, (stack, 1)))

    @property
    def current(self) -> str:
        return self._names[self._bar.currentIndex()]

    def go(self, name: str) -> None:
        self._bar.setCurrentIndex(self._names.index(name))
