"""What each built-in model can do on public data, how fast, and in how much memory. docs/models.md has the figures.

python -m tests.benchmarks.local_models [NAME ...]
"""

import contextlib
import sys
import tempfile
import time
from pathlib import Path

import psutil

from tests.support.public_data import public_file
from workbench.experiments.design import ChosenModel, Design, Variant
from workbench.experiments.design.settings import Sample
from workbench.experiments.files.dataset_import import import_file
from workbench.providers import Model
from workbench.providers.builtin import builtin_models
from workbench.runs.launcher import launch
from workbench.runs.results import results_of_run
from workbench.runs.runner import Runner
from workbench.runs.services import Services
from workbench.store import Workspace
from workbench.system import paths
from workbench.system.progress import Progress
from workbench.tasks import TASKS

SETS = {
    "General knowledge": paths.resource("example_questions.csv"),
    "ARC": public_file("arc/ARC-Challenge-Dev.jsonl"),
    "Tweets": public_file("airline-tweets/tweets.csv"),
}


def measure(workspace, services, name, title):
    id = import_file(workspace, SETS[title], Progress())
    dataset = workspace.datasets.get(id).body
    design = Design(
        task=dataset.task,
        dataset=id,
        variants=[Variant(name="Plain", template=TASKS[dataset.task].plain_template(dataset.roles))],
        models=[ChosenModel(model=Model(model=name, provider="builtin"))],
        sample=Sample(size=90, stratify="target" if title == "Tweets" else None),
        max_tokens=20,
    )
    run = launch(workspace, services, title, design, Progress())
    started = time.monotonic()
    Runner(workspace, services, run).run(Progress())
    seconds = (time.monotonic() - started) / 90
    results = results_of_run(workspace, run)
    [cell] = results.analysis.cells
    commonest = results.trials["target"].value_counts(normalize=True).max() if "target" in results.trials else 0
    print(f"  {title}: {cell.mean:.0%} ({cell.interval.low:.0%} to {cell.interval.high:.0%}), {seconds:.1f} s a reply")
    if commonest:
        print(f"    The commonest label is {commonest:.0%} of them.")


if __name__ == "__main__":
    for name in sys.argv[1:] or builtin_models():
        print(f"{name}: {builtin_models()[name].fetch(Progress()).stat().st_size / 1e6:.0f} MB on disk")
        with (
            tempfile.TemporaryDirectory() as folder,
            Workspace(Path(folder, "w.tonebench")) as workspace,
            contextlib.closing(Services()) as services,
        ):
            for title in SETS:
                measure(workspace, services, name, title)
            print(f"  {max(each.memory_info().rss for each in psutil.Process().children()) / 1e9:.1f} GB of memory")
