"""The library of datasets."""

from functools import partial

from PySide6.QtGui import QDragEnterEvent, QDropEvent

from ui.desk import Desk
from ui.screens.data.importer import Importer, dropped_paths
from ui.screens.data.panel import DatasetPanel
from ui.screens.prompts.added_inputs import add_to_inputs
from ui.screens.screen import LibraryScreen
from ui.widgets.basics import Choice, button, menu_button
from ui.widgets.notices import empty_state
from workbench.starters import Cases
from workbench.store import Dataset, Entry
from workbench.system import UserError, count

_ADD = "Add to a prompt's inputs"
_ABOUT = "The selected rows are then asked whenever your prompt is checked"
_MOST_ADDED = 200


class DataScreen(LibraryScreen):
    """Lists the workspace's datasets, and takes new ones by file, paste or drop."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Data", desk.workspace.datasets, lambda dataset: count(dataset.rows, "row"))
        self._importer = Importer(self, desk, self.library.reload)
        self.panel = DatasetPanel(desk)
        self.panel.changed.connect(self.library.relist)
        self._to_prompt = button(_ADD, lambda: self._ways_to_add()[0][1](), picture="playlist-plus", about=_ABOUT)
        self._to_prompts = menu_button(_ADD, self._ways_to_add, picture="playlist-plus")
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
            [self._to_prompt, self._to_prompts, button("Score politeness", self._score, picture="gauge")],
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
        prompts = len(self._ways_to_add())
        self._to_prompt.setVisible(prompts == 1)
        self._to_prompts.setVisible(prompts > 1)

    def _ways_to_add(self) -> list[Choice]:
        return [(prompt.name, partial(self._add_rows, prompt.id)) for prompt in self.workspace.templates.pasted()]

    def _add_rows(self, prompt: int) -> None:
        entry = self.library.entry
        positions = self.panel.selected_rows
        if not entry or not 0 < len(positions) <= _MOST_ADDED:
            raise UserError(f"Select the rows that went wrong first, up to {_MOST_ADDED} at a time.")
        cases = Cases(entry.body.columns, entry.body.roles, self.workspace.datasets.rows_at(entry.id, positions))
        add_to_inputs(self.desk, self.banner, prompt, cases, self._show_added)

    def _show_added(self) -> None:
        shown = self.library.entry
        self.library.relist()
        if self.library.entry != shown:  # the table that was shown went with an Undo
            self.library.reload()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(dropped_paths(event)))

    def dropEvent(self, event: QDropEvent) -> None:
        self._importer.drop(event)
