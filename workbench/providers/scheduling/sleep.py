"""Notices that the computer slept, which shows as a jump of the wall clock between two looks at it."""

import threading
import time

LOOK_SECONDS = 1.0
_SLEEP_SECONDS = 30


class SleepWatch:
    """While entered, a thread of its own keeps looking, so that its owner's slow work is not taken for sleep."""

    def __init__(self) -> None:
        self._lock, self._ended = threading.Lock(), threading.Event()
        self._looked, self._woke = time.time(), 0.0

    def __enter__(self) -> None:
        threading.Thread(target=self._keep_looking, daemon=True).start()

    def __exit__(self, *_: object) -> None:
        self._ended.set()

    def woke(self) -> float:
        """When the computer last woke, on the monotonic clock, or 0 if it has not slept."""
        with self._lock:
            before, self._looked = self._looked, time.time()
            if self._looked - before > _SLEEP_SECONDS:
                self._woke = time.monotonic()
            return self._woke

    def _keep_looking(self) -> None:
        while not self._ended.wait(LOOK_SECONDS):
            self.woke()
