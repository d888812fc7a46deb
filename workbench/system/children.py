"""A helper process for work that can crash, hold the interpreter's lock or run away."""

import contextlib
import multiprocessing
import os
import signal
import threading
import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from multiprocessing.process import BaseProcess
from typing import Any, Generic, TypeVar

from workbench.system.errors import UserError
from workbench.system.progress import Progress

Request = TypeVar("Request")
Answer = TypeVar("Answer")


class ChildEnded(Exception):
    """The process crashed, or ran out of time or memory. The next call starts another."""


class ChildOverspent(ChildEnded):
    """The process passed its quota."""


@dataclass(frozen=True, slots=True)
class Quota:
    """What a process may use for a call. The parent watches it, since only Linux can cap memory."""

    processor_seconds: float
    memory_bytes: int

    def watching(self, process_id: int | None) -> Callable[[], None]:
        """The check to repeat. It counts from its first look, since Wine gives the watcher's time for the child's."""
        import psutil

        first_seen = None

        def check() -> None:
            nonlocal first_seen
            with contextlib.suppress(psutil.Error):  # it has just ended, which the pipe will tell
                process = psutil.Process(process_id)
                times = process.cpu_times()
                seconds = times.user + times.system
                if first_seen is None:
                    first_seen = seconds
                if seconds - first_seen > self.processor_seconds or process.memory_info().rss > self.memory_bytes:
                    raise ChildOverspent

        return check


class Child(Generic[Request, Answer]):
    """Calls a module-level function in a process that starts on first use and dies with its parent."""

    def __init__(self, function: Callable[[Request], Answer], quota: Quota | None = None) -> None:
        self._function = function
        self._quota = quota
        self._lock = threading.Lock()
        self._process: BaseProcess | None = None
        self._pipe: Any = None

    @property
    def alive(self) -> bool:
        process = self._process
        return process is not None and process.is_alive()

    def warm_up(self) -> None:
        """Let the process load while the caller does something else."""
        with self._lock:
            if not self.alive:
                self._start()

    def call(self, request: Request, seconds: float, progress: Progress | None = None) -> Answer:
        """A cancelled call ends the process, since its work cannot be interrupted."""
        with self._lock:
            try:
                if not self.alive:
                    self._start()
                self._pipe.send(request)
                deadline = time.monotonic() + seconds
                check_quota = self._quota.watching(self._process.pid) if self._quota and self._process else None
                while not self._pipe.poll(0.02):
                    if check_quota:
                        check_quota()
                    if progress:
                        progress.check()
                    if time.monotonic() > deadline:
                        raise TimeoutError
                error, answer = self._pipe.recv()
            except (EOFError, OSError) as failure:
                self.stop()
                raise ChildEnded from failure
            except BaseException:
                self.stop()
                raise
        if error:
            raise error
        return answer  # type: ignore[no-any-return]

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            process.join()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(self._function, theirs), daemon=True)
        process.start()
        self._process = process
        theirs.close()


def _serve(function: Callable[[Any], Any], pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent to handle
    nowhere = os.open(os.devnull, os.O_WRONLY)
    for descriptor in (1, 2):  # libraries chatter, and standard output may be a JSON document
        os.dup2(nowhere, descriptor)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    while True:
        try:
            request = pipe.recv()
        except EOFError:
            os._exit(0)
        try:
            pipe.send((None, function(request)))
        except UserError as error:
            pipe.send((error, None))
        except MemoryError:
            os._exit(1)
        except Exception:
            pipe.send((RuntimeError(traceback.format_exc()), None))


def _die_with_parent() -> None:
    parent = multiprocessing.parent_process()
    if parent:
        parent.join()
        os._exit(0)
