"""Writes a run's items, prompts and pending trials into the workspace."""

import itertools
import random
from collections.abc import Iterator, Sequence

from workbench.datasets import DatasetError
from workbench.experiments.costs.budgets import Budget
from workbench.experiments.design import Design
from workbench.experiments.forecast import Measured, Owed, estimate_of
from workbench.experiments.plan import Plan, plan_of, save_plan
from workbench.experiments.plan.earlier_runs import EarlierRuns
from workbench.experiments.plan.freeze import check_measures, make_plan
from workbench.experiments.plan.identity import continues
from workbench.experiments.plan.plan import PromptVersion
from workbench.experiments.plan.prompt_writer import PromptWriter
from workbench.experiments.plan.usable_items import UsableItems, usable_items_of
from workbench.experiments.registration import hindsight_of
from workbench.prompts import Renderer
from workbench.providers.catalog.prices import is_paid
from workbench.runs.money.remainder import prompt_tokens
from workbench.runs.preflight import learn_places
from workbench.runs.scoring_changes import change_scoring
from workbench.runs.services import Services
from workbench.store import Run, Workspace
from workbench.system.errors import UserError
from workbench.system.phrases import unused_name
from workbench.system.progress import Progress

_TRIALS_AT_ONCE = 5000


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
    for model in plan.called:
        services.gateway.keys.check_consent(model)
    learn_places(services, plan.called, progress)
    plan.check_limits()
    run = run_to_continue(workspace, plan, again=again)
    if run:
        _take_up(workspace, run.id, plan_of(run), plan)
        return run.id
    runs = workspace.runs.all()
    plan = plan.but(prompt_versions=_kept_versions(workspace, design, plan))
    seen = [plan_of(run) for run in runs if workspace.trials.has_replies(run.id)]
    plan = EarlierRuns(workspace, plan, usable).heeded().but(hindsight=hindsight_of(plan, seen))
    if plan.try_number > 1:
        name = f"{name} (try {plan.try_number})"
    id = workspace.runs.begin(unused_name(name, [run.name for run in runs]), plan.model_dump_json())
    fill(workspace, services.renderer, id, plan, usable, usable.draw(plan.sample), progress)
    if any(map(is_paid, plan.called)):
        expected = estimate_of(plan, Owed.of_new_run(plan), prompt_tokens(workspace, id), measured)
        save_plan(workspace, id, plan.but(forecast=expected.cost))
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


def fill(
    workspace: Workspace,
    renderer: Renderer,
    id: int,
    plan: Plan,
    usable: UsableItems,
    drawn: Sequence[int],
    progress: Progress,
) -> None:
    """Give the run the `drawn` items and their trials, but none that it has."""
    have = workspace.runs.items(id)
    new = [index for index in drawn if usable.ids[index] not in have]
    places = {item: index for index, item in enumerate(usable.ids) if item in have}
    writer = PromptWriter(workspace, renderer, plan, usable, [*(places[item] for item in have), *new])
    follow_up = 1 if plan.follow_up_of(plan.variants[0]) else 0
    _add_trials(workspace, id, plan, list(enumerate(turns - follow_up for turns in have.values())))
    position = len(have)
    for indexes in usable.batches(new, writer.shared_characters):
        progress.report("Preparing the prompts", position, len(drawn))
        worded = writer.word(indexes)
        with workspace.connection.writing():
            workspace.runs.add_items(id, position, worded, [document.digest for document in plan.documents])
            workspace.placements.add(id, position, [writer.placement(index) for index in indexes])
        _add_trials(
            workspace, id, plan, list(enumerate((len(worded_item.item.turns) for worded_item in worded), position))
        )
        position += len(worded)


def _kept_versions(workspace: Workspace, design: Design, plan: Plan) -> dict[str, PromptVersion]:
    """Each saved prompt that is launched becomes a version, unless its latest has that text."""
    versions = {}
    for designed, frozen in zip(design.variants, plan.variants, strict=True):
        entry = workspace.templates.find(designed.link)
        if entry:
            workspace.templates.keep_version(entry.id)
            number = workspace.templates.versions(entry.id)[-1].number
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
        judge=plan.judge or earlier.judge,
        other_judges=earlier.other_judges,
        design=plan.design or earlier.design,
        prompt_versions=earlier.prompt_versions,
        last_try=earlier.last_try,
        forecast=earlier.forecast,
        try_number=earlier.try_number,
        readers=earlier.readers,
        grown=earlier.grown,
        safeguards=earlier.safeguards,
        registration=earlier.registration,
        hindsight=earlier.hindsight,
    )
    check_measures(merged)
    change_scoring(workspace, id, merged)


def _add_trials(workspace: Workspace, id: int, plan: Plan, items: Sequence[tuple[int, int]]) -> None:
    """Each item is its position and its number of turns, without a follow-up."""
    step = max(1, _TRIALS_AT_ONCE * plan.items // plan.trials)
    for start in range(0, len(items), step):
        workspace.trials.add(id, _in_calling_order(plan, items[start : start + step]))


def _in_calling_order(plan: Plan, items: Sequence[tuple[int, int]]) -> Iterator[tuple[int, int, int, int, int]]:
    """Item by item, so that a stopped run is still paired; variants shuffled, so that drift hits all alike."""
    follow_ups = [1 if plan.follow_up_of(variant) else 0 for variant in plan.variants]
    for position, turns in items:
        variants = list(range(len(plan.variants)))
        random.Random(plan.sample.seed * 2**21 + position).shuffle(variants)
        for model, repeat, variant in itertools.product(range(len(plan.models)), range(1, plan.repeats + 1), variants):
            for turn in range(1, turns + follow_ups[variant] + 1):
                yield position, variant, model, repeat, turn
