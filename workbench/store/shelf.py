"""Named things that a user keeps. Deleting only hides them, so the bin can restore them."""

import time
from dataclasses import dataclass
from typing import Generic, TypeVar

from pydantic import BaseModel

from workbench.store.bin import Bin, Kind
from workbench.store.file.connection import Connection, StoreError
from workbench.store.migrations.marks import DELETED
from workbench.system.text.phrases import unused_name

Body = TypeVar("Body", bound=BaseModel)


@dataclass(frozen=True, slots=True)
class Entry(Generic[Body]):
    """One named thing on a shelf."""

    id: int
    name: str
    updated: float
    body: Body


class Shelf(Generic[Body]):
    """The named things of one kind, each stored as JSON."""

    def __init__(self, connection: Connection, table: str, kind: type[Body]) -> None:
        self._connection, self._table, self._kind = connection, table, kind

    def all(self) -> list[Entry[Body]]:
        """The oldest first."""
        return self._select("hidden = 0")

    def ever(self) -> list[Entry[Body]]:
        """With those that were deleted."""
        return self._select("true")

    def find(self, id: int | None) -> Entry[Body] | None:
        return next(iter(self._select("hidden = 0 AND id = ?", id)), None)

    def get(self, id: int | None) -> Entry[Body]:
        if entry := self.find(id):
            return entry
        raise StoreError(f"It is no longer among the workspace's {self._table}. Choose another.")

    def add(self, name: str, body: Body, hidden: int = 0) -> int:
        """The name gets a number if it is taken."""
        with self._connection.writing() as db:
            row = {"name": self._free(name), "hidden": hidden, "updated": time.time(), "body": body.model_dump_json()}
            return int(db.table(self._table).insert(row).last_rowid or 0)

    def save(self, id: int, body: Body) -> None:
        self._set(id, body=body.model_dump_json(), updated=time.time())

    def rename(self, id: int, name: str) -> None:
        self._set(id, name=self._free(name, id))

    def delete(self, id: int) -> None:
        self._set(id, hidden=DELETED, updated=time.time())

    def restore(self, id: int) -> None:
        Bin(self._connection).restore(Kind(self._table), id)

    def _free(self, name: str, own: int = 0) -> str:
        with self._connection.reading() as db:
            taken = {
                row[0] for row in db.execute(f"SELECT name FROM {self._table} WHERE NOT hidden AND id != ?", [own])
            }
        return unused_name(" ".join(name.split()) or "Untitled", taken)

    def _set(self, id: int, **values: object) -> None:
        with self._connection.writing() as db:
            db.table(self._table).update(id, values)

    def _select(self, where: str, *values: object) -> list[Entry[Body]]:
        with self._connection.reading() as db:
            rows = db.execute(f"SELECT id, name, updated, body FROM {self._table} WHERE {where} ORDER BY id", values)
            return [Entry(id, name, updated, self._kind.model_validate_json(body)) for id, name, updated, body in rows]


class DesignShelf(Shelf[Body]):
    """Beside each design it keeps a worksheet, as JSON."""

    def worksheet(self, id: int) -> str:
        with self._connection.tables() as db:
            return str(db.table("experiments").get(id)["worksheet"])

    def set_worksheet(self, id: int, worksheet: str) -> None:
        self._set(id, worksheet=worksheet)
