"""Writes a run's items, prompts and pending trials into the workspace."""

import itertools
import random
from collections.abc import Iterator, Sequence

from workbench.experiments.plan import Plan
from workbench.experiments.plan.prompt_writer import OwnWording, PromptWriter
from workbench.experiments.plan.usable_items import UsableItems
from workbench.prompts import Renderer
from workbench.store import Workspace
from workbench.system.progress import Progress

_TRIALS_AT_ONCE = 5000


def fill(
    workspace: Workspace,
    renderer: Renderer,
    id: int,
    plan: Plan,
    usable: UsableItems,
    drawn: Sequence[int],
    progress: Progress,
    *,
    wording: OwnWording | None = None,
) -> None:
    """Give the run the `drawn` items and their trials, but none that it has."""
    have = workspace.runs.items(id)
    new = [index for index in drawn if usable.ids[index] not in have]
    places = {item: index for index, item in enumerate(usable.ids) if item in have}
    writer = PromptWriter(workspace, renderer, plan, usable, [*(places[item] for item in have), *new], wording=wording)
    follow_ups = len(plan.follow_ups_of(plan.variants[0]))
    _add_trials(workspace, id, plan, list(enumerate(turns - follow_ups for turns in have.values())))
    position = len(have)
    for indexes in usable.batches(new, writer.shared_characters):
        progress.report("Preparing the prompts", position, len(drawn))
        worded = writer.word(indexes)
        with workspace.connection.writing():
            workspace.runs.add_items(id, position, worded, [document.digest for document in plan.documents])
            workspace.placements.add(id, position, [writer.placement(index) for index in indexes])
        own_turns = [len(worded_item.prompts[0]) - follow_ups for worded_item in worded]
        _add_trials(workspace, id, plan, list(enumerate(own_turns, position)))
        position += len(worded)


def _add_trials(workspace: Workspace, id: int, plan: Plan, items: Sequence[tuple[int, int]]) -> None:
    """Each item is its position and its number of turns, without follow-ups."""
    step = max(1, _TRIALS_AT_ONCE * plan.items // plan.trials)
    for start in range(0, len(items), step):
        workspace.trials.add(id, _in_calling_order(plan, items[start : start + step]))


def _in_calling_order(plan: Plan, items: Sequence[tuple[int, int]]) -> Iterator[tuple[int, int, int, int, int]]:
    """Item by item, so that a stopped run is still paired; variants shuffled, so that drift hits all alike."""
    follow_ups = [len(plan.follow_ups_of(variant)) for variant in plan.variants]
    for position, turns in items:
        variants = list(range(len(plan.variants)))
        random.Random(plan.sample.seed * 2**21 + position).shuffle(variants)
        for model, repeat, variant in itertools.product(range(len(plan.models)), range(1, plan.repeats + 1), variants):
            for turn in range(1, turns + follow_ups[variant] + 1):
                yield position, variant, model, repeat, turn
