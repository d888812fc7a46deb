"""Which item of one run is which item of another, and which of them belong together."""

from collections import Counter
from collections.abc import Hashable, Sequence

import pandas as pd

from workbench.analysis.second_views.groups import ItemGroup
from workbench.experiments.plan.clusters import Ties, hash_of_cell, shown_columns
from workbench.experiments.plan.earlier_runs import content_of
from workbench.runs.results.results import Results
from workbench.store import Workspace


class PooledItems:
    """Items are known by what the model was shown, and not by their file or their id."""

    def __init__(self, workspace: Workspace, parts: Sequence[Results]) -> None:
        self._parts = parts
        self._known: dict[Hashable, int] = {}
        self._keys: list[dict[int, Hashable]] = []  # each ties the items that have the same value in it
        self._passages: dict[str, dict[int, Hashable]] = {}  # by column
        self.numbers = [self._number(workspace, part) for part in parts]  # for each run, by an item's position

    def clusters(self) -> dict[int, int]:
        """For the items that do not stand alone."""
        ties = Ties(len(self._known))
        for keys in (*self._keys, *self._passages.values()):
            ties.join(keys.get(item) for item in range(len(self._known)))
        return {item: ties.first(item) for item in ties.tied()}

    def groups(self) -> list[ItemGroup]:
        merged: dict[tuple[str, str], set[int]] = {}
        for part, numbers in zip(self._parts, self.numbers, strict=True):
            for group in part.circumstances.groups:
                merged.setdefault((group.column, group.value), set()).update(numbers[item] for item in group.items)
        return [ItemGroup(column, value, tuple(sorted(items))) for (column, value), items in merged.items()]

    def partner_politeness(self) -> pd.DataFrame | None:
        pieces = []
        for part, numbers in zip(self._parts, self.numbers, strict=True):
            messages = part.circumstances.partner_politeness
            if messages is not None:
                pieces.append(messages.assign(item=messages["item"].map(numbers)))
        return pd.concat(pieces, ignore_index=True) if pieces else None

    def _number(self, workspace: Workspace, part: Results) -> dict[int, int]:
        assert part.run and part.plan
        source = part.plan.source
        shown = shown_columns(part.plan.variants[0], source.columns, source.roles)
        tying = [column for column in (source.roles.cluster, *source.shared_columns) if column in source.columns]
        seen = Counter[int]()
        numbers = {}
        contents: dict[int, Hashable] = {}
        for item in workspace.runs.frozen_items(part.run.id):
            content = content_of(item.cells, shown)
            seen[content] += 1  # two rows of one run that say the same are still two
            number = self._known.setdefault((content, seen[content]), len(self._known))
            numbers[item.position] = number
            contents[number] = None if source.roles.independent else content
            for column in filter(None, tying):
                self._passages.setdefault(column, {})[number] = hash_of_cell(item.cells[source.columns.index(column)])
        self._keys.append(contents)
        if "cluster" in part.trials:
            named = part.trials.dropna(subset="cluster")
            self._keys.append(dict(zip(named["item"].map(numbers), named["cluster"], strict=True)))
        return numbers
