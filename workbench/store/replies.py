"""Every reply that was paid for. Trials point here, and it is the cache too."""

import zlib
from collections.abc import Sequence

from workbench.providers import Outcome, Reply
from workbench.store.connection import Connection

FIELDS = "text, finish, served_model, input_tokens, output_tokens, cost, seconds, created"


class Replies:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def recall(self, keys: Sequence[bytes], run: int | None = None) -> dict[bytes, Reply]:
        """The newest reply for each key. A run's own are left out: two of its trials are two observations."""
        found: dict[bytes, Reply] = {}
        with self._connection.reading() as db:
            for start in range(0, len(keys), 500):
                some = keys[start : start + 500]
                sql = (
                    f"SELECT cache_key, {FIELDS}, id FROM replies WHERE cache_key IN ({','.join('?' * len(some))}) "
                    "AND (run IS NULL OR run IS NOT ?) ORDER BY id"
                )
                found |= {row[0]: Reply(*row[1:]) for row in db.execute(sql, [*some, run])}
        return found

    def is_empty(self) -> bool:
        with self._connection.reading() as db:
            return db.execute("SELECT 1 FROM replies LIMIT 1").fetchone() is None

    def keep(self, outcomes: Sequence[Outcome], run: int | None = None) -> list[int | None]:
        """Store the new replies, and give each outcome's reply id."""
        ids: list[int | None] = []
        rows = []
        with self._connection.writing() as db:
            [last] = db.execute("SELECT coalesce(max(id), 0) FROM replies").fetchone()
            for outcome in outcomes:
                reply = outcome.reply
                if reply is None or reply.cache_id is not None:
                    ids.append(reply.cache_id if reply else None)
                    continue
                ids.append(last := last + 1)
                measures = len(reply.text.split()), zlib.crc32(reply.text.encode())
                facts = (getattr(reply, field) for field in FIELDS.split(", "))
                rows.append((last, outcome.cache_key, run, *measures, *facts))
            sql = f"INSERT INTO replies (id, cache_key, run, words, checksum, {FIELDS}) VALUES ({','.join('?' * 13)})"
            db.conn.executemany(sql, rows)
        return ids
