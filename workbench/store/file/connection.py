"""One writing connection and a few reading ones, with SQLite's errors in the user's words."""

import contextlib
import sqlite3
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from workbench.system.errors import Cancelled, UserError

if TYPE_CHECKING:
    from sqlite_utils import Database

_DAMAGED = "is damaged. It was left as it is; restore a backup from the File menu."
_PROBLEMS = {
    sqlite3.SQLITE_FULL: "cannot be saved because the disk is full. Free some space.",
    sqlite3.SQLITE_IOERR: "cannot be read or written. Check that its disk is connected and has room.",
    sqlite3.SQLITE_READONLY: "is read-only. Make it writable, or choose File, Save a copy and go on there.",
    sqlite3.SQLITE_BUSY: "is being changed by another program. Close that program.",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check that its folder exists and that you may write to it.",
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: f"is not a Tonebench workspace, or {_DAMAGED}",
}


class StoreError(UserError):
    """The workspace's file cannot do what was asked."""


class Damaged(StoreError):
    """A backup may help."""


def store_error(path: Path, code: int) -> StoreError:
    kind = Damaged if code in {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB} else StoreError
    return kind(f"{path.name} {_PROBLEMS[code]}")


@contextlib.contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in _PROBLEMS:
            raise store_error(path, code) from error
        raise


def connect(path: Path, options: str) -> sqlite3.Connection:
    uri = path.as_uri()
    if not uri.startswith("file:///"):  # SQLite wants a network share as file:////server/share
        uri = uri.replace("file://", "file:////", 1)
    return sqlite3.connect(f"{uri}?{options}", uri=True, isolation_level=None, check_same_thread=False)


class Connection:
    """Queries are SQL. Rows and tables are changed through sqlite-utils, but for the few that come by the thousand."""

    def __init__(self, path: Path, options: str, *, wal: bool = False) -> None:
        """`options` are those of an SQLite URI. Only "mode=rwc" can write."""
        self.path = path
        self._options = options
        self._lock = threading.RLock()
        self._readers: list[sqlite3.Connection] = []
        self._closed = False
        self._writing_thread: int | None = None
        self._writer: sqlite3.Connection | None = None
        self._writers_tables: Database | None = None
        if options == "mode=rwc":
            with explained(path):
                self._writer = writer = connect(path, options)
                writer.execute(f"PRAGMA journal_mode = {'WAL' if wal else 'DELETE'}")
                writer.execute("PRAGMA synchronous = FULL")  # a paid reply must outlast a power cut too
                writer.execute("PRAGMA fullfsync = ON")  # without it, macOS leaves writes in the drive's own cache
                writer.execute("PRAGMA foreign_keys = ON")
                writer.execute("PRAGMA secure_delete = ON")  # in case the disk has no room to compact the file

    @property
    def read_only(self) -> bool:
        return self._writer is None

    @contextlib.contextmanager
    def writing(self) -> Iterator["Database"]:
        """One transaction. Keep it short: the window waits for the same lock."""
        with self._lock, explained(self.path):
            if self._closed:
                raise Cancelled
            if self._writer is None:
                raise store_error(self.path, sqlite3.SQLITE_READONLY)
            connection = self._writer
            self._writers_tables = self._writers_tables or _tables_of(connection)
            if connection.in_transaction:
                yield self._writers_tables
                return
            connection.execute("BEGIN IMMEDIATE")
            self._writing_thread = threading.get_ident()
            try:
                yield self._writers_tables
                connection.commit()
            finally:
                self._writing_thread = None
                connection.rollback()

    @contextlib.contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """Within a transaction, it sees what that has written so far."""
        if self._closed:
            raise Cancelled
        if self._writer and self._writing_thread == threading.get_ident():
            yield self._writer
            return
        with explained(self.path):
            try:
                reader = self._readers.pop()
            except IndexError:
                reader = connect(self.path, self._options)
            try:
                yield reader
            finally:
                if self._closed:
                    reader.close()
                else:
                    self._readers.append(reader)

    @contextlib.contextmanager
    def reading_at_once(self) -> Iterator[sqlite3.Connection]:
        """For several queries that must agree, although a run is writing meanwhile."""
        with self.reading() as db:
            if db.in_transaction:
                yield db
                return
            db.execute("BEGIN")
            try:
                yield db
            finally:
                db.rollback()

    @contextlib.contextmanager
    def tables(self) -> Iterator["Database"]:
        """For reading plain rows by their keys."""
        with self.reading_at_once() as connection:
            yield _tables_of(connection)

    def compact(self) -> None:
        """Write the file afresh, so that nothing that was deleted is left in it or in its log."""
        with self._lock, explained(self.path):
            assert self._writer
            self._writer.execute("VACUUM")
            self._writer.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            while self._readers:
                self._readers.pop().close()
            if self._writer:
                self._writer.close()


def _tables_of(connection: sqlite3.Connection) -> "Database":
    from sqlite_utils import Database  # late: it loads pandas, which the first window need not wait for

    return Database(connection, execute_plugins=False)
