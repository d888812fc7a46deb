"""Shows that an installed Tonebench works, in a scratch folder that is removed afterwards."""

import importlib
import os
import pkgutil
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from unittest import mock

from PySide6.QtCore import QEventLoop
from PySide6.QtGui import QPixmap

from ui.application import application
from workbench.about import licensed_parts
from workbench.analysis import QUESTIONS
from workbench.datasets import RESULT_SUFFIXES, read_data
from workbench.documents import read_document
from workbench.experiments.design import Sample
from workbench.grading import kinds
from workbench.packages import finished_examples
from workbench.reports import finding_view_of
from workbench.reports.document import ReportDocument, report_paper
from workbench.reports.exports import write_table
from workbench.runs import launch
from workbench.runs.results import results_of_run
from workbench.starters import SMALLEST_MODEL, example
from workbench.store import Workspace
from workbench.system import Progress, UserError, listing

_SECONDS = 1800  # it may have to download the built-in model
# Only some files and measures load these, so nothing else here would miss them in an installer.
_LATE_LIBRARIES = ("arro3.io", "chardet", "dateutil.parser", "genai_prices.data", "jsonschema", "ssf", "wakepy")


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
        _load_every_part()
        for name in set(SCREENS) - {"Models"}:  # which would ask this computer's own servers for their models
            window.go(name)
        window.show_help()
        print(f"The window is open, and so is the manual. {len(licensed_parts())} licences are listed.", flush=True)
        print(f"Keys would be kept in: {window.services.gateway.keys.keychain() or 'memory'}.", flush=True)

        _read_a_sheet_and_a_picture(path.parent, window.grab())
        _write_and_read(_open_examples(desk.workspace), path.parent)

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


def _load_every_part() -> None:
    """Packages load their names late, and find their kinds of things by looking, so an installer could lack any."""
    for name in _LATE_LIBRARIES:
        importlib.import_module(name)
    for top in ("workbench", "ui"):
        for found in pkgutil.walk_packages(importlib.import_module(top).__path__, f"{top}."):
            module = importlib.import_module(found.name)
            for name in getattr(module, "__all__", ()):
                getattr(module, name)
    if not (QUESTIONS and kinds() and ".eval" in RESULT_SUFFIXES):
        raise UserError("The questions, the measures or the readers of other tools' files were not found.")
    print(f"Every part loads, with {len(QUESTIONS)} questions and {len(kinds())} kinds of measure.", flush=True)


def _read_a_sheet_and_a_picture(folder: Path, picture: QPixmap) -> None:
    """The sheet is read in a child process."""
    sheet = folder / "sheet.xlsx"
    write_table(sheet, ["question", "answer"], [["What is half of 1?", 0.5]])
    if list(read_data(sheet).rows) != [["What is half of 1?", "0.5"]]:
        raise UserError("A spreadsheet was not read as it was written.")
    pictures = folder / "pictures"
    pictures.mkdir()
    if not picture.save(str(pictures / "window.jpg")) or not read_data(pictures).pictures:
        raise UserError("A picture could not be saved and read.")
    print("A spreadsheet and a picture are read.", flush=True)


def _open_examples(workspace: Workspace) -> ReportDocument:
    """Gives the last one's paper."""
    for finished in finished_examples():
        results = results_of_run(workspace, finished.open(workspace, Progress()))
        if not any(claim.challenges for claim in results.claims):
            raise UserError(f"The example “{finished.name}” was put to no check.")
        print(f"An example says: {finding_view_of(results).headline}", flush=True)
    return report_paper(workspace, results)


def _write_and_read(paper: ReportDocument, folder: Path) -> None:
    from ui.charts.document_files import write_document
    from ui.charts.pictures import png_for_document

    pictures = [png_for_document(figure) for figure in paper.figures]
    for path in (folder / "paper.docx", folder / "paper.pdf"):
        write_document(paper, pictures, path)
        if "Results" not in read_document(path, Progress()).text:
            raise UserError(f"{path.name} was not read as it was written.")
    print("A paper is written for Word and as a PDF, and both are read.", flush=True)
