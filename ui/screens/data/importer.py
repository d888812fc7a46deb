"""The ways to bring data in: a file, the clipboard, a public set or the keyboard."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QWidget

from ui.desk import Desk
from ui.screens.data.import_dialog import AS_FOUND, Added, ImportDialog, Read
from ui.widgets import dialogs
from ui.widgets.basics import Choice, label
from ui.widgets.library import TwoLineList
from ui.widgets.notices import JobBar
from workbench import datasets
from workbench.datasets import DatasetError, Roles, Table, catalogue
from workbench.experiments.files import import_public_set
from workbench.system import Progress, count
from workbench.tasks import TaskName, guess_roles_and_task

_MOST_DROPPED = 5


def dropped_paths(event: QDropEvent) -> list[Path]:
    return [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]


class Importer:
    """Brings data in from any source, and adds it to the workspace."""

    def __init__(self, parent: QWidget, desk: Desk, added: Added, task: TaskName | None = None) -> None:
        self._parent = parent
        self._desk = desk
        self._added = added
        self._task = task

    def others(self) -> list[Choice]:
        return [
            ("A public set…", self.public_set),
            ("Paste from a spreadsheet", self.paste),
            ("A folder of pictures…", self.folder),
            ("Type rows in", self.typed),
        ]

    def file(self, path: Path | None = None) -> None:
        path = path or dialogs.file_to_open(self._parent, "Import data", "Tables and chat logs", datasets.DATA_SUFFIXES)
        if path:
            self._take_file(path.stem, partial(datasets.read_data, path))

    def _take_file(self, name: str, read: Read) -> None:
        self._check(name, read)

    def folder(self) -> None:
        if path := dialogs.folder_to_open(self._parent, "Import a folder of pictures"):
            self.file(path)

    def drop(self, event: QDropEvent) -> None:
        for path in dropped_paths(event)[:_MOST_DROPPED]:
            self.file(path)

    def paste(self) -> None:
        text = QApplication.clipboard().text()
        if not text.strip():
            raise DatasetError("There is nothing to paste. Copy some cells in your spreadsheet first.")
        self._check("Pasted rows", partial(datasets.read_pasted_data, text))

    def _check(self, name: str, read: Read) -> None:
        ImportDialog(self._parent, self._desk, name, read, self._added, self._task).open()

    def public_set(self) -> None:
        CatalogueDialog(self._parent, self._desk, self._added).open()

    def typed(self) -> None:
        table = Table(["question", "answer"], [["", ""] for _ in range(5)])
        roles = Roles(question="question", target="answer")
        self._added(self._desk.workspace.datasets.add_table("My questions", table, roles, "text", Progress()))


@dataclass(frozen=True, slots=True)
class TakenFile:
    """A file that became a dataset without a question."""

    dataset: int
    warnings: list[str]
    read_again: Choice


class DirectImporter(Importer):
    """For a page that shows the rows itself. It opens the dialog only for what the user has to settle."""

    def __init__(
        self, parent: QWidget, desk: Desk, *, added: Added, taken: Callable[[TakenFile], object], bar: JobBar
    ) -> None:
        super().__init__(parent, desk, added, "open")
        self._taken = taken
        self._bar = bar

    def cancel(self) -> None:
        self._desk.jobs.cancel(self._parent, "import")

    def _take_file(self, name: str, read: Read) -> None:
        def work(progress: Progress) -> TakenFile | Table:
            table = read(AS_FOUND, progress)
            roles, task = guess_roles_and_task(table, None, self._task)
            is_unsettled = table.outside or (table.log and table.log.is_unclear)
            if is_unsettled or not (table.rows and roles.question):
                return table
            id = self._desk.workspace.datasets.add_table(name, table, roles, task, progress)
            return TakenFile(id, table.warnings, ("Not read right?", partial(self._read_again, name, read, id)))

        def show(found: TakenFile | Table) -> None:
            if isinstance(found, Table):
                self._check(name, lambda options, progress: found if options == AS_FOUND else read(options, progress))
            else:
                self._taken(found)

        self._desk.jobs.start(
            self._parent, work, show, on_error=lambda _: self._check(name, read), bar=self._bar, replaces="import"
        )

    def _read_again(self, name: str, read: Read, first: int) -> None:
        def use(id: int) -> None:
            shelf = self._desk.workspace.datasets
            if id != first:
                shelf.delete(first)
            self._added(id)

        ImportDialog(self._parent, self._desk, name, read, use, self._task, is_doubted=True).open()


class CatalogueDialog(dialogs.Dialog):
    """Lets the user choose one of the public datasets."""

    def __init__(self, parent: QWidget, desk: Desk, added: Added) -> None:
        super().__init__(parent, "Public sets", "Download", self._download)
        self._desk = desk
        self._added = added
        self._sets = list(catalogue().values())
        self.sets = TwoLineList("Public sets")
        self._credit = label(look="soft")
        self.sets.fill([(public.name, public.about) for public in self._sets], 0)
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
