"""A run's batches at providers, and each call that is in one."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from workbench.chat import Reply
from workbench.providers import Ledger
from workbench.providers.batches.book import Batch, BatchLine, SentLine
from workbench.providers.protocols.failures import Action, CallFailure
from workbench.store.file.connection import Connection
from workbench.store.runs.replies import FIELDS, Replies, reply_of

_AT_ONCE = 500
_IN_BATCH = "run = ? AND batch = (SELECT id FROM batches WHERE mark = ?)"


class RunBatches:
    """The `Book` of a run. A line has a batch while it waits, and then a reply or a failure."""

    def __init__(self, connection: Connection, replies: Replies, run: int) -> None:
        self._connection = connection
        self._replies = replies
        self._run = run
        self.handed: list[bytes] = []  # since the run's last save

    def all(self) -> list[Batch]:
        with self._connection.reading() as db:
            rows = db.execute("SELECT body FROM batches WHERE run = ? ORDER BY id", [self._run]).fetchall()
        return [Batch.model_validate_json(body) for (body,) in rows]

    def open(self) -> list[Batch]:
        return [batch for batch in self.all() if batch.stage != "closed"]

    def stop(self) -> None:
        """Have the open ones cancelled when the run is next worked on."""
        with self._connection.writing():
            for batch in self.open():
                self.update(batch.but(is_stopping=True))

    def add(self, batch: Batch, lines: Sequence[SentLine]) -> None:
        with self._connection.writing() as db:
            added = db.table("batches").insert({"run": self._run, "mark": batch.mark, "body": batch.model_dump_json()})
            rows = ({"run": self._run, "batch": added.last_rowid, **line._asdict()} for line in lines)
            db.table("batch_lines").insert_all(rows, replace=True)

    def update(self, batch: Batch) -> None:
        with self._connection.writing() as db:
            db.execute("UPDATE batches SET body = ? WHERE mark = ?", [batch.model_dump_json(), batch.mark])

    def waiting(self) -> tuple[float, int]:
        sql = "SELECT total(reserved), count(*) FROM batch_lines WHERE run = ? AND batch IS NOT NULL"
        with self._connection.reading() as db:
            reserved, calls = db.execute(sql, [self._run]).fetchone()
        return reserved, calls

    def results_held(self) -> int:
        sql = "SELECT count(*) FROM batch_lines WHERE run = ? AND batch IS NULL"
        with self._connection.reading() as db:
            return int(db.execute(sql, [self._run]).fetchone()[0])

    def lines(self, ids: Sequence[bytes]) -> dict[bytes, BatchLine]:
        sql = (
            f"SELECT l.id, strikes, failure, {FIELDS}, r.id FROM batch_lines AS l "
            "LEFT JOIN replies AS r ON r.id = l.reply WHERE l.run = ? AND l.id IN ({})"
        )
        lines = {}
        for id, strikes, failure, *reply in self._among(sql, [self._run], ids):
            result = _failure(failure) if failure else None
            lines[id] = BatchLine(result if reply[-1] is None else reply_of(reply), strikes)
        return lines

    def waiting_in(self, batch: Batch, ids: Sequence[bytes] | None = None) -> list[SentLine]:
        sql = f"SELECT id, cache_key, reserved, strikes FROM batch_lines WHERE {_IN_BATCH}"
        values = [self._run, batch.mark]
        if ids is not None:
            return [SentLine(*row) for row in self._among(sql + " AND id IN ({})", values, ids)]
        with self._connection.reading() as db:
            return [SentLine(*row) for row in db.execute(f"{sql} LIMIT {10 * _AT_ONCE}", values)]

    def settle(self, results: Sequence[tuple[SentLine, Reply | CallFailure]], ledger: Ledger) -> None:
        keyed = [(line.cache_key, result if isinstance(result, Reply) else None) for line, result in results]
        with self._connection.writing() as db:
            replies = self._replies.keep(keyed, self._run)
            rows = [
                (reply, _dumped(result) if isinstance(result, CallFailure) else None, self._run, line.id)
                for reply, (line, result) in zip(replies, results, strict=True)
            ]
            sql = "UPDATE batch_lines SET batch = NULL, reply = ?, failure = ? WHERE run = ? AND id = ?"
            db.conn.executemany(sql, rows)
            db.table("runs").update(self._run, ledger.books)

    def free(self, batch: Batch) -> None:
        with self._connection.writing() as db:
            db.table("batch_lines").delete_where(_IN_BATCH, [self._run, batch.mark])

    def handed_out(self, ids: Sequence[bytes]) -> None:
        self.handed += ids

    def forget_handed(self) -> None:
        """One that has meanwhile been sent again stays. Empty `handed` once the transaction has held."""
        with self._connection.writing() as db:
            sql = "DELETE FROM batch_lines WHERE run = ? AND id = ? AND batch IS NULL"
            db.conn.executemany(sql, ((self._run, id) for id in self.handed))

    def forget_failures(self) -> None:
        """Those that a finished run had no use for must not answer a later try."""
        with self._connection.writing() as db:
            db.table("batch_lines").delete_where("run = ? AND failure IS NOT NULL", [self._run])

    def _among(self, sql: str, values: Sequence[object], ids: Sequence[bytes]) -> Iterator[Any]:
        for start in range(0, len(ids), _AT_ONCE):
            some = ids[start : start + _AT_ONCE]
            with self._connection.reading() as db:
                rows = db.execute(sql.format(",".join("?" * len(some))), [*values, *some]).fetchall()
            yield from rows


def _dumped(failure: CallFailure) -> str:
    return json.dumps(asdict(failure) | {"action": failure.action.value})


def _failure(dumped: str) -> CallFailure:
    fields = json.loads(dumped)
    return CallFailure(**fields | {"action": Action(fields["action"])})
