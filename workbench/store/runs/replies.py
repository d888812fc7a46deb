"""Every reply that was paid for. Trials point here, and it is the cache too."""

import zlib
from collections.abc import Sequence

from workbench.providers import Outcome, Reply
from workbench.store.file.connection import Connection

FIELDS = "text, finish, served_model, input_tokens, output_tokens, cost, seconds, created"


BySitting = dict[int | None, Reply]  # the replies to one call, by the run that asked for each, the newest last


def newest(replies: BySitting) -> Reply | None:
    return next(reversed(replies.values()), None)


class Replies:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def recall(self, keys: Sequence[bytes], run: int | None = None) -> dict[bytes, BySitting]:
        """By key. A run's own are left out: two of its trials are two observations."""
        found: dict[bytes, BySitting] = {}
        with self._connection.reading() as db:
            for start in range(0, len(keys), 500):
                some = keys[start : start + 500]
                sql = (
                    f"SELECT cache_key, run, {FIELDS}, id FROM replies "
                    f"WHERE cache_key IN ({','.join('?' * len(some))}) AND (run IS NULL OR run IS NOT ?) ORDER BY id"
                )
                for key, sitting, *reply in db.execute(sql, [*some, run]):
                    replies = found.setdefault(key, {})
                    replies.pop(sitting, None)
                    replies[sitting] = Reply(*reply)
        return found

    def has_any(self, but_of: int | None = None) -> bool:
        """Leaving out those of one run."""
        with self._connection.reading() as db:
            sql = "SELECT 1 FROM replies WHERE run IS NULL OR run IS NOT ? LIMIT 1"
            return db.execute(sql, [but_of]).fetchone() is not None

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
