"""Making a run once more, and choosing the runs to pool."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from ui.screens.screen import Screen
from ui.widgets.basics import STRETCH, form, label
from ui.widgets.dialogs import Dialog
from ui.widgets.forms.budget import BudgetForm
from ui.widgets.inputs import Checklist, Picker
from workbench.experiments.costs import Estimate, proposed_budget
from workbench.experiments.design import Design
from workbench.experiments.plan import plan_of
from workbench.runs.money import launch_with_proposal
from workbench.runs.results import runs_like
from workbench.store import Run
from workbench.studies import has_room_for_new_items, price_of_replica, replica_of, usage_in
from workbench.system import UserError, count, moment

_REPLICATING = "The same wordings go to the same models, and every reply is asked afresh."
_ON_NEW = "Another sample shows whether the finding holds beyond the first one."
_ON_THE_SAME = "The same items show whether the replies repeat. They cannot show that other items would agree."
_POOLING = (
    "These finished runs have the same wordings, models and main measure. Keep them all, unless one went wrong: "
    "choosing runs by their results makes a fluke more likely."
)


@dataclass(frozen=True, slots=True)
class PooledRuns:
    """The runs whose results are shown as one."""

    ids: tuple[int, ...]


class ReplicateDialog(Dialog):
    """Shows the price of a run's replication, and launches it."""

    def __init__(self, screen: Screen, run: Run) -> None:
        replica_of(screen.workspace, run.id, on_new_items=False)  # a refusal comes before there is a dialog
        super().__init__(screen, "Replicate this run", "Replicate", self._launch)
        self._desk = screen.desk
        self._run = run
        plan = plan_of(run)
        choices = [(False, f"The same {count(plan.items, 'item')}")]
        if has_room_for_new_items(plan):
            choices.insert(0, (True, f"Another sample of {count(plan.items, 'item')}"))
        self._items = Picker("Items", self._foresee, choices)
        self._about = label(look="small")
        self._price = label(look="strong")
        self._budget = BudgetForm()
        self._budget.load(plan.own_budget, takes_proposal=True)
        parts = label(_REPLICATING, "soft"), form(("Items", self._items)), self._about, self._price, self._budget
        self.arrange(*parts, STRETCH, size=(560, 360))
        self._foresee()

    @property
    def _design(self) -> Design:
        own = self._budget.own
        design = replica_of(self._desk.workspace, self._run.id, on_new_items=self._items.value)
        return design.but(budget=own.dollars, max_calls=own.calls)

    def _foresee(self) -> None:
        desk = self._desk
        design = self._design

        def show(estimate: Estimate) -> None:
            self._price.setText(f"That takes {estimate.in_words}.")
            self._budget.propose(proposed_budget(estimate, design.called))
            self.ok.setEnabled(True)

        self.ok.setEnabled(False)
        self._about.setText(_ON_NEW if self._items.value else _ON_THE_SAME)
        work = partial(price_of_replica, desk.workspace, desk.services, self._run.id, design)
        desk.jobs.start(self, work, show, bar=self.bar, replaces="price")

    def _launch(self) -> None:
        desk = self._desk
        design = self._design
        if desk.consents(self, design.called):
            work = partial(
                launch_with_proposal,
                desk.workspace,
                desk.services,
                design,
                name=f"{self._run.name}, replicated",
                measured=usage_in(desk.workspace, self._run.id),
                takes_proposal=self._budget.takes_proposal,
            )
            desk.jobs.start(self, work, self.closing(desk.begin), bar=self.bar, replaces="launch")


def ask_for_runs(screen: Screen, run: int, use: Callable[[PooledRuns], object]) -> None:
    """With only two to pool there is nothing to ask."""
    runs = runs_like(screen.workspace, run)
    ids = [alike.id for alike in runs]
    if len(runs) < 2:
        raise UserError("No other finished run has the same wordings, models and main measure. Replicate this one.")
    if len(runs) == 2:
        use(PooledRuns(tuple(ids)))
        return

    def pool() -> None:
        if len(picked.ticked) < 2:
            raise UserError("Tick at least two runs.")
        dialog.closing(use)(PooledRuns(tuple(picked.ticked)))

    dialog = Dialog(screen, "Pool runs", "Pool them", pool)
    picked = Checklist("Runs to pool")
    picked.offer([(alike.id, f"{alike.name}  –  {moment(alike.created)}") for alike in runs], ids)
    dialog.arrange(label(_POOLING, "soft"), (picked, 1), size=(560, 400))
    dialog.open()
