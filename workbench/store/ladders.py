"""Ladders, their wordings, and how the search came to each."""

import secrets
from collections.abc import Callable, Sequence

from pydantic import TypeAdapter

from workbench.ladders.ladder import Generation, Ladder, LadderRow
from workbench.store.file.connection import Connection
from workbench.store.shelf import Shelf

_HISTORY = TypeAdapter(list[Generation])


class Ladders(Shelf[Ladder]):
    """The ladders of a workspace, with their wordings."""

    def __init__(self, connection: Connection) -> None:
        super().__init__(connection, "ladders", Ladder)

    def add_cells(self, name: str, ladder: Ladder, cells: Sequence[LadderRow]) -> int:
        with self._connection.writing() as db:
            id = self.add(name, ladder)
            db.table("ladder_cells").insert_all(
                {"ladder": id, "position": position, "body": cell.model_dump_json(), "history": "[]"}
                for position, cell in enumerate(cells)
            )
        return id

    def cells(self, id: int, start: int = 0, most: int = -1) -> list[LadderRow]:
        sql = "SELECT body FROM ladder_cells WHERE ladder = ? AND position >= ? ORDER BY position LIMIT ?"
        with self._connection.reading() as db:
            return [LadderRow.model_validate_json(body) for (body,) in db.execute(sql, [id, start, most])]

    def history(self, id: int, position: int) -> list[Generation]:
        with self._connection.reading() as db:
            sql = "SELECT history FROM ladder_cells WHERE ladder = ? AND position = ?"
            return _HISTORY.validate_json(db.execute(sql, [id, position]).fetchone()[0])

    def change_cell(
        self, id: int, position: int, change: Callable[[LadderRow], LadderRow], history: list[Generation] | None = None
    ) -> None:
        """`change` gets the cell as it now is, and nothing else can write meanwhile."""
        sql = "UPDATE ladder_cells SET body = ?, history = coalesce(?, history) WHERE ladder = ? AND position = ?"
        with self._connection.writing() as db:
            cell = change(self.cells(id, position, 1)[0])
            generations = None if history is None else _HISTORY.dump_json(history).decode()
            db.execute(sql, [cell.model_dump_json(), generations, id, position])
            self.change(id, stamp=secrets.token_hex(8))

    def change(self, id: int, **changes: object) -> None:
        with self._connection.writing() as db:
            body = db.table("ladders").get(id)["body"]
            self.save(id, Ladder.model_validate_json(body).model_copy(update=changes))
