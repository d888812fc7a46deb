"""Which launches are one run, and which calls are one call."""

import contextlib
import shutil
import sqlite3
from pathlib import Path

import pytest

from tests.support.experiments import ROOT, design_for, model_at
from tests.support.scenarios.tickets import RULES, desk_design
from tests.support.stand_ins.judges import conversations, panel
from workbench.chat import Conversation
from workbench.datasets import Roles
from workbench.experiments.design import ChosenModel, Variant
from workbench.experiments.design.settings import Sample, Settings
from workbench.experiments.plan import identity
from workbench.grading.accuracy import Grading
from workbench.grading.rating import Judging
from workbench.prompts import Template
from workbench.providers import Judge, Model, Price, Request
from workbench.runs.launcher import launch
from workbench.store import Workspace
from workbench.system.progress import Progress

# For each group of keys: those that count, and those that were decided not to.
DECIDED = {
    Roles: (" ".join(identity.ROLES + identity.ENCLOSURES) + " independent", ""),
    Template: (" ".join(identity.TEMPLATE), ""),
    Grading: (" ".join(identity.GRADING), ""),
    Judging: (" ".join(identity.JUDGING), ""),
    Sample: ("size seed stratify", ""),
    Variant: (
        "name template ladder level padded other_wordings factors values follow_up manner options recorded",
        "link translated_by",
    ),
    Settings: (
        "task grading judging measures main_measure temperatures sample repeats max_tokens stop_early "
        "smallest_difference fresh compare order by follow_up partner reuse values documents tools reply_schema",
        "budget max_calls as_text",
    ),
    Model: (
        "model name provider base_url temperature max_tokens seed reasoning_effort",
        "key_env key_name concurrency requests_per_minute tokens_per_minute timeout price batch",
    ),
}


@pytest.mark.parametrize("group", DECIDED, ids=lambda group: group.__name__)
def test_a_new_key_needs_a_decision_on_whether_it_counts(group):
    assert set(group.model_fields) == set(" ".join(DECIDED[group]).split())


def test_a_model_of_format_1_keeps_its_cache_keys(tmp_path):
    path = Path(shutil.copy(ROOT / "tests" / "formats" / "1.tonebench", tmp_path))
    with contextlib.closing(sqlite3.connect(path)) as db, db:
        for model in (Model(model="gpt-4o-mini"), Model(model="o3")):
            db.execute("INSERT INTO models (name, body) VALUES (?, ?)", [model.model, model.model_dump_json()])
    greeting = Conversation.of("Hi é")
    with Workspace(path) as workspace:
        usual = workspace.replies.keys_for(Model(model="gpt-4o-mini")).of(Request(greeting), "")
        roomy = workspace.replies.keys_for(Judge(model="o3", seed=3)).of(Request(greeting, 2, 0.7), "w")
    assert (usual.hex(), roomy.hex()) == ("081812b87a243668c2372ec4886f6623", "44e1fc1e119188db551509e1ea153a3c")


def test_a_new_automatic_token_limit_buys_nothing_again(workspace, services, server, run, monkeypatch):
    server.answer = panel
    judged = {"task": "judge", "judge": ChosenModel(model=model_at(server, "strict")), "table": conversations(3)}
    design = design_for(workspace, [model_at(server)], wordings={"Plain": "{{ question }}"}, **judged)
    id, _ = run(design.but(max_calls=8))
    monkeypatch.setattr(Model, "token_limit", property(lambda model: model.max_tokens or 5000))
    assert run(design)[0] == id and server.seen[-1].body["max_tokens"] == 5000
    assert run(design.but(sample=Sample(seed=1)))[0] != id
    assert len(server.seen) == 12


@pytest.mark.parametrize(
    ("change", "is_same"),
    [
        ({"max_calls": 500, "smallest_difference": 9}, True),
        ({"grading": Grading(tolerance=1), "judging": Judging(rubric="Unused")}, True),
        ({"measures": [*RULES, {"kind": "words"}]}, True),
        ({"measures": RULES[:2]}, False),
        ({"measures": [*RULES[:2], RULES[2] | {"max_words": 5}]}, False),
        ({"main_measure": "Short"}, False),
        ({"repeats": 2}, False),
        ({"compare": "all_pairs"}, False),
        ({"order": ["Rewrite", "Current"]}, True),
        ({"follow_up": "Are you sure?"}, False),
        ({"max_tokens": 50}, False),
        ({"sample": Sample(size=3)}, False),
    ],
)
def test_what_makes_another_run(workspace, services, server, change, is_same):
    first = launch(workspace, services, "A", desk_design(workspace, server, items=6), Progress())
    design = desk_design(workspace, server, items=6, **change)
    paced = ChosenModel(model=model_at(server, concurrency=3, price=Price(input=1, output=1)))
    assert (launch(workspace, services, "B", design.but(models=[paced]), Progress()) == first) == is_same
