"""How a long job tells where it is and learns that it should stop."""

import threading
from collections.abc import Callable
from dataclasses import dataclass

from workbench.system.errors import Cancelled


@dataclass(frozen=True, slots=True)
class Step:
    """What a job is doing now, and how far it has got."""

    text: str = ""
    done: float = 0
    total: float = 0  # zero when the end is unknown


class Progress:
    """Shared by a job and whoever watches it, across threads."""

    def __init__(self, listener: Callable[[Step], None] | None = None) -> None:
        self.step = Step()
        self._listener = listener
        self._cancelled = threading.Event()

    def show(self, text: str, done: float = 0, total: float = 0) -> None:
        self.step = Step(text, done, total)
        if self._listener:
            self._listener(self.step)

    def report(self, text: str, done: float = 0, total: float = 0) -> None:
        """Like `show`, at a point where the job can safely end."""
        self.check()
        self.show(text, done, total)

    def check(self) -> None:
        if self.cancelled:
            raise Cancelled

    def wait(self, seconds: float) -> None:
        """Sleep, but wake when cancelled."""
        self._cancelled.wait(seconds)

    def part(self, listener: Callable[[Step], None] | None = None) -> "Progress":
        """For a part of the job: it stops when this does, but its steps go only to `listener`."""
        part = Progress(listener)
        part._cancelled = self._cancelled
        return part

    def cancel(self) -> None:
        self._cancelled.set()

    @property
    def cancelled(self) -> bool:
        return self._cancelled.is_set()
