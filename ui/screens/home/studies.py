"""The questions that a study can start from, and the three published studies."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QPushButton

from ui.desk import LANS_STUDY, SPEECH_ACT_STUDY
from ui.screens.home.rakovan import RakovanDialog
from ui.screens.screen import Screen
from ui.widgets.basics import STRETCH, grid, label
from ui.widgets.dialogs import Dialog
from ui.widgets.tiles import tile
from workbench.experiments.design import designs
from workbench.starters import ready_made
from workbench.system import Progress


class StudiesDialog(Dialog):
    """A tile for each study."""

    def __init__(self, home: Screen) -> None:
        super().__init__(home, "Run a study")
        self._home = home
        go = home.desk.go.emit
        questions = []
        for starter in ready_made.questions():
            questions.append(self._tile(starter.name, starter.about, partial(self._start, starter), height=80))
        published = [
            self._tile(
                "Do five tones get different answers?",
                "From very impolite to very polite, with a judge to rate the answers. After Lans.",
                partial(go, "Tone", LANS_STUDY),
            ),
            self._tile(
                "Does the usual advice work?",
                "Four common tips for prompts, each tried on three public sets. After Rakovan.",
                lambda: RakovanDialog(home, home.desk).open(),
            ),
            self._tile(
                "What makes a request polite?",
                "Learn it from thousands of requests that people rated. After Aljanaideh.",
                partial(go, "Lab", SPEECH_ACT_STUDY),
            ),
        ]
        self.arrange(
            label("Start from a question, on your own data", "heading"),
            grid(questions, 3),
            label("Or repeat a published study", "heading"),
            grid(published, 3),
            STRETCH,
            size=(1010, 660),
        )

    def _tile(self, name: str, about: str, action: Callable[[], object], height: int = 90) -> QPushButton:
        def choose() -> None:
            self.accept()
            action()

        return tile(name, about, choose, height=height)

    def _start(self, starter: ready_made.Starter) -> None:
        home = self._home

        def add(progress: Progress) -> int:
            return designs(home.workspace).add(starter.name, starter.started(home.workspace, progress))

        home.desk.jobs.start(home, add, partial(home.desk.go.emit, "Experiments"), bar=home.bar)
