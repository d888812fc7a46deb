"""The runs and the searches that are going, or waiting their turn."""

import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from ui.jobs import Job, Jobs
from workbench.experiments.plan import plan_of
from workbench.runs import Services
from workbench.runs.money import follow_models
from workbench.store import Workspace
from workbench.system import Cancelled, Progress, Step, UserError

if TYPE_CHECKING:
    from workbench.runs import Runner, RunStatus

AT_ONCE = 3  # runs
_ON_QUITTING = "A search for a better or shorter prompt would pause. It loses nothing, and you can resume it."


class Board(QObject):
    """Stored work that goes on in the background, and can be paused."""

    changed = Signal(int)

    def __init__(self, parent: QObject, workspace: Workspace, services: Services, jobs: Jobs) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._services = services
        self._jobs = jobs
        self._going: dict[int, Job] = {}
        self._queued: list[int] = []
        self._afterwards: dict[int, Callable[[int], object] | None] = {}

    @property
    def active(self) -> list[int]:
        return [*self._going, *self._queued]

    def start(self, id: int) -> None:
        raise NotImplementedError

    def pause(self, id: int, then: Callable[[int], object] | None = None) -> None:
        """`then` is given the id once the work is at rest, in place of what an earlier pause left to do."""
        if id in self._going:
            self._going[id].progress.cancel()
            self._afterwards[id] = then
        elif then:
            then(id)

    def restart(self, id: int) -> None:
        """What is going starts afresh, and so takes up a new key or budget."""
        self.pause(id, self.start)

    def _begin(
        self, id: int, work: Callable[[Progress], object], settle: Callable[[object, bool], None], lasting: str = ""
    ) -> None:
        """`settle` gets what the work gave or raised, and whether it came to rest by itself."""

        def attempt(progress: Progress) -> object:
            try:
                return work(progress)
            except Exception as error:  # the board must hear of every ending, even a bug's
                return error

        def end(ending: object) -> None:
            job = self._going.pop(id)
            settle(ending, not job.progress.cancelled)
            self.changed.emit(id)
            then = self._afterwards.pop(id, None)
            if then:
                then(id)
            if isinstance(ending, Exception) and not isinstance(ending, UserError | Cancelled):
                raise ending

        self._going[id] = self._jobs.start(self, attempt, end, lasting=lasting)
        self.changed.emit(id)


class RunBoard(Board):
    """Only a few runs go at once, and the others wait in a queue."""

    rested = Signal(int, float)  # a run that came to rest by itself, and the seconds that it had been going

    def __init__(self, parent: QObject, workspace: Workspace, services: Services, jobs: Jobs) -> None:
        super().__init__(parent, workspace, services, jobs)
        self._runners: dict[int, Runner] = {}
        self._batched: set[int] = set()
        self.problems: dict[int, str] = {}  # those that the workspace could not be told of

    @property
    def only_waits_for_batches(self) -> bool:
        return not self._queued and all(runner.status.has_batches for runner in self._runners.values())

    def status(self, id: int) -> "RunStatus | None":
        return self._runners[id].status if id in self._runners else None

    def start(self, id: int) -> None:
        if id not in self.active:
            self._workspace.runs.set_state(id, "running")
            self.problems.pop(id, None)
            self._batched.discard(id)
            if plan_of(self._workspace.runs.get(id)).is_batched:
                self._batched.add(id)
            self._queued.append(id)
            self._advance()
            self.changed.emit(id)

    def pause(self, id: int, then: Callable[[int], object] | None = None) -> None:
        if id in self._queued:
            self._queued.remove(id)
            self._workspace.runs.set_state(id, "paused")
            self.changed.emit(id)
        super().pause(id, then)

    def interrupt(self) -> None:
        """Stop everything so that it goes on when the workspace is next opened."""
        self._queued.clear()
        for id, job in self._going.items():
            self._runners[id].quitting = self._afterwards.pop(id, None) == self.start or not job.progress.cancelled
            job.progress.cancel()

    def _advance(self) -> None:
        """A batched run mostly waits, so it neither takes a place nor waits for one."""
        from workbench.runs import Runner  # here, so that the window opens sooner

        for id in list(self._queued):
            if id in self._queued and (id in self._batched or len(self._going.keys() - self._batched) < AT_ONCE):
                self._queued.remove(id)
                self._runners[id] = Runner(self._workspace, self._services, id)
                self._begin(id, partial(self._run, id), partial(self._settle, id, time.time()))

    def _run(self, id: int, progress: Progress) -> None:
        follow_models(self._workspace, id)
        self._runners[id].run(progress)

    def _settle(self, id: int, started: float, ending: object, by_itself: bool) -> None:
        del self._runners[id]
        if isinstance(ending, UserError):
            self.problems[id] = str(ending)
        self._advance()
        if by_itself:
            self.rested.emit(id, time.time() - started)


class SearchBoard(Board):
    """A search ends by launching its test, which is a run."""

    launched = Signal(int)  # that run

    def step(self, id: int) -> Step | None:
        """None unless it is going."""
        return self._going[id].progress.step if id in self._going else None

    def start(self, id: int) -> None:
        if id not in self._going:
            self._begin(id, partial(self._race, id), self._settle, _ON_QUITTING)

    def _race(self, id: int, progress: Progress) -> int | None:
        from workbench.studies.search import Race, searches  # here, so that the window opens sooner
        from workbench.studies.trim import Trimmer

        course = Trimmer if searches(self._workspace).get(id).body.trim else Race
        return course(self._workspace, self._services, id).run(progress).run

    def _settle(self, ending: object, by_itself: bool) -> None:
        if isinstance(ending, int) and by_itself:
            self.launched.emit(ending)
