"""What is checked before a workspace file is written to."""

import contextlib
import os
import sqlite3
import stat
from pathlib import Path

import filelock
import psutil

from workbench.store.file.connection import StoreError, connect, explained, store_error
from workbench.store.migrations.marks import APPLICATION_ID, STEPS
from workbench.system.errors import os_reason

_NETWORK_SYSTEMS = ("nfs", "cifs", "smb", "afp", "9p", "webdav", "davfs", "fuse.")


def is_writable(path: Path) -> bool:
    if not path.exists():
        return True
    # The mode counts even for an administrator, whom os.access would let through.
    return bool(path.stat().st_mode & stat.S_IWUSR) and os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)


def is_on_network(path: Path) -> bool:
    """SQLite's write-ahead log needs memory that is shared on one computer."""
    mounts = [partition for partition in psutil.disk_partitions(all=True) if path.is_relative_to(partition.mountpoint)]
    mount = max(mounts, key=lambda mount: len(mount.mountpoint), default=None)
    return str(path).startswith("\\\\") or bool(
        mount and (mount.fstype.lower().startswith(_NETWORK_SYSTEMS) or "remote" in mount.opts.split(","))
    )


def lock(path: Path) -> filelock.BaseFileLock:
    held = filelock.FileLock(path.with_name(f".{path.name}.lock"), thread_local=False)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        held.acquire(timeout=0.5)
    except filelock.Timeout as error:
        raise StoreError(
            f"{path.name} is already open in another Tonebench window or command. Close it there first."
        ) from error
    except OSError as error:
        raise StoreError(f"{path.name} cannot be opened in {path.parent}: {os_reason(error)}.") from error
    return held


def reading_options(path: Path, alone: bool) -> str:
    """Options that read the file and leave it as it is. `alone` says that nothing else can be writing."""
    if Path(f"{path}-journal").exists():
        return "mode=rw"  # SQLite must first roll back the write that a crash cut off
    return "immutable=1" if alone and not Path(f"{path}-wal").exists() else "mode=ro"


def needs_upgrade(path: Path, options: str) -> bool:
    """Refuses a file that is damaged, foreign or newer."""
    with explained(path), contextlib.closing(connect(path, options)) as db:
        if not db.execute("SELECT 1 FROM sqlite_master WHERE type = 'table'").fetchone():
            return True
        if db.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
            raise StoreError(f"{path.name} is not a Tonebench workspace. Choose another file.")
        if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise store_error(path, sqlite3.SQLITE_CORRUPT)
        applied = {name for (name,) in db.execute("SELECT name FROM _sqlite_migrations")}
    if applied - STEPS:
        raise StoreError(f"{path.name} was saved by a newer Tonebench. It was left as it is; update Tonebench.")
    return applied != STEPS
