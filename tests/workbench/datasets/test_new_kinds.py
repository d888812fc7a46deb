"""A format or a layout is one class in one new file, and nothing else has to change."""

import subprocess
import sys

from tests.support.experiments import ROOT

FORMAT = """
from workbench.datasets.formats.file_format import TextFormat
from workbench.datasets.formats.grid import named_table

class Arrows(TextFormat):
    suffixes = (".arrows",)

    def read(self, file, progress):
        return named_table(["case", "won"], [line.split(" -> ") for line in file.text.splitlines()], file.options)
"""
LAYOUT = """
from workbench.datasets.layouts.results.result_file import ResultLayout, ToolTrial

class Wins(ResultLayout):
    def from_table(self, source, table):
        if table.columns != ["case", "won"]:
            return None
        trials = [ToolTrial(case, {"Won": won}, cells={}, data={}) for case, won in table.rows]
        return self.file_of(source, trials)
"""
SCRIPT = """
import sys
from pathlib import Path
from workbench import datasets
from workbench.datasets import formats
from workbench.datasets.layouts import results

folder = Path(sys.argv[1])
formats.__path__.append(str(folder / "formats"))
results.__path__.append(str(folder / "results"))
from workbench.datasets.layouts.pools.pool import pool_files
from workbench.system import Progress

table = pool_files([folder / "Polite.arrows"], datasets.TrialLayout(), Progress(), keeps_models=False).table
print(".arrows" in datasets.RESULT_SUFFIXES, table.column("score_Won"), table.column("variant"))
"""


def test_a_new_format_and_a_new_layout_are_found_in_their_folders(tmp_path):
    for folder, source in (("formats", FORMAT), ("results", LAYOUT)):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "added.py").write_text(source)
    (tmp_path / "Polite.arrows").write_text("first -> 1\nsecond -> 0\n")
    done = subprocess.run([sys.executable, "-c", SCRIPT, tmp_path], cwd=ROOT, capture_output=True, text=True)
    assert done.stdout.strip() == "True ['1', '0'] ['Polite', 'Polite']", done.stderr
