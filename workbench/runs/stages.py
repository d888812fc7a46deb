"""Stop when it is clear: a model goes through the items in stages, and is looked at after each."""

import sys

from workbench.experiments.plan import Plan, RatedMeasure
from workbench.runs.results import counted, named
from workbench.store import Workspace
from workbench.store.runs.notes import StoppedEarly

_SMALLEST_STAGE = 20


class Stages:
    """A stage ends only when all its replies are in, so quick replies cannot tilt the decision."""

    def __init__(self, workspace: Workspace, run: int, plan: Plan) -> None:
        self._workspace = workspace
        self._run = run
        self._plan = plan
        self._horizons: dict[int, int] = {}

    def horizon(self, model: int) -> int:
        """Items before this position may be asked."""
        if not self._plan.stop_early:
            return sys.maxsize
        if model not in self._horizons:
            reached = self._workspace.trials.items_reached(self._run, model)
            horizon = _SMALLEST_STAGE
            while horizon < reached:
                horizon = next_horizon(horizon)
            self._horizons[model] = horizon
        return self._horizons[model]

    def advance(self, model: int) -> StoppedEarly | None:
        """Open the next stage, or say that the model can stop. The main measure and every rule must be settled."""
        from workbench.analysis.comparisons import analyze, is_settled, uncorrected

        plan = self._plan
        horizon = self._horizons[model]
        label = plan.models[model].label

        def has_settled(rated: RatedMeasure) -> bool:
            trials = counted(named(self._workspace.frames.scores(self._run, rated.key), plan), plan)
            test = analyze if rated == plan.main else uncorrected
            return is_settled(test(trials, plan.setting(rated)), label)

        rules = [rated for rated in plan.rated_measures[1:] if rated.measure.must_pass and not rated.is_second_opinion]
        rules = [rated for rated in rules if not rated.is_lead]
        if all(map(has_settled, [plan.main, *rules])):
            self._horizons[model] = sys.maxsize
            return StoppedEarly(model=label, after=horizon, items=plan.items)
        self._horizons[model] = next_horizon(horizon)
        return None


def next_horizon(horizon: int) -> int:
    return horizon + max(_SMALLEST_STAGE, horizon // 10)
