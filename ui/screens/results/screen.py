"""Chooses a run and a view, and keeps them up to date while the run goes."""

import time
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtWidgets import QTabBar

from ui.desk import Desk
from ui.problems import guarded
from ui.screens.results import overview
from ui.screens.results.actions import Actions
from ui.screens.results.another_question import AnotherQuestionDialog
from ui.screens.results.charts_page import ChartsPage
from ui.screens.results.failures.page import FailuresPage
from ui.screens.results.replication import PooledRuns, ReplicateDialog, ask_for_runs
from ui.screens.results.replies.page import RepliesPage
from ui.screens.results.run_changes import run_at_rest
from ui.screens.results.tables.table_layout import TableLayoutDialog
from ui.screens.results.tables.table_question import TableQuestionDialog
from ui.screens.screen import Screen
from ui.widgets import dialogs
from ui.widgets.basics import STRETCH, Choice, button, column, holding, label, menu_button, named, refill, row
from ui.widgets.inputs import Picker
from ui.widgets.notices import Banner, empty_state
from ui.widgets.small_screens import Pages
from ui.widgets.work.recheck_dialog import check_again
from ui.widgets.work.run_card import RunCard
from workbench import packages
from workbench.analysis import Scale
from workbench.datasets import RESULT_SUFFIXES, TrialLayout, UnclearTable
from workbench.reports import FAILURES, FINDING, REPLIES, TRUST, View, views_for
from workbench.runs import dated_name
from workbench.runs.money import starved_models
from workbench.runs.results import (
    AnotherQuestion,
    Results,
    TableQuestion,
    repeats_an_earlier_run,
    results_of_run,
    results_of_runs,
    results_of_table,
)
from workbench.store import TrialFilter
from workbench.studies.rechecks import rechecks_after
from workbench.system import Progress, count

_REFRESH_SECONDS = 4
_AFTERWARDS = "You asked this after seeing the results, so its answer is a lead to test in a new run."
_SCALES = [
    (None, "Scale: guessed"),
    *((Scale(*ends), "Scale: {} to {}".format(*ends)) for ends in ((0, 1), (1, 5), (1, 7), (1, 10), (0, 10), (0, 100))),
]


