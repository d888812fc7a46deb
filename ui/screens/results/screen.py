"""Chooses a run, and keeps its results up to date while it goes."""

import time
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer

from ui.desk import Desk
from ui.screens.results import overview
from ui.screens.results.actions import Actions
from ui.screens.results.another_question import AnotherQuestionDialog
from ui.screens.results.replication import PooledRuns, Repeat, ReplicateDialog, ask_for_runs, likeliest_repeat
from ui.screens.results.run_changes import run_at_rest
from ui.screens.results.tables.tools import OpenTable, TableTools
from ui.screens.results.view_tabs import ViewTabs
from ui.screens.screen import Screen
from ui.widgets import dialogs
from ui.widgets.basics import STRETCH, Choice, Submenu, button, column, holding, label, menu_button, refill, row
from ui.widgets.inputs import Picker
from ui.widgets.notices import Banner, empty_state
from ui.widgets.small_screens import Pages
from ui.widgets.work.recheck_dialog import check_again
from ui.widgets.work.run_card import RunCard
from workbench import packages
from workbench.reports import FINDING
from workbench.runs import dated_name
from workbench.runs.money import starved_models
from workbench.runs.results import (
    AnotherQuestion,
    Results,
    repeats_an_earlier_run,
    results_of_run,
    results_of_runs,
)
from workbench.studies.rechecks import rechecks_after
from workbench.system import Progress, count

_REFRESH_SECONDS = 4
_AFTERWARDS = "You asked this after seeing the results, so its answer is a lead to test in a new run."


