"""The bin: what was deleted and can still be restored, and how it leaves the file for good."""

import enum
import json
import time
from dataclasses import dataclass
from typing import TYPE_CHECKING

from workbench.store.attachments import unused_attachments
from workbench.store.file.connection import Connection, StoreError
from workbench.store.migrations.marks import DELETED, IN_A_SEARCH, UNFINISHED
from workbench.system.text.phrases import unused_name

if TYPE_CHECKING:
    from sqlite_utils import Database

KEPT_DAYS = 30
_GONE = "That is no longer in the bin: it was restored, or the bin was emptied."
_IS_A_TRIM = "id = ? AND json_extract(body, '$.trim') IS NOT NULL"
_POINTING_TO_REPLIES = ("trials", "judgments", "batch_lines", "partner_messages")


class Kind(enum.StrEnum):
    """What a user can delete as a whole. Each value is the name of its table."""

    DATASET = "datasets"
    PROMPT = "templates"
    MODEL = "models"
    EXPERIMENT = "experiments"
    RUN = "runs"
    SEARCH = "searches"
    LADDER = "ladders"
    SURVEY = "surveys"
    LAB_STUDY = "studies"


@dataclass(frozen=True, slots=True)
class Binned:
    """One line of the bin. For a part, such as a dataset's rows, `kind` and `id` are those of what it was part of."""

    kind: Kind
    id: int
    name: str
    title: str  # what it is, such as "Run" or "Rows of “Tickets”"
    deleted: float
    part: int | None = None

    @property
    def expires(self) -> float:
        return self.deleted + KEPT_DAYS * 86_400


