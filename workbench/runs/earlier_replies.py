"""Gives the rounds of a prompt that is checked alone its earlier replies, for a judge to compare the new ones with."""

from collections.abc import Sequence

from workbench.experiments.plan import Plan, plan_of
from workbench.experiments.plan.counterparts import items_by_content, nearest_model, shared_positions
from workbench.store import Workspace
from workbench.store.runs.trials import Place, Round


class EarlierReplies:
    """An item that is new, or whose run was deleted, has none."""

    def __init__(self, workspace: Workspace, run: int, plan: Plan) -> None:
        self._trials = workspace.trials
        self._positions: dict[int, int] = {}
        earlier = workspace.runs.find(plan.against.run) if plan.against and not plan.package else None
        if not plan.against or not earlier:
            return
        before = plan_of(earlier)
        self._against = plan.against
        self._repeats = before.repeats
        self._models = [nearest_model(model, before) for model in plan.models]
        own = items_by_content(workspace, run, plan, 0)
        self._positions = shared_positions(own, items_by_content(workspace, earlier.id, before, plan.against.variant))

    def add_to(self, rounds: Sequence[Round]) -> None:
        for round in rounds:
            if round.place.position not in self._positions:
                continue
            place = Place(self._positions[round.place.position], (round.place.repeat - 1) % self._repeats + 1)
            for model, _ in round.conversations:
                theirs = self._models[model]
                [earlier] = self._trials.rounds(self._against.run, [theirs], [place], lambda item, _: item)
                round.earlier[model] = earlier.conversations.get((theirs, self._against.variant), [])
