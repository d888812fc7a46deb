"""One view of the results, as cards down a page."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from ui.charts.cards import figure_card
from ui.desk import Desk
from ui.screens.results.finding import decision_cards, finding_cards
from ui.screens.results.scorecard import scorecard_card
from ui.widgets.basics import STRETCH, button, column, holding, label, refill, row, scrolling
from ui.widgets.inputs import Picker, checkbox
from ui.widgets.notices import Banner, JobBar
from workbench.reports.figures import Figure, Sheet
from workbench.reports.scorecard import scorecards
from workbench.reports.views import VIEWS, Looking, View
from workbench.runs.results import Results


class ChartsPage(QWidget):
    replies_wanted = Signal(str, object)  # a measure's name, and which trials
    measure_wanted = Signal()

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
        self.setLayout(column(self._options, self.banner, self._bar, (scrolling(column(self._cards, STRETCH)), 1)))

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
        assert self._results
        facts = self._results, self._model.value, self._holm.isChecked(), desk.workspace, desk.services.politeness
        self.banner.hide()
        desk.jobs.start(
            self, lambda progress: view.figures(Looking(*facts, progress)), self._show, bar=self._bar, replaces="view"
        )

    def _show(self, figures: Sequence[Figure | Sheet]) -> None:
        results = self._results
        assert results
        cards = self._opening(results) if self._view is VIEWS[0] else []
        if self._view.about:
            cards.append(label(self._view.about, "soft"))
        drawn = [each for each in figures if isinstance(each, Sheet) or each.marks]
        clicked = (lambda wanted: self.replies_wanted.emit(results.shown.name, wanted)) if results.run else None
        cards += [figure_card(each, clicked) for each in drawn]
        if not drawn:
            cards.append(label(self._view.empty, "soft"))
        refill(self._cards, cards)

    def _opening(self, results: Results) -> list[QWidget]:
        """What stands above the first view's charts, whichever measure those are by."""
        cards = decision_cards(results)
        for scorecard in scorecards(results):
            title = f"Scorecard: {scorecard.model}" if len(results.analysis.models) > 1 else "Scorecard"
            adding = button("Add a measure", self.measure_wanted.emit, "quiet")
            cards.append(scorecard_card(scorecard, title, self.replies_wanted.emit, adding))
        return cards + finding_cards(results)
