"""Notices when a run turns out much dearer than its forecast, because one of its models reasons."""

from workbench.experiments.plan import Plan
from workbench.providers import price_of
from workbench.providers.prices import FREE
from workbench.runs.remaining import still_to_come
from workbench.store import Workspace
from workbench.store.run_notes import ForecastRaised
from workbench.system.phrasing import listing

_TIMES = 2
_DOLLARS = 0.5  # a smaller rise is not worth an interruption


class PriceWatch:
    def __init__(self, workspace: Workspace, run: int, plan: Plan) -> None:
        self._workspace = workspace
        self._run = run
        self._plan = plan
        paid = [model for model in plan.called if price_of(model) not in {None, FREE}]
        self._watched = [model for model in paid if not model.reasons]
        self._forecast = still_to_come(workspace, run, plan).cost if self._watched else 0

    def surprise(self) -> ForecastRaised | None:
        """Each comes once."""
        found = [model for model in self._watched if model.reasons]
        if not found:
            return None
        self._watched = [model for model in self._watched if model not in found]
        rest = still_to_come(self._workspace, self._run, self._plan).cost
        if rest < _TIMES * self._forecast:
            return None
        return ForecastRaised(model=listing(model.label for model in found), before=self._forecast, rest=rest)

    def needs_consent(self, raised: ForecastRaised) -> bool:
        """A user who set a budget in money has already said how much the run may cost."""
        return self._plan.budget is None and raised.rest - raised.before >= _DOLLARS
