"""The data that a run's package holds: the rows that were asked, and the columns that were used."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from workbench.analysis.challenges.harm import HarmedGroup
from workbench.chat import Enclosures
from workbench.chat.stored import dump_messages, load_messages
from workbench.datasets import Roles, Table
from workbench.datasets.cells import labels_of
from workbench.experiments.plan.used_columns import used_columns
from workbench.packages.attachments import AttachedFile
from workbench.runs.results import Results
from workbench.store import Workspace
from workbench.store.runs.records import RunRecords
from workbench.system.text.phrases import count, listing, unused_name
from workbench.tasks.enclosures import enclosures_in

_COLUMNS_NAMED = 12


class Contents:
    """What of a run's data would go into its package. The user sees it before the package is saved."""

    def __init__(self, workspace: Workspace, results: Results) -> None:
        assert results.run and results.plan
        self._workspace = workspace
        self.run = results.run.id
        self.plan = results.plan
        source = self.plan.source
        self.name = source.name
        self.credit = source.credit
        self.asked = RunRecords(workspace.connection).asked(self.run, self.plan.asked_numbers)
        self.rows = len(self.asked) if source.columns and not source.is_left_out else 0

        wanted = {*used_columns(self.plan), *_columns_of_harmed_groups(results), self.plan.by}
        self._used = [column for column in source.columns if column in wanted]
        self._places = [source.columns.index(column) for column in self._used]
        self._unused = [column for column in source.columns if column not in wanted]
        self._codes = _coded_groups(results, self._unused)
        wordings = [wording for variant in self.plan.asked_variants for wording in variant.wordings]
        self._uses_logged_system = not all(wording.system.strip() for wording in wordings)
        self.documents = [self._file(document.name, document.digest) for document in self.plan.documents]
        self.columns = list(self._used)
        for number in range(1, len(self._codes) + 1):
            self.columns.append(unused_name(f"unnamed {number}", self.columns))
        self.pictures = self._pictures()

    @property
    def in_words(self) -> str:
        """For anyone, so it names no column that stays out."""
        if not self.rows:
            return f"{self.name}: the run has no row of it to give."
        said = f"{self.name}: {count(self.rows, 'row')}, as this run asked them, with the {_named(self._used)}."
        if self._codes:
            said += (
                f" The checks also looked for harm by {count(len(self._codes), 'other column')}, "
                "of which only numbers for the groups go in."
            )
        return said

    @property
    def left_out(self) -> str:
        """For the author alone."""
        parts = []
        others = self.plan.source.usable + self.plan.source.skipped + self.plan.source.unladdered - self.rows
        if others > 0:
            parts.append(f"{count(others, 'row that was', 'rows that were')} not asked")
        if self._unused:
            parts.append(f"the unused {_named(self._unused)}")
        return f"Left out: {', and '.join(parts)}." if parts and self.rows else ""

    @property
    def licence(self) -> str:
        return self.credit or "Tonebench knows of no licence for this data. Check that you may share it."

    @property
    def public_set(self) -> str | None:
        """The catalogue's key, if the run drew its items from an unedited public set."""
        source = self.plan.source
        entry = self._workspace.datasets.find(source.id)
        return entry.body.catalogue if entry and entry.body.digest == source.digest else None

    @property
    def warnings(self) -> list[str]:
        for id, stamp in self.plan.source.ladders.items():
            ladder = self._workspace.ladders.find(id)
            if not self.plan.package and (ladder is None or ladder.body.stamp != stamp):
                return ["Its ladder was changed or deleted after this run. Only trials.csv has the wordings as sent."]
        return []

    def cells(self, position: int, all_cells: Sequence[str]) -> list[str]:
        """What goes in of one item's row."""
        cells = [all_cells[place] for place in self._places]
        history = self.plan.source.roles.history
        if history in self._used and not self._uses_logged_system:
            place = self._used.index(history or "")
            cells[place] = dump_messages(Enclosures(load_messages(cells[place].strip())).exchanges) or ""
        return cells + [codes.get(position, "") for codes in self._codes]

    def cells_without_texts(self, all_cells: Sequence[str]) -> list[str]:
        """Only the column that the planned question is about, without which there would be no finding."""
        by = self.plan.by
        return [all_cells[self.plan.source.columns.index(column)] if column == by else "" for column in self.columns]

    def enclosures(self, of_an_item: Enclosures) -> Enclosures:
        """Without the log's system message, if every variant had its own."""
        return of_an_item if self._uses_logged_system else replace(of_an_item, history=of_an_item.exchanges)

    def _pictures(self) -> list[AttachedFile]:
        """Of the rows that go in."""
        roles = self.plan.source.roles
        found: dict[str, AttachedFile] = {}
        if roles.history or roles.attachment:
            for cells in self.asked_rows():
                for picture in enclosures_in(dict(zip(self.columns, cells, strict=True)), roles).all_pictures:
                    if picture.digest not in found:
                        found[picture.digest] = self._file(picture.name, picture.digest)
        return list(found.values())

    def _file(self, name: str, digest: str) -> AttachedFile:
        return AttachedFile(name, digest, self._workspace.attachments.size(digest))

    def asked_rows(self) -> Iterator[list[str]]:
        """In the run's order."""
        for item in self._workspace.runs.frozen_items(self.run):
            if self.rows and item.position in self.asked:
                yield self.cells(item.position, item.cells)

    def data(self) -> tuple[Table, Roles]:
        """A dataset that gives the same prompts again."""
        table = Table(list(self.columns), list(self.asked_rows()))
        roles = self.plan.source.roles
        ids = self.asked_ids()
        # Ladders and the order of asking go by the ids, which may have come from the rows' numbers.
        if not roles.id or [row[table.columns.index(roles.id)].strip() for row in table.rows] != ids:
            roles = roles.model_copy(update={"id": unused_name("item id", table.columns)})
            table.columns.append(roles.id or "")
            for row, id in zip(table.rows, ids, strict=True):
                row.append(id)
        if self.plan.labels and roles.target:
            place = table.columns.index(roles.target)
            if labels_of(row[place] for row in table.rows) != self.plan.labels:
                roles = roles.model_copy(update={"labels": tuple(self.plan.labels)})
        return table, roles

    def asked_ids(self) -> list[str]:
        ids = self._workspace.runs.items(self.run)
        return [id for position, id in enumerate(ids) if position in self.asked]


def _columns_of_harmed_groups(results: Results) -> set[str]:
    """The finding names these."""
    columns: set[str] = set()
    for claim in (*results.claims, *results.decisions):
        for challenge in claim.challenges:
            if isinstance(challenge, HarmedGroup):
                columns.update(loss.group.column for loss in challenge.losses)
    return columns


def _coded_groups(results: Results, unused: Sequence[str]) -> list[dict[int, str]]:
    """For each of these columns that splits the items into groups: by an item's position, its group's number.

    The same checks need the same groups, but not what they are called.
    """
    coded = []
    for column in unused:
        groups = [group for group in results.circumstances.groups if group.column == column]
        codes: dict[int, str] = {}
        for number, group in enumerate(groups, 1):
            codes |= dict.fromkeys(group.items, f"group {number}")
        if codes:
            coded.append(codes)
    return coded


def _named(columns: Sequence[str]) -> str:
    names = [f"“{column}”" for column in columns[:_COLUMNS_NAMED]]
    if len(columns) > _COLUMNS_NAMED:
        names.append(f"{len(columns) - _COLUMNS_NAMED:,} more")
    return f"{'column' if len(names) == 1 else 'columns'} {listing(names)}"
