"""The searches that are going. Each hands its test over to the board of runs."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from ui.jobs import Job, Jobs
from ui.run_board import RunBoard
from workbench.runs.services import Services
from workbench.store import Workspace
from workbench.system.errors import Cancelled, UserError
from workbench.system.progress import Progress, Step
from workbench.workflows.improving.search import Search

_ON_QUITTING = "A search for a better wording would pause. It loses nothing, and you can resume it."


class SearchBoard(QObject):
    changed = Signal(int)

    def __init__(self, parent: QObject, workspace: Workspace, services: Services, jobs: Jobs, runs: RunBoard) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._services = services
        self._jobs = jobs
        self._runs = runs
        self._going: dict[int, Job] = {}

    @property
    def active(self) -> list[int]:
        return list(self._going)

    def step(self, id: int) -> Step | None:
        """None unless it is going."""
        return self._going[id].progress.step if id in self._going else None

    def start(self, id: int) -> None:
        if id not in self._going:
            work = partial(self._work, id)
            self._going[id] = self._jobs.start(self, work, partial(self._ended, id), lasting=_ON_QUITTING)
            self.changed.emit(id)

    def pause(self, id: int) -> None:
        if id in self._going:
            self._going[id].progress.cancel()

    def _work(self, id: int, progress: Progress) -> Search | Exception:
        from workbench.workflows.improving.racing import Race  # here, so that the window opens sooner

        try:
            return Race(self._workspace, self._services, id).run(progress)
        except Exception as error:  # the board must hear of every ending, even a bug's
            return error

    def _ended(self, id: int, ending: Search | Exception) -> None:
        job = self._going.pop(id)
        if isinstance(ending, Search) and ending.run and not job.progress.cancelled:
            self._runs.start(ending.run)
        self.changed.emit(id)
        if isinstance(ending, Exception) and not isinstance(ending, UserError | Cancelled):
            raise ending