class Bin:
    """Whole things stay in their tables, hidden. Parts are kept here, as JSON to which the workflows give meaning."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def all(self) -> list[Binned]:
        """The latest to be deleted first."""
        found = []
        with self._connection.tables() as db:
            for kind in Kind:
                title = kind.name.replace("_", " ").capitalize()
                for row in db.table(kind).rows_where("hidden = ?", [DELETED], select="id, name, updated"):
                    is_a_trim = kind is Kind.SEARCH and db.table(kind).count_where(_IS_A_TRIM, [row["id"]])
                    found.append(Binned(kind, row["id"], row["name"], "Trim" if is_a_trim else title, row["updated"]))
            for row in db.table("bin_parts").rows_where(select="id, name, kind, owner_table, owner, updated"):
                kind = Kind(row["owner_table"])
                title = f"{row['kind']} of “{db.table(kind).get(row['owner'])['name']}”"
                found.append(Binned(kind, row["owner"], row["name"], title, row["updated"], part=row["id"]))
        return sorted(found, key=lambda binned: -binned.deleted)

    def holds(self, kind: Kind, id: int | None) -> bool:
        with self._connection.tables() as db:
            return db.table(kind).count_where("id = ? AND hidden = ?", [id, DELETED]) > 0

    def restore(self, kind: Kind, id: int) -> str:
        """Gives its name, which gets a number if another has taken it meanwhile."""
        with self._connection.writing() as db:
            table = db.table(kind)
            names = [row["name"] for row in table.rows_where("id = ?", [id], select="name")]
            if not names:
                raise StoreError(_GONE)
            taken = {row["name"] for row in table.rows_where("hidden = 0 AND id != ?", [id], select="name")}
            name = unused_name(names[0], taken)
            table.update(id, {"hidden": 0, "name": name})
        return name

    def add_part(self, owner_kind: Kind, owner: int, *, kind: str, name: str, body: str) -> int:
        row = {"name": name, "kind": kind, "owner_table": owner_kind.value, "owner": owner, "body": body}
        with self._connection.writing() as db:
            return int(db.table("bin_parts").insert(row | {"updated": time.time()}).last_rowid or 0)

    def part(self, id: int) -> str:
        with self._connection.tables() as db:
            for row in db.table("bin_parts").rows_where("id = ?", [id], select="body"):
                return str(row["body"])
        raise StoreError(_GONE)

    def take_part(self, id: int) -> None:
        """For whoever puts it back in its place."""
        with self._connection.writing() as db:
            self.part(id)
            db.table("bin_parts").delete(id)

    def empty(self) -> None:
        """The cached replies that no run uses go too, since nothing tells which of them a ladder or a study paid for.

        No job may be going, which could be about to use such a reply.
        """
        with self._connection.writing() as db:
            _purge(db, before=float("inf"))
            _drop_unused_replies(db, "true")
        self._drop_unused_attachments()
        self._connection.compact()

    def sweep(self) -> None:
        """For a workspace that was just opened. It drops what was left half made, and what has been here too long.

        Pictures and documents that nothing refers to go too, such as those of an import that was cancelled.
        """
        before = time.time() - KEPT_DAYS * 86_400
        due = [
            f"SELECT 1 FROM {kind} WHERE hidden = {UNFINISHED} OR (hidden = {DELETED} AND updated < :before)"
            for kind in Kind
        ]
        sql = " UNION ALL ".join([*due, "SELECT 1 FROM bin_parts WHERE updated < :before"])
        with self._connection.reading() as reader:
            is_due = reader.execute(sql, {"before": before}).fetchone() is not None
        has_purged = False
        if is_due:
            with self._connection.writing() as db:
                for kind in Kind:
                    db.table(kind).delete_where("hidden = ?", [UNFINISHED])
                has_purged = _purge(db, before)
        if self._drop_unused_attachments() or has_purged:
            self._connection.compact()

    def _drop_unused_attachments(self) -> bool:
        """Gives whether there were any."""
        with self._connection.reading() as reader:
            unused = list(unused_attachments(reader))
        if unused:
            with self._connection.writing() as db:
                db.table("attachments").delete_where("digest IN (SELECT value FROM json_each(?))", [json.dumps(unused)])
        return bool(unused)


def _purge(db: "Database", before: float) -> bool:
    """Drops what was deleted before that time, with all that belongs to it alone. Gives whether there was any."""
    changes = db.conn.total_changes
    due = f"hidden = {DELETED} AND updated < :before"
    values = {"before": before}
    rounds = f"SELECT value FROM searches, json_each(body) WHERE {due} AND key IN ('round_run', 'last_round_run')"
    runs = f"({due}) OR (hidden = {IN_A_SEARCH} AND id IN ({rounds}))"
    _purge_runs(db, [row["id"] for row in db.table("runs").rows_where(runs, values, select="id")])

    texts = "SELECT atom FROM studies JOIN study_parts ON study = studies.id, json_tree(evidence) WHERE type = 'text'"
    if db.table("studies").count_where(due, values):
        sql = f"DELETE FROM corrected_acts WHERE text IN ({texts} AND {due} EXCEPT {texts} AND NOT ({due}))"
        db.execute(sql, values)
    db.execute(
        f"DELETE FROM surveys WHERE json_extract(body, '$.ladder') IN (SELECT id FROM ladders WHERE {due})", values
    )
    for kind in Kind:
        db.table(kind).delete_where(due, values)
        db.table("bin_parts").delete_where(f"owner_table = ? AND owner NOT IN (SELECT id FROM {kind})", [kind.value])
    db.table("bin_parts").delete_where("updated < ?", [before])
    return bool(db.conn.total_changes > changes)


def _purge_runs(db: "Database", runs: list[int]) -> None:
    """With the replies that they paid for or reused, unless another run uses those."""
    if not runs:
        return
    among = f"IN ({', '.join(map(str, runs))})"
    sql = (
        f"SELECT id FROM replies WHERE run {among} "
        f"UNION SELECT reply FROM trials WHERE run {among} AND reply IS NOT NULL "
        f"UNION SELECT j.reply FROM trials AS t JOIN judgments AS j ON j.trial = t.id WHERE t.run {among} "
        f"UNION SELECT m.reply FROM trials AS t JOIN partner_messages AS m ON m.trial = t.id WHERE t.run {among}"
    )
    replies = [id for (id,) in db.execute(sql)]
    db.table("runs").delete_where(f"id {among}")
    _drop_unused_replies(db, "id IN (SELECT value FROM json_each(?))", json.dumps(replies))


def _drop_unused_replies(db: "Database", where: str, *values: object) -> None:
    """Without the indexes, SQLite would read every trial for each reply. Keeping them would slow every run."""
    tests = [where]
    for table in _POINTING_TO_REPLIES:
        db.table(table).create_index(["reply"], f"{table}_by_reply")
        tests.append(f"NOT EXISTS (SELECT 1 FROM {table} WHERE reply = replies.id)")
    db.table("replies").delete_where(" AND ".join(tests), values)
    for table in _POINTING_TO_REPLIES:
        db.execute(f"DROP INDEX {table}_by_reply")
