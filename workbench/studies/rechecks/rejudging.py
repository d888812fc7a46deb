"""Chooses the earlier replies that a check has judged again. They are those that its results are compared with."""

from collections.abc import Iterator

from workbench.experiments.plan import Plan, UsableItems
from workbench.experiments.plan.counterparts import (
    Counterpart,
    FinishedRuns,
    comparable,
    items_by_content,
    last_and_first,
    shared_positions,
)
from workbench.experiments.plan.parts import EarlierVariant, Rejudging
from workbench.store import Workspace
from workbench.store.runs.runs import ItemCells


def rejudgings_for(workspace: Workspace, plan: Plan, usable: UsableItems) -> list[Rejudging]:
    """A preference needs none, since its judge reads the old reply and the new one together."""
    judged = [rated for rated in plan.rated_measures if rated.judge and not rated.measure.against_baseline]
    judged = [rated for rated in judged if not rated.is_lead]
    if not judged:
        return []
    finished = FinishedRuns(workspace)
    rejudgings = []
    for variant in plan.asked_numbers:
        now = items_by_content(_sampled(plan, usable), plan, variant)
        for model in range(len(plan.models)):
            shared = {}
            for before in finished.counterparts(plan, variant, model):
                then = items_by_content(workspace.runs.frozen_items(before.run.id), before.plan, before.variant)
                shared[before] = shared_positions(now, then)
            candidates = comparable(shared)
            measures: dict[Counterpart, list[str]] = {}
            for rated in judged:
                for before in last_and_first(rated, candidates):
                    measures.setdefault(before, []).append(rated.name)
            for before, names in measures.items():
                earlier = EarlierVariant(run=before.run.id, variant=before.variant)
                rejudgings.append(Rejudging(model=model, variant=variant, earlier=earlier, measures=names))
    return rejudgings


def _sampled(plan: Plan, usable: UsableItems) -> Iterator[ItemCells]:
    """As a launch would freeze them."""
    position = 0
    for batch in usable.batches(usable.draw(plan.sample)):
        for item in usable.items(batch):
            yield ItemCells(position, item.group, item.target, list(item.cells))
            position += 1
