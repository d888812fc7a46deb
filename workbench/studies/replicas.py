"""A finished run made once more, with every reply asked afresh."""

from workbench.experiments.costs.estimates import Estimate
from workbench.experiments.design import Design
from workbench.experiments.forecast import Measured, forecast_of
from workbench.experiments.plan import Plan, plan_of
from workbench.experiments.plan.usable_items import usable_items_of
from workbench.runs.money.remainder import measured_usage
from workbench.runs.services import Services
from workbench.starters.from_run import design_of_run
from workbench.store import Workspace
from workbench.system.errors import UserError
from workbench.system.progress import Progress

_ROOM = 3  # times a run's items must be usable, for another sample to be mostly new


def has_room_for_new_items(plan: Plan) -> bool:
    return plan.source.usable >= _ROOM * plan.items


def replica_of(workspace: Workspace, run: int, *, on_new_items: bool) -> Design:
    """On the same items, or on a sample of the same size whose seed no run has had. It never stops early."""
    original = workspace.runs.get(run)
    plan = plan_of(original)
    if original.state != "done":
        raise UserError("This run is not finished. Let it finish first.")
    if plan.sealing:
        raise UserError("The other inputs chose this winner, so they cannot test it. Test it on fresh inputs instead.")
    design = design_of_run(workspace, run).but(fresh=True, stop_early=False)
    if not on_new_items:
        return design
    seed = max(plan_of(other).sample.seed for other in workspace.runs.ever()) + 1
    return design.but(sample=design.sample.but(seed=seed))


def usage_in(workspace: Workspace, run: int) -> Measured:
    return measured_usage(workspace, run, plan_of(workspace.runs.get(run)))


def price_of_replica(
    workspace: Workspace, services: Services, run: int, design: Design, progress: Progress
) -> Estimate:
    """Going by the lengths of the run's own replies."""
    usable = usable_items_of(workspace, design, progress)
    return forecast_of(workspace, services.renderer, design, usable, usage_in(workspace, run)).estimate
