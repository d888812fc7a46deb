"""From a file as people have it to a table that an experiment can ask about.

A reader gives a `Table` of text, and `Roles` say what its columns mean.
"""

from workbench.datasets.reading import SUFFIXES, read_file, read_pasted
from workbench.datasets.role_guessing import guess_roles
from workbench.datasets.roles import Roles
from workbench.datasets.table import DatasetError, ReadOptions, Table

__all__ = ["SUFFIXES", "DatasetError", "ReadOptions", "Roles", "Table", "guess_roles", "read_file", "read_pasted"]
