"""Home: the example, four things to do, and recent work.

Each button imports its own work, so that the window opens sooner.
"""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from ui.desk import Desk
from ui.screens.screen import Screen
from ui.widgets.basics import STRETCH, button, card, column, grid, label, refill, row, scrolling
from ui.widgets.notices import Banner, JobBar
from ui.widgets.tiles import tile
from workbench.experiments.design import designs
from workbench.providers import builtin_models
from workbench.starters import ready_made
from workbench.studies.search import searches
from workbench.system import Progress, moment, paths

if TYPE_CHECKING:
    from workbench.studies.rechecks import ModelGoing

_RECENT = 3


class _Work(NamedTuple):
    updated: float
    name: str
    kind: str
    screen: str
    id: int


class HomeScreen(Screen):
    """The first screen."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        example = button("Try an example", self.try_example, "primary", "play")
        finished = button("See a finished study", self._open_finished_study, picture="chart-bar")
        self.bar = JobBar(example, finished)
        self._about_example = label(look="soft")
        hero = card(
            label("Does the wording of your prompt matter?", "hero"),
            label("Ask a model the same things in different ways, and learn whether the difference is real.", "lead"),
            row(example, finished, STRETCH, spacing=10),
            self._about_example,
            self.bar,
            look="found",
            spacing=10,
            margin=22,
        )
        ways = (
            (
                "Compare my two prompts",
                "Paste your prompt and a rewrite. Learn which one to use, and what got worse.",
                self._compare,
                "compare-horizontal",
            ),
            (
                "Improve my prompt",
                "Tonebench tries other wordings, and tests the best one on inputs that it kept back.",
                self._improve,
                "trending-up",
            ),
            (
                "Trim my prompt",
                "See which of its rules matter, and get a shorter prompt that does no worse.",
                self._trim,
                "content-cut",
            ),
            (
                "Run a study",
                "Test an idea about tone or phrasing, for a paper or a thesis, or repeat a published study.",
                self._choose_study,
                "flask-outline",
            ),
        )
        self._recent_heading = label("Recent work", "heading")
        self._recent = row(spacing=12)
        things_to_do = label("What would you like to do?", "heading"), grid((tile(*way, height=138) for way in ways), 4)
        page = column(hero, *things_to_do, self._recent_heading, self._recent, STRETCH, spacing=14)
        self._going = Banner()
        self.arrange(self.banner, self._going, (scrolling(page), 1))

    def enter(self, id: int) -> None:
        self._look_for_last_days()
        model = builtin_models()[ready_made.USUAL_MODEL]
        download = "" if model.path.exists() else f" The first time, it downloads {model.megabytes} MB."
        self._about_example.setText(
            "In the example, a small model on this computer does 48 sums in two wordings. It needs no key, and takes "
            f"a few minutes.{download} The finished study opens at once."
        )
        tiles = []
        for work in sorted(self._all_work(), reverse=True)[:_RECENT]:
            go = partial(self.desk.go.emit, work.screen, work.id)
            tiles.append(tile(work.name, f"{work.kind}, {moment(work.updated)}", go))
        self._recent_heading.setVisible(bool(tiles))
        refill(self._recent, [*tiles, *(label() for _ in range(_RECENT - len(tiles)))])
        for index in range(_RECENT):
            self._recent.setStretch(index, 1)

    def _look_for_last_days(self) -> None:
        def find(_: Progress) -> "list[ModelGoing]":
            from workbench.studies.rechecks import models_going

            return models_going(self.workspace)

        def show(going: "list[ModelGoing]") -> None:
            if going:
                from ui.screens.home.models_going import tell_of

                tell_of(self, self._going, going[0])

        self._going.hide()
        if self.workspace.runs.all():
            self.desk.jobs.start(self, find, show, replaces="last days")

    def _all_work(self) -> Iterator[_Work]:
        for run in self.workspace.runs.all():
            unfinished = "Running" if run.id in self.desk.board.active else "Paused"
            yield _Work(run.updated, run.name, "Results" if run.state == "done" else unfinished, "Results", run.id)
        for design in designs(self.workspace).all():
            yield _Work(design.updated, design.name, "Design", "Experiments", design.id)
        for search in searches(self.workspace).all():
            is_paused = not search.body.has_ended and search.id not in self.desk.searches.active
            kind = "Trim" if search.body.trim else "Search"
            yield _Work(
                search.updated, search.name, f"Paused {kind.lower()}" if is_paused else kind, "Improving", search.id
            )

    def try_example(self) -> None:
        from workbench.runs import launch

        workspace = self.workspace
        services = self.desk.services

        def prepare(progress: Progress) -> int:
            design = ready_made.example(workspace, progress)
            if not any(entry.name == ready_made.EXAMPLE_NAME for entry in designs(workspace).all()):
                designs(workspace).add(ready_made.EXAMPLE_NAME, design)
            return launch(workspace, services, ready_made.EXAMPLE_NAME, design, progress, again=True)

        self.desk.jobs.start(self, prepare, self.desk.begin, bar=self.bar)

    def _compare(self) -> None:
        from workbench.starters import new_comparison

        self.desk.go.emit("Experiments", new_comparison(self.workspace))

    def _improve(self) -> None:
        from workbench.studies.search import search_for_a_pasted_prompt

        self.desk.go.emit("Experiments", search_for_a_pasted_prompt(self.workspace))

    def _trim(self) -> None:
        from workbench.studies.trim import trim_for_a_pasted_prompt

        self.desk.go.emit("Experiments", trim_for_a_pasted_prompt(self.workspace))

    def _open_finished_study(self) -> None:
        from workbench.packages import open_package

        work = partial(open_package, self.workspace, paths.resource(ready_made.FINISHED_STUDY))
        self.desk.jobs.start(self, work, lambda opened: self.desk.go.emit("Results", opened.run), bar=self.bar)

    def _choose_study(self) -> None:
        from ui.screens.home.studies import StudiesDialog

        StudiesDialog(self).open()
