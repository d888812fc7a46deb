"""How fast the installed program starts: its commands against those from source, and its window against an empty one.

python -m tests.benchmarks.installed PROGRAM     (needs xdotool and an X display; give Xvfb -noreset)
"""

import statistics
import subprocess
import sys
import time

from tests.benchmarks.measuring import scratch, timed
from tests.support.experiments import COMMAND

EMPTY = """
import pyqtgraph as pg
app = pg.mkQApp(); window = pg.PlotWidget(); window.setWindowTitle("Empty plot"); window.show(); app.exec()
"""
TRIES = 9


def until_shown(command, title):
    """Tonebench's title names the workspace once that is open and Home is built."""
    started = time.perf_counter()
    with subprocess.Popen(command) as process:
        while subprocess.call(["xdotool", "search", "--onlyvisible", "--name", title], stdout=subprocess.DEVNULL):
            assert process.poll() is None
            time.sleep(0.01)
        seconds = time.perf_counter() - started
        process.kill()
    return seconds


def compare(what, ours, other, against):
    """They take turns, so that a busy moment slows both."""
    first, second = map(statistics.median, zip(*((ours(), other()) for _ in range(TRIES)), strict=True))
    print(f"{what}: {first:.2f} s, {against} {second:.2f} s: {first / second:.2f} times", flush=True)


if __name__ == "__main__":
    program = sys.argv[1]
    with scratch():
        for arguments in (["--version"], ["score", "Could you please help?"]):
            installed = lambda arguments=arguments: timed([program, *arguments])
            from_source = lambda arguments=arguments: timed([*COMMAND, *arguments])
            compare(arguments[0], installed, from_source, "from source")
        window = lambda: until_shown([program], "^My workspace")
        empty = lambda: until_shown([sys.executable, "-c", EMPTY], "^Empty plot")
        compare("The window", window, empty, "an empty pyqtgraph window")
