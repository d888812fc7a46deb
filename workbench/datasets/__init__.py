"""From a file as people have it to a table that an experiment can ask about.

A reader gives a `Table` of text, and `Roles` say what its columns mean.
"""

from workbench.datasets.reader import SUFFIXES, read_file, read_pasted
from workbench.datasets.roles.guesses import guess_roles
from workbench.datasets.roles.roles import Roles
from workbench.datasets.table import DatasetError, ReadOptions, Table

__all__ = ["SUFFIXES", "DatasetError", "ReadOptions", "Roles", "Table", "guess_roles", "read_file", "read_pasted"]
