"""One view of the results, as cards down a page."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from ui.charts.cards import figure_card
from ui.desk import Desk
from ui.screens.results.finding import finding_cards
from ui.widgets.basics import STRETCH, column, holding, label, refill, row, scrolling
from ui.widgets.inputs import Picker, checkbox
from ui.widgets.notices import Banner, JobBar
from workbench.reports.figures import Figure, Sheet
from workbench.reports.views import VIEWS, Looking, View
from workbench.runs.results import Results


class ChartsPage(QWidget):
    clicked = Signal(object)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._view = desk, VIEWS[0]
        self._results: Results | None = None
        self.banner, self._bar, self._cards = Banner(), JobBar(), column(spacing=10)
        self._model = Picker("Model", self._build)
        self._model.setMinimumWidth(260)
        self.holm = checkbox("Correct for the number of pairs (Holm)", self._build)
        self._options = holding(row(self._model, self.holm, STRETCH, spacing=14))
        self._scroll = scrolling(column(self._cards, STRETCH))
        self.setLayout(column(self._options, self.banner, self._bar, (self._scroll, 1)))

    def show_view(self, results: Results, view: View) -> None:
        if view is not self._view or not self._results or results.name != self._results.name:
            refill(self._cards, [])
        self._results, self._view, models = results, view, results.analysis.models
        self._model.offer((name, name) for name in models)
        self._model.setVisible(several := view.one_model and len(models) > 1)
        self.holm.setVisible(view.has_holm)
        self._options.setVisible(several or view.has_holm)
        self._build()

    def _build(self) -> None:
        desk, results, view = self._desk, self._results, self._view
        assert results
        facts = results, self._model.value, self.holm.isChecked(), desk.workspace, desk.services.politeness
        self.banner.hide()
        desk.jobs.start(
            self, lambda progress: view.figures(Looking(*facts, progress)), self._show, bar=self._bar, replaces="view"
        )

    def _show(self, figures: Sequence[Figure | Sheet]) -> None:
        assert self._results
        drawn = [each for each in figures if isinstance(each, Sheet) or each.marks]
        cards = finding_cards(self._results) if self._view is VIEWS[0] else []
        cards += [label(self._view.about, "soft")] * bool(self._view.about)
        cards += [figure_card(each, self.clicked.emit if self._results.run else None) for each in drawn]
        refill(self._cards, cards + [label(self._view.empty, "soft")] * (not drawn))
