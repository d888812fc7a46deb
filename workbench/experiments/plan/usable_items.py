"""The items of a dataset that a task can ask about and grade."""

import sys
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence

from workbench.datasets import DatasetError
from workbench.datasets.cells import labels_of
from workbench.datasets.roles.roles import RECORDED_REPLY
from workbench.datasets.samples import sample
from workbench.experiments.design import Design, Variant
from workbench.experiments.design.placeholders import variants_as_asked
from workbench.experiments.design.settings import Sample
from workbench.experiments.plan.clusters import Clusters, shown_columns
from workbench.politeness import LEVELS
from workbench.store import Dataset, Entry, Workspace
from workbench.system.progress import Progress
from workbench.system.text.phrases import distinct_names
from workbench.tasks import TASKS, Item, ItemMaker, TaskName
from workbench.tasks.enclosures import recorded_reply_in

_MOST_LABELS = 500
_BATCH = 1000
_CHARACTERS_AT_ONCE = 10_000_000
_NAMED = 5

_NeutralTexts = dict[tuple[str, int], str | None]  # by item and turn


def item_maker(workspace: Workspace, entry: Entry[Dataset], task: TaskName) -> tuple[ItemMaker, list[str]]:
    """Also gives the task's labels, for which every row is read."""
    dataset = entry.body
    labels = []
    if TASKS[task].has_labels and dataset.roles.target:
        place = dataset.columns.index(dataset.roles.target)
        labels = labels_of((row[place] for row in workspace.datasets.rows(entry.id)), dataset.roles.labels)
    if len(labels) > _MOST_LABELS:
        raise DatasetError(
            f"“{dataset.roles.target}” has {len(labels):,} different values, too many for labels. Choose another task."
        )
    return ItemMaker(dataset.columns, dataset.roles, task, labels), labels


def groups_of(workspace: Workspace, id: int) -> list[str]:
    """Those among the first rows, which is enough to offer them."""
    dataset = workspace.datasets.get(id).body
    if not dataset.roles.group:
        return []
    place = dataset.columns.index(dataset.roles.group)
    return sorted({row[place].strip() for row in workspace.datasets.page(id, 0, 2000)} - {""})


