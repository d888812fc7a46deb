"""Writes a run's items, prompts and pending trials into the workspace."""

import itertools
import random
from collections.abc import Iterator, Sequence

from workbench.datasets import DatasetError
from workbench.experiments.design import Design
from workbench.experiments.plan import Plan, as_judge, make_plan, plan_of, save_plan
from workbench.experiments.rendering import PromptWriter
from workbench.experiments.settings import Judging
from workbench.experiments.usable_items import UsableItems, usable_items_of
from workbench.prompts import Renderer
from workbench.providers import Model
from workbench.runs.services import Services
from workbench.store import Workspace
from workbench.store.runs import JUDGES_WORDING
from workbench.system.errors import UserError
from workbench.system.progress import Progress

_TOO_FEW_FOR_A_FINDING = 5  # items; no test of ours can reach 5% on so few
_TRIALS_AT_ONCE = 5000


def launch(
    workspace: Workspace, services: Services, name: str, design: Design, progress: Progress, *, again: bool = False
) -> int:
    """The run for this design: the one that exists, else a new one. With `again`, a finished one does not count."""
    usable = usable_items_of(workspace, design, progress)
    plan = make_plan(design.followed(workspace), usable)
    plan.check_limits()
    for model in plan.called:
        services.gateway.keys.check_consent(model)
    relatives = [run for run in workspace.runs.all() if run.lineage == plan.lineage or plan.overlaps(plan_of(run))]
    for run in relatives:
        if run.fingerprint == plan.fingerprint and not (again and run.state == "done"):
            save_plan(workspace, run.id, plan.but(grown=plan_of(run).grown, first_judged=plan_of(run).first_judged))
            return run.id
    earlier = [plan_of(run) for run in relatives if set(workspace.runs.counts(run.id)) - {"pending", "failed"}]
    plan = plan.but(grown=any(_is_look(each, plan) for each in earlier))
    for variant in design.variants:
        if entry := workspace.templates.find(variant.link):
            workspace.templates.keep_version(entry.id)
    id = workspace.runs.begin(name)
    _fill(workspace, services.renderer, id, plan, usable, progress)
    save_plan(workspace, id, plan)
    return id


def add_items(workspace: Workspace, services: Services, id: int, more: int, progress: Progress) -> None:
    """Grow a run's sample. Trials that stopping early left out are taken up again too."""
    plan = plan_of(workspace.runs.get(id))
    entry = workspace.datasets.find(plan.source.id)
    if not entry or (entry.body.digest, entry.body.roles) != (plan.source.digest, plan.source.roles):
        raise DatasetError(f"{plan.source.name} was changed or deleted after this run. Launch a new run instead.")
    if plan.items == plan.source.usable and not plan.stop_early:
        raise UserError(f"This run already uses every item of {plan.source.name}.")
    if (usable := UsableItems(workspace, entry, plan.task, plan.variants, progress)).ladders != plan.source.ladders:
        raise UserError("The ladder was changed after this run. Launch a new run instead.")
    sample = plan.sample.model_copy(update={"size": min(plan.items + more, plan.source.usable)})
    larger = plan.but(sample=sample, grown=True, stop_early=False, later_turns=usable.later_turns(sample))
    larger.check_limits()
    save_plan(workspace, id, plan.but(grown=True))  # first, so that no crash leaves more items with narrow intervals
    _fill(workspace, services.renderer, id, larger, usable, progress)
    save_plan(workspace, id, larger)
    workspace.runs.set_state(id, "paused")


def judge_again(workspace: Workspace, id: int, judge: Model, judging: Judging) -> int:
    """A new run, in which another judge rates this one's stored answers."""
    run = workspace.runs.get(id)
    plan = plan_of(run)
    plan = plan.but(
        judge=as_judge(judge), judging=judging, first_judged=id, grown=plan.setting.sequential, stop_early=False
    )
    plan.check_limits()
    new = workspace.runs.begin(f"{run.name}, judged by {judge.label}")
    workspace.runs.copy_answers(id, new)
    save_plan(workspace, new, plan)
    return new


def _is_look(earlier: Plan, plan: Plan) -> bool:
    return earlier.grown or earlier.stop_early or _TOO_FEW_FOR_A_FINDING < earlier.items < plan.items


def _fill(
    workspace: Workspace, renderer: Renderer, id: int, plan: Plan, usable: UsableItems, progress: Progress
) -> None:
    have, wordings = workspace.runs.items(id), PromptWriter(workspace, renderer, plan)
    position = len(have)
    _add_trials(workspace, id, plan, list(enumerate(have.values())))
    for items in usable.batches([index for index in usable.draw(plan.sample) if usable.ids[index] not in have]):
        progress.report("Preparing the prompts", position, plan.items)
        prompts = dict(enumerate(wordings.of(items))) | (
            {JUDGES_WORDING: wordings.neutral(items)} if plan.judge else {}
        )
        workspace.runs.add_items(id, position, items, prompts)
        _add_trials(workspace, id, plan, list(enumerate((len(item.turns) for item in items), position)))
        position += len(items)


def _add_trials(workspace: Workspace, id: int, plan: Plan, items: Sequence[tuple[int, int]]) -> None:
    """Each item is its position and its number of turns."""
    step = max(1, _TRIALS_AT_ONCE * plan.items // plan.trials)
    for start in range(0, len(items), step):
        workspace.trials.add(id, _in_calling_order(plan, items[start : start + step]))


def _in_calling_order(plan: Plan, items: Sequence[tuple[int, int]]) -> Iterator[tuple[int, int, int, int, int]]:
    """Item by item, so that a stopped run is still paired; variants shuffled, so that drift hits all alike."""
    for position, turns in items:
        variants = list(range(len(plan.variants)))
        random.Random(plan.sample.seed * 2**21 + position).shuffle(variants)
        every = itertools.product(range(len(plan.models)), range(1, plan.repeats + 1), variants, range(1, turns + 1))
        yield from ((position, variant, model, repeat, turn) for model, repeat, variant, turn in every)
