"""Home: the example, the starting questions, and recent work."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QSizePolicy

from ui.desk import LANS_STUDY, Desk
from ui.screens.home.rakovan import RakovanDialog
from ui.screens.screen import Screen
from ui.widgets.basics import STRETCH, button, card, column, grid, label, refill, row, scrolling
from ui.widgets.dialogs import Dialog
from ui.widgets.notices import JobBar
from workbench.analysis.planning import USUAL_WORDINGS
from workbench.experiments.design import designs
from workbench.providers.builtin import builtin_models
from workbench.runs.launching import launch
from workbench.system import paths
from workbench.system.phrasing import moment, shorten
from workbench.system.progress import Progress
from workbench.workflows import starters
from workbench.workflows.comparing import new_comparison
from workbench.workflows.improving.search import searches
from workbench.workflows.improving.starting import search_for_a_pasted_prompt
from workbench.workflows.packages.opening import open_package

_RECENT = 3


class HomeScreen(Screen):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        comparing = button("Compare my two prompts", self._compare, "primary", "compare-horizontal")
        improving = button("Improve my prompt", self._improve, picture="trending-up")
        example = button("Try an example", self.try_example, picture="play")
        finished = button("See a finished study", self._open_finished_study, picture="chart-bar")
        self.bar = JobBar(example, finished)
        self._about_example = label(look="soft")
        hero = card(
            label("Does the wording of your prompt matter?", "hero"),
            label("Ask a model the same things in different ways, and learn whether the difference is real.", "lead"),
            row(comparing, improving, example, finished, STRETCH, spacing=10),
            self._about_example,
            self.bar,
            look="found",
            spacing=10,
            margin=22,
        )
        questions = grid(
            (_tile(each.name, each.about, partial(self._choose, each)) for each in starters.questions()), 3
        )
        study = button(
            "Rakovan's experiments",
            lambda: RakovanDialog(self, desk).open(),
            about="Repeat a published study of prompt recommendations",
        )
        self._recent_heading, self._recent = label("Recent work", "heading"), row(spacing=10)
        start = row(label("Start from a question", "heading", wrap=False), STRETCH, study)
        page = column(hero, start, questions, self._recent_heading, self._recent, STRETCH, spacing=14)
        self.arrange(self.banner, (scrolling(page), 1))

    def enter(self, id: int) -> None:
        model = builtin_models()[starters.USUAL_MODEL]
        download = "" if model.path.exists() else f" The first time, it downloads {model.megabytes} MB."
        self._about_example.setText(
            "In the example, a small model on this computer does 48 sums in three wordings. It needs no key, and takes "
            f"a few minutes.{download} The finished study opens at once."
        )
        kind = lambda run: (
            "Results" if run.state == "done" else "Running" if run.id in self.desk.board.active else "Paused"
        )
        work = [(run.updated, run.name, kind(run), "Results", run.id) for run in self.workspace.runs.all()]
        work += [(each.updated, each.name, "Design", "Experiments", each.id) for each in designs(self.workspace).all()]
        for each in searches(self.workspace).all():
            is_paused = not each.body.has_ended and each.id not in self.desk.searches.active
            work.append((each.updated, each.name, "Paused search" if is_paused else "Search", "Improving", each.id))
        tiles = [
            _tile(name, f"{what}, {moment(when)}", partial(self.desk.go.emit, screen, id))
            for when, name, what, screen, id in sorted(work, reverse=True)[:_RECENT]
        ]
        self._recent_heading.setVisible(bool(tiles))
        refill(self._recent, [*tiles, *(label() for _ in range(_RECENT - len(tiles)))])
        for index in range(_RECENT):
            self._recent.setStretch(index, 1)

    def try_example(self) -> None:
        workspace, services = self.workspace, self.desk.services

        def prepare(progress: Progress) -> int:
            design = starters.example(workspace, progress)
            if not any(each.name == starters.EXAMPLE_NAME for each in designs(workspace).all()):
                designs(workspace).add(starters.EXAMPLE_NAME, design)
            return launch(workspace, services, starters.EXAMPLE_NAME, design, progress, again=True)

        self.desk.jobs.start(self, prepare, self.desk.begin, bar=self.bar)

    def _compare(self) -> None:
        self.desk.go.emit("Experiments", new_comparison(self.workspace))

    def _improve(self) -> None:
        self.desk.go.emit("Experiments", search_for_a_pasted_prompt(self.workspace))

    def _open_finished_study(self) -> None:
        work = partial(open_package, self.workspace, paths.resource(starters.FINISHED_STUDY))
        self.desk.jobs.start(self, work, lambda opened: self.desk.go.emit("Results", opened.run), bar=self.bar)

    def _choose(self, starter: starters.Starter) -> None:
        """Politeness can be studied in three depths."""
        if "polite" not in (starter.design.recipes or ()):
            self._start(starter)
            return
        dialog = Dialog(self, starter.name)
        ways = {
            "A quick test": (
                "Three wordings of one instruction: plain, polite and rude.",
                partial(self._start, starter),
            ),
            "A study of tone": (
                f"Rude, plain and polite in {USUAL_WORDINGS} wordings each, so the finding is about tone itself.",
                partial(self._start, replace(starter, design=starters.tone_study())),
            ),
            "Lans's study": (
                "Every question in five levels of politeness, a survey to check them, and a judge to rate the answers.",
                partial(self.desk.go.emit, "Tone", LANS_STUDY),
            ),
        }
        tiles = [
            _tile(name, about, partial(dialog.closing(lambda act: act()), action))
            for name, (about, action) in ways.items()
        ]
        dialog.arrange(*tiles, size=(520, 0))
        dialog.open()

    def _start(self, starter: starters.Starter) -> None:
        def add(progress: Progress) -> int:
            return designs(self.workspace).add(starter.name, starters.started(self.workspace, starter.design, progress))

        self.desk.jobs.start(self, add, partial(self.desk.go.emit, "Experiments"), bar=self.bar)


def _tile(name: str, about: str, action: Callable[[], object]) -> QPushButton:
    tile = button("", action, "tile")
    tile.setAccessibleName(name)
    tile.setAccessibleDescription(about)
    lines = label(shorten(name, 36), "heading"), label(about, "soft")
    layout = column(*lines, STRETCH, spacing=4)
    layout.setContentsMargins(14, 12, 14, 8)
    for line in lines:
        line.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
    tile.setLayout(layout)
    tile.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    tile.setFixedHeight(80)
    return tile
