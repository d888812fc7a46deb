"""Trials as a run works through them."""

import json
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from workbench.prompts import Prompt
from workbench.store.connection import Connection
from workbench.store.runs import JUDGES_WORDING

WITH_ITEM = "CROSS JOIN run_items AS i ON i.run = t.run AND i.position = t.position"
WITH_PROMPT = (
    "CROSS JOIN prompts AS p ON p.run = t.run AND p.position = t.position AND p.variant = t.variant AND p.turn = t.turn"
)


class Pending(NamedTuple):
    id: int
    repeat: int
    prompt: Prompt
    group: str | None
    target: str
    choices: dict[str, str]


class Answered(NamedTuple):
    id: int
    reply: int
    reused: bool
    text: str
    finish: str
    target: str
    choices: dict[str, str]


class Turn(NamedTuple):
    id: int
    status: str
    repeat: int
    reply: int | None
    reused: bool
    text: str | None
    group: str | None
    target: str | None
    system: str
    user: str
    neutral: str  # as the judge sees the prompt


class Verdict(NamedTuple):
    id: int
    status: str
    score: float | None = None
    parsed: str | None = None
    reply: int | None = None
    reused: bool = False
    failure: str | None = None
    judgment: int | None = None
    judgment_reused: bool = False


class Trials:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def add(self, run: int, trials: Iterable[tuple[int, int, int, int, int]]) -> None:
        """Each is (position, variant, model, repeat, turn), in the order of calling. Those that exist are kept."""
        rows = [(run, *trial) for trial in trials]
        sql = "INSERT OR IGNORE INTO trials (run, position, variant, model, repeat, turn) VALUES (?, ?, ?, ?, ?, ?)"
        with self._connection.writing() as db:
            db.conn.executemany(sql, rows)

    def pending(self, run: int, model: int, after: int, most: int, before_position: int) -> list[Pending]:
        sql = (
            "SELECT t.position, t.id, t.repeat, p.system, p.user, i.`group`, i.target, i.choices "
            f"FROM trials AS t INDEXED BY trials_by_status {WITH_ITEM} {WITH_PROMPT} "
            "WHERE t.run = ? AND t.status = 'pending' AND t.model = ? AND t.id > ? ORDER BY t.id LIMIT ?"
        )
        with self._connection.reading() as db:
            return [
                Pending(id, repeat, Prompt(system, user), group, target, json.loads(choices))
                for position, id, repeat, system, user, group, target, choices in db.execute(
                    sql, [run, model, after, most]
                )
                if position < before_position
            ]

    def conversation(self, id: int) -> list[Turn]:
        """All the turns of the conversation that this trial is one of."""
        sql = (
            "SELECT t.id, t.status, t.repeat, t.reply, t.reused, r.text, i.`group`, i.target, p.system, p.user, "
            "n.system, n.user FROM trials AS own CROSS JOIN trials AS t "
            "ON (t.run, t.position, t.model, t.variant, t.repeat) = "
            f"(own.run, own.position, own.model, own.variant, own.repeat) {WITH_ITEM} {WITH_PROMPT} CROSS JOIN prompts "
            f"AS n ON (n.run, n.position, n.variant, n.turn) = (t.run, t.position, {JUDGES_WORDING}, t.turn) "
            "LEFT JOIN replies AS r ON r.id = t.reply WHERE own.id = ? ORDER BY t.turn"
        )
        with self._connection.reading() as db:
            rows = enumerate(db.execute(sql, [id]))
            return [
                Turn._make([*row, user if index else Prompt(system, user).text]) for index, (*row, system, user) in rows
            ]

    def items_reached(self, run: int, model: int) -> int:
        sql = "SELECT coalesce(max(position) + 1, 0) FROM trials WHERE run = ? AND model = ? AND status != 'pending'"
        with self._connection.reading() as db:
            return int(db.execute(sql, [run, model]).fetchone()[0])

    def answered(self, run: int, after: int, most: int) -> list[Answered]:
        """Those with a reply and a grade that the user has not corrected."""
        sql = (
            "SELECT t.id, t.reply, t.reused, r.text, r.finish, i.target, i.choices FROM trials AS t NOT INDEXED "
            f"CROSS JOIN replies AS r ON r.id = t.reply {WITH_ITEM} "
            "WHERE t.id > ? AND t.run = ? AND NOT t.corrected ORDER BY t.id LIMIT ?"
        )
        with self._connection.reading() as db:
            return [Answered._make([*row[:-1], json.loads(row[-1])]) for row in db.execute(sql, [after, run, most])]

    def record(self, verdicts: Sequence[Verdict]) -> None:
        sql = f"UPDATE trials SET {', '.join(f'{column} = ?' for column in Verdict._fields[1:])} WHERE id = ?"
        with self._connection.writing() as db:
            db.conn.executemany(sql, [(*verdict[1:], verdict.id) for verdict in verdicts])

    def correct(self, id: int, status: str, score: float) -> None:
        with self._connection.writing() as db:
            sql = "UPDATE trials SET status = ?, score = ?, corrected = 1 WHERE id = ? AND reply IS NOT NULL"
            db.execute(sql, [status, score, id])

    def forget_correction(self, id: int) -> None:
        with self._connection.writing() as db:
            db.execute("UPDATE trials SET corrected = 0 WHERE id = ?", [id])

    def retry_failed(self, run: int) -> None:
        with self._connection.writing() as db:
            db.execute(
                "UPDATE trials SET status = 'pending', failure = NULL WHERE run = ? AND status = 'failed'", [run]
            )

    def drop_pending(self, run: int, model: int) -> int:
        with self._connection.writing() as db:
            sql = "DELETE FROM trials WHERE run = ? AND status = 'pending' AND model = ?"
            return db.execute(sql, [run, model]).rowcount
