"""Searches for a better wording, and stand-ins for a model whose skill hangs on a word and for a writer."""

import hashlib
import re

from tests.support.experiments import design_for, model_at
from workbench.experiments.design.search_settings import Improving
from workbench.experiments.plan.usable_items import usable_items_of
from workbench.runs.results import results_of_run
from workbench.runs.runner import Runner
from workbench.studies.search.preparation import prospect, store
from workbench.studies.search.race import Race
from workbench.system.progress import Progress

MATERIAL = "\n{{ question }}\n{{ options }}"


def skilled(seen, usual=0.6, careful=0.9):
    """It does the sums better when told to do them "carefully". Each wording has its own luck."""
    if seen.body["model"] == "writer":
        return writer(seen)
    whole = " ".join(message["content"] for message in seen.body["messages"])
    first, second = re.search(r"(\d+) \+ (\d+)", seen.text).groups()
    luck = int.from_bytes(hashlib.sha256(whole.encode()).digest()[:4]) / 2**32
    right = re.search(rf"^([A-D]): {int(first) + int(second)}$", seen.text, re.MULTILINE)[1]
    return right if luck < (careful if "carefully" in whole else usual) else "D"


def writer(seen):
    if "Right answer" not in seen.text:
        return "I see no failure."
    mark = hashlib.sha256(seen.text.encode()).hexdigest()[:4]
    return f"<reason>It hurries.</reason><wording>Add carefully, then pick one ({mark}).{MATERIAL}</wording>"


def rivals(number, best=None):
    wordings = {"Mine": f"Pick one.{MATERIAL}"}
    for place in range(1, number + 1):
        wordings[f"Rival {place}"] = f"Pick option {'carefully' if place == best else f'style{place}'}.{MATERIAL}"
    return wordings


def search_design(workspace, server, wordings, items=200, model=None, settings=None, **improve):
    server.answer = skilled
    design = design_for(workspace, [model or model_at(server)], items, wordings, **(settings or {}))
    return design.but(improve=Improving(**improve))


def expect(workspace, services, design):
    return prospect(workspace, services, design, usable_items_of(workspace, design, Progress()))


def finish(workspace, services, id):
    """The search, and the results of its test."""
    search = Race(workspace, services, id, patience=5).run(Progress())
    if search.run is None:
        return search, None
    Runner(workspace, services, search.run, patience=5).run(Progress())
    return search, results_of_run(workspace, search.run)


def search_with(workspace, services, design):
    return finish(workspace, services, store(workspace, "Sums", expect(workspace, services, design).search, again=True))
