"""How far the variants disagreed in a run, from which the next one's size is planned."""

from typing import TYPE_CHECKING

from workbench.analysis.analysis import Analysis
from workbench.experiments.plan import Plan, plan_of
from workbench.experiments.plan.identity import same_series
from workbench.runs.results.loading import results_of_run
from workbench.store import Workspace

if TYPE_CHECKING:
    pass


_FEWEST_FOR_A_PILOT = 20  # items


def earlier_disagreement(workspace: Workspace, plan: Plan) -> float | None:
    """How far the variants disagreed on the main measure in the latest finished run of this experiment."""
    from workbench.experiments.forecast.power import as_if_asked_once

    for run in workspace.runs.all():
        earlier = plan_of(run)
        if run.state == "done" and same_series(plan, earlier) and earlier.main_name == plan.main_name:
            seen = observed_disagreement(results_of_run(workspace, run.id).analysis, _FEWEST_FOR_A_PILOT)
            return seen and as_if_asked_once(earlier, seen)
    return None


def observed_disagreement(analysis: Analysis, fewest_items: int = 2) -> float | None:
    """The largest, as the planner takes it: for graded scores, without the part that is the difference itself."""
    found = []
    for comparison in analysis.comparisons:
        if comparison.n >= fewest_items:
            shift = 0 if analysis.scale.percent else (comparison.difference or 0) / analysis.scale.span
            found.append(max(0, round(comparison.disagreement - shift**2, 12)))
    return max(found, default=None)
