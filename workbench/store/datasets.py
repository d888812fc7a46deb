"""Datasets and their rows."""

import hashlib
import json
import secrets
from collections.abc import Iterator, Sequence

from workbench.datasets import DatasetError, Roles, Table
from workbench.datasets.formats.allowance import check_cells, check_row_count
from workbench.datasets.table import Row
from workbench.store.attachments import Attachments
from workbench.store.file.connection import Connection
from workbench.store.migrations.marks import UNFINISHED
from workbench.store.shelf import Shelf
from workbench.system.progress import Progress
from workbench.system.records import Record
from workbench.system.text.phrases import unused_name
from workbench.tasks import TASKS, TaskName

_BATCH = 2000
_SPAN = "dataset = ? AND position >= ? AND position < ?"
_encode = json.JSONEncoder(ensure_ascii=False).encode


class Dataset(Record):
    """A stored table, without its rows."""

    columns: list[str]
    rows: int
    roles: Roles
    task: TaskName
    digest: str  # changes with any cell
    credit: str = ""
    written_by: str = ""  # the model that drafted its rows, if one did
    catalogue: str | None = None  # while it is an unedited public set


class Datasets(Shelf[Dataset]):
    """The datasets of a workspace, with their rows."""

    def __init__(self, connection: Connection, attachments: Attachments) -> None:
        super().__init__(connection, "datasets", Dataset)
        self._attachments = attachments

    def add_table(self, name: str, table: Table, roles: Roles, task: TaskName, progress: Progress, **about: str) -> int:
        """The same cells with the same roles are kept once."""
        table = TASKS[task].with_sheet_answers(table, roles)
        for number, content in enumerate(table.pictures.values()):
            progress.report("Saving the pictures", number, len(table.pictures))
            self._attachments.add(content)
        digest = hashlib.sha256(_encode(table.columns).encode())
        for start in range(0, len(table.rows), _BATCH):
            digest.update(_encode(table.rows[start : start + _BATCH]).encode())
        body = Dataset(
            columns=table.columns, rows=len(table.rows), roles=roles, task=task, digest=digest.hexdigest(), **about
        )
        if same := next((entry for entry in self.all() if entry.body == body), None):
            return same.id
        id = self.add(name, body, hidden=UNFINISHED)
        for start in range(0, len(table.rows), _BATCH):
            progress.report(f"Saving {name}", start, len(table.rows))
            self._insert(id, start, table.rows[start : start + _BATCH])
        self.restore(id)
        return id

    def page(self, id: int, start: int, most: int) -> list[Row]:
        sql = "SELECT cells FROM dataset_rows WHERE dataset = ? AND position >= ? ORDER BY position LIMIT ?"
        with self._connection.reading() as db:
            return [json.loads(cells) for (cells,) in db.execute(sql, [id, start, most])]

    def rows(self, id: int) -> Iterator[Row]:
        start = 0
        while page := self.page(id, start, _BATCH):
            yield from page
            start += len(page)

    def rows_at(self, id: int, positions: Sequence[int]) -> list[Row]:
        sql = (
            "SELECT cells FROM json_each(?) AS wanted CROSS JOIN dataset_rows "
            "ON dataset = ? AND position = wanted.value ORDER BY wanted.key"
        )
        with self._connection.reading() as db:
            return [json.loads(cells) for (cells,) in db.execute(sql, [json.dumps(list(positions)), id])]

    def set_roles(self, id: int, roles: Roles, task: TaskName) -> None:
        self.save(id, self.get(id).body.model_copy(update={"roles": roles, "task": task}))

    def set_rows(self, id: int, start: int, rows: Sequence[Row]) -> None:
        """Overwrite rows from `start` on, going past the end if need be."""
        total = max(self.get(id).body.rows, start + len(rows))
        check_row_count(total)
        for number, row in enumerate(rows, start + 1):
            check_cells(row, number)
        with self._connection.writing() as db:
            db.table("dataset_rows").delete_where(_SPAN, [id, start, start + len(rows)])
            self._insert(id, start, rows)
            self._edited(id, rows=total)

    def insert_rows(self, id: int, start: int, rows: Sequence[Row]) -> None:
        with self._connection.writing():
            self._shift(id, start, len(rows))
            self._insert(id, start, rows)

    def remove_rows(self, id: int, start: int, number: int) -> list[Row]:
        removed = self.page(id, start, number)
        with self._connection.writing() as db:
            db.table("dataset_rows").delete_where(_SPAN, [id, start, start + len(removed)])
            self._shift(id, start, -len(removed))
        return removed

    def add_column(self, id: int, name: str) -> None:
        columns = self.get(id).body.columns
        with self._connection.writing() as db:
            db.execute("UPDATE dataset_rows SET cells = json_insert(cells, '$[#]', '') WHERE dataset = ?", [id])
            self._edited(id, columns=[*columns, unused_name(name.strip() or "column", columns)])

    def rename_column(self, id: int, old: str, new: str) -> None:
        dataset = self.get(id).body
        if not (new := new.strip()) or (new != old and new in dataset.columns):
            raise DatasetError("Each column needs a name of its own. Choose another.")
        columns = [new if column == old else column for column in dataset.columns]
        self._edited(id, columns=columns, roles=dataset.roles.renamed(old, new))

    def _insert(self, id: int, start: int, rows: Sequence[Row]) -> None:
        values = [(id, position, _encode(row)) for position, row in enumerate(rows, start)]
        with self._connection.writing() as db:
            db.conn.executemany("INSERT INTO dataset_rows VALUES (?, ?, ?)", values)

    def _shift(self, id: int, start: int, by: int) -> None:
        with self._connection.writing() as db:
            sql = "UPDATE dataset_rows SET position = position + ? WHERE dataset = ? AND position >= ?"
            db.execute(sql, [by, id, start])
            self._edited(id, rows=self.get(id).body.rows + by)

    def _edited(self, id: int, **changes: object) -> None:
        changes |= {"digest": secrets.token_hex(16), "catalogue": None}
        self.save(id, self.get(id).body.model_copy(update=changes))