class ResultsScreen(Screen):
    """Shows the results of one run, package or table."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._shown_source: object = None
        self._pool: PooledRuns | None = None
        self._asked: AnotherQuestion | None = None  # of the run on screen, in place of its planned one
        self._repeat: Repeat | None = None  # the one that has a button, and so is not in the menu
        self._frame = Banner(closable=False)  # what the results on screen are, if not a run's planned ones
        self._replicate = button("Replicate", self._ask_to_replicate, about="Runs it once more, with fresh replies")
        self._recheck = button("Check again", self._ask_to_check, about="Shows whether a prompt still does as well")
        self.source = Picker("Run", self._choose)
        self._table_tools = TableTools(self, changed=self._load, asked_anew=self._load_by_main_measure)
        self._card = column()
        self.views = ViewTabs(desk, self._actions, self._card)
        self.views.replies.corrected.connect(self._load)
        self._pages = Pages()
        text = "Run an experiment, and you will read here whether the wording made a difference."
        first = (
            button("Try the example", partial(desk.go.emit, "Home", 0), "primary"),
            button("Analyse another tool's results", self.analyze_table),
        )
        self._pages.addWidget(empty_state("chart-bar", "No results yet", text, *first))
        self._pages.addWidget(holding(column(self._table_tools, self._frame, (self.views, 1), spacing=10)))
        self._tools = holding(
            row(
                (self.source, 1),
                self._recheck,
                self._replicate,
                menu_button("More", self._more),
                menu_button("Save as", self._exports, picture="export-variant"),
            )
        )
        self.arrange(
            row(label("Results", "title", wrap=False), (self._tools, 1000), STRETCH, spacing=16),
            self.banner,
            self.bar,
            (self._pages, 1),
        )
        self._refresh = QTimer(self, singleShot=True)
        self._refresh.timeout.connect(self._follow_run)
        desk.board.changed.connect(self._hear)

    @property
    def results(self) -> Results | None:
        return self.views.results

    def enter(self, id: int) -> None:
        runs = [(run.id, dated_name(run.name, run.created)) for run in self.workspace.runs.all()]
        others: list[tuple[object, str]] = []
        table = self._table_tools.table
        if table:
            others.append((table, table.name))
        if self._pool and set(self._pool.ids) <= {run for run, _ in runs}:
            first = self.workspace.runs.get(self._pool.ids[0])
            others.append((self._pool, f"{count(len(self._pool.ids), 'run')} pooled: {first.name}"))
        self.source.offer([*others, *runs])
        if id:
            self.source.put(id)
        self._pages.setCurrentIndex(self.source.count() > 0)
        self._tools.setVisible(self.source.count() > 0)
        if self.source.count():
            self._choose()

    def open_package(self) -> None:
        path = dialogs.file_to_open(self, "Open a package", "Tonebench packages", [packages.SUFFIX])
        if not path:
            return

        def show(opened: packages.Opened) -> None:
            self.enter(opened.run)
            self.desk.board.changed.emit(opened.run)
            said = f"These are the results in {path.name}, as its author saved them. No model was called."
            if not opened.has_data:
                said += " It came without its data."
            self.banner.note(said)

        self.desk.jobs.start(self, partial(packages.open_package, self.workspace, path), show, bar=self.bar)

    def analyze_table(self) -> None:
        self._table_tools.ask_for_files(self._enter_at)

    def _enter_at(self, source: OpenTable | PooledRuns) -> None:
        self.source.offer([(source, "")])  # the whole list then comes with this one still chosen
        self.enter(0)

    def _ask_to_replicate(self) -> None:
        ReplicateDialog(self, self.workspace.runs.get(self.source.value)).open()

    def _ask_to_check(self) -> None:
        assert self.results
        check_again(self, self.desk, rechecks_after(self.workspace, self.results))

    def _ask_to_pool(self) -> None:
        def use(pool: PooledRuns) -> None:
            self._pool = pool
            self._enter_at(pool)

        ask_for_runs(self, self.source.value, use)

    def _ask_another_question(self) -> None:
        assert self.results and self.results.plan
        AnotherQuestionDialog(self, run_at_rest(self, self.results), self.results.plan, self._answer).open()

    def _answer(self, asked: AnotherQuestion | None) -> None:
        self._asked = asked
        self.views.go_to_first()
        self._show_new_verdict()

    def _offer(self, repeat: Repeat | None) -> None:
        self._repeat = repeat
        self._recheck.setVisible(repeat is Repeat.CHECK)
        self._replicate.setVisible(repeat is Repeat.REPLICATION)

    def _show_frame(self, results: Results, has_an_original: bool) -> None:
        if results.planned:
            back = ("Back to the planned question", partial(self._answer, None))
            self._frame.caution(_AFTERWARDS, back)
        elif has_an_original:
            self._frame.note("This run repeats an earlier one.", ("Did it replicate?", self._ask_to_pool))
        else:
            self._frame.hide()

    def _choose(self) -> None:
        source = self.source.value
        if not self.results or source != self._shown_source:
            self._shown_source = source
            self._asked = None
            self._frame.hide()
            self._offer(None)
            self.views.clear()
        self._table_tools.setVisible(isinstance(source, OpenTable))
        self.banner.hide()
        self._show_card()
        self._load()

    def _show_card(self) -> None:
        """While there is something to do about the run."""
        source = self.source.value
        wanted = []
        if isinstance(source, int):
            run = self.workspace.runs.get(source)
            failed = self.results and any(measure.counts["failed"] for measure in self.results.measures)
            if run.state != "done" or failed or starved_models(run.notes):
                wanted = [source]
        if wanted != [card.id for card in self.findChildren(RunCard) if not card.isHidden()]:
            refill(self._card, [RunCard(self.desk, id) for id in wanted])

    def _hear(self, id: int) -> None:
        if id == self.source.value and self.isVisible():
            self._show_card()
            self._load()

    def _follow_run(self) -> None:
        if self.isVisible() and self.source.value in self.desk.board.active:
            if self.views.chosen is FINDING:
                self._load()
            else:
                self._refresh.start()

    def _loader(self) -> Callable[[Progress], Results]:
        source = self.source.value
        if isinstance(source, OpenTable):
            return self._table_tools.loader(source)
        if isinstance(source, PooledRuns):
            return partial(results_of_runs, self.workspace, source.ids)
        asked = self._asked
        return lambda _: results_of_run(self.workspace, source, asked)

    def _load(self) -> None:
        source = self.source.value
        load = self._loader()
        started = time.monotonic()

        def work(progress: Progress) -> tuple[Results, bool]:
            progress.show("Reading the results")
            return load(progress), isinstance(source, int) and repeats_an_earlier_run(self.workspace, source)

        def done(found: tuple[Results, bool]) -> None:
            results, has_an_original = found
            self._offer(likeliest_repeat(results))
            self._show_frame(results, has_an_original)
            if not results.run:
                self.banner.hide()  # it may tell of a scale that did not fit
            if isinstance(source, OpenTable):
                self._table_tools.offer_baselines(results)
            # A large run is looked at less often, so that looking does not slow it.
            self._refresh.start(round(1000 * max(_REFRESH_SECONDS, 20 * (time.monotonic() - started))))
            self.views.show_results(results)
            self._show_card()

        self.desk.jobs.start(self, work, done, bar=None if self.results else self.bar, replaces="results")

    def _load_by_main_measure(self) -> None:
        self.views.measure.forget()
        self._load()

    def _show_rescored(self, measure: str | None) -> None:
        """By the measure that was changed. If that is gone, the picker falls back on the main one."""
        self.views.measure.wanted = measure or self.views.measure.value
        self._load()

    def _show_new_verdict(self) -> None:
        self.views.charts.scroll_to_top()
        self._load()

    def _actions(self, results: Results) -> Actions:
        return Actions(self, results, self._show_rescored, self._show_new_verdict, self.views.show_trials)

    def _exports(self) -> list[Choice]:
        return self._actions(self.results).exports() if self.results else []

    def _more(self) -> list[Choice | Submenu | None]:
        own: list[Choice | Submenu | None] = []
        if self.results and self.results.run:
            own = self._actions(self.results).changes()
            if self._repeat is not Repeat.REPLICATION:
                own.append(("Replicate…", self._ask_to_replicate))
            if self._repeat is not Repeat.CHECK:
                own.append(("Check a prompt again…", self._ask_to_check))
            own.append(("Ask another question…", self._ask_another_question))
            own.append(("Pool it with runs like it…", self._ask_to_pool))
        others = (
            ("Several runs as one study…", partial(overview.show_overview, self)),
            ("Analyse another tool's results…", self.analyze_table),
            ("Open a package…", self.open_package),
        )
        return [*own, *others]
