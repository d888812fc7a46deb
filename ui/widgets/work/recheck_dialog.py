"""Checking a prompt again: its price, its budget and the launch."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from ui.desk import Desk
from ui.widgets.basics import STRETCH, form, holding, label
from ui.widgets.dialogs import Dialog
from ui.widgets.forms.budget import BudgetForm
from ui.widgets.inputs import Picker
from workbench.experiments.costs import Estimate, proposed_budget
from workbench.studies.rechecks import Recheck, price_of_recheck, start_recheck

_ABOUT = "The prompt answers its inputs afresh, and you learn whether it does worse than it did."


def check_again(parent: QWidget, desk: Desk, offered: Sequence[Recheck]) -> None:
    """The first is chosen, until the user says that another is the one in use."""
    _RecheckDialog(parent, desk, offered).open()


class _RecheckDialog(Dialog):
    def __init__(self, parent: QWidget, desk: Desk, offered: Sequence[Recheck]) -> None:
        super().__init__(parent, "Check again", "Check it now", self._launch)
        self._desk = desk
        self._offered = offered
        self._prompt = Picker("The prompt in use", self._foresee, list(enumerate(own.name for own in offered)))
        self._price = label(look="strong")
        self._budget = BudgetForm()
        self._budget.load(offered[0].design.own_budget, takes_proposal=True)
        which = holding(form(("The prompt in use", self._prompt)))
        self.arrange(label(_ABOUT, "soft"), which, self._price, self._budget, STRETCH, size=(560, 330))
        which.setHidden(len(offered) < 2)
        self._foresee()

    @property
    def _recheck(self) -> Recheck:
        chosen: Recheck = self._offered[self._prompt.value]
        own = self._budget.own
        return replace(chosen, design=chosen.design.but(budget=own.dollars, max_calls=own.calls))

    def _foresee(self) -> None:
        desk = self._desk
        recheck = self._recheck

        def show(estimate: Estimate) -> None:
            self._price.setText(f"That takes {estimate.in_words}.")
            self._budget.propose(proposed_budget(estimate, recheck.design.called))
            self.ok.setEnabled(True)

        self.ok.setEnabled(False)
        work = partial(price_of_recheck, desk.workspace, desk.services, recheck)
        desk.jobs.start(self, work, show, bar=self.bar, replaces="price")

    def _launch(self) -> None:
        desk = self._desk
        recheck = self._recheck
        if desk.consents(self, recheck.design.called):
            takes_proposal = self._budget.takes_proposal
            work = partial(start_recheck, desk.workspace, desk.services, recheck, takes_proposal=takes_proposal)
            desk.jobs.start(self, work, self.closing(desk.begin), bar=self.bar, replaces="launch")
