"""Checking a prompt again: its price, its budget and the launch."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from ui.desk import Desk
from ui.widgets.basics import STRETCH, form, holding, label
from ui.widgets.inputs import Picker
from ui.widgets.work.priced_launch import PricedLaunch
from workbench.experiments.costs import Estimate
from workbench.experiments.design import Design
from workbench.studies.rechecks import Recheck, price_of_recheck, start_recheck
from workbench.system import Progress

_ABOUT = "The prompt answers its inputs afresh, and you learn whether it does worse than it did."


def check_again(parent: QWidget, desk: Desk, offered: Sequence[Recheck]) -> None:
    """The first is chosen, until the user says that another is the one in use."""
    RecheckDialog(parent, desk, offered).open()


class RecheckDialog(PricedLaunch):
    """Asks which prompt is in use, if there is a choice, and launches its check."""

    def __init__(
        self,
        parent: QWidget,
        desk: Desk,
        offered: Sequence[Recheck],
        *,
        title: str = "Check again",
        about: str = _ABOUT,
    ) -> None:
        super().__init__(parent, desk, title=title, verb="Check it now", budget=offered[0].design.own_budget)
        self._offered = offered
        self._prompt = Picker("The prompt in use", self.foresee, list(enumerate(own.name for own in offered)))
        which = holding(form(("The prompt in use", self._prompt)))
        about = f"{about} {offered[0].notes}".strip()
        self.arrange(label(about, "soft"), which, self.price, self.budget, STRETCH, size=(560, 330))
        which.setHidden(len(offered) < 2)
        self.foresee()

    @property
    def _chosen(self) -> Recheck:
        return self._offered[int(self._prompt.value)]

    def design(self) -> Design:
        return self._chosen.design

    def pricing(self, design: Design) -> Callable[[Progress], Estimate]:
        return partial(price_of_recheck, self.desk.workspace, self.desk.services, replace(self._chosen, design=design))

    def launching(self, design: Design) -> Callable[[Progress], int]:
        desk = self.desk
        recheck = replace(self._chosen, design=design)
        return partial(start_recheck, desk.workspace, desk.services, recheck, takes_proposal=self.budget.takes_proposal)
