"""Runs: what each froze at its launch, and where it stands."""

import json
import sys
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, NamedTuple

from workbench.chat import Conversation
from workbench.chat.stored import dump_enclosures
from workbench.providers import Ledger
from workbench.store.attachments import Attachments, without_documents
from workbench.store.file.connection import Connection, StoreError
from workbench.store.migrations.marks import DELETED, IN_A_SEARCH, UNFINISHED
from workbench.store.runs.notes import NOTES, Note
from workbench.tasks import Item

# "running" in a file that was just opened means that the run was cut off. The others are why it last stopped.
State = Literal["running", "paused", "budget", "model", "offline", "price", "done"]

_PAGE = 1000  # items


@dataclass(frozen=True, slots=True)
class Run:
    """A launched experiment, and where it stands."""

    id: int
    name: str
    plan: str  # JSON; the experiments package gives it meaning
    created: float
    updated: float
    state: State
    message: str
    spent: float
    unconfirmed: float
    calls: int
    notes: list[Note]


class WordedItem(NamedTuple):
    """An item with its prompts."""

    item: Item
    prompts: Sequence[Sequence[Conversation]]  # for each variant, for each turn, as the templates gave them
    neutral: Sequence[str]  # each turn as the task's judge sees it


class ItemCells(NamedTuple):
    """An item as its run froze it. An upgraded run, or one from a package, may have no cells."""

    position: int
    group: str | None
    target: str | None
    cells: list[str]


class ItemPage(NamedTuple):
    """Some of a run's items, with a list for each field of `ItemCells`."""

    positions: list[int]
    groups: list[str | None]
    targets: list[str | None]
    cells: list[list[str]]


class PromptPlace(NamedTuple):
    """Where a stored prompt stands in its run."""

    id: int
    item: int  # its position
    variant: int
    turn: int


