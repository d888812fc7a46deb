"""The questions that a study can start from, the three published studies, and the tools for politeness."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QPushButton

from ui.desk import LANS_STUDY, SPEECH_ACT_STUDY, Desk
from ui.screens.screen import Screen, heading
from ui.screens.studies.rakovan import RakovanDialog
from ui.widgets.basics import STRETCH, column, grid, label, scrolling
from ui.widgets.tiles import tile, tile_of
from workbench.experiments.design import designs
from workbench.starters import ready_made
from workbench.system import Progress


class StudiesScreen(Screen):
    """A tile for each study and each tool."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        go = desk.go.emit
        questions = []
        for starter in ready_made.questions():
            questions.append(tile(starter.name, starter.about, partial(self._start, starter), starter.picture))
        published = [
            _study_tile(
                "Do five tones get different answers?",
                "From very impolite to very polite, with a judge to rate the answers.",
                "Lans (2025). The “Magic Word” for LLMs: A Study on the Effect of Politeness on LLM Performance",
                partial(go, "Tone", LANS_STUDY),
            ),
            _study_tile(
                "Does the usual advice work?",
                "Four common tips for prompts, each tried on three public sets.",
                "Rakovan (2024). Evaluation of Recommendations for LLM Prompt Engineering",
                lambda: RakovanDialog(self, desk).open(),
            ),
            _study_tile(
                "What makes a request polite?",
                "Learn it from thousands of requests that people rated.",
                "Aljanaideh (2025). Speech Act Patterns for Improving Generalizability of Explainable Politeness "
                "Detection Models",
                partial(go, "Lab", SPEECH_ACT_STUDY),
            ),
        ]
        tools = [
            tile("Tone", "Word your own questions in five tones.", partial(go, "Tone", 0), "ladder"),
            tile("Lab", "Find the words that set two kinds of text apart.", partial(go, "Lab", 0), "microscope"),
        ]
        page = column(
            label("Start from a question, on your own data", "section"),
            grid(questions, 3),
            label("Or repeat a published study", "section"),
            grid(published, 3),
            label("Tools", "section"),
            grid(tools, 3),
            STRETCH,
        )
        self.arrange(heading("Studies"), self.banner, self.bar, (scrolling(page), 1))

    def _start(self, starter: ready_made.Starter) -> None:
        def add(progress: Progress) -> int:
            return designs(self.workspace).add(starter.name, starter.started(self.workspace, progress))

        self.desk.jobs.start(self, add, partial(self.desk.go.emit, "Experiments"), bar=self.bar)


def _study_tile(name: str, about: str, work: str, action: Callable[[], object]) -> QPushButton:
    words = column(label(name, "strong"), label(about, "soft"), label(work, "small"), STRETCH, spacing=2)
    words.setContentsMargins(14, 10, 10, 2)
    made = tile_of(name, words, action)
    made.setAccessibleDescription(f"{about} {work}")
    made.setFixedHeight(124)
    return made
