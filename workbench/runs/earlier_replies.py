"""Gives the rounds of a prompt that is checked again its earlier replies, for the judge to read beside the new ones."""

from collections.abc import Sequence
from dataclasses import dataclass

from workbench.experiments.plan import Plan, plan_of
from workbench.experiments.plan.counterparts import items_by_content, nearest_model, shared_positions
from workbench.store import Workspace
from workbench.store.runs.trials import EarlierSide, Place, Round


@dataclass(frozen=True, slots=True)
class _Source:
    """Where one side's replies are, in the earlier run's own numbers."""

    model: int
    variant: int
    repeats: int
    positions: dict[int, int]  # by each shared item's position now


class EarlierReplies:
    """An item that is new, or whose run was deleted, has none."""

    def __init__(self, workspace: Workspace, run: int, plan: Plan) -> None:
        self._trials = workspace.trials
        self._sources: dict[EarlierSide, _Source] = {}
        frozen_items = workspace.runs.frozen_items
        for side, variant in _wanted(plan).items():
            earlier = workspace.runs.find(side.run)
            if earlier is None:
                continue
            before = plan_of(earlier)
            now = items_by_content(frozen_items(run), plan, side.variant)
            then = items_by_content(frozen_items(earlier.id), before, variant)
            model = nearest_model(plan.models[side.model], before)
            self._sources[side] = _Source(model, variant, before.repeats, shared_positions(now, then))

    def add_to(self, rounds: Sequence[Round]) -> None:
        for side, source in self._sources.items():
            for round in rounds:
                position = source.positions.get(round.place.position)
                if position is None or (side.model, side.variant) not in round.conversations:
                    continue
                place = Place(position, (round.place.repeat - 1) % source.repeats + 1)
                [earlier] = self._trials.rounds(side.run, [source.model], [place], lambda item, _: item)
                round.earlier[side] = earlier.conversations.get((source.model, source.variant), [])


def _wanted(plan: Plan) -> dict[EarlierSide, int]:
    """Each with its variant in the earlier run. A package's plan names runs of another workspace."""
    wanted: dict[EarlierSide, int] = {}
    if plan.package:
        return wanted
    for rejudging in plan.rejudgings:
        wanted[EarlierSide(rejudging.earlier.run, rejudging.model, rejudging.variant)] = rejudging.earlier.variant
    if plan.against:
        for model in range(len(plan.models)):
            wanted[EarlierSide(plan.against.run, model, 0)] = plan.against.variant
    return wanted
