"""The items of a dataset that a task can ask about and grade."""

from array import array
from collections import Counter
from collections.abc import Iterator, Sequence

from workbench.datasets import DatasetError, Item, ItemMaker, Task
from workbench.datasets.items import labels_of
from workbench.datasets.sampling import sample
from workbench.experiments.design import Design, Variant
from workbench.experiments.settings import Sample
from workbench.grading import Grader
from workbench.store import Dataset, Entry, Workspace
from workbench.system.phrasing import distinct_names
from workbench.system.progress import Progress

_MOST_LABELS = 500
_BATCH = 1000
_NAMED = 5


def item_maker(workspace: Workspace, entry: Entry[Dataset], task: Task) -> tuple[ItemMaker, list[str]]:
    """Also gives the task's labels, for which every row is read."""
    dataset, labels = entry.body, list[str]()
    if task == "label" and dataset.roles.target:
        place = dataset.columns.index(dataset.roles.target)
        labels = labels_of(row[place] for row in workspace.datasets.rows(entry.id))
    if len(labels) > _MOST_LABELS:
        raise DatasetError(
            f"“{dataset.roles.target}” has {len(labels):,} different values, too many for labels. Choose another task."
        )
    return ItemMaker(dataset.columns, dataset.roles, task, labels), labels


class UsableItems:
    def __init__(
        self, workspace: Workspace, entry: Entry[Dataset], task: Task, variants: Sequence[Variant], progress: Progress
    ) -> None:
        dataset, self.ladders = entry.body, ladder_stamps(workspace, variants)
        if (task == "judge" or self.ladders) and not dataset.roles.question:
            raise DatasetError(f"No column of {entry.name} is marked as the question. Choose one.")
        if not dataset.roles.target and task != "judge":
            raise DatasetError(f"No column of {entry.name} is marked as the right answer (target). Choose one.")
        if task == "choice" and not dataset.roles.options:
            raise DatasetError(
                f"No column of {entry.name} is marked as the options. Mark them, or choose another task."
            )
        self._workspace, self.entry, self.task = workspace, entry, task
        self.maker, self.labels = item_maker(workspace, entry, task)
        self.empty_cells = Counter[str]()  # by field
        self.skipped, self.first_skipped = 0, list[int]()  # rows that cannot be asked, and the first ones' numbers
        self.unladdered = 0  # rows that a ladder does not have
        self.mismatched = 0  # items whose text is not their ladder's neutral wording
        self._positions, self._turns = array("l"), array("h")
        self._strata: dict[str, list[str]] = {"group": [], "target": []}
        ids = distinct_names(self.maker.id_of(*row) for row in enumerate(workspace.datasets.rows(entry.id)))
        ladders = [_worded(workspace, id, variants) for id in self.ladders]
        grader, guesses, spellings = Grader(task), 0.0, dict[str, str]()
        for position, cells in enumerate(workspace.datasets.rows(entry.id)):
            if position % _BATCH == 0:
                progress.report(f"Reading {entry.name}", position, dataset.rows)
            item = self.maker.make(ids[position], cells)
            neutral = [(own.get((item.id, turn)), text) for own in ladders for turn, text in enumerate(item.turns, 1)]
            if any((item.id, 1) not in own for own in ladders):
                self.unladdered += 1
                continue
            blank = task == "judge" and not all(map(str.strip, item.turns))
            if blank or not grader.can_grade(item.target) or any(text is None for text, _ in neutral):
                self.skipped += 1
                self.first_skipped += [position + 1] * (self.skipped <= _NAMED)
                continue
            self._positions.append(position)
            self._turns.append(len(item.turns))
            self.mismatched += any((theirs or "").split() != ours.split() for theirs, ours in neutral)
            for kind, value in (("group", item.group or ""), ("target", item.target or "")):
                self._strata[kind].append(spellings.setdefault(value, value))
            self.empty_cells.update(name for name, value in item.fields.items() if value == "")
            guesses += 1 / (len(item.choices) or len(self.labels) or float("inf"))
        if not self._positions:
            lacking = (
                "a finished ladder" if ladders else "a question" if task == "judge" else "a right answer for this task"
            )
            raise DatasetError(
                f"No row of {entry.name} has {lacking}. Check its columns{' and the ladder' * bool(ladders)}."
            )
        self.ids = [ids[position] for position in self._positions]
        self.chance = guesses / len(self) or None

    def __len__(self) -> int:
        return len(self._positions)

    def draw(self, plan: Sample) -> list[int]:
        return sample(self.ids, plan.size, plan.seed, self._strata[plan.stratify] if plan.stratify else None)

    def later_turns(self, plan: Sample) -> int:
        return sum(self._turns[index] - 1 for index in self.draw(plan)) if max(self._turns) > 1 else 0

    def items(self, indexes: Sequence[int]) -> list[Item]:
        rows = self._workspace.datasets.rows_at(self.entry.id, [self._positions[index] for index in indexes])
        if self._workspace.datasets.get(self.entry.id).body.digest != self.entry.body.digest:
            raise DatasetError(f"{self.entry.name} was edited just now. Try again.")
        return [self.maker.make(self.ids[index], cells) for index, cells in zip(indexes, rows, strict=True)]

    def batches(self, indexes: Sequence[int]) -> Iterator[list[Item]]:
        for start in range(0, len(indexes), _BATCH):
            yield self.items(indexes[start : start + _BATCH])


def usable_items_of(
    workspace: Workspace, design: Design, progress: Progress, last: UsableItems | None = None
) -> UsableItems:
    """`last` is given back if it still holds."""
    if not (entry := workspace.datasets.find(design.dataset)):
        raise DatasetError("The experiment has no data yet. Choose a dataset.")
    stamps = ladder_stamps(workspace, design.variants)
    if last and not stamps and (last.entry, last.task, last.ladders) == (entry, design.task, stamps):
        return last
    return UsableItems(workspace, entry, design.task, design.variants, progress)


def ladder_stamps(workspace: Workspace, variants: Sequence[Variant]) -> dict[int, str]:
    return {each.ladder: workspace.ladders.get(each.ladder).body.stamp for each in variants if each.ladder}


def _worded(workspace: Workspace, ladder: int, variants: Sequence[Variant]) -> dict[tuple[str, int], str | None]:
    """The neutral text of each item and turn, or None where it lacks a level that the variants need."""
    levels = {each.level for each in variants if each.ladder == ladder and each.level}
    cells = workspace.ladders.cells(ladder)
    return {(cell.item, cell.turn): cell.neutral if all(map(cell.text, levels)) else None for cell in cells}
