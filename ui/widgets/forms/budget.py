"""The one form for a budget."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from ui.widgets.basics import column, form, label, say
from ui.widgets.dialogs import Dialog
from ui.widgets.inputs import Changed, Number, checkbox
from workbench.experiments.costs import Budget

_SWITCH = "The work pauses there, and you can raise the budget to go on. Tick it anew to get the proposed one back."


class BudgetForm(QWidget):
    """Shows the proposed ceiling, which follows the forecast, until the user types one or switches it off."""

    def __init__(self, changed: Changed = lambda: None, *, proposes: bool = True) -> None:
        super().__init__()
        self._proposes = proposes
        self.own = Budget()
        self.takes_proposal = True
        self._proposal: Budget | None = None  # None until there is a forecast
        self._changed = changed
        self._offers_calls = False
        self._switch = checkbox("Keep to a budget", self._switched, _SWITCH)
        self._dollars = dollars(self._dollars_typed)
        self._calls = Number(0, 10**8, self._calls_typed, blank="No limit", unit="calls")
        self._fields = form(("Spend at most", self._dollars), ("Call at most", self._calls))
        self._note = label(look="small")
        self.setLayout(column(self._switch, self._fields, self._note, spacing=6))
        self._show()

    @property
    def proposal(self) -> Budget | None:
        """None if the user has declined it."""
        return self._proposal if self.takes_proposal else None

    @property
    def budget(self) -> Budget:
        """As it is shown."""
        return self.own.filled_from(self.proposal or Budget())

    def load(self, own: Budget, takes_proposal: bool) -> None:
        self.own = own
        self.takes_proposal = takes_proposal
        self._show()

    def offer_calls(self, offers: bool) -> None:
        """Otherwise the ceiling on calls shows only where one is set or proposed."""
        self._offers_calls = offers
        self._show()

    def propose(self, proposal: Budget | None) -> None:
        self._proposal = proposal
        self._show(spares_typing=True)

    def _switched(self) -> None:
        self.load(Budget(), self._switch.isChecked())
        self._changed()

    def _dollars_typed(self) -> None:
        self._take(Budget(dollars=self._dollars.number, calls=self.own.calls))

    def _calls_typed(self) -> None:
        self._take(Budget(dollars=self.own.dollars, calls=self._calls.number))

    def _take(self, own: Budget) -> None:
        """Emptying the field that has the proposal declines it."""
        self.own = own
        if self.budget != Budget(dollars=self._dollars.number, calls=self._calls.number):
            self.takes_proposal = False
        self._show()
        self._changed()

    def _show(self, *, spares_typing: bool = False) -> None:
        budget = self.budget
        proposal = self._proposal
        is_free = proposal == Budget()
        is_unpriced = proposal is not None and proposal.calls is not None
        self._switch.setChecked(self.takes_proposal or budget != Budget())
        self._switch.setHidden(is_free or not self._proposes)
        for field, ceiling in ((self._dollars, budget.dollars), (self._calls, budget.calls)):
            if not (spares_typing and field.hasFocus() and field.lineEdit().isModified()):
                field.put(ceiling)
        self._dollars.setSpecialValueText("Not set yet" if self.takes_proposal and proposal is None else "No limit")
        self._fields.setRowVisible(self._dollars, budget.dollars is not None or not (is_free or is_unpriced))
        self._fields.setRowVisible(self._calls, budget.calls is not None or is_unpriced or self._offers_calls)
        say(self._note, self._explanation())

    def _explanation(self) -> str:
        if self._proposal is None:
            is_awaited = self.takes_proposal and self.own == Budget()
            return "A limit is proposed once the price is known." if is_awaited else ""
        proposed = (self.proposal or Budget()).without(self.own)
        if proposed.dollars is not None:
            return "Proposed from the price, with room to spare."
        if proposed.calls is not None:
            return "The price is unknown, so the budget is in calls, with room for retries."
        if self.budget != Budget():
            return "Your own budget. The work pauses there."
        if self._proposal == Budget():
            return "It is free, so it needs no budget."
        return "Nothing limits what this can cost."


def dollars(changed: Changed | None = None, blank: str = "No limit") -> Number:
    return Number(0, 10**6, changed, decimals=4, blank=blank, unit="USD")


def ask_for_budget(
    parent: QWidget,
    about: str,
    use: Callable[[float | None, int | None], object],
    money: float | None,
    most_calls: int | None,
) -> None:
    """For work that has begun. `use` gets the new ceilings, and the dialog stays if it refuses them."""

    def save() -> None:
        use(budget.own.dollars, budget.own.calls)
        dialog.accept()

    budget = BudgetForm(proposes=False)
    dialog = Dialog(parent.window(), "Budget", "Save and go on", save)
    budget.offer_calls(True)
    budget.load(Budget(dollars=money, calls=most_calls), takes_proposal=False)
    dialog.arrange(label(about, "soft"), budget)
    dialog.open()
