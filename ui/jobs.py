"""The one way to do something slow: in a thread, with progress, cancel and a readable failure."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeVar

import shiboken6
from PySide6.QtCore import QObject, Qt, Signal

from ui.problems import guarded, show_problem
from workbench.system import Cancelled, Progress, UserError

T = TypeVar("T")


class Watcher(Protocol):
    """Anything that shows a job's progress while it runs."""

    def watch(self, progress: Progress) -> None: ...

    def leave(self, progress: Progress) -> None: ...


@dataclass(slots=True, eq=False)
class Job:
    """One piece of slow work, with its owner and what happens when it ends."""

    owner: QObject
    work: Callable[[Progress], Any]
    on_done: Callable[[Any], object] | None
    on_error: Callable[[UserError], object] | None
    bar: Watcher | None
    line: tuple[int, str] | None
    lasting: str
    progress: Progress = field(default_factory=Progress)
    stale: bool = False


class Jobs(QObject):
    """Starts jobs in threads, and hands their outcomes back to the window's thread."""

    _ended = Signal(object, object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._running: set[Job] = set()
        self._next: dict[tuple[int, str], Job] = {}
        self._ended.connect(self._finish, Qt.ConnectionType.QueuedConnection)

    @property
    def idle(self) -> bool:
        return not self._running

    @property
    def at_stake(self) -> list[str]:
        return sorted({job.lasting for job in list(self._running) if job.lasting})

    def stop_lasting(self) -> None:
        """They are at stake until they have stored what they paid for, and ended."""
        for job in self._running:
            if job.lasting:
                job.progress.cancel()

    def start(
        self,
        owner: QObject,
        work: Callable[[Progress], T],
        on_done: Callable[[T], object] | None = None,
        *,
        on_error: Callable[[UserError], object] | None = None,
        bar: Watcher | None = None,
        replaces: str | None = None,
        lasting: str = "",
    ) -> Job:
        """`work` must touch no widget. The callbacks run on the window's thread, if the owner still exists.

        A problem goes to the owner's nearest banner unless `on_error` takes it. With `replaces`, the owner's
        earlier job of that name is cancelled and forgotten, and this one starts once that has ended. `lasting` is for
        a long job: it says what quitting would do to it.
        """
        job = Job(owner, work, on_done, on_error, bar, (id(owner), replaces) if replaces else None, lasting)
        if bar:
            bar.watch(job.progress)
        if replaces and job.line and self.cancel(owner, replaces):
            self._next[job.line] = job
        else:
            self._run(job)
        return job

    def cancel(self, owner: QObject, name: str) -> bool:
        """Whether such a job was running."""
        line = (id(owner), name)
        waiting = self._next.pop(line, None)
        running = [job for job in self._running if job.line == line]
        for job in filter(None, [waiting, *running]):
            self._drop(job)
        return bool(running)

    def cancel_all(self) -> None:
        self._next.clear()
        for job in self._running:
            self._drop(job)

    def _drop(self, job: Job) -> None:
        job.stale = True
        job.progress.cancel()
        if job.bar and shiboken6.isValid(job.bar):
            job.bar.leave(job.progress)

    def _run(self, job: Job) -> None:
        def work() -> None:
            result = error = None
            try:
                result = job.work(job.progress)
            except Exception as raised:
                error = raised
            if shiboken6.isValid(self):
                self._ended.emit(job, [result], error)  # in a list, which Qt passes on as it is

        self._running.add(job)
        threading.Thread(target=work, daemon=True).start()

    def _finish(self, job: Job, result: list[Any], error: Exception | None) -> None:
        self._running.discard(job)
        if job.line and (following := self._next.pop(job.line, None)):
            self._run(following)
        if job.bar and shiboken6.isValid(job.bar):
            job.bar.leave(job.progress)
        if job.stale or not shiboken6.isValid(job.owner) or isinstance(error, Cancelled):
            return
        if isinstance(error, UserError) and job.on_error:
            job.on_error(error)
        elif error:
            show_problem(job.owner, error)
        elif on_done := job.on_done:
            guarded(job.owner, lambda: on_done(result[0]))()
