"""The frame that every screen has."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from ui.desk import Desk
from ui.problems import guarded
from ui.widgets.basics import STRETCH, Part, button, column, holding, label, row
from ui.widgets.library import Library
from ui.widgets.notices import Banner, JobBar
from ui.widgets.small_screens import Pages
from workbench.store import Entry, Shelf
from workbench.system import UserError


class Screen(QWidget):
    """A page of the window, which is told when it is entered and when to save."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.workspace = desk.workspace
        self.banner = Banner()
        self.bar = JobBar()

    def enter(self, id: int) -> None:
        """Called each time the screen comes to the front, with what to show or 0."""

    def flush(self) -> None:
        """Called before the screen is left: save what is still waiting for a pause in typing."""

    def arrange(self, *parts: Part) -> None:
        layout = column(*parts, spacing=10)
        layout.setContentsMargins(22, 16, 22, 16)
        self.setLayout(layout)


def heading(title: str, *actions: QWidget) -> Part:
    return row(label(title, "title", wrap=False), STRETCH, *actions)


class LibraryScreen(Screen):
    """A list at the left and the chosen entry at the right, or an empty state."""

    above = ""  # the screen that leads to it, if the sidebar does not

    def __init__(self, desk: Desk, title: str, shelf: Shelf[Any], describe: Callable[[Any], str]) -> None:
        super().__init__(desk)
        self._title = title
        self._pages = Pages()
        self._in_front = 0
        self.library = Library(title, shelf, describe, self.banner)
        self.library.setFixedWidth(200)
        self.library.chosen.connect(guarded(self, self._chosen))

    def arrange_library(self, actions: list[QWidget], empty: QWidget, tools: list[QWidget], detail: QWidget) -> None:
        delete = button("", self.library.delete, "quiet", "trash-can-outline", "Delete")
        right = column(row((self.library.name_field, 1), *tools, delete), (detail, 1))
        self._pages.addWidget(empty)
        self._pages.addWidget(holding(row(self.library, (right, 1), spacing=16)))
        top = row(heading(self._title, *actions), spacing=2)
        if self.above:
            back = partial(self.desk.go.emit, self.above, 0)
            top.insertWidget(0, button("", back, "quiet", "arrow-left", f"Back to {self.above}"))
        self.arrange(top, self.banner, self.bar, (self._pages, 1))

    def enter(self, id: int) -> None:
        self.library.reload(id)

    def show_entry(self, entry: Entry[Any]) -> None:
        raise NotImplementedError

    def _chosen(self) -> None:
        try:
            self.flush()
        except UserError:
            self.library.relist(self._in_front)  # its edit is not saved, so it stays
            self.library.show_name()
            raise
        entry = self.library.entry
        self._in_front = entry.id if entry else 0
        self._pages.setCurrentIndex(entry is not None)
        if entry:
            self.show_entry(entry)
