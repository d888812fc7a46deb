"""Brings a file or a public set into a workspace."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from workbench.datasets import ReadOptions, read_file
from workbench.datasets.catalogue import public_set
from workbench.store import Workspace
from workbench.system.progress import Progress
from workbench.tasks import TaskName, guess_roles_and_task
from workbench.tasks.guessing import question_among


def import_file(
    workspace: Workspace,
    path: Path,
    progress: Progress,
    name: str | None = None,
    options: ReadOptions | None = None,
    roles: Mapping[str, Any] | None = None,
    task: TaskName | None = None,
    fields: Collection[str] = (),
    **about: str,
) -> int:
    """`fields` are those that the wordings use, if the item's text is to be one of them."""
    table = read_file(path, options, progress)
    if question := question_among(table, fields):
        roles = {"question": question, **(roles or {})}
    guessed, task = guess_roles_and_task(table, roles, task)
    return workspace.datasets.add_table(name or path.stem, table, guessed, task, progress, **about)


def import_public_set(
    workspace: Workspace, key: str, progress: Progress, roles: Mapping[str, Any] | None = None
) -> int:
    entry = public_set(key)
    return import_file(
        workspace, entry.fetch(progress), progress, entry.name, roles=roles, credit=entry.credit, catalogue=key
    )
