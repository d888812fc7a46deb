"""A list of the things on a shelf, and the name and buttons above the chosen one."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QRect, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeySequence, QPainter, QShortcut
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from ui.problems import guarded
from ui.theme import theme
from ui.widgets.basics import named, tip
from ui.widgets.inputs import name_field
from ui.widgets.notices import Banner
from ui.widgets.tables import Index
from ui.widgets.texts.fitting import fitted
from workbench.store import Entry, Shelf

_DETAIL = Qt.ItemDataRole.AccessibleDescriptionRole


def draw_two_lines(
    painter: QPainter, option: QStyleOptionViewItem, box: QRect, lines: tuple[str, str], *, is_dim: bool = False
) -> None:
    """A name, and a detail in a softer colour under it."""
    colours = (theme.colours.soft if is_dim else theme.colours.text, theme.colours.soft)
    edges = (Qt.AlignmentFlag.AlignTop, Qt.AlignmentFlag.AlignBottom)
    for text, colour, edge in zip(lines, colours, edges, strict=True):
        painter.setPen(QColor(colour))
        painter.drawText(box, edge, fitted(text, option.fontMetrics, box.width()))


class TwoLines(QStyledItemDelegate):
    """Paints an entry of a list as a name with a detail beneath it."""

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(60, 2 * option.fontMetrics.height() + 16)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        option.widget.style().drawControl(QStyle.ControlElement.CE_ItemViewItem, option, painter, option.widget)
        painter.setFont(option.font)  # the row's height is measured in it
        draw_two_lines(painter, option, option.rect.adjusted(8, 7, -6, -7), (index.data(), index.data(_DETAIL) or ""))


class TwoLineList(QListWidget):
    """A list in which each entry has a name and a line of detail."""

    def __init__(self, name: str) -> None:
        super().__init__()
        named(self, name)
        self.setItemDelegate(TwoLines(self))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def fill(self, lines: list[tuple[str, str]], current: int = -1) -> None:
        with QSignalBlocker(self):
            self.clear()
            for name, detail in lines:
                item = QListWidgetItem(name, self)
                item.setData(_DETAIL, detail)
                item.setToolTip(tip(f"{name}\n{detail}"))
            self.setCurrentRow(current)


class Library(TwoLineList):
    """Lists what is on one shelf of the workspace, and duplicates or deletes the chosen entry."""

    chosen = Signal()

    def __init__(self, name: str, shelf: Shelf[Any], describe: Callable[[Any], str], banner: Banner) -> None:
        super().__init__(name)
        self._shelf = shelf
        self._describe = describe
        self._banner = banner
        self._ids: list[int] = []
        self.name_field = name_field(self, "Name", self._rename)
        self.currentRowChanged.connect(guarded(self, self._announce))
        delete = QShortcut(QKeySequence.StandardKey.Delete, self, context=Qt.ShortcutContext.WidgetShortcut)
        delete.activated.connect(guarded(self, self.delete))

    @property
    def entry(self) -> Entry[Any] | None:
        return self._shelf.find(self._ids[self.currentRow()]) if self._ids else None

    def relist(self, select: int = 0) -> None:
        """Bring the lines up to date without announcing a choice."""
        wanted = select or (self._ids[self.currentRow()] if self._ids else 0)
        entries = self._shelf.all()[::-1]
        self._ids = [entry.id for entry in entries]
        lines = [(entry.name, self._describe(entry.body)) for entry in entries]
        self.fill(lines, self._ids.index(wanted) if wanted in self._ids else 0)

    def reload(self, select: int = 0) -> None:
        self.relist(select)
        self._announce()

    def duplicate(self) -> None:
        if entry := self.entry:
            self.reload(self._shelf.add(entry.name, entry.body))

    def delete(self) -> None:
        if entry := self.entry:
            self._shelf.delete(entry.id)
            self.reload()
            self._banner.note(f"Deleted “{entry.name}”.", ("Undo", lambda: self._restore(entry.id)))

    def _restore(self, id: int) -> None:
        self._shelf.restore(id)
        self.reload(id)

    def _announce(self) -> None:
        self.show_name()
        self.chosen.emit()

    def _rename(self) -> None:
        entry = self.entry
        if entry and self.name_field.text() != entry.name:
            self._shelf.rename(entry.id, self.name_field.text())
            self.relist()
            self.show_name()

    def show_name(self) -> None:
        entry = self.entry
        self.name_field.setText(entry.name if entry else "")
        self.name_field.setCursorPosition(0)
