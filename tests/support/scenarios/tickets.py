"""A support desk with two prompts, whose rewrite is friendlier but breaks the rules."""

import re

from tests.support.experiments import model_at
from tests.support.stand_ins.server import completion
from workbench.datasets import Table
from workbench.experiments.design import ChosenModel, Design, Variant
from workbench.prompts import Template
from workbench.system.progress import Progress
from workbench.tasks import guess_roles_and_task

PROMPTS = {"Current": "You answer customers. Be brief.", "Rewrite": "You answer customers. Be warm."}
RULES = [
    {"name": "Names the order", "kind": "contains", "text": ["{{ order }}"]},
    {"name": "No refund", "kind": "lacks", "text": ["refund"], "must_pass": True},
    {"name": "Short", "kind": "length", "max_words": 30},
]


def tickets(items=80):
    return Table(["message", "order"], [[f"Where is my parcel? It is order A-{n}.", f"A-{n}"] for n in range(items)])


def desk(seen):
    """Of 80 replies, the rewrite names the order in all, promises a refund in 12 and is long in 20.

    The current prompt names the order in every second one.
    """
    order = re.search(r"order A-(\d+)", seen.text)
    if not order:
        return "OK"
    n = int(order[1])
    if "warm" not in seen.body["messages"][0]["content"]:
        return f"Order A-{n} is on its way." if n % 2 else "It is on its way."
    parts = [f"So sorry! Order A-{n} is on its way."]
    if n % 20 < 3:
        parts.append("You will get a full refund.")
    if n % 4 == 3:
        parts.append("We really do value you so very much. " * 4)
    return " ".join(parts)


def forgetful(forgets, served="test-model", ending=""):
    """It leaves the order out of its reply to so many of the first tickets."""

    def answer(seen):
        order = re.search(r"order A-(\d+)", seen.text)
        if not order:
            return "OK"
        number = int(order[1])
        return completion(f"It is on its way.{ending}" if number < forgets else f"Order A-{number} is coming.", served)

    return answer


def add_tickets(workspace, items=80):
    table = tickets(items)
    return workspace.datasets.add_table("Tickets", table, *guess_roles_and_task(table, task="open"), Progress())


def desk_design(workspace, server, measures=RULES, items=80, **settings):
    server.answer = desk
    return Design(
        task="open",
        dataset=add_tickets(workspace, items),
        variants=[
            Variant(name=name, template=Template(system=text, user="{{ message }}")) for name, text in PROMPTS.items()
        ],
        models=[ChosenModel(model=model_at(server))],
        measures=measures,
        **settings,
    )
