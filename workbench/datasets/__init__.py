"""From a file as people have it to items that an experiment can ask about.

A reader gives a `Table` of text; `Roles` say what its columns mean; an `ItemMaker` joins the two.
"""

from workbench.datasets.items import Item, ItemMaker
from workbench.datasets.reading import SUFFIXES, read_file, read_pasted
from workbench.datasets.role_guessing import guess_roles, guess_task, role_warnings
from workbench.datasets.roles import Roles, Task
from workbench.datasets.table import DatasetError, ReadOptions, Table

__all__ = [
    "SUFFIXES",
    "DatasetError",
    "Item",
    "ItemMaker",
    "ReadOptions",
    "Roles",
    "Table",
    "Task",
    "guess_roles",
    "guess_task",
    "read_file",
    "read_pasted",
    "role_warnings",
]
