"""Small experiments, and ways to run them."""

import csv
import subprocess
import sys
import time
from pathlib import Path

import yaml

from tests.support.forked_command import CAN_FORK, run_forked
from workbench.datasets import Table, guess_roles
from workbench.experiments.design import ChosenModel, Design, Variant
from workbench.prompts import Template
from workbench.providers import Model
from workbench.system.progress import Progress
from workbench.tasks import guess_task

ROOT = Path(__file__).resolve().parents[2]
COMMAND = [sys.executable, "-m", "ui"]
WORDINGS = {
    "Plain": "Pick one.\n{{ question }}\n{{ options }}",
    "Polite": "Please pick.\n{{ question }}\n{{ options }}",
}
COLUMNS = ["id", "question", "A", "B", "C", "D", "answer", "topic"]


def arithmetic(items):
    rows = []
    for n in range(items):
        options = [str(2 * n + 17 + step - n % 3) for step in range(4)]
        rows.append([f"q{n}", f"What is {n} + {n + 17}?", *options, "ABC"[n % 3], ("even", "odd")[n % 2]])
    return Table(COLUMNS, rows)


def add_dataset(workspace, table, name="Sums"):
    roles = guess_roles(table)
    return workspace.datasets.add_table(name, table, roles, guess_task(table, roles), Progress())


def model_at(server, name="test-model", **settings):
    return Model(model=name, base_url=server.address, **settings)


def design_for(workspace, models, items=20, wordings=WORDINGS, table=None, **settings):
    return Design(
        dataset=add_dataset(workspace, table or arithmetic(items)),
        variants=[Variant(name=name, template=Template(user=text)) for name, text in wordings.items()],
        models=[ChosenModel(model=model) for model in models],
        **settings,
    )


def write_csv(path, table):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([table.columns, *table.rows])
    return path


def write_spec(folder, address, items=20, model=None, **keys):
    write_csv(folder / "sums.csv", arithmetic(items))
    document = {
        "name": "Sums",
        "task": "choice",
        "dataset": {"file": "sums.csv"},
        "variants": [{"name": name, "template": text} for name, text in WORDINGS.items()],
        "models": [{"model": "test-model", "base_url": address, **(model or {})}],
    }
    (folder / "sums.yaml").write_text(yaml.safe_dump(document | keys), encoding="utf-8")
    return folder / "sums.yaml"


def tonebench(*arguments):
    if CAN_FORK:
        return run_forked([str(argument) for argument in arguments])
    return fresh_tonebench(*arguments)


def fresh_tonebench(*arguments, **options):
    """In a new interpreter, which loads everything itself."""
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False, **options)


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.005)
