"""One view of the results, as cards down a page."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from ui.charts.cards import figure_card
from ui.desk import Desk
from ui.screens.results.finding import decision_cards, finding_cards
from ui.screens.results.last_try import last_try_card
from ui.screens.results.people.card import invitation, people_card
from ui.screens.results.scorecard import scorecard_card
from ui.screens.results.settling import readings_card
from ui.widgets.basics import STRETCH, button, column, holding, label, refill, row, scrolling
from ui.widgets.inputs import Picker, checkbox
from ui.widgets.notices import Banner, JobBar
from workbench.reports.figures import Figure, Sheet
from workbench.reports.scorecard import scorecards
from workbench.reports.views import VIEWS, Looking, View
from workbench.runs.results import MeasureResults, Results
from workbench.runs.tries import SinceLastTry, since_last_try
from workbench.store.trial_reading import TrialFilter
from workbench.system.progress import Progress


class ChartsPage(QWidget):
    replies_wanted = Signal(str, object)  # a measure's name, and which trials
    measure_wanted = Signal()
    again_wanted = Signal()
    other_models_wanted = Signal()
    improving_wanted = Signal()
    summary_wanted = Signal()
    settling_wanted = Signal()
    reader_wanted = Signal()
    grading_wanted = Signal()
    people_wanted = Signal(str)  # a measure's name

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._view = VIEWS[0]
        self._results: Results | None = None
        self.banner = Banner()
        self._bar = JobBar()
        self._cards = column(spacing=10)
        self._model = Picker("Model", self._build)
        self._model.setMinimumWidth(260)
        self._holm = checkbox("Correct for the number of pairs (Holm)", self._build)
        self._options = holding(row(self._model, self._holm, STRETCH, spacing=14))
        self._page = scrolling(column(self._cards, STRETCH))
        self.setLayout(column(self._options, self.banner, self._bar, (self._page, 1)))

    def scroll_to_top(self) -> None:
        self._page.verticalScrollBar().setValue(0)

    def show_view(self, results: Results, view: View) -> None:
        before = self._results
        if (
            view is not self._view
            or not before
            or (before.name, before.shown.name) != (results.name, results.shown.name)
        ):
            refill(self._cards, [])
        self._results = results
        self._view = view
        models = results.analysis.models
        picks_model = view.one_model and len(models) > 1
        self._model.offer((name, name) for name in models)
        self._model.setVisible(picks_model)
        self._holm.setVisible(view.has_holm)
        self._options.setVisible(picks_model or view.has_holm)
        self._build()

    def _build(self) -> None:
        desk = self._desk
        view = self._view
        results = self._results
        assert results
        facts = results, self._model.value, self._holm.isChecked(), desk.workspace, desk.services.politeness

        def work(progress: Progress) -> tuple[Sequence[Figure | Sheet], SinceLastTry | None]:
            since = since_last_try(desk.workspace, results) if view is VIEWS[0] else None
            return view.figures(Looking(*facts, progress)), since

        self.banner.hide()
        desk.jobs.start(self, work, lambda built: self._show(results, *built), bar=self._bar, replaces="view")

    def _show(self, results: Results, figures: Sequence[Figure | Sheet], since: SinceLastTry | None) -> None:
        cards = self._opening(results, since) if self._view is VIEWS[0] else []
        if self._view.name == "People":
            cards = self._people_cards(results, [results.shown])
        if self._view.about:
            cards.append(label(self._view.about, "soft"))
        drawn = [each for each in figures if isinstance(each, Sheet) or each.marks]
        clicked = partial(self._open_replies, results.shown.name) if results.run else None
        cards += [figure_card(each, clicked) for each in drawn]
        if not drawn:
            cards.append(label(self._view.empty, "soft"))
        refill(self._cards, cards)

    def _opening(self, results: Results, since: SinceLastTry | None) -> list[QWidget]:
        """What stands above the first view's charts, whichever measure those are by."""
        cards = decision_cards(results)
        if cards and not results.provisional:
            again = button("Run again", self.again_wanted.emit, about="Change a wording. Only what changed is bought.")
            ways_on = [button("Save a one-page summary", self.summary_wanted.emit), again]
            if not results.compares_models:
                ways_on.append(button("Improve the best prompt", self.improving_wanted.emit))
                ways_on.append(button("Try a cheaper model", self.other_models_wanted.emit))
            cards.append(holding(row(*ways_on, STRETCH)))
        if not results.needs_deciding:
            cards = finding_cards(results)
            if results.run and not results.provisional and results.analysis.setting.question == "baseline":
                about = "Searches for a still better wording, and tests it on items that the search never saw"
                improving = button(
                    "Improve the best prompt", self.improving_wanted.emit, picture="trending-up", about=about
                )
                cards.insert(len(results.findings), holding(row(improving, STRETCH)))
        for scorecard in scorecards(results):
            title = f"Scorecard: {scorecard.model}" if len(results.analysis.models) > 1 else "Scorecard"
            adding = button("Add a measure", self.measure_wanted.emit, "quiet")
            cards.append(scorecard_card(scorecard, title, self._open_replies, adding))
        changes = (
            [last_try_card(since, results.analysis.variants, self._open_replies)] if since and since.changes else []
        )
        cards += changes
        if results.needs_deciding:
            cards += finding_cards(results)
        people = self._people_cards(results, results.measures)
        judged = results.shown.rated and results.shown.rated.judge
        if judged and not results.shown.raters and not results.provisional:
            cards.append(invitation(partial(self.people_wanted.emit, results.shown.name)))
        # A decision heeds people, but a finding above theirs would mislead if they overturn it or have yet to rate.
        is_overturned = bool(results.shown.people and results.shown.people.overturns) and not results.needs_deciding
        is_for_people = bool(results.plan and results.plan.main.measure.by_people)
        place = 0 if is_overturned or is_for_people else 1
        return [*cards[:place], *people, *cards[place:], *self._about_reading(results)]

    def _people_cards(self, results: Results, measures: Sequence[MeasureResults]) -> list[QWidget]:
        is_named = len(results.measures) > 1
        cards = (people_card(each, is_named, partial(self.people_wanted.emit, each.name)) for each in measures)
        return [each for each in cards if each]

    def _about_reading(self, results: Results) -> list[QWidget]:
        if results.plan and results.plan.was_read_by_older_rules:
            return [holding(row(button("Grade it again", self.grading_wanted.emit), STRETCH))]
        if results.shown.readings and not results.provisional:
            return [readings_card(results.shown.readings, self.settling_wanted.emit, self.reader_wanted.emit)]
        return []

    def _open_replies(self, measure: str, trials: TrialFilter) -> None:
        assert self._results
        self.replies_wanted.emit(measure, self._results.as_stored(trials))
