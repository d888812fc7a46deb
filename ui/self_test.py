"""Shows that an installed Tonebench works, in a scratch folder that is removed afterwards."""

import importlib
import os
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from unittest import mock

from PySide6.QtCore import QEventLoop

from ui.application import application
from workbench.about import licensed_parts
from workbench.experiments.design import Sample
from workbench.grading import kinds
from workbench.runs import launch
from workbench.starters import SMALLEST_MODEL, example
from workbench.system import Progress, UserError, listing

_SECONDS = 1800  # it may have to download the built-in model


def self_test() -> None:
    """The user's own home is put back afterwards, so that a crash names a log that is there."""
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        mock.patch.dict(os.environ, TONEBENCH_HOME=folder),
    ):
        _walk_through(Path(folder, "self-test.tonebench"))


def _walk_through(path: Path) -> None:
    running = application()
    from ui.charts.chart import Chart
    from ui.screens.prompts import PromptsScreen
    from ui.screens.results import ResultsScreen
    from ui.window import SCREENS, Window

    window = Window()
    errors = list[BaseException]()
    sys.excepthook = lambda _kind, error, _traceback: errors.append(error)

    def wait(what: str, until: Callable[[], object]) -> None:
        deadline = time.monotonic() + _SECONDS
        while not until():
            running.processEvents(QEventLoop.ProcessEventsFlag.AllEvents, 50)
            time.sleep(0.02)
            if errors:
                raise errors[0]
            if window.banner.text or time.monotonic() > deadline:
                raise UserError(window.banner.text or f"The self-test waited in vain for {what}.")

    try:
        window.show()
        window.workspaces.open(path)
        wait("the window", lambda: window.desk)
        desk = window.desk
        assert desk
        for name in set(SCREENS) - {"Models"}:  # which would ask this computer's own servers for their models
            window.go(name)
        importlib.import_module("ui.screens.models")
        window.show_help()
        print(f"The window is open, and so is the manual. {len(licensed_parts())} licences are listed.", flush=True)
        print(f"Keys would be kept in: {window.services.gateway.keys.keychain() or 'memory'}.", flush=True)

        design = example(desk.workspace, Progress(), SMALLEST_MODEL).but(
            sample=Sample(size=3), max_tokens=12, measures=[kinds()["refusal"].model_validate({})]
        )
        window.services.scorer.read(["Thanks!"], Progress())  # so that a failure here brings its own message
        window.go("Prompts")
        prompts = window.current
        assert isinstance(prompts, PromptsScreen)
        wait("a score", lambda: prompts.studio.gauge.score is not None)
        print(f"A prompt's politeness is {prompts.studio.gauge.score:.2f}.", flush=True)
        [french] = window.services.scorers.get("tonebench").read(
            ["Pourriez-vous m'aider, s'il vous plaît ?"], Progress()
        )
        if french.score is None:
            raise UserError(f"A French request got no score. {french.notice}")
        print(f"A French request's is {french.score:.2f}.", flush=True)
        highlights = window.services.scorers.get("lans").explain("Could you please help?", Progress()).highlights
        if not highlights:
            raise UserError("ConvoKit found no politeness in a polite request.")
        print(f"ConvoKit highlights: {listing(sorted({highlight.name for highlight in highlights}))}.", flush=True)

        run = launch(desk.workspace, window.services, "Self-test", design, Progress())
        desk.board.start(run)
        wait("the run", lambda: not desk.board.active)
        counts = desk.workspace.trials.states(run)
        if counts["pending"] or counts["failed"]:
            raise UserError(f"The self-test's experiment did not finish. {desk.workspace.runs.get(run).message}")
        print(f"The built-in model gave {counts.total()} replies.", flush=True)

        window.go("Results", run)
        results = window.current
        assert isinstance(results, ResultsScreen)
        wait("a chart", lambda: any(chart.drawing and chart.drawing.spots for chart in results.findChildren(Chart)))
        print("A chart is drawn. Tonebench works.", flush=True)
    finally:
        if window.desk:
            window.desk.jobs.cancel_all()
            window.desk.workspace.close()
        window.services.close()
