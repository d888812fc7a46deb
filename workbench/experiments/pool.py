"""The items of a dataset that a task can ask about and grade."""

from array import array
from collections import Counter
from collections.abc import Iterator, Sequence

from workbench.datasets import DatasetError, Item, ItemMaker, Task
from workbench.datasets.items import labels_of
from workbench.datasets.sampling import sample
from workbench.experiments.settings import Sample
from workbench.grading import Grader
from workbench.phrasing import distinct_names
from workbench.progress import Progress
from workbench.store import Dataset, Entry, Workspace

_MOST_LABELS = 500
_BATCH = 1000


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


class Pool:
    def __init__(self, workspace: Workspace, entry: Entry[Dataset], task: Task, progress: Progress) -> None:
        dataset = entry.body
        if not dataset.roles.target:
            raise DatasetError(f"No column of {entry.name} is marked as the right answer (target). Choose one.")
        if task == "choice" and not dataset.roles.options:
            raise DatasetError(
                f"No column of {entry.name} is marked as the options. Mark them, or choose another task."
            )
        self._workspace, self.entry, self.task = workspace, entry, task
        self.maker, self.labels = item_maker(workspace, entry, task)
        self.empty_cells = Counter[str]()  # by field
        self._positions = array("l")
        self._strata: dict[str, list[str]] = {"group": [], "target": []}
        grader, ids, guesses, spellings = Grader(task), [], 0.0, dict[str, str]()
        for position, cells in enumerate(workspace.datasets.rows(entry.id)):
            if position % _BATCH == 0:
                progress.report(f"Reading {entry.name}", position, dataset.rows)
            ids.append(self.maker.id_of(position, cells))
            item = self.maker.make("", cells)
            if grader.can_grade(item.target):
                self._positions.append(position)
                for kind, value in (("group", item.group or ""), ("target", item.target or "")):
                    self._strata[kind].append(spellings.setdefault(value, value))
                self.empty_cells.update(name for name, value in item.fields.items() if value == "")
                guesses += 1 / (len(item.choices) or len(self.labels) or float("inf"))
        if not self._positions:
            raise DatasetError(f"No row of {entry.name} has a right answer that suits this task. Check the columns.")
        ids = distinct_names(ids)
        self.ids = [ids[position] for position in self._positions]
        self.chance = guesses / len(self) or None

    def __len__(self) -> int:
        return len(self._positions)

    @property
    def skipped(self) -> int:
        return self.entry.body.rows - len(self)

    def draw(self, plan: Sample) -> list[int]:
        return sample(self.ids, plan.size, plan.seed, self._strata[plan.stratify] if plan.stratify else None)

    def items(self, indexes: Sequence[int]) -> list[Item]:
        rows = self._workspace.datasets.rows_at(self.entry.id, [self._positions[index] for index in indexes])
        if self._workspace.datasets.get(self.entry.id).body.digest != self.entry.body.digest:
            raise DatasetError(f"{self.entry.name} was edited just now. Try again.")
        return [self.maker.make(self.ids[index], cells) for index, cells in zip(indexes, rows, strict=True)]

    def batches(self, indexes: Sequence[int]) -> Iterator[list[Item]]:
        for start in range(0, len(indexes), _BATCH):
            yield self.items(indexes[start : start + _BATCH])


def pool_for(
    workspace: Workspace, dataset: int | None, task: Task, progress: Progress, last: Pool | None = None
) -> Pool:
    """`last` is given back if it still holds."""
    if not (entry := workspace.datasets.find(dataset)):
        raise DatasetError("The experiment has no data yet. Choose a dataset.")
    return last if last and (last.entry, last.task) == (entry, task) else Pool(workspace, entry, task, progress)
