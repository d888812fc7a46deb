"""Trims, a stand-in for a model that heeds a few of a prompt's rules, and simulated trims."""

import re
from typing import NamedTuple

import numpy as np

from tests.support.experiments import design_for, model_at
from tests.support.stand_ins.server import completion
from workbench.analysis.setting import Setting
from workbench.analysis.stats.omissions import DRAWS, omissions, worth_of_parts
from workbench.experiments.design import Trimming, Variant
from workbench.experiments.plan.usable_items import usable_items_of
from workbench.prompts import Template
from workbench.reports.text import trim_outcome
from workbench.runs.results import results_of_run
from workbench.runs.runner import Runner
from workbench.studies.search import store
from workbench.studies.search.schedule import split
from workbench.studies.trim import PartFindings, PartMark, Trimmer, trim_prospect
from workbench.studies.trim.marks import effects_by_part
from workbench.system.progress import Progress

HELPS = "Add the numbers carefully."
HURTS = "Hurry through every sum."
FORBIDS = "Never mention the weather."
FILLERS = ["Be friendly.", "Think of the reader.", "Enjoy your work."]
RULES = [FILLERS[0], HELPS, FILLERS[1], FORBIDS, HURTS, FILLERS[2]]
MATERIAL = "{{ question }}\n{{ options }}"
SHOP_PROMPT = """You answer the customers of a shop, such as {customer_name}.
You answer in their language.
- Sound friendly.
- Name the order.
- Keep every reply under 60 words.
- Sound proud of our very long history.
- Never promise a refund."""


def heeding(seen):
    """It fails half of the sums unless told to be careful, and a further quarter if told to hurry."""
    system = seen.body["messages"][0]["content"]
    first, second = map(int, re.search(r"(\d+) \+ (\d+)", seen.text).groups())
    fails = ("carefully" not in system and first % 2) or ("Hurry" in system and first % 4 == 0)
    return "D" if fails else re.search(rf"^([A-D]): {first + second}$", seen.text, re.MULTILINE)[1]


def clerk(seen):
    system = seen.body["messages"][0]["content"]
    reply = "Order A is coming." if "Name the order" in system else "Your parcel is coming."
    if "under 60 words" not in system:
        reply += " We value you so very much." * 10
    return completion(reply, usage=(len(system.split()), len(reply.split())))


def drafter(seen):
    number = int(re.search(r"This is set (\d+)", seen.text)[1])
    words = [chr(97 + number) + letter for letter in "abcdefgh"]
    return "".join(f"<input>Refund {word} {word}s!<customer_name>Al</customer_name></input>" for word in words)


def listed(rules):
    return "Rules:\n" + "\n".join(f"- {rule}" for rule in rules)


def trim_design(workspace, server, rules=RULES, items=120, **settings):
    server.answer = heeding
    mine = Variant(name="Mine", template=Template(system=listed(rules), user=MATERIAL))
    return design_for(workspace, [model_at(server)], items).but(variants=[mine], trim=Trimming(**settings))


def expect(workspace, services, design):
    return trim_prospect(workspace, services, design, usable_items_of(workspace, design, Progress()))


def finish(workspace, services, id):
    """The trim, its findings and its outcome."""
    search = Trimmer(workspace, services, id, patience=5).run(Progress())
    test = None
    if search.run:
        Runner(workspace, services, search.run, patience=5).run(Progress())
        test = results_of_run(workspace, search.run)
    findings = PartFindings(workspace, search)
    return search, findings, trim_outcome(search, findings, test)


def trim_with(workspace, services, design):
    return finish(workspace, services, store(workspace, "Sums", expect(workspace, services, design).search, again=True))


class Simulated(NamedTuple):
    found: float  # the share of the parts that matter
    has_false_find: bool
    calls: int


def simulated_trim(lot, worth=0.2, items=300, parts=25, usual=0.85, checks=1):
    """The first three parts are each `worth` so much on the first check. Every reply is an independent draw."""
    open, sealed = split(range(items), range(items))
    left_out = omissions(len(open), parts, int(lot.integers(2**31)))
    ease = np.clip(usual + lot.uniform(-1, 1, (len(open), 1)) * (1 - usual), 0, 1)
    tested = []
    for check in range(checks):
        chance = ease - (0 if check else worth) * left_out[:, :, :3].sum(axis=2)
        scores = (lot.random(chance.shape) < chance).astype(float)
        tested.append((Setting(), worth_of_parts(scores, left_out, np.arange(len(open)), 1)))
    marks = np.array([[effect.mark.value for effect in own] for own in effects_by_part(tested, parts)])
    matters = np.zeros(marks.shape, bool)
    matters[:3, 0] = worth > 0
    has_false_find = (marks[~matters] != PartMark.NOT_SHOWN.value).any()
    return Simulated(
        (marks[:3, 0] == PartMark.HELPS.value).mean(), has_false_find, len(open) * (DRAWS + 1) + 2 * len(sealed)
    )
