"""Tables of text that stay quick however many rows they have."""

import functools
from collections.abc import Callable, Collection, Sequence
from typing import Any, Self

from PySide6.QtCore import QAbstractTableModel, QItemSelectionRange, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QPixmap, QResizeEvent
from PySide6.QtWidgets import QApplication, QHeaderView, QTableView

from ui.theme import theme
from ui.widgets.basics import named, tip
from workbench.datasets import question_text, turns_in

Index = QModelIndex | QPersistentModelIndex
Page = Callable[[int, int], Sequence[Sequence[str]]]  # from a first row, at most so many
_PAGE = 100
_PICTURE = Qt.ItemDataRole.DecorationRole.value
_DISPLAY, _EDIT, _TIP, _COLOUR = (
    getattr(Qt.ItemDataRole, f"{name}Role").value for name in ("Display", "Edit", "ToolTip", "Foreground")
)


class ColouredText(str):
    """A cell's text in one of the theme's colours, given by its name."""

    colour: str

    def __new__(cls, text: str, colour: str) -> Self:
        made = super().__new__(cls, text)
        made.colour = colour
        return made


class PagedRows(QAbstractTableModel):
    """Fetches only the pages that are looked at."""

    def __init__(self) -> None:
        super().__init__()
        self.columns: Sequence[str] = ()
        self.size = 0
        self.question_column: int | None = None  # shown without the JSON that it may be wrapped in
        self.on_edit: Callable[[int, int, str], None] | None = None
        self.fixed_columns: Collection[int] = ()  # which cannot be edited even so
        self.pictures: Callable[[int, int], QPixmap | None] | None = None  # by row and column

    def load(self, columns: Sequence[str], size: int, page: Page) -> None:
        self.beginResetModel()
        self.columns = columns
        self.size = size
        self._page = functools.lru_cache(maxsize=8)(lambda number: page(number * _PAGE, _PAGE))
        self.endResetModel()

    def reread(self) -> None:
        self._page.cache_clear()
        self.dataChanged.emit(self.index(0, 0), self.index(self.size - 1, len(self.columns) - 1))

    def cells(self, row: int) -> Sequence[str]:
        page = self._page(row // _PAGE)
        return page[row % _PAGE] if row % _PAGE < len(page) else [""] * len(self.columns)

    def rowCount(self, parent: Index | None = None) -> int:
        return self.size

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if role != _DISPLAY:
            return None
        return self.columns[section] if orientation == Qt.Orientation.Horizontal else section + 1

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role == _PICTURE and self.pictures:
            return self.pictures(index.row(), index.column())
        if role not in (_DISPLAY, _EDIT, _TIP, _COLOUR):
            return None
        text = self.cells(index.row())[index.column()]
        if role == _COLOUR:
            return QColor(getattr(theme.colours, text.colour)) if isinstance(text, ColouredText) else None
        if role == _TIP:
            return tip(text[:1200]) if len(text) > 15 else None
        if role == _DISPLAY and index.column() == self.question_column and len(text) < 20_000:
            text = " → ".join(map(question_text, turns_in(text)))
        return text if role == _EDIT else text[:300].replace("\n", " ")

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        is_editable = self.on_edit and index.column() not in self.fixed_columns
        return flags | Qt.ItemFlag.ItemIsEditable if is_editable else flags

    def setData(self, index: Index, value: Any, role: int = _EDIT) -> bool:
        if self.on_edit and value != self.data(index, _EDIT):
            self.on_edit(index.row(), index.column(), value)
        return True


class TextTable(QTableView):
    """A read-only table whose selected rows can be copied."""

    def __init__(self, name: str, *, whole_rows: bool = False) -> None:
        super().__init__(wordWrap=False)
        self.setTabKeyNavigation(False)
        named(self, name)
        self._fitted: list[int] = []  # the columns' widths
        self._cut_column: int | None = None  # it takes the room to spare, in place of the last one
        self.rows = PagedRows()
        self.rows.setParent(self)
        self.setModel(self.rows)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setStretchLastSection(True)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(26)
        if whole_rows:
            self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
            self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
            self.verticalHeader().hide()

    def show_rows(self, columns: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        self.rows.load(columns, len(rows), lambda start, most: rows[start : start + most])
        self.fit_columns()

    def needed_widths(self) -> list[int]:
        first = [self.rows.cells(row) for row in range(min(self.rows.size, 30))]
        needed = []
        for place, name in enumerate(self.rows.columns[:100]):
            texts = [*name.split("\n"), *(cells[place][:80] for cells in first)]
            picture = self.rows.pictures(0, place) if self.rows.pictures and first else None
            margin = 22 + (self.iconSize().width() if picture else 0)
            needed.append(max(map(self.fontMetrics().horizontalAdvance, texts)) + margin)
        return needed

    def fit_columns(self, widest: int = 280) -> None:
        needed = self.needed_widths()
        self._fitted = [min(widest, width) for width in needed]
        for place, width in enumerate(self._fitted):
            self.setColumnWidth(place, width)
        self._cut_column = None
        if needed and needed[-1] <= widest < max(needed):
            self._cut_column = needed.index(max(needed))
        self._widen_cut_column()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._widen_cut_column()

    def _widen_cut_column(self) -> None:
        if self._cut_column is None or len(self._fitted) != len(self.rows.columns):
            return
        taken = sum(width for place, width in enumerate(self._fitted) if not self.isColumnHidden(place))
        spare = max(0, self.viewport().width() - taken)
        self.setColumnWidth(self._cut_column, self._fitted[self._cut_column] + spare)

    def selected(self) -> list[QItemSelectionRange]:
        selection = self.selectionModel().selection()
        return [selection.at(index) for index in range(selection.size())]

    def copy(self) -> None:
        lines = [
            "\t".join(self.rows.cells(row)[part.left() : part.right() + 1])
            for part in self.selected()
            for row in range(part.top(), min(part.bottom() + 1, part.top() + 10_000))
        ]
        QApplication.clipboard().setText("\n".join(lines))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        else:
            super().keyPressEvent(event)
