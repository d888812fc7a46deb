"""A prompt asked once more, with fresh replies. The new run's results have its `changes`."""

from dataclasses import dataclass, replace
from functools import partial

from workbench.experiments.costs.budgets import proposed_budget
from workbench.experiments.costs.estimates import Estimate
from workbench.experiments.design import Design
from workbench.experiments.forecast import Owed, forecast_of
from workbench.experiments.plan import Plan, plan_of, save_plan
from workbench.experiments.plan.counterparts import Counterpart, FinishedRuns, closest
from workbench.experiments.plan.freeze import make_plan
from workbench.experiments.plan.parts import EarlierVariant
from workbench.experiments.plan.usable_items import UsableItems, usable_items_of
from workbench.runs.launcher import launch, run_to_continue
from workbench.runs.money.proposals import proposal_for_more
from workbench.runs.preflight import retiring_models
from workbench.runs.results import Results
from workbench.runs.run_names import name_of_check
from workbench.runs.services import Services
from workbench.starters.found_checks import with_found_checks
from workbench.starters.from_run import design_of_run, favoured_variant
from workbench.starters.kept_inputs import kept_inputs, prompt_of
from workbench.starters.kept_measures import with_kept_measures
from workbench.store import Workspace
from workbench.studies.rechecks.rejudging import rejudgings_for
from workbench.studies.replicas import usage_in
from workbench.system.errors import UserError
from workbench.system.progress import Progress
from workbench.system.text.phrases import listing

_JUDGED_AGAIN = "The earlier replies are judged again, in case the judge has changed, which adds calls."


@dataclass(frozen=True, slots=True)
class Recheck:
    """What is to be asked again."""

    run: int  # that it follows
    name: str  # of the prompt
    design: Design
    caution: str = ""  # why it does not ask the inputs that are kept with its prompt

    @property
    def notes(self) -> str:
        """What its user should know before it starts."""
        judged = [measure for measure in self.design.all_measures() if measure.judge_calls]
        if self.design.compares_models or all(measure.against_baseline for measure in judged):
            return self.caution
        return f"{_JUDGED_AGAIN} {self.caution}".rstrip()


def recheck_of(workspace: Workspace, run: int, variant: int, prompt: int | None = None) -> Recheck:
    """One prompt of a finished run, with the inputs and measures that are kept with it, else with that run's."""
    original = workspace.runs.get(run)
    plan = plan_of(original)
    if original.state != "done":
        raise UserError("This run is not finished. Let it finish first.")
    if plan.variants[variant].recorded:
        raise UserError("The recorded replies come from no prompt, so they cannot be asked for again.")
    design = with_found_checks(workspace, run, design_of_run(workspace, run))
    design = design.but(variants=[design.variants[variant]], compare="baseline", order=[], by=None)
    kept = kept_inputs(workspace, plan, [variant])
    if kept:
        design = kept.in_place_of(design)
    prompt = prompt or prompt_of(workspace, plan, [variant])
    if prompt:
        design = with_kept_measures(workspace, prompt, design)
    return Recheck(run, plan.variants[variant].name, design, kept.why_not(plan) if kept else "")


def rechecks_after(workspace: Workspace, results: Results) -> list[Recheck]:
    """One for each prompt of a run. The one that its decision favours comes first."""
    assert results.run and results.plan
    run = results.run.id
    favoured = favoured_variant(design_of_run(workspace, run), results).name
    offered = [recheck_of(workspace, run, variant) for variant in results.plan.asked_numbers]
    if results.compares_models:
        return [_with_one_model(recheck, model) for recheck in offered for model in _lasting_first(results.plan)]
    return sorted(offered, key=lambda recheck: recheck.name != favoured)


def asked_again(design: Design) -> Design:
    return design.but(fresh=True, stop_early=False, registration=None)


def price_of_recheck(workspace: Workspace, services: Services, recheck: Recheck, progress: Progress) -> Estimate:
    usable = usable_items_of(workspace, recheck.design, progress)
    return _price(workspace, services, recheck, usable)


