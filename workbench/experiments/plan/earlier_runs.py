"""What earlier runs have shown of a launch's items. They are known by their content, not by a file or a name."""

import re
from collections.abc import Sequence
from functools import cached_property

from workbench.experiments.design import Variant
from workbench.experiments.plan.clusters import shown_columns
from workbench.experiments.plan.plan import Plan, plan_of
from workbench.experiments.plan.usable_items import UsableItems
from workbench.prompts.syntax import FIELD
from workbench.store import Workspace

_TOO_FEW_FOR_A_FINDING = 5  # items; no test of ours can reach 5% on so few
_SAMPLED = 300  # of an earlier run's items, which are in random order

Wording = tuple[object, ...]


class EarlierRuns:
    """Those that asked one of the plan's models and got replies. Deleting one does not make its results unseen."""

    def __init__(self, workspace: Workspace, plan: Plan, usable: UsableItems) -> None:
        self._workspace = workspace
        self._plan = plan
        self._usable = usable
        self._wordings = wordings_of(plan)
        models = {(model.address, model.model) for model in plan.models}
        self._plans: dict[int, Plan] = {}  # the newest first
        for run in workspace.runs.ever():
            earlier = plan_of(run)
            shares_a_model = any((model.address, model.model) in models for model in earlier.models)
            if shares_a_model and workspace.trials.has_replies(run.id):
                self._plans[run.id] = earlier

    def heeded(self) -> Plan:
        """The plan, with whether its size may have been chosen after a look, and its place among the tries."""
        plan = self._plan
        tries = self.tries()
        others = {id: tried for id in tries if (tried := frozenset(wordings_of(self._plans[id])[1:])) != self._tried}
        # Items are compared with the last try's by their ids, which hold only within the same data.
        same_data = (id for id in others if self._plans[id].source.digest == plan.source.digest)
        last_try = next((id for id in same_data if self._workspace.runs.find(id)), None)
        is_grown = any(self._is_look(id, earlier) for id, earlier in self._plans.items())
        return plan.but(grown=is_grown, last_try=last_try, try_number=len(set(others.values())) + 1)

    def tries(self) -> list[int]:
        """The runs that tried some wording against the same baseline, on most of the same items."""
        if self._plan.compares_models or not self._tried:
            return []
        found = []
        for id, earlier in self._plans.items():
            wordings = wordings_of(earlier)
            is_alike = len(wordings) > 1 and wordings[0] == self._wordings[0] and not earlier.compares_models
            if is_alike and self._shared_items(id, earlier) >= self._plan.items / 2:
                found.append(id)
        return found

    def unused(self) -> list[int]:
        """The places among the usable items of those that no run against this baseline has asked."""
        used = set()
        for id, earlier in self._plans.items():
            if wordings_of(earlier)[0] == self._wordings[0]:
                used.update(self._contents_of(id, earlier, None))
        everything = range(len(self._usable))
        return [index for index, content in enumerate(self._contents(everything)) if content not in used]

    @property
    def _tried(self) -> frozenset[Wording]:
        return frozenset(self._wordings[1:])

    def _is_look(self, id: int, earlier: Plan) -> bool:
        is_enlarged = earlier.sequential or _TOO_FEW_FOR_A_FINDING < earlier.items < self._plan.items
        is_enlarged |= bool(earlier.fixed_items) and earlier.repeats < self._plan.repeats
        shared = set(self._wordings) & set(wordings_of(earlier))
        is_same_test = len(shared) >= 2
        return (
            is_enlarged and is_same_test and self._shared_items(id, earlier) >= min(earlier.items, self._plan.items) / 2
        )

    def _shared_items(self, id: int, earlier: Plan) -> float:
        """How many of its items the plan asks too."""
        plan = self._plan
        if (earlier.source.digest, earlier.sample.seed) == (
            plan.source.digest,
            plan.sample.seed,
        ) and not earlier.sealing:
            return min(earlier.items, plan.items)
        contents = self._contents_of(id, earlier, _SAMPLED)
        return earlier.items * sum(content in self._asked for content in contents) / max(1, len(contents))

    @cached_property
    def _asked(self) -> set[int]:
        return set(self._contents(self._usable.draw(self._plan.sample)))

    def _contents(self, indexes: Sequence[int]) -> list[int]:
        usable = self._usable
        return [content_of(item.cells, usable.shown) for some in usable.batches(indexes) for item in usable.items(some)]

    def _contents_of(self, id: int, earlier: Plan, most: int | None) -> list[int]:
        source = earlier.source
        if not source.columns or source.is_left_out:
            return []
        shown = shown_columns(earlier.variants[0], source.columns, source.roles)
        return [content_of(item.cells, shown) for item in self._workspace.runs.frozen_items(id, most)]


def content_of(cells: Sequence[str], shown: Sequence[int]) -> int:
    """The same however the columns are named and ordered, and whether or not there is an empty one more."""
    return hash(tuple(sorted(filter(None, (" ".join(cells[place].split()) for place in shown)))))


def wordings_of(plan: Plan) -> list[Wording]:
    return [_wording(plan, variant) for variant in plan.variants]


def _wording(plan: Plan, variant: Variant) -> Wording:
    """The same however the variant and the question's column are named, and however its lines are spaced."""
    places = plan.source.fields
    question = places.get("question")

    def plain(source: str) -> str:
        def field(tag: re.Match[str]) -> str:
            return "{{question}}" if places.get(tag[1], -1) == question else f"{{{{{tag[1]}}}}}"

        return "\n".join(line.strip() for line in FIELD.sub(field, source).strip().splitlines())

    texts = tuple((plain(wording.system), plain(wording.user)) for wording in variant.wordings)
    options = plan.options_of(variant).model_dump_json()
    user = (*map(plain, plan.follow_ups_of(variant)), variant.manner)
    return texts, options, variant.recorded, variant.level, variant.padded, user
