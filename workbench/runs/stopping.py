"""Stop when it is clear: a model goes through the items in stages, and is looked at after each."""

import sys

from workbench.experiments.plan import Plan
from workbench.runs.results import named
from workbench.store import Workspace
from workbench.system.phrasing import count

_SMALLEST_STAGE = 20


class Stages:
    """A stage ends only when all its replies are in, so quick replies cannot tilt the decision."""

    def __init__(self, workspace: Workspace, run: int, plan: Plan) -> None:
        self._workspace, self._run, self._plan = workspace, run, plan
        self._horizons: dict[int, int] = {}

    def horizon(self, model: int) -> int:
        """Items before this position may be asked."""
        if not self._plan.stop_early:
            return sys.maxsize
        if model not in self._horizons:
            reached, horizon = self._workspace.trials.items_reached(self._run, model), _SMALLEST_STAGE
            while horizon < reached:
                horizon = next_horizon(horizon)
            self._horizons[model] = horizon
        return self._horizons[model]

    def has_more(self, model: int) -> bool:
        return self.horizon(model) < self._plan.items

    def advance(self, model: int) -> str | None:
        """Open the next stage, or say why the model can stop."""
        from workbench.analysis.comparing import analyze, is_settled

        plan, horizon = self._plan, self._horizons[model]
        label = plan.models[model].label
        trials = named(self._workspace.reading.frame(self._run, scores_only=True), plan)
        if is_settled(analyze(trials, plan.setting), label):
            self._horizons[model] = sys.maxsize
            return f"{label} stopped early, after {horizon:,} of {count(plan.items, 'item')}: the result was clear."
        self._horizons[model] = next_horizon(horizon)
        return None


def next_horizon(horizon: int) -> int:
    return horizon + max(_SMALLEST_STAGE, horizon // 10)
