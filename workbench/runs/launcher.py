"""Launches a design: it is frozen as a plan, which goes on with an earlier run or becomes a new one."""

from workbench.datasets import DatasetError
from workbench.experiments.costs.budgets import Budget
from workbench.experiments.design import Design
from workbench.experiments.forecast import Measured, Owed, estimate_of
from workbench.experiments.plan import Plan, plan_of, save_plan
from workbench.experiments.plan.copies import without_copies
from workbench.experiments.plan.earlier_runs import EarlierRuns
from workbench.experiments.plan.freeze import check_measures, make_plan
from workbench.experiments.plan.identity import continues
from workbench.experiments.plan.last_days import last_days_told
from workbench.experiments.plan.leads import leads_of
from workbench.experiments.plan.parts import PromptVersion
from workbench.experiments.plan.usable_items import UsableItems, usable_items_of
from workbench.experiments.registration import hindsight_of
from workbench.providers.catalog.prices import is_paid
from workbench.runs.money.remainder import prompt_tokens
from workbench.runs.preflight import learn_places
from workbench.runs.prompt_links import pasted_versions
from workbench.runs.run_names import name_of_run
from workbench.runs.scoring_changes import change_scoring
from workbench.runs.services import Services
from workbench.runs.trial_setup import fill
from workbench.store import Run, Workspace
from workbench.system.errors import UserError
from workbench.system.progress import Progress


def launch(
    workspace: Workspace,
    services: Services,
    name: str,
    design: Design,
    progress: Progress,
    *,
    again: bool = False,
    origin: int | None = None,
    usable: UsableItems | None = None,
    proposal: Budget | None = None,
    measured: Measured = (),
) -> int:
    """The run for this design: the one that exists, else a new one. With `again`, a finished one does not count.

    `origin` is the design's id, if it is a stored one. `usable` spares reading the data again. `proposal`
    fills in the ceilings that the design does not give. `measured` is what the user's forecast went by.
    """
    usable = usable_items_of(workspace, design, progress, usable)
    plan = make_plan(design.followed(workspace), usable).but(design=origin).with_budget(design.own_budget, proposal)
    _check_models(services, plan, progress)
    plan = plan.but(last_days=last_days_told(plan.models, services.retirements), leads=leads_of(plan, usable))
    run = run_to_continue(workspace, plan, again=again)
    if run:
        _take_up(workspace, run.id, plan_of(run), plan)
        return run.id
    plan = _placed_among_runs(workspace, plan, usable).but(prompt_versions=_kept_versions(workspace, design, plan))
    id = workspace.runs.begin(name_of_run(workspace, name, plan), plan.model_dump_json())
    fill(workspace, services.renderer, id, plan, usable, usable.draw(plan.sample), progress)
    _keep_forecast(workspace, id, plan, measured)
    workspace.runs.show(id)
    return id


def run_to_continue(workspace: Workspace, plan: Plan, *, again: bool) -> Run | None:
    for run in workspace.runs.all():
        if not (again and run.state == "done") and continues(plan, plan_of(run)):
            return run
    return None


def add_items(workspace: Workspace, services: Services, id: int, more: int, progress: Progress) -> None:
    """Grow a run's sample. Trials that stopping early left out are taken up again too."""
    plan = plan_of(workspace.runs.get(id))
    if plan.sealing:
        raise UserError("The other items chose this winner, so they cannot test it. Search again with more data.")
    source = plan.source
    entry = workspace.datasets.find(source.id)
    if not entry or entry.body.digest != source.digest or entry.body.roles != source.roles:
        raise DatasetError(f"{source.name} was changed or deleted after this run. Launch a new run instead.")
    if plan.items == source.usable and not plan.stop_early:
        raise UserError(f"This run already uses every item of {source.name}.")
    usable = UsableItems(workspace, entry, plan.task, plan.variants, progress)
    if usable.ladders != source.ladders:
        raise UserError("The ladder was changed after this run. Launch a new run instead.")
    sample = plan.sample.model_copy(update={"size": min(plan.items + more, source.usable)})
    larger = plan.but(sample=sample, grown=True, stop_early=False, later_turns=usable.later_turns(sample))
    larger.check_limits()
    save_plan(workspace, id, plan.but(grown=True))  # first, so that no crash leaves more items with narrow intervals
    fill(workspace, services.renderer, id, larger, usable, usable.draw(sample), progress)
    save_plan(workspace, id, larger)
    workspace.runs.set_state(id, "paused")


def _check_models(services: Services, plan: Plan, progress: Progress) -> None:
    for model in plan.called:
        services.gateway.keys.check_consent(model)
    learn_places(services, plan.called, progress)
    plan.check_limits()


def _placed_among_runs(workspace: Workspace, plan: Plan, usable: UsableItems) -> Plan:
    """With what earlier runs have already shown of its items."""
    seen = [plan_of(run) for run in without_copies(workspace.runs.all()) if workspace.trials.has_replies(run.id)]
    return EarlierRuns(workspace, plan, usable).heeded().but(hindsight=hindsight_of(plan, seen))


def _keep_forecast(workspace: Workspace, id: int, plan: Plan, measured: Measured) -> None:
    """A paid run pauses if it turns out much dearer."""
    if any(map(is_paid, plan.called)):
        expected = estimate_of(plan, Owed.of_new_run(plan), prompt_tokens(workspace, id), measured)
        save_plan(workspace, id, plan.but(forecast=expected.cost))


def _kept_versions(workspace: Workspace, design: Design, plan: Plan) -> dict[str, PromptVersion]:
    """Each saved prompt that is launched becomes a version, unless one has that text."""
    versions = pasted_versions(workspace, plan)
    for designed, frozen in zip(design.variants, plan.variants, strict=True):
        entry = workspace.templates.find(designed.link)
        if entry:
            number = workspace.templates.kept_number(entry.id)
            versions[frozen.name] = PromptVersion(prompt=entry.id, number=number)
    return versions


def _take_up(workspace: Workspace, id: int, earlier: Plan, plan: Plan) -> None:
    """The run gets the launch's budget, prices and pace, and its new measures. It keeps what was added to it."""
    added = [measure for measure in plan.measures if measure not in earlier.measures]
    merged = plan.but(
        source=earlier.source.model_copy(
            update=plan.source.model_dump(include={"id", "name", "ladders"}) | {"roles": plan.source.roles}
        ),
        measures=[*earlier.measures, *added],
        main_measure=earlier.main_measure,
        late_measures=[*earlier.late_measures, *(measure.name for measure in added)],
        leads=[*earlier.leads, *(measure.name for measure in added if measure.name in plan.leads)],
        judge=plan.judge or earlier.judge,
        other_judges=earlier.other_judges,
        design=plan.design or earlier.design,
        prompt_versions=earlier.prompt_versions,
        last_try=earlier.last_try,
        forecast=earlier.forecast,
        try_number=earlier.try_number,
        is_recheck=earlier.is_recheck,
        against=earlier.against,
        rejudgings=earlier.rejudgings,
        readers=earlier.readers,
        grown=earlier.grown,
        safeguards=earlier.safeguards,
        registration=earlier.registration,
        hindsight=earlier.hindsight,
    )
    check_measures(merged)
    change_scoring(workspace, id, merged)
