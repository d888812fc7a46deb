"""One view of the results, as cards down a page."""

import math
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from ui.charts.cards import figure_card
from ui.desk import Desk
from ui.screens.results.actions import Actions
from ui.screens.results.cards.by_view import cost_opening, finding_details, trust_opening
from ui.screens.results.cards.finding import headline_card
from ui.screens.results.replies.changed_replies import change_cards
from ui.widgets.basics import STRETCH, button, card, column, holding, label, named, refill, row, scrolling
from ui.widgets.inputs import Picker, checkbox
from ui.widgets.notices import Banner, JobBar
from workbench.reports import COST, FINDING, TRUST, FindingView, Section, SectionInputs, View, finding_view_of
from workbench.reports.charts import Figure, Sheet
from workbench.reports.text import is_one_prompt_checked
from workbench.runs.results import SinceLastTry, since_last_try
from workbench.store import TrialFilter
from workbench.system import Progress

Built = dict[Section, Sequence[Figure | Sheet]]
_LEAST_ROOM = 140  # pixels for a chart's rows; a smaller window scrolls
_LEAST_FOR_A_MARK = 10  # pixels
_ROUND_THE_ROWS = 165  # pixels for a chart's title, legend, axis and caption


class ChartsPage(QWidget):
    """Shows the cards of one view, and passes on the clicks that lead elsewhere."""

    replies_wanted = Signal(str, object)  # a measure's name, and which trials
    checks_wanted = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._view = FINDING
        self._actions: Actions | None = None
        self._unfolded: set[Section] = set()
        self.banner = Banner()
        self._bar = JobBar()
        self._cards = column(spacing=10)
        self._model = Picker("Model", self._build)
        self._model.setMinimumWidth(260)
        self._column = Picker("Break down by", self._build)
        self._column.setMinimumWidth(220)
        self._by = holding(row(label("Break down by", wrap=False), self._column))
        self._holm = checkbox("Correct for the number of pairs (Holm)", self._build)
        self._options = holding(row(self._by, self._model, self._holm, STRETCH, spacing=14))
        self._options.hide()
        self._page = scrolling(column(self._cards, STRETCH))
        self._page.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # else each chart is drawn twice
        bar = self._page.verticalScrollBar()
        bar.setEnabled(False)  # which hides its handle
        bar.rangeChanged.connect(lambda _, most: bar.setEnabled(most > 0))
        self.setLayout(column(self._options, self.banner, self._bar, (self._page, 1)))

    def scroll_to_top(self) -> None:
        if self._page.isAncestorOf(self.window().focusWidget()):
            self._page.setFocus()  # else the page follows the focus to the next button, once the cards are made anew
        self._page.verticalScrollBar().setValue(0)

    def show_view(self, actions: Actions, view: View) -> None:
        results = actions.results
        before = self._actions and self._actions.results
        is_same_run = before and (before.name, before.shown.name) == (results.name, results.shown.name)
        if view is not self._view or not is_same_run:
            self._unfolded.clear()
            refill(self._cards, [])
        self._actions = actions
        self._view = view
        self._model.offer((name, name) for name in results.analysis.models)
        self._column.offer((name, name) for name in results.breakdown_columns)
        self._build()

    def _build(self) -> None:
        assert self._actions
        desk = self._desk
        view = self._view
        actions = self._actions
        results = actions.results
        sections = [section for section in view.sections_for(results) if not section.fold or section in self._unfolded]
        picks_model = len(results.analysis.models) > 1 and any(section.one_model for section in sections)
        has_holm = any(section.has_holm for section in sections)
        self._model.setVisible(picks_model)
        self._holm.setVisible(has_holm)
        has_column = any(section.has_column for section in sections)
        self._by.setVisible(has_column)
        self._options.setVisible(picks_model or has_holm or has_column)
        chosen = self._column.value or ""
        facts = results, self._model.value, self._holm.isChecked(), desk.workspace, desk.services.politeness

        def work(progress: Progress) -> tuple[Built, FindingView | None, SinceLastTry | None]:
            since = since_last_try(desk.workspace, results) if view is FINDING else None
            finding = finding_view_of(results) if view in (FINDING, TRUST) else None
            inputs = SectionInputs(*facts, progress, column=chosen)
            return {section: section.figures(inputs) for section in sections}, finding, since

        self.banner.hide()
        desk.jobs.start(self, work, lambda made: self._show(actions, *made), bar=self._bar, replaces="view")

    def _show(self, actions: Actions, built: Built, finding: FindingView | None, since: SinceLastTry | None) -> None:
        results = actions.results
        clicked = partial(self._open_replies, results.shown.name) if results.run else None
        figures: list[Figure | Sheet | Section] = []  # a section stands for its fold
        if finding and finding.chart and self._view is FINDING:
            figures.append(finding.chart)
        for section in self._view.sections_for(results):
            if section.fold:
                figures.append(section)
            figures += [figure for figure in built.get(section, ()) if isinstance(figure, Sheet) or figure.marks]

        def card_of(figure: Figure | Sheet | Section, room: float = math.inf) -> QWidget:
            return self._fold_card(figure) if isinstance(figure, Section) else figure_card(figure, clicked, room)

        if finding and self._view is FINDING:
            cards = change_cards(actions, finding.accounts, self._open_replies) if finding.accounts else []
            if not (finding.accounts and is_one_prompt_checked(results)):
                headline = headline_card(finding, actions, self.checks_wanted.emit)
                room = self._room_under(headline)
                chart = [card_of(figure, max(room, _LEAST_ROOM)) for figure in figures[:1]]
                is_pushed_out = finding.by_models and figures and room < _least_room(figures[0])  # by many verdicts
                cards += [*chart, headline] if is_pushed_out else [headline, *chart]
            cards += finding_details(actions, finding, since, self._open_replies)
            cards += map(card_of, figures[1:])
        elif finding:
            cards = [*trust_opening(actions, finding), *map(card_of, figures)]
        elif self._view is COST:
            cards = [*cost_opening(results), *map(card_of, figures)]
        else:
            cards = list(map(card_of, figures))
        refill(self._cards, cards or [label("There is nothing to draw yet.", "soft")])

    def _room_under(self, headline: QWidget) -> int:
        """For the rows of a chart that is to be wholly in sight."""
        headline.ensurePolished()
        width = self.width() - self._page.verticalScrollBar().sizeHint().width()
        return self.height() - headline.heightForWidth(width) - _ROUND_THE_ROWS

    def _fold_card(self, section: Section) -> QWidget:
        def toggle() -> None:
            self._unfolded ^= {section}
            self._build()

        is_open = section in self._unfolded
        switch = button("Hide" if is_open else "Show", toggle, picture="chevron-up" if is_open else "chevron-down")
        words = column(label(section.fold, "heading"), label(section.about, "soft"), spacing=2)
        return card(row((words, 1), named(switch, section.fold)), look="note")

    def _open_replies(self, measure: str, trials: TrialFilter) -> None:
        assert self._actions
        self.replies_wanted.emit(measure, self._actions.results.as_stored(trials))


def _least_room(figure: Figure | Sheet | Section) -> int:
    marks = 0 if isinstance(figure, Sheet | Section) else len(figure.marks)
    return max(_LEAST_ROOM, _LEAST_FOR_A_MARK * marks)
