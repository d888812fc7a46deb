"""The workspace: one SQLite file that holds all of a user's work, and never a key.

All SQL is in this package.
"""

from workbench.store.connection import Damaged, StoreError
from workbench.store.datasets import Dataset
from workbench.store.runs import Run
from workbench.store.shelf import Entry, Shelf
from workbench.store.workspace import SUFFIX, Workspace

__all__ = ["SUFFIX", "Damaged", "Dataset", "Entry", "Run", "Shelf", "StoreError", "Workspace"]