def start_recheck(
    workspace: Workspace, services: Services, recheck: Recheck, progress: Progress, *, takes_proposal: bool = True
) -> int:
    """The run, ready for a runner. A check that was left unfinished goes on."""
    design = asked_again(recheck.design)
    usable = usable_items_of(workspace, design, progress)
    plan = make_plan(design.followed(workspace), usable)
    retiring_models(services, plan, progress)  # so that the run knows of a last day that was set since
    proposal = None
    if takes_proposal:
        estimate = _price(workspace, services, recheck, usable)
        begun = run_to_continue(workspace, plan, again=True)
        proposal = proposed_budget(estimate, plan.called)
        if begun:
            proposal = proposal_for_more(workspace, begun.id, plan, estimate)
    name = f"{recheck.name}, checked again"
    if plan.compares_models:
        name = f"{recheck.name} with {listing(model.label for model in plan.models)}"
    measured = usage_in(workspace, recheck.run)
    name = name_of_check(workspace, plan) or name
    id = launch(
        workspace, services, name, design, progress, again=True, usable=usable, proposal=proposal, measured=measured
    )
    if not plan.compares_models:  # that has a verdict of its own
        mark_as_recheck(workspace, id, name, usable)
    return id


def mark_as_recheck(workspace: Workspace, id: int, name: str, usable: UsableItems) -> None:
    """For a run that was just launched. It is no try at beating a baseline, so it is not named or shown as one."""
    plan = plan_of(workspace.runs.get(id))
    if workspace.trials.has_replies(id):
        save_plan(workspace, id, plan.but(is_recheck=True))
        return
    marked = _as_recheck(workspace, plan, usable)
    if marked.against or marked.rejudgings:  # the launch's forecast lacked the judge's calls about earlier replies
        marked = marked.but(forecast=None)
    save_plan(workspace, id, marked)
    workspace.runs.rename(id, name)


def owed_by_a_recheck(workspace: Workspace, usable: UsableItems, plan: Plan) -> Owed:
    return Owed.of_new_run(_as_recheck(workspace, plan, usable))


def _with_one_model(recheck: Recheck, model: int) -> Recheck:
    chosen = recheck.design.models[model]
    return replace(
        recheck, name=f"{recheck.name} with {chosen.model.label}", design=recheck.design.but(models=[chosen])
    )


def _lasting_first(plan: Plan) -> list[int]:
    return sorted(range(len(plan.models)), key=lambda model: plan.models[model].label in plan.going)


def _price(workspace: Workspace, services: Services, recheck: Recheck, usable: UsableItems) -> Estimate:
    owed = partial(owed_by_a_recheck, workspace, usable)
    measured = usage_in(workspace, recheck.run)
    return forecast_of(workspace, services.renderer, asked_again(recheck.design), usable, measured, owed).estimate


def _as_recheck(workspace: Workspace, plan: Plan, usable: UsableItems) -> Plan:
    """A lone prompt's judge is told what it was told before, and compares the new replies with the first ones."""
    plan = plan.but(is_recheck=True, last_try=None)
    if plan.compares_models:
        return plan
    plan = plan.but(rejudgings=rejudgings_for(workspace, plan, usable))
    if len(plan.variants) > 1:
        return plan
    earlier = _on_the_same_data(plan, FinishedRuns(workspace).counterparts(plan, 0, 0))
    if not earlier:
        return plan
    last = earlier[0]
    if last.is_same_prompt and plan.safeguards and last.plan.source.columns == plan.source.columns:
        plan = plan.but(safeguards=plan.safeguards.but(briefing=last.plan.briefing))
    version = last.plan.prompt_versions.get(last.name)
    if last.is_same_prompt and version and not plan.prompt_versions:
        plan = plan.but(prompt_versions={plan.variants[0].name: version})
    if not any(measure.against_baseline for measure in plan.measures):
        return plan
    first = earlier[-1] if last.is_unchanged else last
    return plan.but(against=EarlierVariant(run=first.run.id, variant=first.variant))


def _on_the_same_data(plan: Plan, found: list[Counterpart]) -> list[Counterpart]:
    """As far as there are such, and without a small pilot."""
    found = closest([other for other in found if other.plan.source.id == plan.source.id] or found)
    most = max((other.plan.items for other in found), default=0)
    return [other for other in found if other.plan.items >= min(most, plan.items) / 2]
