"""The workspace: one SQLite file that holds all of a user's work, and never a key.

All SQL is in this package.
"""

from workbench.store.bin import KEPT_DAYS, Binned, Kind
from workbench.store.datasets import Dataset
from workbench.store.file.connection import Damaged, StoreError
from workbench.store.runs.runs import Run
from workbench.store.shelf import Entry, Shelf
from workbench.store.workspace import SUFFIX, Workspace

__all__ = [
    "KEPT_DAYS",
    "SUFFIX",
    "Binned",
    "Damaged",
    "Dataset",
    "Entry",
    "Kind",
    "Run",
    "Shelf",
    "StoreError",
    "Workspace",
]
