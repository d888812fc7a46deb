"""The data that a run's package would hold, for the user to see before it is saved."""

from dataclasses import dataclass

from workbench.datasets import Roles, Table
from workbench.experiments.plan import Plan
from workbench.store import Workspace
from workbench.store.run_records import RunRecords
from workbench.system.phrasing import count, listing, unused_name

_COLUMNS_NAMED = 12


@dataclass(frozen=True, slots=True)
class Contents:
    name: str
    rows: int  # 0 if the run has no data left to give
    columns: list[str]
    credit: str
    is_the_sample: bool  # if so, the dataset has changed or gone, and the rows are the run's own copies
    public_set: str | None
    warnings: list[str]

    @property
    def in_words(self) -> str:
        if not self.rows:
            return f"{self.name} is not here as the run used it, and the run has no copy of it."
        names = [f"“{column}”" for column in self.columns[:_COLUMNS_NAMED]]
        if len(self.columns) > _COLUMNS_NAMED:
            names.append(f"{len(self.columns) - _COLUMNS_NAMED:,} more")
        which = "as this run drew them" if self.is_the_sample else "whether or not they were asked"
        columns = "column" if len(names) == 1 else "columns"
        return f"{self.name}: {count(self.rows, 'row')}, {which}, with the {columns} {listing(names)}."

    @property
    def licence(self) -> str:
        return self.credit or "Tonebench knows of no licence for this data. Check that you may share it."


def contents_of(workspace: Workspace, plan: Plan) -> Contents:
    """The whole dataset while it is as the run found it, since only then does the seed draw the same items."""
    source = plan.source
    entry = workspace.datasets.find(source.id)
    warnings = []
    for id, stamp in source.ladders.items():
        ladder = workspace.ladders.find(id)
        if not plan.package and (ladder is None or ladder.body.stamp != stamp):
            warnings.append(
                "Its ladder was changed or deleted after this run. Only trials.csv has the wordings as sent."
            )
    if source.is_left_out:
        return Contents(source.name, 0, [], source.credit, True, None, [])
    if entry and entry.body.digest == source.digest:
        dataset = entry.body
        return Contents(source.name, dataset.rows, dataset.columns, source.credit, False, dataset.catalogue, warnings)
    rows = plan.items if source.columns else 0
    return Contents(source.name, rows, source.columns, source.credit, True, None, warnings)


def data_of(workspace: Workspace, run: int, plan: Plan, contents: Contents) -> tuple[Table, Roles]:
    roles = plan.source.roles
    if not contents.is_the_sample:
        return Table(contents.columns, list(workspace.datasets.rows(plan.source.id))), roles
    items = RunRecords(workspace.connection).items(run)
    if roles.id:
        return Table(contents.columns, [item.cells for item in items]), roles
    column = unused_name("item id", contents.columns)  # the rows' numbers were their ids, and ladders go by those
    table = Table([*contents.columns, column], [[*item.cells, item.id] for item in items])
    return table, roles.model_copy(update={"id": column})
