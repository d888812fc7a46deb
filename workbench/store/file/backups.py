"""Copies of a workspace, kept with the user's other files and thinned as they age."""

import contextlib
import hashlib
import os
import shutil
import sqlite3
import time
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from workbench.store.file.connection import Connection
from workbench.system import paths
from workbench.system.safe_writes import replacing

_HOUR, _DAY = 3600, 86_400
_NEWEST_KEPT = 3
UPGRADE = "before an upgrade"


@dataclass(frozen=True, slots=True)
class Backup:
    """One copy of a workspace."""

    path: Path
    created: float
    reason: str


def backups_of(workspace: Path) -> list[Backup]:
    """The newest first."""
    found = []
    for path in _folder(workspace).glob("[0-9]*.tonebench"):
        stamp, _, reason = path.stem.partition(" ")
        with contextlib.suppress(ValueError):
            found.append(Backup(path, int(stamp) / 1000, reason))
    return sorted(found, key=lambda backup: -backup.created)


def back_up(connection: Connection, reason: str = "automatic") -> None:
    copy(connection, _folder(connection.path) / f"{int(time.time() * 1000)} {reason}.tonebench")
    for backup in surplus(backups_of(connection.path), time.time()):
        with contextlib.suppress(OSError):
            backup.path.unlink()


def is_due(workspace: Path) -> bool:
    latest = next((backup.created for backup in backups_of(workspace)), 0)
    files = [path.stat() for path in (workspace, Path(f"{workspace}-wal")) if path.exists()]
    return time.time() - latest > _HOUR / 2 and any(file.st_size and file.st_mtime > latest for file in files)


def surplus(backups: list[Backup], now: float) -> list[Backup]:
    """Beyond the newest few: one a day for a week, one a week for two months, and those made before upgrades."""
    seen: set[tuple[int, int]] = set()
    extra = []
    for index, backup in enumerate(backups):
        age = now - backup.created
        span = _DAY if age < 7 * _DAY else 7 * _DAY
        period = (span, int(backup.created // span))
        if index >= _NEWEST_KEPT and backup.reason != UPGRADE and (period in seen or age > 60 * _DAY):
            extra.append(backup)
        seen.add(period)
    return extra


def restore_backup(backup: Backup, workspace: Path) -> Path:
    """Bring a backup back as a new file beside the workspace, which stays as it is."""
    name = f"{workspace.stem} as of {datetime.fromtimestamp(backup.created):%Y-%m-%d %H.%M}"
    names = (workspace.with_stem(f"{name} ({number})" if number > 1 else name) for number in range(1, 10_000))
    restored = next(path for path in names if not path.exists())
    with replacing(restored) as draft:
        shutil.copyfile(backup.path, draft)
    return restored


def copy(connection: Connection, destination: Path) -> None:
    with replacing(destination) as draft, connection.reading() as db:
        try:
            with contextlib.closing(sqlite3.connect(draft)) as target:
                db.backup(target)
                target.execute("PRAGMA journal_mode = DELETE")
        except sqlite3.OperationalError as error:
            raise OSError(str(error)) from error


def _folder(workspace: Path) -> Path:
    digest = hashlib.sha256(os.fsencode(workspace.resolve())).hexdigest()[:10]
    return paths.home() / "backups" / f"{workspace.stem}-{digest}"
