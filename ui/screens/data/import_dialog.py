"""A file as it was read, to check and correct before it is added."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QLineEdit, QWidget

from ui.desk import Desk
from ui.screens.data.log_form import LogForm
from ui.screens.data.roles_form import RolesForm
from ui.screens.data.rows_view import RowsView
from ui.widgets import dialogs
from ui.widgets.basics import button, card, column, holding, label, row, scrolling
from ui.widgets.inputs import Number, Picker
from ui.widgets.notices import Banner
from workbench.datasets import ENCODINGS, SEPARATORS, ReadOptions, Roles, Table
from workbench.system import Progress, UserError, count, listing
from workbench.tasks import TaskName, guess_roles_and_task

Added = Callable[[int], object]
Read = Callable[[ReadOptions, Progress], Table]
AS_FOUND = ReadOptions(can_ask=True)
_FOLDED = ("Text encoding", "Separator", "Header row")


class ImportDialog(dialogs.Dialog):
    """Shows a file's rows and roles before they become a dataset."""

    def __init__(
        self,
        parent: QWidget,
        desk: Desk,
        name: str,
        read: Read,
        added: Added,
        task: TaskName | None = None,
        *,
        is_doubted: bool = False,
    ) -> None:
        """The choices of how to read it are folded away, unless the reading `is_doubted`, warns or fails."""
        super().__init__(parent, "Check your data", "Add to the workspace", self._add)
        self._desk = desk
        self._read = read
        self._added = added
        self._task = task  # if it is known what the data is for
        self._options = AS_FOUND
        self._table = Table([], [])
        self.name = QLineEdit(name, maxLength=120)
        self._view = RowsView("Preview", lambda digest: self._table.pictures.get(digest))
        self.preview = self._view.table
        self.log = LogForm(lambda: self._choose(log=self.log.choices))
        self.form = RolesForm(self._show_rows)
        self._warnings = Banner(closable=False)
        self._size = label(look="small")
        self.sheet = Picker("Sheet", lambda: self._choose(sheet=self.sheet.value, header_row=None))
        self._encoding = Picker(
            "Text encoding",
            lambda: self._choose(encoding=self._encoding.value),
            [(None, "Automatic"), *ENCODINGS.items()],
        )
        self._separator = Picker(
            "Separator",
            lambda: self._choose(separator=self._separator.value),
            [(None, "Automatic"), *SEPARATORS.items()],
        )
        self._header = Number(1, 1000, lambda: self._choose(header_row=self._header.number or 0), blank="None")
        fields = {
            "Name": self.name,
            "Sheet": self.sheet,
            "Text encoding": self._encoding,
            "Separator": self._separator,
            "Header row": self._header,
        }
        self._boxes = {
            title: holding(column(label(title, "small"), field, spacing=2)) for title, field in fields.items()
        }
        for title, field in fields.items():
            field.setAccessibleName(title)
        self._boxes["Sheet"].hide()
        self._reading = holding(row(*((self._boxes[title], 1) for title in _FOLDED)))
        self._doubt = button("Not read right?", self._unfold, "quiet")
        side = card(scrolling(column(self.form)))
        side.setFixedWidth(330)
        top = row((self._boxes["Name"], 2), (self._boxes["Sheet"], 1))
        bottom = row((self._size, 1), self.log.offer, self._doubt)
        left = column(top, self._reading, self.log, self._warnings, (self._view, 1), bottom)
        self.arrange((row((left, 1), side, spacing=14), 1), size=(1140, 660))
        self._reading.hide()
        if is_doubted:
            self._unfold()
        self._choose()

    def _unfold(self) -> None:
        self._reading.show()
        self._doubt.hide()

    def _choose(self, **options: Any) -> None:
        self._options = chosen = replace(self._options, **options)
        self.ok.setEnabled(False)
        self.banner.hide()

        def work(progress: Progress) -> tuple[Table, Roles, TaskName]:
            table = self._read(chosen, progress)
            return table, *guess_roles_and_task(table, None, self._task)

        def refuse(error: UserError) -> None:
            self._unfold()
            self.banner.problem(str(error))

        jobs = self._desk.jobs
        jobs.start(self, work, lambda found: self._show(*found), on_error=refuse, bar=self.bar, replaces="read")

    def _show(self, table: Table, roles: Roles, task: TaskName) -> None:
        self._table = table
        used = table.used
        self.sheet.offer((name, name) for name in table.sheets)
        self.sheet.put(used.sheet)
        self._encoding.put(used.encoding if used.encoding in ENCODINGS else None)
        self._separator.put(used.separator)
        self._header.put(used.header_row or None)
        applies = len(table.sheets) > 1 or None, used.encoding, used.separator, used.header_row
        for box, value in zip(list(self._boxes.values())[1:], applies, strict=True):
            box.setVisible(value is not None)
        if table.warnings or not any(value is not None for value in applies[1:]):
            self._unfold()
        self.log.show_table(table)
        self._show_warnings()
        self._size.setText(f"{count(len(table.rows), 'row')}, {count(len(table.columns), 'column')}")
        self.form.load(Table(table.columns, table.rows[:300]), roles, task)
        self._show_rows()
        self.ok.setEnabled(bool(table.rows) and not (table.log and table.log.is_unclear))

    def _show_warnings(self) -> None:
        table = self._table
        if table.log and table.log.is_unclear:
            self._warnings.caution("The log does not say who the customer is. Choose above, and check a conversation.")
        elif table.outside:
            folders = dict.fromkeys(str(Path(file).parent) for file in table.outside)
            text = (
                f"The data names {count(len(table.outside), 'picture')} outside its own folder, in "
                f"{listing(folders)}. If you use them, they are sent to the models with their rows."
            )
            use = ("Use these pictures", lambda: self._choose(allows_outside=True))
            self._warnings.caution(text, use, ("Go without", lambda: self._choose(attachment="")))
        else:
            self._warnings.caution("\n".join(table.warnings))

    def _show_rows(self) -> None:
        rows = self._table.rows
        self._view.load(self._table.columns, self.form.roles, len(rows), lambda start, most: rows[start : start + most])
        self.preview.fit_columns(widest=220 if self._table.log else 280)

    def _add(self) -> None:
        datasets = self._desk.workspace.datasets
        work = partial(datasets.add_table, self.name.text(), self._table, self.form.roles, self.form.task.value)
        self._desk.jobs.start(self, work, self.closing(self._added), bar=self.bar, replaces="read")
