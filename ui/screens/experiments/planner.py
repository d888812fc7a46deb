"""How many items are enough, in plain words."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from ui.widgets.basics import button, column, form, holding, label, row, tip
from ui.widgets.inputs import Changed, Number
from workbench.analysis import planning
from workbench.analysis.values import SHARE, Scale
from workbench.experiments.plan import Plan


class Planner(QWidget):
    def __init__(self, set_difference: Changed, set_size: Callable[[int], object]) -> None:
        super().__init__()
        self._plan: Plan | None = None
        self._earlier: float | None = None  # the disagreement in an earlier run
        self._guessing = True
        self._needed = 0
        self._for_margin = 0
        self.difference = Number(0.1, 50, set_difference, decimals=1, unit="points")
        self._disagreement = Number(1, 100, self._set_disagreement, unit="% of items")
        self._disagreement.setToolTip(tip("The share of items that one wording gets right and the other wrong."))
        self._margin = Number(0.1, 25, self._advise, decimals=1, unit="points")
        self._margin.put(2)
        self.advice = label()
        self._his = label(look="soft")
        ours = form(("Difference that matters", self.difference), ("Wordings disagree on", self._disagreement))
        his = form(("Or a margin of error", self._margin))
        self._margins = holding(column(his, row((self._his, 1), button("Use", lambda: set_size(self._for_margin)))))
        use = button("Use", lambda: set_size(self._needed))
        self.setLayout(column(ours, row((self.advice, 1), use), self._margins))

    def show_plan(self, plan: Plan | None, earlier_disagreement: float | None = None) -> None:
        self._plan = plan
        self._earlier = earlier_disagreement
        if self._guessing:
            self._disagreement.put(round(100 * (earlier_disagreement or planning.GUESSED_DISAGREEMENT)))
        self._advise()

    def _set_disagreement(self) -> None:
        self._guessing = False
        self._advise()

    def _advise(self) -> None:
        plan = self._plan
        difference = self.difference.number / 100
        disagreement = self._disagreement.number / 100
        comparisons = plan.comparisons if plan else 1
        # A run that enlarges an earlier one's sample has anytime-valid intervals too.
        sequential = bool(plan and plan.sequential) or self._earlier is not None
        scale = plan.main.measure.score_scale if plan else SHARE
        needed = planning.items_needed(difference, disagreement, comparisons, sequential=sequential)
        self._needed = planning.about(needed)
        self._for_margin = planning.items_for_margin(self._margin.number / 100)
        source = ""
        if self._guessing:
            source = ", going by your earlier run" if self._earlier else ", if that guess holds"
        text = f"To notice a difference of {_amount(difference, scale)} you need about {self._needed:,} items{source}."
        if plan:
            noticed = planning.difference_noticed(plan.items, disagreement, comparisons, sequential=sequential)
            reach = f"only a difference of {_amount(noticed, scale)} or more" if noticed else "no difference"
            text += f" With your {plan.items:,}, {reach} is likely to show."
        self.advice.setText(text)
        self.difference.setSuffix(" points" if scale.percent else " % of scale")
        self._margins.setVisible(scale.percent)
        self._his.setText(f"{self._for_margin:,} items measure each accuracy that closely, as in Rakovan's study.")


def _amount(share: float, scale: Scale) -> str:
    if scale.open_ended:
        return f"{share * 100:.3g}% of the longest reply"
    return f"{share * (100 if scale.percent else scale.span):.3g} points"
