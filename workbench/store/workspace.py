"""An open workspace."""

import contextlib
import logging
import tempfile
from pathlib import Path
from typing import Self, TypeVar

from pydantic import BaseModel

from workbench.providers import Model
from workbench.store.attachments import Attachments
from workbench.store.bin import Bin
from workbench.store.datasets import Datasets
from workbench.store.file import backups, checks
from workbench.store.file.connection import Connection, StoreError
from workbench.store.ladders import Ladders
from workbench.store.runs import Runs
from workbench.store.runs.batches import RunBatches
from workbench.store.runs.failure_notes import RunFailureNotes
from workbench.store.runs.frames import TrialFrames
from workbench.store.runs.lookup import TrialReading
from workbench.store.runs.panels import Panels
from workbench.store.runs.placements import Placements
from workbench.store.runs.replies import Replies
from workbench.store.runs.scores import Scores
from workbench.store.runs.trials import Trials
from workbench.store.runs.usage import RunUsage
from workbench.store.shelf import DesignShelf, Shelf
from workbench.store.templates import Templates
from workbench.system.errors import UserError
from workbench.system.synced_folders import syncing_service

SUFFIX = ".tonebench"
Body = TypeVar("Body", bound=BaseModel)


class Workspace:
    """Safe to use from any thread."""

    def __init__(self, path: Path, *, only_reading: bool = False) -> None:
        """A missing file is created. With `only_reading`, another program may have it open."""
        self.path = path = path.resolve()
        if path.is_dir() or (only_reading and not path.exists()):
            raise StoreError(f"There is no workspace at {path}. Check the name.")
        with contextlib.ExitStack() as undo:
            self.connection = self._connect(undo, only_reading)
            self._closing = undo.pop_all()
        self.attachments = Attachments(self.connection)
        self.bin = Bin(self.connection)
        self.datasets = Datasets(self.connection, self.attachments)
        self.templates = Templates(self.connection)
        self.models = Shelf(self.connection, "models", Model)
        self.ladders = Ladders(self.connection)
        self.runs = Runs(self.connection, self.attachments)
        self.replies = Replies(self.connection)
        self.scores = Scores(self.connection)
        self.trials = Trials(self.connection, self.replies, self.scores, self.attachments)
        self.placements = Placements(self.connection)
        self.failure_notes = RunFailureNotes(self.connection)
        self.panels = Panels(self.connection)
        self.reading = TrialReading(self.connection, self.attachments)
        self.frames = TrialFrames(self.connection)
        self.usage = RunUsage(self.connection)

    @property
    def read_only(self) -> bool:
        return self.connection.read_only

    def experiments(self, kind: type[Body]) -> DesignShelf[Body]:
        return DesignShelf(self.connection, "experiments", kind)

    def searches(self, kind: type[Body]) -> Shelf[Body]:
        return Shelf(self.connection, "searches", kind)

    def batches(self, run: int) -> RunBatches:
        return RunBatches(self.connection, self.replies, run)

    @property
    def warning(self) -> str:
        """About where the file lies, if that puts it at risk."""
        service = syncing_service(self.path)
        if not service or self.read_only:
            return ""
        return (
            f"{self.path.name} is in a folder that {service} syncs. Never have it open on two computers, "
            "and pause the syncing during a run, or keep the workspace in a folder that is not synced."
        )

    def back_up_if_due(self) -> None:
        if not self.read_only and backups.is_due(self.path) and (self.datasets.all() or self.templates.all()):
            try:
                backups.back_up(self.connection)
            except UserError as error:  # a missed backup must not stop the work itself
                logging.getLogger(__name__).warning("No backup: %s", error)

    def save_copy(self, path: Path) -> None:
        if path.resolve() == self.path:
            raise StoreError("That is the open workspace, which saves itself. Choose another name for the copy.")
        with contextlib.ExitStack() as undo:
            undo.callback(checks.lock(path).release)
            backups.copy(self.connection, path)
            Path(f"{path}-wal").unlink(missing_ok=True)

    def close(self) -> None:
        self._closing.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _connect(self, undo: contextlib.ExitStack, only_reading: bool) -> Connection:
        path = self.path
        writing = not only_reading and checks.is_writable(path)
        if writing:
            undo.callback(checks.lock(path).release)
        options = checks.reading_options(path, alone=writing or not checks.is_writable(path))
        existed = path.exists() and path.stat().st_size > 0
        is_behind = not existed or checks.needs_upgrade(path, options)
        if is_behind and not writing:
            return _upgraded_copy(path, options, undo)
        # A syncing service copies the file and its write-ahead log apart, and neither is whole without the other.
        wal = not checks.is_on_network(path) and not syncing_service(path)
        connection = Connection(path, "mode=rwc" if writing else options, wal=wal)
        undo.callback(connection.close)
        if is_behind:
            if existed:
                backups.back_up(connection, backups.UPGRADE)
            _upgrade(connection)
        if writing:
            with contextlib.suppress(StoreError):  # a full disk must not keep the user from their results
                Bin(connection).sweep()
        return connection


def _upgraded_copy(path: Path, options: str, undo: contextlib.ExitStack) -> Connection:
    """For reading a file of an earlier format that must stay as it is. The copy goes when the workspace closes."""
    folder = undo.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
    copy = Path(folder, path.name)
    with contextlib.closing(Connection(path, options)) as original:
        backups.copy(original, copy)
    with contextlib.closing(Connection(copy, "mode=rwc")) as writable:
        _upgrade(writable)
    connection = Connection(copy, "mode=ro")
    undo.callback(connection.close)
    return connection


def _upgrade(connection: Connection) -> None:
    from workbench.store.migrations.schema import migrations  # late, as sqlite-utils is

    with connection.writing() as db:
        migrations.apply(db)
