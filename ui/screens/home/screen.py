"""Home: the example, three things to do, and recent work.

Each button imports its own work, so that the window opens sooner.
"""

from functools import partial

from ui.desk import Desk
from ui.screens.screen import Screen
from ui.widgets.basics import STRETCH, button, card, column, grid, label, refill, row, scrolling
from ui.widgets.notices import JobBar
from ui.widgets.tiles import tile
from workbench.experiments.design import designs
from workbench.providers.builtin import builtin_models
from workbench.system import paths
from workbench.system.phrasing import moment
from workbench.system.progress import Progress
from workbench.workflows import starters
from workbench.workflows.improving.search import searches

_RECENT = 3


class HomeScreen(Screen):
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
                "Run a study",
                "Test an idea about tone or phrasing, for a paper or a thesis, or repeat a published study.",
                self._choose_study,
                "flask-outline",
            ),
        )
        self._recent_heading = label("Recent work", "heading")
        self._recent = row(spacing=12)
        things_to_do = label("What would you like to do?", "heading"), grid((tile(*way, height=138) for way in ways), 3)
        page = column(hero, *things_to_do, self._recent_heading, self._recent, STRETCH, spacing=14)
        self.arrange(self.banner, (scrolling(page), 1))

    def enter(self, id: int) -> None:
        model = builtin_models()[starters.USUAL_MODEL]
        download = "" if model.path.exists() else f" The first time, it downloads {model.megabytes} MB."
        self._about_example.setText(
            "In the example, a small model on this computer does 48 sums in two wordings. It needs no key, and takes "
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
            tile(name, f"{what}, {moment(when)}", partial(self.desk.go.emit, screen, id))
            for when, name, what, screen, id in sorted(work, reverse=True)[:_RECENT]
        ]
        self._recent_heading.setVisible(bool(tiles))
        refill(self._recent, [*tiles, *(label() for _ in range(_RECENT - len(tiles)))])
        for index in range(_RECENT):
            self._recent.setStretch(index, 1)

    def try_example(self) -> None:
        from workbench.runs.launching import launch

        workspace, services = self.workspace, self.desk.services

        def prepare(progress: Progress) -> int:
            design = starters.example(workspace, progress)
            if not any(each.name == starters.EXAMPLE_NAME for each in designs(workspace).all()):
                designs(workspace).add(starters.EXAMPLE_NAME, design)
            return launch(workspace, services, starters.EXAMPLE_NAME, design, progress, again=True)

        self.desk.jobs.start(self, prepare, self.desk.begin, bar=self.bar)

    def _compare(self) -> None:
        from workbench.workflows.comparing import new_comparison

        self.desk.go.emit("Experiments", new_comparison(self.workspace))

    def _improve(self) -> None:
        from workbench.workflows.improving.starting import search_for_a_pasted_prompt

        self.desk.go.emit("Experiments", search_for_a_pasted_prompt(self.workspace))

    def _open_finished_study(self) -> None:
        from workbench.workflows.packages.opening import open_package

        work = partial(open_package, self.workspace, paths.resource(starters.FINISHED_STUDY))
        self.desk.jobs.start(self, work, lambda opened: self.desk.go.emit("Results", opened.run), bar=self.bar)

    def _choose_study(self) -> None:
        from ui.screens.home.studies import StudiesDialog

        StudiesDialog(self).open()
