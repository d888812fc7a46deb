"""Making a run once more, and choosing the runs to pool."""

import enum
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from ui.screens.screen import Screen
from ui.widgets.basics import STRETCH, form, label
from ui.widgets.dialogs import Dialog
from ui.widgets.inputs import Checklist, Picker
from ui.widgets.work.priced_launch import PricedLaunch
from workbench.experiments.costs import Estimate
from workbench.experiments.design import Design
from workbench.experiments.plan import plan_of
from workbench.runs import dated_name
from workbench.runs.money import launch_with_proposal
from workbench.runs.results import Results, runs_like
from workbench.store import Run
from workbench.studies import has_room_for_new_items, price_of_replica, replica_of, usage_in
from workbench.system import Progress, UserError, count

_REPLICATING = "The same wordings go to the same models, and every reply is asked afresh."
_REPLICA = " (replication)"
_ON_NEW = "Another sample shows whether the finding holds beyond the first one."
_ON_THE_SAME = (
    "The same items are asked again. That shows whether the replies repeat, but not that other items would agree."
)
_POOLING = (
    "These finished runs have the same wordings, models and main measure. Keep them all, unless one went wrong: "
    "choosing runs by their results makes a fluke more likely."
)


class Repeat(enum.Enum):
    """The ways to make a run once more."""

    CHECK = enum.auto()  # whether an owner's prompt does as well as it did
    REPLICATION = enum.auto()  # whether a study's finding holds


def likeliest_repeat(results: Results) -> Repeat | None:
    """None unless these are a finished run's results on its planned question."""
    if results.run is None or results.run.state != "done" or results.planned:
        return None
    if results.needs_deciding or not results.analysis.comparisons:
        return Repeat.CHECK
    return Repeat.REPLICATION


@dataclass(frozen=True, slots=True)
class PooledRuns:
    """The runs whose results are shown as one."""

    ids: tuple[int, ...]


class ReplicateDialog(PricedLaunch):
    """Shows the price of a run's replication, and launches it."""

    def __init__(self, screen: Screen, run: Run) -> None:
        replica_of(screen.workspace, run.id, on_new_items=False)  # a refusal comes before there is a dialog
        plan = plan_of(run)
        super().__init__(screen, screen.desk, title="Replicate this run", verb="Replicate", budget=plan.own_budget)
        self._run = run
        choices = [(False, f"The same {count(plan.items, 'item')}")]
        if has_room_for_new_items(plan):
            choices.insert(0, (True, f"Another sample of {count(plan.items, 'item')}"))
        self._items = Picker("Items", self.foresee, choices)
        self._about = label(look="small")
        items = form(("Items", self._items))
        parts = label(_REPLICATING, "soft"), items, self._about, self.price, self.budget
        self.arrange(*parts, STRETCH, size=(560, 360))
        items.setRowVisible(self._items, len(choices) > 1)
        self.foresee()

    def foresee(self) -> None:
        self._about.setText(_ON_NEW if self._items.value else _ON_THE_SAME)
        super().foresee()

    def design(self) -> Design:
        return replica_of(self.desk.workspace, self._run.id, on_new_items=self._items.value)

    def pricing(self, design: Design) -> Callable[[Progress], Estimate]:
        return partial(price_of_replica, self.desk.workspace, self.desk.services, self._run.id, design)

    def launching(self, design: Design) -> Callable[[Progress], int]:
        return partial(
            launch_with_proposal,
            self.desk.workspace,
            self.desk.services,
            design,
            name=self._run.name.removesuffix(_REPLICA) + _REPLICA,
            measured=usage_in(self.desk.workspace, self._run.id),
            takes_proposal=self.budget.takes_proposal,
        )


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
    picked.offer([(alike.id, dated_name(alike.name, alike.created)) for alike in runs], ids)
    dialog.arrange(label(_POOLING, "soft"), (picked, 1), size=(560, 400))
    dialog.open()
