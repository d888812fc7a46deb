"""The ways to bring data in: a file, the clipboard, a public set or the keyboard."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from ui.desk import Desk
from ui.screens.data.roles_form import RolesForm, headers
from ui.widgets import dialogs, tables
from ui.widgets.basics import Choice, card, column, holding, label, row, scrolling
from ui.widgets.inputs import Number, Picker
from ui.widgets.library import TwoLineList
from ui.widgets.notices import Banner
from workbench import datasets
from workbench.datasets import DatasetError, ReadOptions, Roles, Table, Task
from workbench.datasets.catalogue import catalogue
from workbench.datasets.decoding import ENCODINGS
from workbench.datasets.delimited import SEPARATORS
from workbench.experiments.importing import import_public_set
from workbench.phrasing import count
from workbench.progress import Progress

Added = Callable[[int], object]


class Importer:
    def __init__(self, parent: QWidget, desk: Desk, added: Added) -> None:
        self._parent, self._desk, self._added = parent, desk, added

    def others(self) -> list[Choice]:
        return [
            ("A public set…", self.public_set),
            ("Paste from a spreadsheet", self.paste),
            ("Type rows in", self.typed),
        ]

    def file(self, path: Path | None = None) -> None:
        if path := path or dialogs.file_to_open(self._parent, "Import data", "Tables", datasets.SUFFIXES):
            ImportDialog(self._parent, self._desk, path.stem, partial(datasets.read_file, path), self._added).open()

    def paste(self) -> None:
        if not (text := QApplication.clipboard().text()).strip():
            raise DatasetError("There is nothing to paste. Copy some cells in your spreadsheet first.")
        ImportDialog(self._parent, self._desk, "Pasted rows", partial(datasets.read_pasted, text), self._added).open()

    def public_set(self) -> None:
        CatalogueDialog(self._parent, self._desk, self._added).open()

    def typed(self) -> None:
        table, roles = (
            Table(["question", "answer"], [["", ""] for _ in range(5)]),
            Roles(question="question", target="answer"),
        )
        self._added(self._desk.workspace.datasets.add_table("My questions", table, roles, "text", Progress()))


class ImportDialog(dialogs.Dialog):
    def __init__(
        self, parent: QWidget, desk: Desk, name: str, read: Callable[[ReadOptions, Progress], Table], added: Added
    ) -> None:
        super().__init__(parent, "Check your data", "Add to the workspace", self._add)
        self._desk, self._read, self._added = desk, read, added
        self._options, self._table = ReadOptions(), Table([], [])
        self.name, self.preview = QLineEdit(name, maxLength=120), tables.Table("Preview")
        self.form, self._warnings, self._size = RolesForm(self._show_rows), Banner(closable=False), label(look="small")
        self.sheet = Picker("Sheet", lambda: self._choose(sheet=self.sheet.value, header_row=None))
        self._encoding = Picker(
            "Letters", lambda: self._choose(encoding=self._encoding.value), [(None, "Automatic"), *ENCODINGS.items()]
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
            "Letters": self._encoding,
            "Separator": self._separator,
            "Header row": self._header,
        }
        self._boxes = {
            title: holding(column(label(title, "small"), field, spacing=2)) for title, field in fields.items()
        }
        for title, field in fields.items():
            field.setAccessibleName(title)
        self._boxes["Sheet"].hide()
        side = card(scrolling(column(self.form)))
        side.setFixedWidth(290)
        left = column(row(*((box, 1) for box in self._boxes.values())), self._warnings, (self.preview, 1), self._size)
        self.arrange((row((left, 1), side, spacing=14), 1), size=(1080, 620))
        self._choose()

    def _choose(self, **options: Any) -> None:
        self._options = chosen = replace(self._options, **options)
        self.ok.setEnabled(False)
        self.banner.hide()

        def work(progress: Progress) -> tuple[Table, Roles, Task]:
            table = self._read(chosen, progress)
            roles = datasets.guess_roles(table)
            return table, roles, datasets.guess_task(table, roles)

        self._desk.jobs.start(self, work, lambda found: self._show(*found), bar=self.bar, replaces="read")

    def _show(self, table: Table, roles: Roles, task: Task) -> None:
        self._table, used = table, table.used
        self.sheet.offer((name, name) for name in table.sheets)
        self.sheet.put(used.sheet)
        self._encoding.put(used.encoding)
        self._separator.put(used.separator)
        self._header.put(used.header_row or None)
        applies = len(table.sheets) > 1 or None, used.encoding, used.separator, used.header_row
        for box, value in zip(list(self._boxes.values())[1:], applies, strict=True):
            box.setVisible(value is not None)
        self._warnings.caution("\n".join(table.warnings))
        self._size.setText(f"{count(len(table.rows), 'row')}, {count(len(table.columns), 'column')}")
        self.form.load(Table(table.columns, table.rows[:300]), roles, task)
        self._show_rows()
        self.ok.setEnabled(True)

    def _show_rows(self) -> None:
        self.preview.show_rows(headers(self._table.columns, self.form.roles), self._table.rows)

    def _add(self) -> None:
        work = partial(
            self._desk.workspace.datasets.add_table,
            self.name.text(),
            self._table,
            self.form.roles,
            self.form.task.value,
        )
        self._desk.jobs.start(self, work, self.closing(self._added), bar=self.bar, replaces="read")


class CatalogueDialog(dialogs.Dialog):
    def __init__(self, parent: QWidget, desk: Desk, added: Added) -> None:
        super().__init__(parent, "Public sets", "Download", self._download)
        self._desk, self._added, self._sets = desk, added, list(catalogue().values())
        self.sets, self._credit = TwoLineList("Public sets"), label(look="soft")
        self.sets.fill([(each.name, each.about) for each in self._sets], 0)
        self.sets.currentRowChanged.connect(self._describe)
        self._describe()
        self.arrange((self.sets, 1), self._credit, size=(700, 480))

    def _describe(self) -> None:
        chosen = self._sets[self.sets.currentRow()]
        self._credit.setText(f"{count(chosen.rows, 'row')}, {chosen.remote.size / 1e6:.2f} MB. {chosen.credit}")

    def _download(self) -> None:
        self.banner.hide()
        work = partial(import_public_set, self._desk.workspace, self._sets[self.sets.currentRow()].key)
        self._desk.jobs.start(self, work, self.closing(self._added), bar=self.bar, replaces="download")
