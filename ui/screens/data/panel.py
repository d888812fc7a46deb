"""A stored dataset: its rows, which can be corrected in place, and its roles."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import (
    QApplication,
    QWidget,
)

from ui.desk import Desk
from ui.problems import guarded
from ui.screens.data.cell_editor import CellEditor
from ui.screens.data.roles_form import RolesForm
from ui.screens.data.rows_view import RowsView
from ui.widgets.basics import button, card, column, label, menu_button, row, say, scrolling
from ui.widgets.dialogs import ask_for_name
from ui.widgets.notices import Banner, JobBar
from workbench.bin import RemovedRows, restore_part
from workbench.datasets import DatasetError, Table, pasted_cells
from workbench.system import Progress, count
from workbench.tasks import TaskName

_SAMPLE = 300

_LEAST_SEEN = 120  # pixels of a column


class DatasetPanel(QWidget):
    """Shows one dataset, and saves the corrections made to it."""

    changed = Signal()

    def __init__(self, desk: Desk, *, with_roles: bool = True) -> None:
        super().__init__()
        self._desk = desk
        self._datasets = desk.workspace.datasets
        self._id = 0
        self._task: TaskName | None = None
        self._undo: list[Callable[[], object]] = []
        self._view = RowsView("Rows", desk.workspace.attachments.find)
        self.table = self._view.table
        self.form = RolesForm(self._save_roles)
        self.banner = Banner()
        self._about = label(look="small")
        self._bar = JobBar(self.table)
        self._credit = label(look="small")
        self.table.setItemDelegate(CellEditor(self))
        self.table.rows.on_edit = lambda top, left, text: guarded(self, partial(self._write, top, left, [[text]]))()
        self.table.horizontalHeader().sectionDoubleClicked.connect(self._rename_column)
        edits = [
            ("Delete the selected rows", self._delete_rows),
            ("Add a column…", self._add_column),
            ("Rename this column…", lambda: self._rename_column(max(0, self.table.currentIndex().column()))),
        ]
        tools = row(
            (self._about, 1), button("Add a row", self._add_row, "quiet"), menu_button("Edit", lambda: edits, "quiet")
        )
        side = card(scrolling(column(self.form)))
        side.setFixedWidth(290)
        self.setLayout(
            row((column(self.banner, (self._view, 1), self._bar, tools, self._credit, spacing=6), 1), side, spacing=14)
        )
        side.setVisible(with_roles)

    def load(self, id: int, task: TaskName | None = None) -> None:
        """`task` is a design's, which is shown in place of the dataset's own until the user picks another."""
        self._id = id
        self._task = task
        self._undo = []
        self.banner.hide()
        self._reload()
        self.table.fit_columns()
        if asked := self.table.rows.question_column:  # it may stand behind many columns that do not matter
            QTimer.singleShot(0, self.table, lambda: self._show_column(asked))

    def _show_column(self, place: int) -> None:
        """The view starts at the edge of a column, and stays at the first while most of this one can be seen."""
        header = self.table.horizontalHeader()
        start = header.sectionPosition(place)
        is_seen = start + min(header.sectionSize(place), _LEAST_SEEN) <= self.table.viewport().width()
        self.table.horizontalScrollBar().setValue(0 if is_seen else start)

    @property
    def selected_rows(self) -> list[int]:
        return sorted({row for part in self.table.selected() for row in range(part.top(), part.bottom() + 1)})

    def undo(self) -> None:
        if self._undo:
            self._change(self._undo.pop())

    def paste(self) -> None:
        here = self.table.currentIndex()
        cells = pasted_cells(QApplication.clipboard().text())
        if cells:
            self._write(max(0, here.row()), max(0, here.column()), cells)

    def _reload(self) -> None:
        dataset = self._datasets.get(self._id).body
        here = self.table.currentIndex()
        place = (here.row(), here.column())
        scrolled = self.table.verticalScrollBar().value()
        asked = dataset.columns.index(dataset.roles.question) if dataset.roles.question else None
        self.table.rows.question_column = asked
        self._view.load(dataset.columns, dataset.roles, dataset.rows, partial(self._datasets.page, self._id))
        self.table.setCurrentIndex(self.table.rows.index(*place))
        self.table.verticalScrollBar().setValue(scrolled)
        sample = Table(dataset.columns, self._datasets.page(self._id, 0, _SAMPLE))
        self.form.load(sample, dataset.roles, self._task or dataset.task)
        self._about.setText(count(dataset.rows, "row"))
        say(self._credit, dataset.credit)

    def _change(self, work: Callable[[], object], then: Callable[[], object] = lambda: None) -> None:
        """In the background, since it may rewrite every row."""

        def done(_: object) -> None:
            self._reload()
            self.changed.emit()
            then()

        self._desk.jobs.start(self, lambda _: work(), done, bar=self._bar)

    def _save_roles(self) -> None:
        task = self.form.task.value
        if task == self._task:
            task = self._datasets.get(self._id).body.task
        else:
            self._task = None
        self._datasets.set_roles(self._id, self.form.roles, task)
        self._reload()
        self.changed.emit()

    def _write(self, top: int, left: int, cells: list[list[str]]) -> None:
        datasets = self._datasets
        id = self._id
        width = len(self.table.rows.columns)
        if left + max(map(len, cells)) > width:
            raise DatasetError("The pasted cells go past the last column. Add a column first, or paste further left.")
        if not set(range(left, left + max(map(len, cells)))).isdisjoint(self.table.rows.fixed_columns):
            raise DatasetError("Earlier messages, pictures and tools cannot be typed over. Correct them in their file.")
        before = datasets.page(id, top, len(cells))
        rows = [list(cells_before) for cells_before in before] + [[""] * width for _ in cells[len(before) :]]
        for old, new in zip(rows, cells, strict=True):
            old[left : left + len(new)] = new
        datasets.set_rows(id, top, rows)
        added = len(rows) - len(before)

        def undo() -> None:
            datasets.remove_rows(id, top + len(before), added)
            datasets.set_rows(id, top, before)

        self._undo.append(undo)
        if added:
            self._reload()
        else:
            self.table.rows.reread()
        self.changed.emit()

    def _add_row(self) -> None:
        rows = self.table.rows
        first = min(set(range(len(rows.columns))).difference(rows.fixed_columns), default=0)
        self._write(rows.size, first, [[""]])
        new = rows.index(rows.size - 1, first)
        self.table.setCurrentIndex(new)
        self.table.edit(new)

    def _delete_rows(self) -> None:
        workspace = self._desk.workspace
        datasets = self._datasets
        id = self._id
        rows = self.selected_rows
        if not rows:
            raise DatasetError("Select the rows to delete first.")
        spans: list[list[int]] = []
        for row_number in rows:
            if spans and sum(spans[-1]) == row_number:
                spans[-1][1] += 1
            else:
                spans.append([row_number, 1])

        def remove() -> None:
            removed = {start: datasets.page(id, start, number) for start, number in spans}
            with workspace.connection.writing():
                binned = RemovedRows(spans=removed).put_in_bin(workspace, id)
                for start, number in reversed(spans):
                    datasets.remove_rows(id, start, number)
            self._undo.append(partial(restore_part, workspace, binned, id, Progress()))

        self._change(remove, lambda: self.banner.note(f"Deleted {count(len(rows), 'row')}.", ("Undo", self.undo)))

    def _add_column(self) -> None:
        self._undo = []  # the kept rows would be one cell short

        def add(name: str) -> None:
            self._change(partial(self._datasets.add_column, self._id, name))
            self._show_column(self.table.rows.columnCount() - 1)

        ask_for_name(self, "Add a column", "", add)

    def _rename_column(self, place: int) -> None:
        old = self._datasets.get(self._id).body.columns[place]
        self._ask_name("Rename the column", old, partial(self._datasets.rename_column, self._id, old))

    def _ask_name(self, title: str, name: str, use: Callable[[str], object]) -> None:
        ask_for_name(self, title, name, lambda given: self._change(partial(use, given)))
