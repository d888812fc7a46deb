"""Opening, closing, copying and restoring the window's workspace."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from ui.desk import Desk
from ui.jobs import Jobs
from ui.widgets import dialogs
from ui.widgets.basics import button, label
from ui.widgets.library import TwoLineList
from ui.widgets.notices import Banner, JobBar, empty_state
from workbench.runs import Services
from workbench.store import SUFFIX, Damaged, Workspace, backups_of, restore_backup
from workbench.studies.aljanaideh import offer_scorers
from workbench.studies.search import searches
from workbench.system import Progress, UserError, count, moment, paths, preferences

_RECENT = 8
_BACKUP_MINUTES = 10
_LAST_REPLIES_SECONDS = 15


class Workspaces(QObject):
    """Owns the open workspace and its desk."""

    def __init__(
        self,
        parent: QWidget,
        services: Services,
        *,
        banner: Banner,
        bar: JobBar,
        closing_bar: JobBar,
        save_edits: Callable[[], object],
        show: Callable[[Desk | None, QWidget | None], object],
    ) -> None:
        """Dialogs open over `parent`. `save_edits` is called before closing, and raises a UserError if it cannot.

        `show` gets each new desk. When there is none it gets None, and perhaps a page to show instead.
        """
        super().__init__(parent)
        self.jobs = Jobs(self)
        self._parent = parent
        self._services = services
        self._banner = banner
        self._bar = bar
        self._closing_bar = closing_bar
        self._save_edits = save_edits
        self._show = show
        self._desk: Desk | None = None
        self._opening = False
        self._closing = False
        self._wanted: Path | None = None
        timer = QTimer(self, interval=_BACKUP_MINUTES * 60_000)
        timer.timeout.connect(self._back_up)
        timer.start()

    def open_first(self, path: Path | None) -> None:
        self.open(path or _last_used() or paths.default_workspace())

    def open(self, path: Path) -> None:
        """The present workspace stays open until the other has proved sound."""
        self._banner.hide()
        if self._opening:  # one at a time, or a slow first could take the place of the second
            self._wanted = path
        elif self._desk is None or self._desk.workspace.path != path.resolve():
            self._opening = True
            self.jobs.start(self, lambda _: _attempt(path), partial(self._opened, path), bar=self._bar)

    def choose(self) -> None:
        path = dialogs.file_to_open(self._parent, "Open a workspace", "Tonebench workspaces", [SUFFIX])
        if path:
            self.open(path)

    def create(self) -> None:
        path = dialogs.file_to_save(self._parent, "New workspace", "New workspace", [SUFFIX])
        if not path:
            return
        if path.exists():
            raise UserError(f"{path.name} exists, and a new workspace never replaces one. Choose another name.")
        self.open(path)

    def save_copy(self) -> None:
        desk = self._desk
        if desk is None:
            return
        path = dialogs.file_to_save(self._parent, "Save a copy", f"{desk.workspace.path.stem} copy", [SUFFIX])
        if not path:
            return

        def saved(_: object) -> None:
            self._banner.note(f"Saved a copy as {path.name}.", ("Open it", partial(self.open, path)))

        desk.jobs.start(self, lambda _: desk.workspace.save_copy(path), saved, bar=self._bar)

    def restore(self, path: Path | None = None) -> None:
        original = path or (self._desk.workspace.path if self._desk else paths.default_workspace())
        found = backups_of(original)
        if not found:
            raise UserError(f"There is no backup of {original.name} yet. One is made every half hour that you work.")

        def bring_back() -> None:
            backup = found[listed.currentRow()]
            dialog.accept()
            self.jobs.start(self, lambda _: restore_backup(backup, original), self.open, bar=self._bar)

        dialog = dialogs.Dialog(self._parent, "Restore a backup", "Restore", bring_back)
        listed = TwoLineList("Backups")
        listed.fill(
            [
                (moment(backup.created), f"{backup.reason}, {backup.path.stat().st_size / 1e6:.1f} MB")
                for backup in found
            ],
            0,
        )
        dialog.arrange(
            label(f"It opens as a new file beside {original.name}, which stays as it is.", "soft"),
            listed,
            size=(460, 420),
        )
        dialog.open()

    def close_then(self, then: Callable[[], object], otherwise: Callable[[], object] = lambda: None) -> None:
        desk = self._desk
        if desk is None:
            then()
            return
        focused = QApplication.focusWidget()
        if focused:
            focused.clearFocus()  # ends an edit
        if self._closing or not self._may_close(desk):
            otherwise()
            return
        self._closing = True
        desk.board.interrupt()
        desk.jobs.stop_lasting()

        def wait(progress: Progress) -> None:
            progress.show("Waiting for the replies that are already paid for")
            deadline = time.monotonic() + _LAST_REPLIES_SECONDS
            while (desk.board.active or desk.jobs.at_stake) and time.monotonic() < deadline and not progress.cancelled:
                progress.wait(0.02)

        def finish(_: None) -> None:
            self._closing = False
            desk.jobs.cancel_all()
            self._desk = None
            self._show(None, None)
            desk.workspace.close()
            then()

        if desk.board.active or desk.jobs.at_stake:
            self.jobs.start(self, wait, finish, bar=self._closing_bar)
        else:
            finish(None)

    def _may_close(self, desk: Desk) -> bool:
        try:
            self._save_edits()
        except UserError as error:
            if not dialogs.confirm(self._parent, "Close without your last edit?", str(error), "Close"):
                return False
        runs = len(desk.board.active)
        stakes = desk.jobs.at_stake
        if stakes:
            detail = " ".join(stakes)
            if runs:
                detail += " Runs go on when you open this workspace again."
            return dialogs.confirm(self._parent, "Stop the work and close?", detail, "Stop and close")
        if runs and desk.board.only_waits_for_batches:
            detail = "The provider goes on with the batches. Open this workspace again to collect the replies."
            if self._services.gateway.keys.has_unkept:
                detail += " You will have to paste your key again, since it is in no keychain."
            return dialogs.confirm(self._parent, "Close while the batches run?", detail, "Close")
        if runs:
            detail = "The saved replies are kept, and the work goes on when you open this workspace again."
            return dialogs.confirm(self._parent, f"Pause {count(runs, 'run')} and close?", detail, "Pause and close")
        return True

    def _opened(self, path: Path, result: Workspace | Exception) -> None:
        wanted = self._wanted
        self._wanted = None
        self._opening = False
        if wanted:
            if isinstance(result, Workspace):
                result.close()
            self.open(wanted)
        elif isinstance(result, Workspace):
            self.close_then(lambda: self._install(result), result.close)
        elif isinstance(result, UserError):
            self._refused(path, result)
        else:
            raise result

    def _install(self, workspace: Workspace) -> None:
        name = str(workspace.path)
        with preferences.editing() as saved:
            own = name in saved.recent
            saved.recent = list(dict.fromkeys([name, *saved.recent]))[:_RECENT]
        offer_scorers(workspace, self._services)
        desk = Desk(self._parent, workspace, self._services)
        self._desk = desk
        self._show(desk, None)
        if workspace.read_only:
            said = f"{workspace.path.name} is read-only: you can look, but not change it or run."
            self._banner.caution(said, ("Save a copy", self.save_copy))
            return
        if workspace.warning:
            self._banner.caution(workspace.warning, ("Save a copy elsewhere", self.save_copy))
        for search in searches(workspace).all():
            if search.body.is_running and own:
                desk.searches.start(search.id)
        for run in reversed(workspace.runs.all()):
            if run.state == "running" and own:
                desk.board.start(run.id)
            elif run.state == "running":  # someone else's file must not spend this user's money by being opened
                workspace.runs.set_state(run.id, "paused")
        self._back_up()

    def _refused(self, path: Path, error: UserError) -> None:
        if isinstance(error, Damaged):
            self._banner.problem(str(error), ("Restore a backup", partial(self.restore, path)))
        else:
            self._banner.problem(str(error))
        if self._desk is None:
            actions = [button("Open a workspace", self.choose, "primary"), button("New workspace", self.create)]
            text = "A workspace is one file that holds your prompts, data and results."
            self._show(None, empty_state("folder-open-outline", "No workspace is open", text, *actions))

    def _back_up(self) -> None:
        desk = self._desk
        if desk:
            desk.jobs.start(self, lambda _: desk.workspace.back_up_if_due(), replaces="backup")


def _last_used() -> Path | None:
    recent = preferences.load().recent
    if recent and Path(recent[0]).exists():
        return Path(recent[0])
    return None


def _attempt(path: Path) -> Workspace | Exception:
    try:
        return Workspace(path)
    except Exception as error:  # the window must hear of every ending, even a bug's
        return error
