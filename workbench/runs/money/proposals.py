"""The proposed budget of a run: at its launch, and whenever it is given more to do."""

import math
from functools import partial

from workbench.experiments.costs.budgets import Budget, proposed_budget
from workbench.experiments.costs.estimates import Estimate, one_after_another
from workbench.experiments.design import Design
from workbench.experiments.forecast import Forecast, Measured, Owed, estimate_of, forecast_of
from workbench.experiments.plan import Plan, plan_of, save_plan
from workbench.experiments.plan.usable_items import usable_items_of
from workbench.providers import Model
from workbench.runs.launcher import launch, run_to_continue
from workbench.runs.money.owed import owed_after_reuse
from workbench.runs.money.remainder import measured_usage, prompt_tokens, still_to_come
from workbench.runs.services import Services
from workbench.store import Workspace
from workbench.system.progress import Progress


def proposal_for_launch(workspace: Workspace, found: Forecast) -> Budget:
    """A launch may go on with an unfinished run, whose budget must also hold what it has spent."""
    run = run_to_continue(workspace, found.plan, again=True)
    if run:
        return proposal_for_more(workspace, run.id, found.plan, found.estimate)
    return proposed_budget(found.estimate, found.plan.called)


def launch_with_proposal(
    workspace: Workspace,
    services: Services,
    design: Design,
    progress: Progress,
    *,
    name: str,
    origin: int | None = None,
    measured: Measured = (),
    takes_proposal: bool = True,
) -> int:
    """The forecast is made anew, because the one on screen may be from before the user's last edit."""
    usable = usable_items_of(workspace, design, progress)
    proposal = None
    if takes_proposal:
        owed = partial(owed_after_reuse, workspace, services, usable, progress)
        proposal = proposal_for_launch(
            workspace, forecast_of(workspace, services.renderer, design, usable, measured, owed)
        )
    return launch(
        workspace,
        services,
        name,
        design,
        progress,
        again=True,
        origin=origin,
        usable=usable,
        proposal=proposal,
        measured=measured,
    )


def proposal_for_more(workspace: Workspace, id: int, plan: Plan, more: Estimate) -> Budget:
    run = workspace.runs.get(id)
    return proposed_budget(more, plan.called, spent=run.spent + run.unconfirmed, calls_made=run.calls)


def with_renewed_proposal(workspace: Workspace, id: int, plan: Plan) -> Plan:
    """For a plan that gives its run more to score. A ceiling that the user gave stays as it is."""
    if plan.proposal is None:
        return plan
    return plan.with_budget(plan.own_budget, proposal_for_more(workspace, id, plan, still_to_come(workspace, id, plan)))


def allow_for_errand(workspace: Workspace, id: int, model: Model, errand: Estimate) -> None:
    """Raises a proposed budget for calls that count toward the run, but go to a model that is not among its own."""
    run = workspace.runs.get(id)
    plan = plan_of(run)
    if plan.proposal is None:
        return
    more = one_after_another([errand, still_to_come(workspace, id, plan)])
    proposal = proposed_budget(more, [*plan.called, model], spent=run.spent + run.unconfirmed, calls_made=run.calls)
    save_plan(workspace, id, plan.with_budget(plan.own_budget, proposal))


def price_of_more_items(workspace: Workspace, id: int, items: int) -> Estimate:
    """With what the run still owes."""
    plan = plan_of(workspace.runs.get(id))
    parts = [still_to_come(workspace, id, plan)]
    # Trials that stopping early left out are taken up again, and at worst that is all of them.
    items += plan.items if plan.stop_early else 0
    if items:
        sample = plan.sample.model_copy(update={"size": items})
        added = plan.but(sample=sample, later_turns=math.ceil(plan.later_turns * items / plan.items))
        measured = measured_usage(workspace, id, plan)
        parts.append(estimate_of(added, Owed.of_new_run(added), prompt_tokens(workspace, id), measured))
    return one_after_another(parts)
