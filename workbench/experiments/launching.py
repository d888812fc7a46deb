"""Writes a run's items, prompts and pending trials into the workspace."""

import random
from collections.abc import Iterator, Sequence

from workbench.datasets import DatasetError, Item
from workbench.errors import UserError
from workbench.experiments.design import Design
from workbench.experiments.plan import Plan, make_plan, plan_of, save_plan
from workbench.experiments.pool import Pool, pool_for
from workbench.progress import Progress
from workbench.prompts import Prompt, Renderer, TemplateError
from workbench.services import Services
from workbench.store import Workspace

_TOO_FEW_FOR_A_FINDING = 5  # items; no test of ours can reach 5% on so few
_TRIALS_AT_ONCE = 5000


def launch(
    workspace: Workspace, services: Services, name: str, design: Design, progress: Progress, *, again: bool = False
) -> int:
    """The run for this design: the one that exists, else a new one. With `again`, a finished one does not count."""
    pool = pool_for(workspace, design.dataset, design.task, progress)
    plan = make_plan(design.followed(workspace), pool)
    plan.check_limits()
    for model in plan.models:
        services.gateway.keys.check_consent(model)
    relatives = [run for run in workspace.runs.all() if run.lineage == plan.lineage]
    for run in relatives:
        if run.fingerprint == plan.fingerprint and not (again and run.state == "done"):
            save_plan(workspace, run.id, plan.but(grown=plan_of(run).grown))
            return run.id
    earlier = [plan_of(run) for run in relatives if set(workspace.runs.counts(run.id)) - {"pending", "failed"}]
    plan = plan.but(grown=any(_is_look(each, plan) for each in earlier))
    for variant in design.variants:
        if entry := workspace.templates.find(variant.link):
            workspace.templates.keep_version(entry.id)
    id = workspace.runs.begin(name)
    _fill(workspace, services.renderer, id, plan, pool, progress)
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
    sample = plan.sample.model_copy(update={"size": min(plan.items + more, plan.source.usable)})
    larger = plan.but(sample=sample, grown=True, stop_early=False)
    larger.check_limits()
    save_plan(workspace, id, plan.but(grown=True))  # first, so that no crash leaves more items with narrow intervals
    _fill(workspace, services.renderer, id, larger, Pool(workspace, entry, plan.task, progress), progress)
    save_plan(workspace, id, larger)
    workspace.runs.set_state(id, "paused")


def rendered(renderer: Renderer, plan: Plan, items: Sequence[Item]) -> list[list[Prompt]]:
    """For each variant, a prompt for each item."""
    prompts = []
    for variant in plan.variants:
        try:
            prompts.append(renderer.render(variant.template, [item.fields for item in items]))
        except TemplateError as error:
            raise TemplateError(f"{variant.name}: {error}") from error
    return prompts


def _is_look(earlier: Plan, plan: Plan) -> bool:
    return earlier.grown or earlier.stop_early or _TOO_FEW_FOR_A_FINDING < earlier.items < plan.items


def _fill(workspace: Workspace, renderer: Renderer, id: int, plan: Plan, pool: Pool, progress: Progress) -> None:
    have = set(workspace.runs.item_ids(id))
    position = len(have)
    _add_trials(workspace, id, plan, range(position))
    for items in pool.batches([index for index in pool.draw(plan.sample) if pool.ids[index] not in have]):
        progress.report("Preparing the prompts", position, plan.items)
        workspace.runs.add_items(id, position, items, rendered(renderer, plan, items))
        _add_trials(workspace, id, plan, range(position, position + len(items)))
        position += len(items)


def _add_trials(workspace: Workspace, id: int, plan: Plan, positions: range) -> None:
    step = max(1, _TRIALS_AT_ONCE * plan.items // plan.trials)
    for start in range(0, len(positions), step):
        workspace.trials.add(id, _in_calling_order(plan, positions[start : start + step]))


def _in_calling_order(plan: Plan, positions: range) -> Iterator[tuple[int, int, int, int]]:
    """Item by item, so that a stopped run is still paired; variants shuffled, so that drift hits all alike."""
    for position in positions:
        variants = list(range(len(plan.variants)))
        random.Random(plan.sample.seed * 2**21 + position).shuffle(variants)
        for model in range(len(plan.models)):
            for repeat in range(1, plan.repeats + 1):
                yield from ((position, variant, model, repeat) for variant in variants)
