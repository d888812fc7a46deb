"""A dialog that launches a run which needs no designing, once its price and its budget have been seen."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from ui.desk import Desk
from ui.widgets.basics import label
from ui.widgets.dialogs import Dialog
from ui.widgets.forms.budget import BudgetForm
from workbench.experiments.costs import Budget, Estimate, proposed_budget
from workbench.experiments.design import Design
from workbench.system import Progress


class PricedLaunch(Dialog):
    """A subclass arranges `price` and `budget` among its own parts, and calls `foresee` whenever its design changes."""

    def __init__(self, parent: QWidget, desk: Desk, *, title: str, verb: str, budget: Budget) -> None:
        super().__init__(parent, title, verb, self._launch)
        self.desk = desk
        self.price = label(look="strong")
        self.budget = BudgetForm()
        self.budget.load(budget, takes_proposal=True)

    def design(self) -> Design:
        raise NotImplementedError

    def pricing(self, design: Design) -> Callable[[Progress], Estimate]:
        raise NotImplementedError

    def launching(self, design: Design) -> Callable[[Progress], int]:
        raise NotImplementedError

    def foresee(self) -> None:
        design = self._budgeted()

        def show(estimate: Estimate) -> None:
            why_unknown = f" {estimate.price_note}" if estimate.unpriced else ""
            self.price.setText(f"That takes {estimate.in_words}.{why_unknown}")
            self.budget.propose(proposed_budget(estimate, design.called))
            self.ok.setEnabled(True)

        self.ok.setEnabled(False)
        self.desk.jobs.start(self, self.pricing(design), show, bar=self.bar, replaces="price")

    def _budgeted(self) -> Design:
        own = self.budget.own
        return self.design().but(budget=own.dollars, max_calls=own.calls)

    def _launch(self) -> None:
        desk = self.desk
        design = self._budgeted()
        if desk.consents(self, design.called):
            desk.jobs.start(self, self.launching(design), self.closing(desk.begin), bar=self.bar, replaces="launch")
