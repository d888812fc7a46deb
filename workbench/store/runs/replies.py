"""Every reply that was paid for. Trials point here, and it is the cache too."""

import zlib
from collections.abc import Iterable, Sequence
from typing import Any

from workbench.chat import Finish, Reply
from workbench.chat.stored import dump_tool_calls, load_tool_calls
from workbench.providers import Model
from workbench.providers.cache_keys import CacheKeys
from workbench.store.file.connection import Connection

FIELDS = "text, finish, served_model, input_tokens, output_tokens, cost, seconds, created, tool_calls"

NO_CACHE_KEY = b""  # no call has it, so such a reply never stands in for one that a model would give

BySitting = dict[int | None, Reply]  # the replies to one call, by the run that asked for each, the newest last


def reply_of(row: Sequence[Any]) -> Reply:
    """The row has `FIELDS`, and then the id."""
    text, finish, served_model, input_tokens, output_tokens, cost, seconds, created, tool_calls, id = row
    return Reply(
        text=text,
        finish=Finish(finish),
        served_model=served_model,
        input_tokens=input_tokens,
        output_tokens=output_tokens,
        cost=cost,
        seconds=seconds,
        created=created,
        tool_calls=load_tool_calls(tool_calls),
        cache_id=id,
    )


def newest(replies: BySitting) -> Reply | None:
    return next(reversed(replies.values()), None)


class Replies:
    """Keeps replies, and finds them again by their calls' keys."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def keys_for(self, model: Model) -> CacheKeys:
        """A workspace of an earlier format goes on filing its models' replies as it began."""
        role = "judging" if model.is_judge else "answering"
        sql = f"SELECT {role} FROM filed_limits WHERE model = ? AND effort = ?"
        with self._connection.reading() as db:
            row = db.execute(sql, [model.model, model.reasoning_effort or ""]).fetchone()
        return CacheKeys(model, row[0] if row else None)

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
                    replies[sitting] = reply_of(reply)
        return found

    def has_any(self, but_of: int | None = None) -> bool:
        """Leaving out those of one run."""
        with self._connection.reading() as db:
            sql = "SELECT 1 FROM replies WHERE run IS NULL OR run IS NOT ? LIMIT 1"
            return db.execute(sql, [but_of]).fetchone() is not None

    def keep(self, replies: Iterable[tuple[bytes, Reply | None]], run: int | None = None) -> list[int | None]:
        """Store the new ones under their cache keys, and give the id of each."""
        ids: list[int | None] = []
        rows = []
        with self._connection.writing() as db:
            [last] = db.execute("SELECT coalesce(max(id), 0) FROM replies").fetchone()
            for cache_key, reply in replies:
                if reply is None or reply.cache_id is not None:
                    ids.append(reply.cache_id if reply else None)
                    continue
                last += 1
                ids.append(last)
                rows.append((last, cache_key, run, *_columns(reply)))
            sql = f"INSERT INTO replies (id, cache_key, run, words, checksum, {FIELDS}) VALUES ({','.join('?' * 14)})"
            db.conn.executemany(sql, rows)
        return ids


def _columns(reply: Reply) -> tuple[object, ...]:
    """Its words and its checksum, and then `FIELDS`."""
    said = reply.text + "".join(call.text for call in reply.tool_calls)
    return (
        len(reply.text.split()) + sum(len(call.text.split()) for call in reply.tool_calls),
        zlib.crc32(said.encode()),
        reply.text,
        reply.finish,
        reply.served_model,
        reply.input_tokens,
        reply.output_tokens,
        reply.cost,
        reply.seconds,
        reply.created,
        dump_tool_calls(reply.tool_calls),
    )
