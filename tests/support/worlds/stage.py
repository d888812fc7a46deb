"""What a world is, and the means to play one through the product: as a run, or as a table for `analyze`."""

import json
import random
import re
from collections.abc import Callable
from dataclasses import dataclass
from statistics import NormalDist

from click.testing import CliRunner

from tests.support.experiments import model_at, write_csv
from workbench.cli.main import tonebench
from workbench.datasets import Table
from workbench.experiments.design import ChosenModel, Design, Variant
from workbench.prompts import Template
from workbench.reports.exports.results_json import summary_json
from workbench.runs.launcher import launch
from workbench.runs.results import results_of_run
from workbench.runs.runner import Runner
from workbench.store import Workspace
from workbench.system.progress import Progress
from workbench.tasks import guess_roles_and_task

_NORMAL = NormalDist()


def verdict(document):
    return document["decision"][0]["verdict"]


def headline(document):
    return document["findings"][0]["headline"]


def recommends(document):
    return verdict(document) == "better"


def finds_a_difference(document):
    return verdict(document) in {"better", "worse"}


@dataclass(frozen=True)
class World:
    """`play(stage, has_gain)` gives the JSON document that the user acts on. With a gain, it is the world's twin."""

    name: str
    twin: str
    play: Callable
    is_wrong: Callable = recommends
    is_found: Callable = recommends
    needs_runs: bool = True


class Stage:
    """One seeded playing of a world."""

    def __init__(self, folder, services, server, seed):
        self.server = server
        self._folder = folder
        self._services = services
        self._seed = seed
        self._workspace = None

    def close(self):
        if self._workspace:
            self._workspace.close()

    def luck(self, *about):
        """The same whenever it is asked about the same, so the order of the calls does not matter."""
        return random.Random(repr((self._seed, about)))

    def is_right(self, accuracy, item, *reply):
        """Items differ in difficulty, and each reply has luck of its own."""
        difficulty = 0.8 * self.luck(item).gauss(0, 1) + 0.6 * self.luck(item, *reply).gauss(0, 1)
        return difficulty < _NORMAL.inv_cdf(min(0.999, max(0.001, accuracy)))

    def doubled(self, seen, accuracy, *reply):
        """A reply to one of the questions of `doubles`."""
        number = number_in(seen)
        return str(2 * number + (not self.is_right(accuracy, number, *reply)))

    def model(self, name="test-model", **settings):
        return ChosenModel(model=model_at(self.server, name, concurrency=32, **settings))

    def run(self, table, prompts, task="number", **settings):
        """`prompts` are templates by the variants' names."""
        self._workspace = workspace = self._workspace or Workspace(self._folder / "world.tonebench")
        dataset = workspace.datasets.add_table("Items", table, *guess_roles_and_task(table, task=task), Progress())
        templates = {name: Template(user=text) if isinstance(text, str) else text for name, text in prompts.items()}
        variants = [Variant(name=name, template=template) for name, template in templates.items()]
        design = Design(task=task, dataset=dataset, variants=variants, **({"models": [self.model()]} | settings))
        id = launch(workspace, self._services, "World", design, Progress())
        Runner(workspace, self._services, id).run(Progress())
        self.server.seen.clear()
        return summary_json(results_of_run(workspace, id))

    def analyze(self, columns, rows, *options):
        path = write_csv(self._folder / "trials.csv", Table(columns, rows))
        done = CliRunner().invoke(tonebench, ["analyze", str(path), "--json", *options], catch_exceptions=False)
        return json.loads(done.stdout)


def doubles(items):
    return Table(["question", "answer"], [[f"What is double {n}?", str(2 * n)] for n in range(10, 10 + items)])


def messages(items):
    return Table(["message"], [[f"Please help with case {n}."] for n in range(items)])


def number_in(seen):
    return int(re.search(r"(?:double|case) (\d+)", seen.text)[1])


def says(seen, words):
    return any(words in message["content"] for message in seen.body["messages"])
