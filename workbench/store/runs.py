"""Runs: what each froze at its launch, and where it stands."""

import json
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from workbench.datasets import Item
from workbench.prompts import Prompt
from workbench.providers import Ledger
from workbench.store.connection import Connection, StoreError
from workbench.store.migrations import DELETED, UNFINISHED

JUDGES_WORDING = -1  # in place of a variant's number

# "running" in a file that was just opened means that the run was cut off. The others are why it last stopped.
State = Literal["running", "paused", "budget", "model", "offline", "done"]


@dataclass(frozen=True, slots=True)
class Run:
    id: int
    name: str
    plan: str  # JSON; the experiments package gives it meaning
    fingerprint: str
    lineage: str
    created: float
    updated: float
    state: State
    message: str
    notes: list[str]
    spent: float
    unconfirmed: float
    calls: int


class Runs:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def all(self) -> list[Run]:
        """The newest first."""
        return self._select("1")

    def find(self, id: int) -> Run | None:
        return next(iter(self._select("id = ?", id)), None)

    def get(self, id: int) -> Run:
        if run := self.find(id):
            return run
        raise StoreError(f"{self._connection.path.name} has no run {id}.")

    def counts(self, id: int) -> Counter[str]:
        with self._connection.reading() as db:
            return Counter(dict(db.execute("SELECT status, count(*) FROM trials WHERE run = ? GROUP BY status", [id])))

    def begin(self, name: str) -> int:
        """The run stays out of sight until it is given its plan."""
        row = {"name": name, "hidden": UNFINISHED, "created": time.time(), "body": "", "fingerprint": "", "lineage": ""}
        with self._connection.writing() as db:
            return int(db.table("runs").insert(row).last_pk or 0)

    def set_plan(self, id: int, plan: str, fingerprint: str, lineage: str) -> None:
        self._set(id, body=plan, fingerprint=fingerprint, lineage=lineage, hidden=0)

    def set_state(self, id: int, state: State, message: str = "") -> None:
        self._set(id, state=state, message=message)

    def set_books(self, id: int, ledger: Ledger, notes: Sequence[str]) -> None:
        books = {name: getattr(ledger, name) for name in ("spent", "unconfirmed", "reserved", "calls")}
        self._set(id, notes=json.dumps(list(notes)), **books)

    def rename(self, id: int, name: str) -> None:
        self._set(id, name=" ".join(name.split()) or "Untitled")

    def delete(self, id: int) -> None:
        self._set(id, hidden=DELETED)

    def restore(self, id: int) -> None:
        self._set(id, hidden=0)

    def items(self, id: int) -> dict[str, int]:
        """Each item's id and its number of turns, in the run's order."""
        sql = (
            "SELECT item, (SELECT count(*) FROM prompts AS p WHERE p.run = i.run AND p.position = i.position "
            "AND variant = 0) FROM run_items AS i WHERE run = ? ORDER BY position"
        )
        with self._connection.reading() as db:
            return dict(db.execute(sql, [id]))

    def add_items(
        self, id: int, start: int, items: Sequence[Item], prompts: Mapping[int, Sequence[Sequence[Prompt]]]
    ) -> None:
        """`prompts` has, for each variant's number and perhaps for JUDGES_WORDING, each item's turns."""
        item_rows = [
            (id, position, item.id, item.group, item.target, json.dumps(item.choices))
            for position, item in enumerate(items, start)
        ]
        prompt_rows = [
            (id, start + index, variant, turn, prompt.words, *prompt)
            for index in range(len(items))
            for variant, own in prompts.items()
            for turn, prompt in enumerate(own[index], 1)
        ]
        with self._connection.writing() as db:
            db.conn.executemany("INSERT INTO run_items VALUES (?, ?, ?, ?, ?, ?)", item_rows)
            db.conn.executemany("INSERT INTO prompts VALUES (?, ?, ?, ?, ?, NULL, NULL, ?, ?)", prompt_rows)

    def copy_answers(self, source: int, id: int) -> None:
        """The run `id` gets the other's items, prompts and answered trials, to be rated anew."""
        with self._connection.writing() as db:
            for sql in (
                'run_items SELECT :id, position, item, "group", target, choices FROM run_items WHERE run = :source',
                "prompts SELECT :id, position, variant, turn, words, politeness, scorer, system, user FROM prompts "
                "WHERE run = :source",
                "trials (run, position, variant, model, repeat, turn, reply, reused) SELECT :id, position, variant, "
                "model, repeat, turn, reply, 1 FROM trials WHERE run = :source AND reply IS NOT NULL ORDER BY id",
            ):
                db.execute(f"INSERT INTO {sql}", {"source": source, "id": id})

    def unscored_prompts(self, id: int, scorer: str, items: int) -> list[int]:
        with self._connection.reading() as db:
            sql = "SELECT rowid FROM prompts WHERE run = ? AND position < ? AND variant >= 0 AND scorer IS NOT ?"
            return [prompt for (prompt,) in db.execute(sql, [id, items, scorer])]

    def prompt_texts(self, prompts: Sequence[int]) -> list[str]:
        sql = (
            "SELECT system, user FROM json_each(?) AS wanted JOIN prompts ON prompts.rowid = value ORDER BY wanted.key"
        )
        with self._connection.reading() as db:
            return [Prompt(*row).text for row in db.execute(sql, [json.dumps(list(prompts))])]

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
            "SELECT id, name, body, fingerprint, lineage, created, updated, state, message, notes, spent, "
            f"unconfirmed + reserved, calls FROM runs WHERE hidden = 0 AND {where} ORDER BY id DESC"
        )
        with self._connection.reading() as db:
            rows = [list(row) for row in db.execute(sql, values)]
        for row in rows:
            row[9] = json.loads(row[9])
        return [Run(*row) for row in rows]
