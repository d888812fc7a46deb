"""Makes a package that Home opens, by a real run of a built-in model. It takes a few minutes.

Name `comparison` or `study`. Afterwards, put its figures into resources/finished_examples.yaml.
"""

import contextlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from workbench.cli.terminal import print_results, watched
from workbench.runs.launcher import launch
from workbench.runs.results import results_of_run
from workbench.runs.runner import Runner
from workbench.runs.services import Services
from workbench.starters import ready_made
from workbench.store import Workspace
from workbench.system import paths

STUDY_NAME = "Finished study: does tone change the answers?"


def run_comparison(path: Path) -> None:
    tonebench("run", Path(__file__).with_name("finished_comparison") / "experiment.yaml", "--workspace", path)


def run_study(path: Path) -> None:
    with Workspace(path) as workspace, contextlib.closing(Services()) as services, watched() as progress:
        design = ready_made.started(workspace, ready_made.questions()[0].design, progress)
        design = design.but(models=[ready_made.builtin_entry(workspace, ready_made.SMALLEST_MODEL)], max_tokens=40)
        run = launch(workspace, services, STUDY_NAME, design, progress)
        Runner(workspace, services, run).run(progress)
        print_results(results_of_run(workspace, run), as_json=False)


def tonebench(*arguments: str | Path) -> None:
    subprocess.run([sys.executable, "-m", "ui", *arguments], check=True)


if __name__ == "__main__":
    wanted = sys.argv[1]
    with tempfile.TemporaryDirectory() as home:
        os.environ["TONEBENCH_HOME"] = home
        path = Path(home, "example.tonebench")
        {"comparison": run_comparison, "study": run_study}[wanted](path)
        tonebench("export", "--workspace", path, "--with-documents", "--to", paths.resource(f"finished_{wanted}.zip"))