class ResultsScreen(Screen):
    """Shows the results of one run, package or table."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.results: Results | None = None
        self._table: tuple[Path, ...] = ()
        self._table_name = ""
        self._table_layout = TrialLayout()
        self._table_question = TableQuestion()
        self._shown_source: object = None
        self._pool: PooledRuns | None = None
        self._asked: AnotherQuestion | None = None  # of the run on screen, in place of its planned one
        self._views = [FINDING]
        self._frame = Banner(closable=False)  # what the results on screen are, if not a run's planned ones
        self._replicate = button("Replicate", self._ask_to_replicate, about="Runs it once more, with fresh replies")
        self._recheck = button("Check again", self._ask_to_check, about="Shows whether a prompt still does as well")
        self.source = Picker("Run", self._choose)
        self._measure = Picker("Measure", self._show_measure)
        self._measure.setMinimumWidth(230)
        self._measure.hide()
        self._wanted_measure: str | None = None  # to show once the results are loaded
        self._measure_to_restore: str | None = None  # on leaving the replies that a click opened by another one
        self._baseline = Picker("Baseline", self._load)
        self._baseline.setMinimumWidth(260)
        self._question = button("Question…", self._ask_for_question, about="What you want to know of this table")
        self._scale = Picker("Scale", self._load, _SCALES)
        self._scale.setMinimumWidth(150)
        self.views = named(QTabBar(drawBase=False, expanding=False), "Views")
        self.views.currentChanged.connect(guarded(self, self._show_view))
        self.charts = ChartsPage(desk)
        self.charts.replies_wanted.connect(self._show_trials)
        self.charts.checks_wanted.connect(lambda: self.views.setCurrentIndex(self._views.index(TRUST)))
        self.replies = RepliesPage(desk)
        self.replies.corrected.connect(self._load)
        self.replies.filters.other_measure_wanted.connect(self._show_trials)
        self._failures = FailuresPage(desk)
        self._card = column()
        self._pages = Pages()
        self._body = Pages(self.charts, self.replies, self._failures)
        keeping_room = self._body.sizePolicy()
        keeping_room.setRetainSizeWhenHidden(True)  # else the run's card, with its buttons, jumps when results arrive
        self._body.setSizePolicy(keeping_room)
        text = "Run an experiment, and you will read here whether the wording made a difference."
        first = (
            button("Try the example", partial(desk.go.emit, "Home", 0), "primary"),
            button("Analyse another tool's results", self.analyze_table),
        )
        self._pages.addWidget(empty_state("chart-bar", "No results yet", text, *first))
        self._table_tools = holding(row(self._baseline, self._scale, self._question, STRETCH))
        self._table_tools.hide()
        tabs = row((self.views, 1), self._measure)
        self._pages.addWidget(
            holding(column(self._table_tools, self._frame, tabs, self._card, (self._body, 1), spacing=10))
        )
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

    def enter(self, id: int) -> None:
        runs = [(run.id, dated_name(run.name, run.created)) for run in self.workspace.runs.all()]
        others: list[tuple[object, str]] = [(self._table, self._table_name)] if self._table else []
        if self._pool and set(self._pool.ids) <= {run for run, _ in runs}:
            others.append(
                (
                    self._pool,
                    f"{count(len(self._pool.ids), 'run')} pooled: {self.workspace.runs.get(self._pool.ids[0]).name}",
                )
            )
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
        if paths := dialogs.files_to_open(self, "Analyse another tool's results", "Results", RESULT_SUFFIXES):
            self._open_table(tuple(paths), TrialLayout())

    def _open_table(self, paths: tuple[Path, ...], layout: TrialLayout) -> None:
        def work(progress: Progress) -> Results | UnclearTable:
            try:
                return results_of_table(paths, progress, layout=layout)
            except UnclearTable as problem:
                return problem

        def show(found: Results | UnclearTable) -> None:
            if isinstance(found, UnclearTable):
                TableLayoutDialog(self, found, layout, partial(self._open_table, paths)).open()
                return
            self._table = paths
            self._table_name = found.name
            self._table_layout = layout
            self._table_question = TableQuestion()
            self._baseline.offer([])
            self._scale.put(None)
            self.source.offer([(paths, found.name)])
            self.enter(0)

        self.desk.jobs.start(self, work, show, bar=self.bar)

    def _ask_for_question(self) -> None:
        def use(asked: TableQuestion, layout: TrialLayout) -> None:
            self._table_question = asked
            self._table_layout = layout
            self._measure.offer([])  # so that the main one is shown
            self._baseline.offer([])
            self._load()

        assert self._table
        TableQuestionDialog(self, self._table, self._table_question, self._table_layout, use).open()

    def _ask_to_replicate(self) -> None:
        ReplicateDialog(self, self.workspace.runs.get(self.source.value)).open()

    def _ask_to_check(self) -> None:
        assert self.results
        check_again(self, self.desk, rechecks_after(self.workspace, self.results))

    def _ask_to_pool(self) -> None:
        def use(pool: PooledRuns) -> None:
            self._pool = pool
            self.source.offer([(pool, "")])
            self.enter(0)

        ask_for_runs(self, self.source.value, use)

    def _ask_another_question(self) -> None:
        assert self.results and self.results.plan
        AnotherQuestionDialog(self, run_at_rest(self, self.results), self.results.plan, self._answer).open()

    def _answer(self, asked: AnotherQuestion | None) -> None:
        self._asked = asked
        self.views.setCurrentIndex(0)
        self._show_new_verdict()

    def _show_frame(self, results: Results, has_an_original: bool) -> None:
        is_finished = results.run is not None and results.run.state == "done"
        is_an_owners = results.needs_deciding or not results.analysis.comparisons
        self._recheck.setVisible(is_finished and is_an_owners and not results.planned)
        self._replicate.setVisible(is_finished and not is_an_owners and not results.planned)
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
            self._measure_to_restore = None
            self._frame.hide()
            self._replicate.hide()
            self._recheck.hide()
            self.results = None
            self._body.hide()
            self._measure.offer([])
            self._measure.hide()
            self.views.setCurrentIndex(0)
        self._table_tools.setVisible(isinstance(source, tuple))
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
            if self.views.currentIndex() == 0:
                self._load()
            else:
                self._refresh.start()

    def _load(self) -> None:
        source = self.source.value
        asked = replace(self._table_question, baseline=self._baseline.value, scale=self._scale.value)
        started = time.monotonic()

        another = self._asked

        def work(progress: Progress) -> tuple[Results, bool]:
            progress.show("Reading the results")
            if isinstance(source, int):
                return results_of_run(self.workspace, source, another), repeats_an_earlier_run(self.workspace, source)
            if isinstance(source, PooledRuns):
                return results_of_runs(self.workspace, source.ids, progress), False
            return results_of_table(source, progress, asked, self._table_layout), False

        def done(found: tuple[Results, bool]) -> None:
            results, has_an_original = found
            self._show_frame(results, has_an_original)
            if not results.run:
                self.banner.hide()  # it may tell of a scale that did not fit
            # A large run is looked at less often, so that looking does not slow it.
            self._refresh.start(round(1000 * max(_REFRESH_SECONDS, 20 * (time.monotonic() - started))))
            self._show(results)

        self.desk.jobs.start(self, work, done, bar=None if self.results else self.bar, replaces="results")

    def _show(self, results: Results) -> None:
        keeps_place = self.results is not None and self._chosen_view is REPLIES and self._wanted_measure is None
        self._measure.offer((measure.name, f"By: {measure.name}") for measure in results.measures)
        self._measure.setVisible(len(results.measures) > 1)
        if self._wanted_measure is not None:
            self._measure.put(self._wanted_measure)
            self._wanted_measure = None
        self._baseline.offer((name, f"Against {name}") for name in results.analysis.variants if not results.run)
        self._take(results)
        self._show_card()
        self._body.show()
        if not keeps_place:
            self._show_view()

    @property
    def _chosen_view(self) -> View:
        return self._views[max(0, self.views.currentIndex())]

    def _take(self, results: Results) -> None:
        """By the chosen measure, with the views that fit it."""
        chosen = self._chosen_view
        self.results = results.by(self._measure.value)
        self._views = views_for(self.results)
        with QSignalBlocker(self.views):
            while self.views.count() > len(self._views):
                self.views.removeTab(self.views.count() - 1)
            for place, view in enumerate(self._views):
                if place == self.views.count():
                    self.views.addTab("")
                self.views.setTabText(place, view.name)
                self.views.setTabToolTip(place, view.question)
            self.views.setCurrentIndex(self._views.index(chosen) if chosen in self._views else 0)

    def _show_measure(self) -> None:
        self._measure_to_restore = None
        if self.results:
            self._take(self.results)
            self._show_view()

    def _show_rescored(self, measure: str | None) -> None:
        """By the measure that was changed. If that is gone, the picker falls back on the main one."""
        self._wanted_measure = measure or self._measure.value
        self._load()

    def _actions(self, results: Results) -> Actions:
        return Actions(self, results, self._show_rescored, self._show_new_verdict, self._show_trials)

    def _show_new_verdict(self) -> None:
        self.charts.scroll_to_top()
        self._load()

    def _show_view(self, wanted: TrialFilter | None = None) -> None:
        if self.results is None:
            return
        if self._measure_to_restore and self._chosen_view is not REPLIES:
            self._measure.put(self._measure_to_restore)
            self._measure_to_restore = None
            self._take(self.results)
        self._measure.setVisible(len(self.results.measures) > 1 and self._chosen_view is not FAILURES)
        if self._chosen_view is REPLIES:
            self._body.setCurrentWidget(self.replies)
            self.replies.load(self.results, wanted)
        elif self._chosen_view is FAILURES:
            self._body.setCurrentWidget(self._failures)
            self._failures.load(self._actions(self.results))
        else:
            self._body.setCurrentWidget(self.charts)
            self.charts.show_view(self._actions(self.results), self._chosen_view)

    def _show_trials(self, measure: str, wanted: TrialFilter) -> None:
        assert self.results
        before = self._measure_to_restore or self._measure.value
        self._measure.put(measure)
        self._take(self.results)
        if REPLIES in self._views:  # another tool's results have no such view
            self._measure_to_restore = before
            with QSignalBlocker(self.views):
                self.views.setCurrentIndex(self._views.index(REPLIES))
        self._show_view(wanted)

    def _exports(self) -> list[Choice]:
        return self._actions(self.results).exports() if self.results else []

    def _more(self) -> list[Choice | None]:
        own: list[Choice | None] = []
        if self.results and self.results.run:
            own = self._actions(self.results).changes()
            if self._replicate.isHidden():
                own.append(("Replicate…", self._ask_to_replicate))
            if self._recheck.isHidden():
                own.append(("Check a prompt again…", self._ask_to_check))
            own.append(("Ask another question…", self._ask_another_question))
            own.append(("Pool it with runs like it…", self._ask_to_pool))
        others = (
            ("Several runs as one study…", partial(overview.show_overview, self)),
            ("Analyse another tool's results…", self.analyze_table),
            ("Open a package…", self.open_package),
        )
        return [*own, *others]
