"""Result files of other tools, and plain tables of scores, read as they are.

`pool_files` makes one table of trials of them, with a column `score_NAME` for each named measure.
"""

from workbench.runs.result_files.formats import SUFFIXES
from workbench.runs.result_files.pooling import Pool, pool_files
from workbench.runs.result_files.result_file import Tool
from workbench.runs.result_files.variant_names import spelling_key

__all__ = ["SUFFIXES", "Pool", "Tool", "pool_files", "spelling_key"]
