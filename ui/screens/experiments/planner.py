"""How many items are enough, in plain words."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from ui.widgets.basics import button, column, form, holding, label, row, tip
from ui.widgets.inputs import Number
from workbench.analysis import planning
from workbench.analysis.values import ACCURACY
from workbench.experiments.forecast import Forecast


class Planner(QWidget):
    def __init__(self, set_difference: Callable[[], object], set_size: Callable[[int], object]) -> None:
        super().__init__()
        self._forecast: Forecast | None = None
        self._sizes, self._guessing = [0, 0], True
        self.difference = Number(0.1, 50, set_difference, decimals=1, unit="points")
        self._disagreement = Number(1, 100, self._set_disagreement, unit="% of items")
        self._disagreement.setToolTip(tip("The share of items that one wording gets right and the other wrong."))
        self._margin = Number(0.1, 25, self._advise, decimals=1, unit="points")
        self._margin.put(2)
        self.advice, self._his = label(), label(look="soft")
        ours = form(("Difference that matters", self.difference), ("Wordings disagree on", self._disagreement))
        uses = [button("Use", lambda index=index: set_size(self._sizes[index])) for index in range(2)]  # type: ignore[misc]
        his = form(("Or a margin of error", self._margin))
        self._margins = holding(column(his, row((self._his, 1), uses[1])))
        self.setLayout(column(ours, row((self.advice, 1), uses[0]), self._margins))

    def show_forecast(self, forecast: Forecast | None) -> None:
        self._forecast = forecast
        if self._guessing:
            self._disagreement.put(round(100 * ((forecast and forecast.disagreement) or planning.GUESSED_DISAGREEMENT)))
        self._advise()

    def _set_disagreement(self) -> None:
        self._guessing = False
        self._advise()

    def _advise(self) -> None:
        forecast, points, share = self._forecast, self.difference.number, self._disagreement.number / 100
        comparisons = len(forecast.plan.models) * (len(forecast.plan.variants) - 1) if forecast else 1
        # A run that enlarges an earlier one's sample has anytime-valid intervals too.
        sequential = bool(forecast and (forecast.plan.setting.sequential or forecast.disagreement is not None))
        self._sizes = [
            planning.about(planning.items_needed(points / 100, share, comparisons, sequential=sequential)),
            planning.items_for_margin(self._margin.number / 100),
        ]
        source = (
            ""
            if not self._guessing
            else ", going by your earlier run"
            if forecast and forecast.disagreement
            else ", if that guess holds"
        )
        scale = forecast.plan.setting.scale if forecast else ACCURACY
        spelt = lambda share: f"{share * (100 if scale.is_accuracy else scale.span):.3g} points"
        text = f"To notice a difference of {spelt(points / 100)} you need about {self._sizes[0]:,} items{source}."
        if forecast:
            noticed = planning.difference_noticed(forecast.plan.items, share, comparisons, sequential=sequential)
            reach = f"only a difference of {spelt(noticed)} or more" if noticed else "no difference"
            text += f" With your {forecast.plan.items:,}, {reach} is likely to show."
        self.advice.setText(text)
        self.difference.setSuffix(" points" if scale.is_accuracy else " % of scale")
        self._margins.setVisible(scale.is_accuracy)
        self._his.setText(f"{self._sizes[1]:,} items measure each accuracy that closely, as in Rakovan's study.")
