"""How many items, wordings and repeats are enough, in plain words."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from ui.widgets.basics import STRETCH, button, column, form, holding, label, refill, row, scrolling, tip
from ui.widgets.dialogs import Dialog
from ui.widgets.inputs import Changed, Number
from workbench.analysis import GUESSED_DEVIATION, GUESSED_DISAGREEMENT, GUESSED_WORDING_SPREAD, SHARE, Outlook, Scale
from workbench.experiments.forecast import Forecast, outlook_of
from workbench.reports.charts import power_curve
from workbench.reports.text import power_advice
from workbench.studies.rakovan import items_for_margin

_SPREAD = "How far wordings of one idea differ in their scores, as a standard deviation. Two points is a guess."
_DEVIATION = (
    "The standard deviation of the difference between two wordings' scores on one item. Ratings often have 20%."
)


class Planner(QWidget):
    """Shows what a design of this size can be expected to find."""

    def __init__(self, set_difference: Changed, set_size: Callable[[int], object]) -> None:
        super().__init__()
        self._forecast: Forecast | None = None
        self._earlier: float | None = None  # the disagreement in an earlier run
        self._guessing = True
        self._wording_spread = GUESSED_WORDING_SPREAD
        self._needed = 0
        self._for_margin = 0
        self._offers_margin = False
        self.difference = Number(0.1, 50, set_difference, decimals=1, unit="points")
        self._disagreement = Number(1, 100, self._set_disagreement, unit="% of items")
        self._disagreement.setToolTip(tip("The share of items that one wording gets right and the other wrong."))
        self._deviation = Number(0.1, 100, self._set_disagreement, decimals=1, unit="% of scale")
        self._deviation.setToolTip(tip(_DEVIATION))
        self._margin = Number(0.1, 25, self._advise, decimals=1, unit="points")
        self._margin.put(2)
        self.advice = label()
        self._his = label(look="soft")
        self._guesses = form(
            ("Difference that matters", self.difference),
            ("Right in only one wording", self._disagreement),
            ("An item's scores differ by", self._deviation),
        )
        self._guesses.setRowVisible(self._deviation, False)
        his = form(("Or a margin of error", self._margin))
        self._margins = holding(column(his, row((self._his, 1), button("Use", lambda: set_size(self._for_margin)))))
        self._use = button("Use", lambda: set_size(self._needed))
        self._curve = button("What would more buy?", self._show_curve, "quiet", "chart-bell-curve-cumulative")
        advising = row((self.advice, 1), self._use)
        self.setLayout(column(self._guesses, advising, row(self._curve, STRETCH), self._margins, spacing=6))

    def show_forecast(self, forecast: Forecast | None, earlier_disagreement: float | None = None) -> None:
        self._forecast = forecast
        self._earlier = earlier_disagreement
        if self._guessing:
            self._disagreement.put(round(100 * (earlier_disagreement or GUESSED_DISAGREEMENT)))
            self._deviation.put(100 * (earlier_disagreement**0.5 if earlier_disagreement else GUESSED_DEVIATION))
        if forecast:
            self._guesses.setRowVisible(self._disagreement, self._scale.percent)
            self._guesses.setRowVisible(self._deviation, not self._scale.percent)
        self._advise()

    def offer_margin(self, offers: bool) -> None:
        self._offers_margin = offers
        self._margins.setVisible(offers and self._scale.percent)

    def _set_disagreement(self) -> None:
        self._guessing = False
        self._advise()

    @property
    def _scale(self) -> Scale:
        return self._forecast.plan.scale_of(self._forecast.plan.main) if self._forecast else SHARE

    def outlook(self) -> Outlook:
        disagreement = self._disagreement.number / 100 if self._scale.percent else (self._deviation.number / 100) ** 2
        forecast = self._forecast
        if forecast is None:
            return Outlook(disagreement)
        # A run that enlarges an earlier one's sample has anytime-valid intervals too.
        sequential = forecast.plan.sequential or self._earlier is not None
        return outlook_of(forecast, disagreement, self._wording_spread, sequential)

    def _advise(self) -> None:
        forecast = self._forecast
        scale = self._scale
        source = ""
        if self._guessing:
            source = ", going by your earlier run" if self._earlier else ", if that guess holds"
        advice = power_advice(self.outlook(), self.difference.number / 100, forecast, source)
        self._needed = advice.items or 0
        self._for_margin = items_for_margin(self._margin.number / 100)
        self.advice.setText(advice.text)
        self._use.setEnabled(advice.items is not None)
        self._curve.setEnabled(forecast is not None)
        self.difference.setSuffix(" points" if scale.percent else " % of scale")
        self.offer_margin(self._offers_margin)
        self._his.setText(f"{self._for_margin:,} items measure each accuracy that closely.")

    def _show_curve(self) -> None:
        from ui.charts.cards import figure_card  # the charts take a moment to load

        forecast = self._forecast
        assert forecast

        def draw() -> None:
            self._wording_spread = spread.number / 100
            self._advise()
            advice.setText(self.advice.text())
            refill(chart, [figure_card(power_curve(self.outlook(), self.difference.number / 100, forecast))])

        dialog = Dialog(self, "What would more buy?")
        spread = Number(0, 30, draw, decimals=1, unit=self.difference.suffix().strip())
        spread.setToolTip(tip(_SPREAD))
        spread.put(100 * self._wording_spread)
        chart = column()
        advice = label()
        draw()
        guess = row(form(("Wordings of one idea differ by", spread)), STRETCH)
        dialog.arrange(advice, guess, (scrolling(column(chart, STRETCH)), 1), size=(860, 600))
        dialog.open()
