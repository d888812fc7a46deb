"""The runs that are going or waiting their turn."""

import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from ui.jobs import Job, Jobs
from workbench.experiments.plan import plan_of
from workbench.runs.adjusting import follow_models
from workbench.runs.services import Services
from workbench.store import Workspace
from workbench.system.errors import Cancelled, UserError
from workbench.system.progress import Progress

if TYPE_CHECKING:
    from workbench.runs.runner import Runner, RunStatus

AT_ONCE = 3


class RunBoard(QObject):
    changed = Signal(int)
    rested = Signal(int, float)  # a run that came to rest by itself, and the seconds that it had been going

    def __init__(self, parent: QObject, workspace: Workspace, services: Services, jobs: Jobs) -> None:
        super().__init__(parent)
        self._workspace, self._services, self._jobs = workspace, services, jobs
        self._going: dict[int, tuple[Runner, Job]] = {}
        self._afterwards: dict[int, Callable[[int], object] | None] = {}
        self._batched: set[int] = set()
        self.queued: list[int] = []
        self.problems: dict[int, str] = {}  # those that the workspace could not be told of

    @property
    def active(self) -> list[int]:
        return [*self._going, *self.queued]

    @property
    def only_waits_for_batches(self) -> bool:
        return not self.queued and all(runner.status.has_batches for runner, _ in self._going.values())

    def status(self, id: int) -> "RunStatus | None":
        return self._going[id][0].status if id in self._going else None

    def start(self, id: int) -> None:
        if id not in self.active:
            self._workspace.runs.set_state(id, "running")
            self.problems.pop(id, None)
            self._batched.discard(id)
            if plan_of(self._workspace.runs.get(id)).is_batched:
                self._batched.add(id)
            self.queued.append(id)
            self._advance()
            self.changed.emit(id)

    def pause(self, id: int, then: Callable[[int], object] | None = None) -> None:
        """`then` is given the run once it is at rest, in place of what an earlier pause left to do."""
        if id in self._going:
            self._going[id][1].progress.cancel()
            self._afterwards[id] = then
            return
        if id in self.queued:
            self.queued.remove(id)
            self._workspace.runs.set_state(id, "paused")
            self.changed.emit(id)
        if then:
            then(id)

    def restart(self, id: int) -> None:
        """A run that is going starts afresh, and so takes up a new key or budget."""
        self.pause(id, self.start)

    def interrupt(self) -> None:
        """Stop everything so that it goes on when the workspace is next opened."""
        self.queued.clear()
        for id, (runner, job) in self._going.items():
            runner.quitting = self._afterwards.pop(id, None) == self.start or not job.progress.cancelled
            job.progress.cancel()

    def _advance(self) -> None:
        """A batched run mostly waits, so it neither takes a place nor waits for one."""
        from workbench.runs.runner import Runner  # here, so that the window opens sooner

        for id in list(self.queued):
            if id in self.queued and (id in self._batched or len(self._going.keys() - self._batched) < AT_ONCE):
                self.queued.remove(id)
                runner = Runner(self._workspace, self._services, id)
                ended = partial(self._ended, id, time.time())
                self._going[id] = runner, self._jobs.start(self, partial(self._work, id, runner), ended)
                self.changed.emit(id)

    def _work(self, id: int, runner: "Runner", progress: Progress) -> Exception | None:
        try:
            follow_models(self._workspace, id)
            runner.run(progress)
        except Exception as error:  # the board must hear of every ending, even a bug's
            return error
        return None

    def _ended(self, id: int, started: float, error: Exception | None) -> None:
        _, job = self._going.pop(id)
        if isinstance(error, UserError):
            self.problems[id] = str(error)
        self._advance()
        self.changed.emit(id)
        if not job.progress.cancelled:
            self.rested.emit(id, time.time() - started)
        if then := self._afterwards.pop(id, None):
            then(id)
        if error and not isinstance(error, UserError | Cancelled):
            raise error
