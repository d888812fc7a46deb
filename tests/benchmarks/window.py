"""The window's launch, its delays during a run of 200,000 trials, and opening that run's results.

python -m tests.benchmarks.window   (needs a display)
"""

import contextlib
import sqlite3
import statistics
import sys
import time

import numpy as np
import pandas as pd
from PySide6.QtCore import QEventLoop, Qt, QTimer

from tests.benchmarks.measuring import measured, provider, scratch
from tests.support.driving import Driver
from tests.support.experiments import design_for
from ui.application import application
from workbench.providers import Model
from workbench.runs.launcher import launch
from workbench.runs.services import Services
from workbench.system.progress import Progress

EMPTY = """
import os, pyqtgraph as pg
app = pg.mkQApp(); window = pg.PlotWidget(); window.show(); app.processEvents(); os._exit(0)
"""
# The real entry point, ended as soon as Home has been painted with the workspace open.
OURS = """
import os, ui.entry, workbench.experiments.plan.plan, ui.screens.home
ui.screens.home.HomeScreen.paintEvent = lambda *_: os._exit(0)
ui.entry.main()
"""


def delays(until, every=lambda: None):
    """How late a 10 ms timer fires, in milliseconds, in the real event loop."""
    loop, timer, ticks = QEventLoop(), QTimer(timerType=Qt.TimerType.PreciseTimer), [time.perf_counter()]

    def tick():
        ticks.append(time.perf_counter())
        every()
        if until():
            loop.quit()

    timer.timeout.connect(tick)
    timer.start(10)
    loop.exec()
    late = np.maximum(0, np.diff([*ticks, time.perf_counter()]) * 1000 - 10)
    return f"99% of delays under {np.percentile(late, 99):.0f} ms, the longest {late.max():.0f} ms"


if __name__ == "__main__":
    with scratch() as folder, provider(0) as address:
        times = [[measured([sys.executable, "-c", code])[0] for code in (OURS, EMPTY)] for _ in range(7)]
        ours, empty = map(statistics.median, zip(*times, strict=True))
        print(f"Launch {ours:.2f} s, an empty pyqtgraph window {empty:.2f} s: {ours / empty:.2f} times", flush=True)

        application()
        sys.setswitchinterval(0.0005)  # as the program does
        with contextlib.closing(Services()) as services, contextlib.closing(Driver(services, folder / "w")) as user:
            design = design_for(user.workspace, [Model(model="test-model", base_url=address)], 100_000)
            user.click("Data")
            bar = user.find("Rows").verticalScrollBar()
            print(
                "Scrolling 100,000 rows:",
                delays(lambda: bar.value() == bar.maximum(), lambda: bar.setValue(bar.value() + 333)),
            )

            id = launch(user.workspace, services, "Large", design, Progress())
            user.desk.begin(id)
            print("During the run, on Results:", delays(lambda: not user.desk.board.active), flush=True)
            user.click("Home")
            user.window.set_desk(user.desk)  # so that Results is built anew
            user.settle()

            started = time.perf_counter()
            with contextlib.closing(sqlite3.connect(user.workspace.path)) as connection:
                assert len(pd.read_sql("SELECT * FROM trials", connection)) == 200_000
            reading, started = time.perf_counter() - started, time.perf_counter()
            user.window.go("Results", id)
            late = delays(user.charts)
            opening = time.perf_counter() - started
            print(  # nothing of a result is kept, so every opening is a first one
                f"A first opening of Results, to its headline and chart, {opening:.2f} s, pandas {reading:.2f} s: "
                f"{opening / reading:.1f} times; {late}"
            )