class UsableItems:
    """It reads the dataset once, and keeps only the places of the usable rows and what sampling needs."""

    def __init__(
        self,
        workspace: Workspace,
        entry: Entry[Dataset],
        task: TaskName,
        variants: Sequence[Variant],
        progress: Progress,
    ) -> None:
        self._workspace = workspace
        self.entry = entry
        self.task = task
        self.ladders = ladder_stamps(workspace, variants)
        self.needs_recorded = _needs_recorded(variants)
        self._check_columns()
        self.maker, self.labels = item_maker(workspace, entry, task)
        self.ids: list[str] = []
        self.empty_cells = Counter[str]()  # by field
        self.skipped = 0  # rows that cannot be asked
        self.first_skipped: list[int] = []  # their numbers
        self.unladdered = 0  # rows that a ladder does not have
        self.mismatched = 0  # items whose text is not their ladder's neutral wording
        self._positions = array("l")
        self._turns = array("h")
        self._strata: dict[str, list[str]] = {"group": [], "target": []}
        self.shown = _shown(variants, entry.body)
        self.clusters = Clusters(entry.body.columns, entry.body.roles, self.shown)
        self._guesses = 0.0  # how many items guessing would get right
        ladders = [_worded(workspace, id, variants) for id in self.ladders]
        ids = distinct_names(self.maker.id_of(*row) for row in enumerate(workspace.datasets.rows(entry.id)))
        for position, cells in enumerate(workspace.datasets.rows(entry.id)):
            if position % _BATCH == 0:
                progress.report(f"Reading {entry.name}", position, entry.body.rows)
            self._consider(position, self.maker.make(ids[position], cells), ladders)
        if not self.ids and ladders:
            raise DatasetError(f"No row of {entry.name} has a finished ladder. Check its columns and the ladder.")
        if not self.ids:
            lacking = "a right answer for this task" if TASKS[task].has_right_answers else "a question"
            raise DatasetError(f"No row of {entry.name} has {lacking}. Check its columns.")
        self.clusters.finish(self.ids)
        self.openings = min(filter(None, (_openings(workspace, id) for id in self.ladders)), default=0)
        self.chance = self._guesses / len(self) or None

    def is_split_by(self, column: str) -> bool:
        import pandas as pd

        from workbench.analysis.item_parts import splits_the_items, values_in

        place = self.entry.body.columns.index(column)
        return splits_the_items(
            values_in(pd.Series([row[place] for row in self._workspace.datasets.rows(self.entry.id)]))
        )

    def _check_columns(self) -> None:
        roles = self.entry.body.roles
        lacking = TASKS[self.task].lacking_column(roles)
        if self.ladders and not roles.question:
            lacking = "the question. Choose one."
        if self.needs_recorded and RECORDED_REPLY not in self.entry.body.columns:
            raise DatasetError(f"{self.entry.name} has no recorded replies. Remove the variant that stands for them.")
        if lacking:
            raise DatasetError(f"No column of {self.entry.name} is marked as {lacking}")

    def _consider(self, position: int, item: Item, ladders: Sequence[_NeutralTexts]) -> None:
        if any((item.id, 1) not in ladder for ladder in ladders):
            self.unladdered += 1
            return
        pairs = [(ladder.get((item.id, turn)), text) for ladder in ladders for turn, text in enumerate(item.turns, 1)]
        if not self._can_ask(item) or any(theirs is None for theirs, _ in pairs):
            self.skipped += 1
            if self.skipped <= _NAMED:
                self.first_skipped.append(position + 1)
            return
        self.ids.append(item.id)
        self.clusters.add(item.cells)
        self._positions.append(position)
        self._turns.append(len(item.turns))
        self._strata["group"].append(sys.intern(item.group or ""))
        self._strata["target"].append(sys.intern(item.target or ""))
        self.empty_cells.update(name for name, value in item.fields.items() if value == "")
        if any((theirs or "").split() != ours.split() for theirs, ours in pairs):
            self.mismatched += 1
        if candidates := len(item.choices) or len(self.labels):
            self._guesses += 1 / candidates

    def _can_ask(self, item: Item) -> bool:
        if self.needs_recorded:
            row = dict(zip(self.entry.body.columns, item.cells, strict=True))
            if len(item.turns) > 1 or recorded_reply_in(row) is None:
                return False
        if self.entry.body.roles.attachment and not item.turns[0].strip() and item.enclosures.pictures:
            return TASKS[self.task].can_ask(item.target, [item.enclosures.pictures[0].text])
        return TASKS[self.task].can_ask(item.target, item.turns)

    def __len__(self) -> int:
        return len(self._positions)

    def draw(self, plan: Sample) -> list[int]:
        return sample(self.ids, plan.size, plan.seed, self._strata[plan.stratify] if plan.stratify else None)

    def index_of_row(self, row: int) -> int:
        """`row` counts from 0, in the dataset."""
        if row not in self._positions:
            raise DatasetError(f"Row {row + 1:,} has no usable question or right answer. Choose another row.")
        return self._positions.index(row)

    def later_turns(self, plan: Sample) -> int:
        return self.later_turns_of(self.draw(plan)) if max(self._turns) > 1 else 0

    def later_turns_of(self, indexes: Sequence[int]) -> int:
        return sum(self._turns[index] - 1 for index in indexes)

    def cluster_sizes(self, plan: Sample) -> list[int]:
        """Among the sampled items, or nothing if each stands alone."""
        return self.clusters.sizes_among(self.draw(plan)) if self.clusters else []

    def items(self, indexes: Sequence[int]) -> list[Item]:
        rows = self._workspace.datasets.rows_at(self.entry.id, [self._positions[index] for index in indexes])
        if self._workspace.datasets.get(self.entry.id).body.digest != self.entry.body.digest:
            raise DatasetError(f"{self.entry.name} was edited just now. Try again.")
        return [self.maker.make(self.ids[index], cells) for index, cells in zip(indexes, rows, strict=True)]

    def batches(self, indexes: Sequence[int], characters: int = 0) -> Iterator[Sequence[int]]:
        """`characters` are those that each item's prompts carry besides its own, such as a document's."""
        size = max(1, min(_BATCH, _CHARACTERS_AT_ONCE // (characters + 1)))
        for start in range(0, len(indexes), size):
            yield indexes[start : start + size]


def usable_items_of(
    workspace: Workspace, design: Design, progress: Progress, last: UsableItems | None = None
) -> UsableItems:
    """`last` is given back if it still holds."""
    if not (entry := workspace.datasets.find(design.dataset)):
        raise DatasetError("The experiment has no data yet. Choose a dataset.")
    variants = variants_as_asked(design.followed(workspace), entry.body)
    has_ladders = bool(ladder_stamps(workspace, variants))
    wanted = (entry, design.task, _shown(variants, entry.body), _needs_recorded(variants))
    if (
        last
        and not has_ladders
        and not last.ladders
        and (last.entry, last.task, last.shown, last.needs_recorded) == wanted
    ):
        return last
    return UsableItems(workspace, entry, design.task, variants, progress)


def _needs_recorded(variants: Sequence[Variant]) -> bool:
    return any(variant.recorded for variant in variants)


def _shown(variants: Sequence[Variant], dataset: Dataset) -> tuple[int, ...]:
    return shown_columns(variants[0], dataset.columns, dataset.roles) if variants else ()


def ladder_stamps(workspace: Workspace, variants: Sequence[Variant]) -> dict[int, str]:
    return {variant.ladder: workspace.ladders.get(variant.ladder).body.stamp for variant in variants if variant.ladder}


def _openings(workspace: Workspace, ladder: int) -> int:
    """How many evenly used stock openings its least varied level is worth, or 0 if it has none."""
    firsts = [cell for cell in workspace.ladders.cells(ladder) if cell.turn == 1]
    if not any(rung.opening for cell in firsts for rung in cell.rungs):
        return 0
    uses = [Counter(cell.opening(level) for cell in firsts) for level in LEVELS if level != "neutral"]
    return min(round(len(firsts) ** 2 / sum(times**2 for times in own.values())) for own in uses)


def _worded(workspace: Workspace, ladder: int, variants: Sequence[Variant]) -> _NeutralTexts:
    """The neutral text of each item and turn, or None where it lacks a level that the variants need."""
    levels = {variant.level for variant in variants if variant.ladder == ladder and variant.level}
    cells = workspace.ladders.cells(ladder)
    return {(cell.item, cell.turn): cell.neutral if all(map(cell.text, levels)) else None for cell in cells}