class Runs:
    """The runs of a workspace, with their items and prompts."""

    def __init__(self, connection: Connection, attachments: Attachments) -> None:
        self._connection = connection
        self._attachments = attachments

    def all(self) -> list[Run]:
        """The listed ones, the newest first."""
        return self._select("hidden = 0")

    def ever(self) -> list[Run]:
        """With those that were deleted, and are not yet gone for good."""
        return self._select(f"hidden IN (0, {DELETED})")

    def find(self, id: int) -> Run | None:
        """It need not be listed, but it must not be deleted."""
        return next(iter(self._select(f"id = ? AND hidden != {DELETED}", id)), None)

    def get(self, id: int) -> Run:
        if run := self.find(id):
            return run
        raise StoreError(f"{self._connection.path.name} has no run {id}.")

    def begin(self, name: str, plan: str) -> int:
        """It is out of sight until `show`. One that never gets there goes when the file is next opened."""
        now = time.time()
        row = {"name": name, "hidden": UNFINISHED, "created": now, "updated": now, "body": plan}
        with self._connection.writing() as db:
            return int(db.table("runs").insert(row).last_rowid or 0)

    def show(self, id: int) -> None:
        """List a new run."""
        self._set(id, hidden=0)

    def keep_unlisted(self, id: int) -> None:
        """For a round of a search, which must outlast a restart."""
        self._set(id, hidden=IN_A_SEARCH)

    def discard(self, id: int) -> None:
        """For good. Its replies stay, as the cache."""
        with self._connection.writing() as db:
            db.table("runs").delete_where("id = ?", [id])

    def set_plan(self, id: int, plan: str) -> None:
        self._set(id, body=plan)

    def set_state(self, id: int, state: State, message: str = "") -> None:
        self._set(id, state=state, message=message)

    def set_books(self, id: int, ledger: Ledger, notes: Sequence[Note]) -> None:
        self._set(id, notes=NOTES.dump_json(list(notes)).decode(), **ledger.books)

    def rename(self, id: int, name: str) -> None:
        self._set(id, name=" ".join(name.split()) or "Untitled")

    def delete(self, id: int) -> None:
        self._set(id, hidden=DELETED)

    def items(self, id: int) -> dict[str, int]:
        """Each item's id and its number of turns, in the run's order."""
        sql = (
            "SELECT item, (SELECT count(*) FROM prompts AS p WHERE p.run = i.run AND p.position = i.position "
            "AND variant = 0) FROM run_items AS i WHERE run = ? ORDER BY position"
        )
        with self._connection.reading() as db:
            return dict(db.execute(sql, [id]))

    def frozen_items(self, id: int, most: int | None = None) -> Iterator[ItemCells]:
        """In the run's order."""
        for page in self.item_pages(id, most):
            yield from map(ItemCells, page.positions, page.groups, page.targets, page.cells)

    def item_pages(self, id: int, most: int | None = None) -> Iterator[ItemPage]:
        sql = (
            'SELECT json_group_array(position), json_group_array("group"), json_group_array(target), '
            "'[' || group_concat(cells) || ']' FROM "
            "(SELECT * FROM run_items WHERE run = ? AND position >= ? AND position < ? ORDER BY position)"
        )
        for start in range(0, most or sys.maxsize, _PAGE):
            with self._connection.reading() as db:
                page = db.execute(sql, [id, start, min(start + _PAGE, most or sys.maxsize)]).fetchone()
            if page[-1] is None:
                return
            yield ItemPage(*map(json.loads, page))

    def add_items(self, id: int, start: int, items: Sequence[WordedItem], documents: Sequence[str] = ()) -> None:
        """`documents` are the digests of those whose text the prompts may hold."""
        fold = partial(self._attachments.folded, documents=documents)
        item_rows = []
        prompt_rows = []
        for position, (item, prompts, neutral) in enumerate(items, start):
            lists = map(json.dumps, (item.choices, item.cells, list(map(fold, neutral))))
            item_rows.append((id, position, item.id, item.group, item.target, *lists, dump_enclosures(item.enclosures)))
            for variant, turns in enumerate(prompts):
                for turn, prompt in enumerate(turns, 1):
                    prompt_rows.append(
                        (id, position, variant, turn, prompt.words, fold(prompt.system), fold(prompt.user))
                    )
        with self._connection.writing() as db:
            db.conn.executemany("INSERT INTO run_items VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", item_rows)
            db.conn.executemany("INSERT INTO prompts VALUES (?, ?, ?, ?, ?, NULL, NULL, ?, ?)", prompt_rows)

    def unscored_prompts(self, id: int, scorer: str, items: int) -> list[int]:
        with self._connection.reading() as db:
            sql = "SELECT rowid FROM prompts WHERE run = ? AND position < ? AND scorer IS NOT ?"
            return [prompt for (prompt,) in db.execute(sql, [id, items, scorer])]

    def prompt_places(self, id: int, items: int) -> list[PromptPlace]:
        """Of the run's first items."""
        with self._connection.reading() as db:
            sql = "SELECT rowid, position, variant, turn FROM prompts WHERE run = ? AND position < ?"
            return [PromptPlace(*row) for row in db.execute(sql, [id, items])]

    def has_politeness_by(self, id: int, scorer: str) -> bool:
        with self._connection.reading() as db:
            sql = "SELECT 1 FROM prompts WHERE run = ? AND scorer = ? LIMIT 1"
            return db.execute(sql, [id, scorer]).fetchone() is not None

    def prompt_texts(self, prompts: Sequence[int]) -> list[str]:
        """Their own wording, without the documents that they quote."""
        sql = (
            "SELECT system, user FROM json_each(?) AS wanted JOIN prompts ON prompts.rowid = value ORDER BY wanted.key"
        )
        with self._connection.reading() as db:
            rows = db.execute(sql, [json.dumps(list(prompts))]).fetchall()
        return [without_documents(Conversation.of(user, system).text) for system, user in rows]

    def set_politeness(self, prompts: Sequence[int], scores: Sequence[float | None], scorer: str) -> None:
        with self._connection.writing() as db:
            rows = [(score, scorer, prompt) for prompt, score in zip(prompts, scores, strict=True)]
            db.conn.executemany("UPDATE prompts SET politeness = ?, scorer = ? WHERE rowid = ?", rows)

    def _set(self, id: int, **values: object) -> None:
        with self._connection.writing() as db:
            columns = "".join(f"{column} = ?, " for column in values)
            db.execute(f"UPDATE runs SET {columns} updated = ? WHERE id = ?", [*values.values(), time.time(), id])

    def _select(self, where: str, *values: object) -> list[Run]:
        # Money still reserved by a run that was cut off may have been spent.
        sql = (
            "SELECT id, name, body, created, updated, state, message, spent, unconfirmed + reserved, calls, notes "
            f"FROM runs WHERE {where} ORDER BY id DESC"
        )
        with self._connection.reading() as db:
            rows = db.execute(sql, values).fetchall()
        return [_run(row) for row in rows]


def _run(row: Sequence[Any]) -> Run:
    values: list[Any] = [*row[:-1], NOTES.validate_json(row[-1])]
    return Run(*values)
