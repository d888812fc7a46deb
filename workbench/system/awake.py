"""Keeps the computer from going to sleep during long work, unless the user has switched that off."""

import contextlib
import threading
from collections.abc import Iterator

from workbench.system import preferences

LOOK_SECONDS = 5.0  # shorter work needs nothing, and the switch takes effect within this time


@contextlib.contextmanager
def staying_awake() -> Iterator[None]:
    """The screen may still go dark, and a closed lid still sends a laptop to sleep."""
    ended = threading.Event()
    threading.Thread(target=_hold, args=(ended,), name="awake", daemon=True).start()
    try:
        yield
    finally:
        ended.set()


def _hold(ended: threading.Event) -> None:
    while not ended.wait(LOOK_SECONDS):
        if preferences.load().keep_awake:
            from wakepy import keep

            with keep.running(on_fail="pass"):
                while not ended.wait(LOOK_SECONDS) and preferences.load().keep_awake:
                    pass
