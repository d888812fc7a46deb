"""What was deleted lately, with a way back for each."""

from datetime import date
from functools import partial

from PySide6.QtWidgets import QWidget

from ui.desk import Desk
from ui.problems import guarded
from ui.screens.screen import Screen, heading
from ui.widgets import dialogs
from ui.widgets.basics import button, column, holding, label, row
from ui.widgets.notices import Banner, JobBar, empty_state
from ui.widgets.small_screens import Pages
from ui.widgets.tables import TextTable
from workbench.bin import restore_all
from workbench.store import KEPT_DAYS, Binned, Kind
from workbench.studies.aljanaideh import offer_scorers
from workbench.system import Progress, UserError, count, day, moment

_COLUMNS = ("Name", "Kind", "Deleted", "Goes for good")
_WIDTHS = (340, 280, 170)
_ABOUT = f"What you delete waits here for {KEPT_DAYS} days, and then leaves the workspace for good."
_EMPTYING = (
    "This cannot be undone. The saved replies that no run uses go too, such as those of Try 5, so asking for them "
    "again is paid again. Backups and copies that were made earlier still hold all of it, and a run that you keep "
    "holds its own copy of the rows that it asked."
)


class BinScreen(Screen):
    """A table of what is in the bin, the latest first."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._lines: list[Binned] = []
        self._table = TextTable("What was deleted", whole_rows=True)
        self._table.setSelectionMode(TextTable.SelectionMode.ExtendedSelection)
        self._table.activated.connect(guarded(self, self._restore))
        restoring = button("Restore", self._restore, "primary", "restore")
        self._tools = holding(row(button("Empty the bin…", self._empty), restoring))
        self.bar = JobBar(self._table, self._tools)
        self._pages = Pages(
            self._nothing_here(),
            holding(column(label(f"{_ABOUT} Select several lines to restore them at once.", "soft"), (self._table, 1))),
        )
        self.arrange(heading("Bin", self._tools), self.banner, self.bar, (self._pages, 1))

    def enter(self, id: int) -> None:
        self.banner.hide()
        self._list()

    def _nothing_here(self) -> QWidget:
        leaving = button("Go to Home", partial(self.desk.go.emit, "Home", 0))
        return empty_state("trash-can-outline", "The bin is empty", _ABOUT, leaving)

    def _list(self) -> None:
        chosen = max(0, self._table.currentIndex().row())
        self._lines = self.workspace.bin.all()
        rows = []
        for line in self._lines:
            rows.append([line.name, line.title, moment(line.deleted), day(date.fromtimestamp(line.expires))])
        self._table.show_rows(_COLUMNS, rows)
        for place, width in enumerate(_WIDTHS):
            self._table.setColumnWidth(place, width)
        self._table.selectRow(min(chosen, len(rows) - 1))
        self._tools.setVisible(bool(rows))
        self._pages.setCurrentIndex(bool(rows))
        self._table.setFocus()  # for Ctrl+A

    def _restore(self) -> None:
        lines = [self._lines[index.row()] for index in self._table.selectionModel().selectedRows()]
        if not lines:
            raise UserError("Choose what to restore first.")
        if any(line.kind is Kind.RUN and line.id in self.desk.board.active for line in lines):
            raise UserError("The run is still going. Pause it or let it finish first.")

        def tell(said: str) -> None:
            self._take_up(lines)
            self.banner.note(said)

        def tell_problem(error: UserError) -> None:
            self._take_up(lines)
            self.banner.problem(str(error))

        work = partial(restore_all, self.workspace, lines)
        self.desk.jobs.start(self, work, tell, on_error=tell_problem, bar=self.bar)

    def _take_up(self, restored: list[Binned]) -> None:
        if any(line.kind is Kind.LAB_STUDY for line in restored):
            offer_scorers(self.workspace, self.desk.services)
        for line in restored:
            if line.kind is Kind.RUN and self.workspace.runs.find(line.id):
                self.desk.board.changed.emit(line.id)
        self._list()

    def _empty(self) -> None:
        question = f"Delete {count(len(self._lines), 'thing')} for good?"
        if not dialogs.confirm(self, question, _EMPTYING, "Empty the bin"):
            return
        if not self.desk.jobs.idle:
            raise UserError("A run or another job is going. Pause it or let it finish, and then empty the bin.")

        def work(_: Progress) -> None:
            self.workspace.bin.empty()

        self.desk.jobs.start(self, work, self._tell_emptied, on_error=self._tell_problem, bar=self.bar)

    def _tell_emptied(self, _: None) -> None:
        self._list()
        for banner in self.window().findChildren(Banner):
            if banner.undo_button:
                banner.hide()
        self.banner.note("The bin was emptied.")

    def _tell_problem(self, error: UserError) -> None:
        self._list()
        self.banner.problem(str(error))
