"""Home: a first step for each kind of user, the finished examples, and recent work.

Each button imports its own work, so that the window opens sooner.
"""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QLayout, QWidget

from ui.charts.thumbnail import Thumbnail
from ui.desk import Desk
from ui.screens.home.recent import RecentWork
from ui.screens.screen import Screen
from ui.widgets.basics import STRETCH, button, card, column, label, row, scrolling
from ui.widgets.notices import Banner, JobBar
from ui.widgets.tiles import badge, tile_of
from workbench.experiments.design import designs
from workbench.packages import FinishedExample, finished_examples
from workbench.providers import builtin_models
from workbench.reports.charts import Axis, Mark, Rows
from workbench.starters import ready_made
from workbench.system import Progress

if TYPE_CHECKING:
    from workbench.studies.rechecks import ModelGoing


class HomeScreen(Screen):
    """The first screen. Its left side is for a prompt's owner, and its right side for a researcher."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        example = button("Try an example", self.try_example, "quiet", "play")
        finished = [self._example_tile(finished) for finished in finished_examples()]
        self.bar = JobBar(example, *finished)
        self._about_example = label(look="small")
        self._welcome = label("Does the wording of your prompt matter?", "hero")
        self._going = Banner()
        self._recent = RecentWork(desk)
        for_owners = _way(
            "message-text-outline",
            "Make your prompt better",
            "Learn which wording to use, and for whom it gets worse.",
            button("Compare my two prompts", self._compare, "primary"),
            button("Improve my prompt", self._improve, about="Tries other wordings, and tests the best one"),
            button("Trim my prompt", self._trim, about="Finds the rules that matter, and a shorter prompt"),
            aside=button("Test my prompt", self._test_one, "quiet", about="Shows which of its rules a prompt breaks"),
        )
        for_researchers = _way(
            "school-outline",
            "Test an idea about wording",
            "On tone or phrasing, for a paper or a thesis.",
            button("Run a study", partial(desk.go.emit, "Studies", 0), "primary"),
        )
        page = column(
            self._welcome,
            _halves(for_owners, for_researchers),
            label("Finished examples", "section"),
            (_halves(*finished), 5),
            row(example, (self._about_example, 1), spacing=4),
            label("Recent work", "section"),
            (self._recent, 6),
            spacing=6,
        )
        self.arrange(self.banner, self._going, self.bar, (scrolling(page), 1))

    def enter(self, id: int) -> None:
        self._look_for_last_days()
        model = builtin_models()[ready_made.USUAL_MODEL]
        download = "" if model.path.exists() else f" The first time, it downloads {model.megabytes} MB."
        self._about_example.setText(f"A small model does 48 sums on this computer, in minutes, with no key.{download}")
        self._recent.reload()
        self._welcome.setVisible(self._recent.is_empty)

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

    def _example_tile(self, example: FinishedExample) -> QWidget:
        def show() -> None:
            work = partial(example.open, self.workspace)
            self.desk.jobs.start(self, work, partial(self.desk.go.emit, "Results"), bar=self.bar)

        words = label(example.name, "strong"), label(example.about, "soft"), STRETCH, label(example.invitation, "link")
        contents = row((column(*words, spacing=4), 2), (Thumbnail(_chart_of(example)), 3), spacing=14)
        contents.setContentsMargins(14, 12, 14, 10)
        tile = tile_of(example.invitation, contents, show)
        tile.setAccessibleDescription(f"{example.name} {example.about}")
        tile.setMinimumHeight(160)
        return tile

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

    def _test_one(self) -> None:
        from workbench.starters import new_lone_test

        self.desk.go.emit("Experiments", new_lone_test(self.workspace))

    def _improve(self) -> None:
        from workbench.studies.search import search_for_a_pasted_prompt

        self.desk.go.emit("Experiments", search_for_a_pasted_prompt(self.workspace))

    def _trim(self) -> None:
        from workbench.studies.trim import trim_for_a_pasted_prompt

        self.desk.go.emit("Experiments", trim_for_a_pasted_prompt(self.workspace))


def _halves(left: QWidget, right: QWidget) -> QLayout:
    return row((left, 5), (right, 4), spacing=12)


def _way(picture: str, name: str, about: str, *steps: QWidget, aside: QWidget | None = None) -> QWidget:
    title = row((label(name, "title"), 1))
    if aside:
        title.addWidget(aside)
    words = column(title, label(about, "soft"), spacing=2)
    top = row(badge(picture, 46), (words, 1), spacing=14)
    return card((top, 1), row(*steps, STRETCH), look="way", spacing=16, margin=20)


def _chart_of(example: FinishedExample) -> Rows:
    marks = []
    for series, shares in enumerate(example.shares.values()):
        marks += [Mark(share, place, "", "", series) for place, share in enumerate(shares)]
    return Rows(example.measure, "", example.names, list(example.shares), Axis("", 0, 1, 100, "%"), marks)
