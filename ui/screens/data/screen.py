"""The library of datasets."""

from PySide6.QtGui import QDragEnterEvent, QDropEvent

from ui.desk import Desk
from ui.screens.data.importer import Importer, dropped_paths
from ui.screens.data.panel import DatasetPanel
from ui.screens.screen import LibraryScreen
from ui.widgets.basics import button, menu_button
from ui.widgets.notices import empty_state
from workbench.store import Dataset, Entry
from workbench.system import count


class DataScreen(LibraryScreen):
    """Lists the workspace's datasets, and takes new ones by file, paste or drop."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Data", desk.workspace.datasets, lambda dataset: count(dataset.rows, "row"))
        self._importer = Importer(self, desk, self.library.reload)
        self.panel = DatasetPanel(desk)
        self.panel.changed.connect(self.library.relist)
        text = "Drop in a spreadsheet of questions or texts, a log of conversations, or a folder of pictures."
        first = (
            button("Choose a file", self.import_file, "primary"),
            button("Pick a public set", self._importer.public_set),
        )
        self.arrange_library(
            [
                menu_button("Other sources", self._importer.others),
                button("Import a file", self.import_file, "primary", "plus"),
            ],
            empty_state("table-arrow-down", "No data yet", text, *first),
            [button("Score politeness", self._score, picture="gauge")],
            self.panel,
        )
        self.setAcceptDrops(True)

    def import_file(self) -> None:
        self._importer.file()

    def paste(self) -> None:
        self._importer.paste()

    def _score(self) -> None:
        from ui.screens.data.politeness_dialog import (
            ScoringDialog,
        )  # it brings in the charts, which take a moment to load

        if entry := self.library.entry:
            ScoringDialog(self, self.desk, entry).open()

    def show_entry(self, entry: Entry[Dataset]) -> None:
        self.panel.load(entry.id)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(dropped_paths(event)))

    def dropEvent(self, event: QDropEvent) -> None:
        self._importer.drop(event)
