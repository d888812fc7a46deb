"""Opening, closing, copying and restoring the window's workspace."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication

from ui.desk import Desk
from ui.jobs import Jobs
from ui.widgets import dialogs
from ui.widgets.basics import button, label
from ui.widgets.library import TwoLineList
from ui.widgets.notices import empty_state
from workbench.store import SUFFIX, Damaged, Workspace, backups
from workbench.system import paths, preferences
from workbench.system.errors import UserError
from workbench.system.phrasing import count, moment
from workbench.system.progress import Progress
from workbench.workflows.own_scorers import offer_scorers

if TYPE_CHECKING:
    from ui.window import Window

_RECENT = 8
_BACKUP_MINUTES = 10
_LAST_REPLIES_SECONDS = 15


class Workspaces(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window, self.jobs = window, Jobs(self)
        self._closing = self._opening = False
        self._wanted: Path | None = None
        timer = QTimer(self, interval=_BACKUP_MINUTES * 60_000)
        timer.timeout.connect(self._back_up)
        timer.start()

    def open_first(self, path: Path | None) -> None:
        last = next((Path(each) for each in preferences.load().recent[:1] if Path(each).exists()), None)
        self.open(path or last or paths.default_workspace())

    def open(self, path: Path) -> None:
        """The present workspace stays open until the other has proved sound."""
        window = self._window
        window.banner.hide()
        if self._opening:  # one at a time, or a slow first could take the place of the second
            self._wanted = path
        elif not (window.desk and window.desk.workspace.path == path.resolve()):
            self._opening = True
            self.jobs.start(window, lambda _: _attempt(path), partial(self._opened, path), bar=window.bar)

    def choose(self) -> None:
        if path := dialogs.file_to_open(self._window, "Open a workspace", "Tonebench workspaces", [SUFFIX]):
            self.open(path)

    def create(self) -> None:
        if path := dialogs.file_to_save(self._window, "New workspace", "New workspace", [SUFFIX]):
            if path.exists():
                raise UserError(f"{path.name} exists, and a new workspace never replaces one. Choose another name.")
            self.open(path)

    def save_copy(self) -> None:
        window, desk = self._window, self._window.desk
        if desk and (path := dialogs.file_to_save(window, "Save a copy", f"{desk.workspace.path.stem} copy", [SUFFIX])):
            said = f"Saved a copy as {path.name}.", ("Open it", lambda: self.open(path))
            desk.jobs.start(
                window, lambda _: desk.workspace.save_copy(path), lambda _: window.banner.note(*said), bar=window.bar
            )

    def restore(self, path: Path | None = None) -> None:
        window = self._window
        original = path or (window.desk.workspace.path if window.desk else paths.default_workspace())
        if not (found := backups.backups_of(original)):
            raise UserError(f"There is no backup of {original.name} yet. One is made every half hour that you work.")

        def bring_back() -> None:
            backup = found[listed.currentRow()]
            dialog.accept()
            self.jobs.start(window, lambda _: backups.restore(backup, original), self.open, bar=window.bar)

        dialog, listed = dialogs.Dialog(window, "Restore a backup", "Restore", bring_back), TwoLineList("Backups")
        listed.fill(
            [(moment(each.created), f"{each.reason}, {each.path.stat().st_size / 1e6:.1f} MB") for each in found], 0
        )
        dialog.arrange(
            label(f"It opens as a new file beside {original.name}, which stays as it is.", "soft"),
            listed,
            size=(460, 420),
        )
        dialog.open()

    def close_then(self, then: Callable[[], object], otherwise: Callable[[], object] = lambda: None) -> None:
        window, desk = self._window, self._window.desk
        if desk is None:
            then()
            return
        if focused := QApplication.focusWidget():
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
            window.set_desk(None)
            desk.workspace.close()
            then()

        if desk.board.active or desk.jobs.at_stake:
            self.jobs.start(window, wait, finish, bar=window.closing_bar)
        else:
            finish(None)

    def _may_close(self, desk: Desk) -> bool:
        window = self._window
        try:
            window.flush()
        except UserError as error:
            if not dialogs.confirm(window, "Close without your last edit?", str(error), "Close"):
                return False
        runs, stakes = len(desk.board.active), desk.jobs.at_stake
        if runs and not stakes:
            detail = "The saved replies are kept, and the work goes on when you open this workspace again."
            return dialogs.confirm(window, f"Pause {count(runs, 'run')} and close?", detail, "Pause and close")
        detail = " ".join(stakes + ["Runs go on when you open this workspace again."] * bool(runs))
        return not stakes or dialogs.confirm(window, "Stop the work and close?", detail, "Stop and close")

    def _opened(self, path: Path, result: Workspace | Exception) -> None:
        self._opening, wanted, self._wanted = False, self._wanted, None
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
        window, name = self._window, str(workspace.path)
        with preferences.editing() as saved:
            own = name in saved.recent
            saved.recent = list(dict.fromkeys([name, *saved.recent]))[:_RECENT]
        offer_scorers(workspace, window.services)
        window.set_desk(desk := Desk(window, workspace, window.services))
        if workspace.read_only:
            said = f"{workspace.path.name} is read-only: you can look, but not change it or run."
            window.banner.caution(said, ("Save a copy", self.save_copy))
            return
        for run in reversed(workspace.runs.all()):
            if run.state == "running" and own:
                desk.board.start(run.id)
            elif run.state == "running":  # someone else's file must not spend this user's money by being opened
                workspace.runs.set_state(run.id, "paused")
        self._back_up()

    def _refused(self, path: Path, error: UserError) -> None:
        window = self._window
        restore = [("Restore a backup", lambda: self.restore(path))] if isinstance(error, Damaged) else []
        window.banner.problem(str(error), *restore)
        if window.desk is None:
            actions = button("Open a workspace", self.choose, "primary"), button("New workspace", self.create)
            text = "A workspace is one file that holds your prompts, data and results."
            window.set_desk(None, empty_state("folder-open-outline", "No workspace is open", text, *actions))

    def _back_up(self) -> None:
        if desk := self._window.desk:
            desk.jobs.start(self._window, lambda _: desk.workspace.back_up_if_due(), replaces="backup")


def _attempt(path: Path) -> Workspace | Exception:
    try:
        return Workspace(path)
    except Exception as error:  # the window must hear of every ending, even a bug's
        return error
