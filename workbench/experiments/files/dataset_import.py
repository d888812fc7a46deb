"""Brings a file or a public set into a workspace."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from workbench.datasets import read_data, read_file
from workbench.datasets.public_sets import public_set
from workbench.store import Workspace
from workbench.system.progress import Progress
from workbench.tasks import guess_roles_and_task


def import_file(
    workspace: Workspace,
    path: Path,
    progress: Progress,
    name: str | None = None,
    roles: Mapping[str, Any] | None = None,
    **about: str,
) -> int:
    table = read_file(path, None, progress) if "catalogue" in about else read_data(path, None, progress)
    guessed, task = guess_roles_and_task(table, roles)
    return workspace.datasets.add_table(name or path.stem, table, guessed, task, progress, **about)


def import_public_set(
    workspace: Workspace, key: str, progress: Progress, roles: Mapping[str, Any] | None = None
) -> int:
    entry = public_set(key)
    return import_file(
        workspace, entry.fetch(progress), progress, entry.name, roles=roles, credit=entry.credit, catalogue=key
    )
