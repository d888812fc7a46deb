"""The views of the results on screen, as tabs, by the chosen measure."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QLayout, QTabBar, QWidget

from ui.desk import Desk
from ui.problems import guarded
from ui.screens.results.actions import Actions
from ui.screens.results.charts_page import ChartsPage
from ui.screens.results.failures.page import FailuresPage
from ui.screens.results.measure_picker import MeasurePicker
from ui.screens.results.replies.page import RepliesPage
from ui.widgets.basics import column, named, row
from ui.widgets.small_screens import Pages
from workbench.reports import COST, FAILURES, FINDING, REPLIES, TRUST, View, views_for
from workbench.runs.results import Results
from workbench.store import TrialFilter


class ViewTabs(QWidget):
    """Offers the views that fit the results, and shows the chosen one."""

    def __init__(self, desk: Desk, actions_on: Callable[[Results], Actions], under_tabs: QLayout) -> None:
        super().__init__()
        self.results: Results | None = None  # by the chosen measure
        self._actions_on = actions_on
        self._views = [FINDING]
        self.measure = MeasurePicker(self._show_measure)
        self._tabs = named(QTabBar(drawBase=False, expanding=False), "Views")
        self._tabs.currentChanged.connect(guarded(self, self._show_view))
        self.charts = ChartsPage(desk)
        self.charts.replies_wanted.connect(self.show_trials)
        self.charts.checks_wanted.connect(lambda: self._go_to(TRUST))
        self.replies = RepliesPage(desk)
        self.replies.filters.other_measure_wanted.connect(self.show_trials)
        self._failures = FailuresPage(desk)
        self._body = Pages(self.charts, self.replies, self._failures)
        keeping_room = self._body.sizePolicy()
        keeping_room.setRetainSizeWhenHidden(True)  # else the run's card, with its buttons, jumps when results arrive
        self._body.setSizePolicy(keeping_room)
        self.setLayout(column(row((self._tabs, 1), self.measure), under_tabs, (self._body, 1), spacing=10))

    @property
    def chosen(self) -> View:
        return self._views[max(0, self._tabs.currentIndex())]

    def go_to_first(self) -> None:
        self._tabs.setCurrentIndex(0)

    def clear(self) -> None:
        self.results = None
        self._body.hide()
        self.measure.forget()
        self.measure.hide()
        self.go_to_first()

    def show_results(self, results: Results) -> None:
        """Someone who is reading replies keeps their place."""
        keeps_place = self.results is not None and self.chosen is REPLIES and self.measure.wanted is None
        self.measure.offer_those_of(results)
        self._take(results)
        self._body.show()
        if not keeps_place:
            self._show_view()

    def show_trials(self, measure: str, wanted: TrialFilter) -> None:
        assert self.results
        self.measure.visit(measure)
        self._take(self.results)
        if REPLIES in self._views:
            with QSignalBlocker(self._tabs):
                self._go_to(REPLIES)
        else:  # another tool's results have no such view
            self.measure.stay()
        self._show_view(wanted)

    def _go_to(self, view: View) -> None:
        self._tabs.setCurrentIndex(self._views.index(view))

    def _take(self, results: Results) -> None:
        """By the chosen measure, with the views that fit it."""
        chosen = self.chosen
        self.results = results.by(self.measure.value)
        self._views = views_for(self.results)
        with QSignalBlocker(self._tabs):
            while self._tabs.count() > len(self._views):
                self._tabs.removeTab(self._tabs.count() - 1)
            for place, view in enumerate(self._views):
                if place == self._tabs.count():
                    self._tabs.addTab("")
                self._tabs.setTabText(place, view.name)
                self._tabs.setTabToolTip(place, view.question)
            self._go_to(chosen if chosen in self._views else self._views[0])

    def _show_measure(self) -> None:
        if self.results:
            self._take(self.results)
            self._show_view()

    def _show_view(self, wanted: TrialFilter | None = None) -> None:
        if self.results is None:
            return
        if self.measure.is_visiting and self.chosen is not REPLIES:
            self.measure.go_back()
            self._take(self.results)
        self.measure.setVisible(len(self.results.measures) > 1 and self.chosen not in (FAILURES, COST))
        if self.chosen is REPLIES:
            self._body.setCurrentWidget(self.replies)
            self.replies.load(self.results, wanted)
        elif self.chosen is FAILURES:
            self._body.setCurrentWidget(self._failures)
            self._failures.load(self._actions_on(self.results))
        else:
            if self._body.currentWidget() is not self.charts:
                self.charts.scroll_to_top()
            self._body.setCurrentWidget(self.charts)
            self.charts.show_view(self._actions_on(self.results), self.chosen)
