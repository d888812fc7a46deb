"""Notices when a run turns out much dearer than its forecast."""

from workbench.experiments.plan import Plan
from workbench.providers import Ledger
from workbench.providers.catalog.prices import is_paid
from workbench.runs.money.remainder import still_to_come
from workbench.store import Run, Workspace
from workbench.store.runs.notes import ForecastRaised
from workbench.system.text.phrases import listing

_TIMES = 2
_DOLLARS = 1.0  # a smaller rise is not worth an interruption
_GROWTH = 1.2  # of the money used, from one look to the next: each look reads the whole run


class PriceWatch:
    """Compares the forecast that the user last accepted, by launching or resuming, with what the replies show."""

    def __init__(self, workspace: Workspace, run: Run, plan: Plan) -> None:
        self._workspace = workspace
        self._run = run
        self._plan = plan
        self._paid = [model.label for model in plan.called if is_paid(model)]
        self._next_look = 0.0
        self._accepted = 0.0
        if self._paid:
            is_new = plan.forecast is not None and not run.spent
            self._accepted = (plan.forecast or 0) if is_new else still_to_come(workspace, run.id, plan).cost

    def surprise(self, ledger: Ledger) -> ForecastRaised | None:
        spent = ledger.spent - self._run.spent
        if not self._paid or spent <= self._next_look:
            return None
        self._next_look = _GROWTH * spent
        expected = spent + still_to_come(self._workspace, self._run.id, self._plan).cost
        if expected < _TIMES * self._accepted or expected <= self._accepted + _DOLLARS:
            return None
        raised = ForecastRaised(model=listing(dict.fromkeys(self._paid)), before=self._accepted, rest=expected)
        self._accepted = expected
        return raised
