import hashlib
import json
from collections import Counter
from dataclasses import replace

import pytest

from tests.support.samples import twins
from workbench.datasets import Roles, Table, guess_roles, read_file
from workbench.datasets.public_sets import catalogue
from workbench.datasets.samples import sample
from workbench.experiments.design import Design
from workbench.experiments.files.dataset_import import import_file, import_public_set
from workbench.experiments.plan.usable_items import usable_items_of
from workbench.system.progress import Progress
from workbench.tasks import ItemMaker, guess_task
from workbench.tasks.guessing import guess_roles_and_task, role_warnings

OPTIONS = ["red", "green", "blue"]
LAYOUTS = {
    "columns": (["Option A", "Option B", "Option C"], OPTIONS),
    "numbered": (["answer0", "answer1", "answer2"], OPTIONS),
    "list": (["choices"], [json.dumps(OPTIONS)]),
    "lettered": (["options"], ["A) red B) green C) blue"]),
    "nested": (["choices"], [json.dumps({"text": OPTIONS, "label": list("ABC")})]),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("targets", ["ABC", "abc", "012", "123", OPTIONS, ["RED", "Green", "blue"]], ids=str)
def test_options_and_targets_are_understood_in_any_layout(layout, targets):
    columns, cells = LAYOUTS[layout]
    table = Table(["Question", *columns, "Correct"], [["Which colour is it?", *cells, target] for target in targets])
    roles = guess_roles(table)
    items = [ItemMaker(table.columns, roles, guess_task(table, roles)).make("", row) for row in table.rows]
    assert [item.target for item in items] == ["A", "B", "C"]
    assert items[0].fields["options"] == "A: red\nB: green\nC: blue" and "Correct" not in items[0].fields


@pytest.mark.parametrize(
    ("name", "task", "items"),
    [
        ("arc/ARC-Challenge-Test.jsonl", "choice", 1172),
        ("cosmos-qa/valid.csv", "choice", 2985),
        ("airline-tweets/tweets.csv", "label", 14640),
        ("gsm8k/test.jsonl", "number", 1319),
        ("mmlu/astronomy_test.csv", "choice", 152),
    ],
)
def test_public_question_sets_open_as_they_are(workspace, name, task, items, public_data):
    id = import_file(workspace, public_data.file(name), Progress())
    usable = usable_items_of(workspace, Design(dataset=id, task=workspace.datasets.get(id).body.task), Progress())
    items = public_data.either(published=items, twin=twins.ITEMS)
    assert (usable.task, len(usable), len(set(usable.ids))) == (task, items, items)
    assert not usable.items([0])[0].fields["question"].startswith("{")


@pytest.mark.parametrize("name", ["mt-bench/question.jsonl", "self-instruct/user_oriented_instructions.jsonl"])
def test_open_questions_get_no_made_up_answer_key(name, public_data):
    roles = guess_roles(table := read_file(public_data.file(name)))
    assert roles.question and roles.target in (None, "reference") and guess_task(table, roles) == "judge"


def served(server, public_data, remote, name):
    """The catalogue's file at an address of ours. A published one must have the catalogue's size and hash."""
    content = public_data.file(name).read_bytes()
    server.files[f"/{name}"] = content
    twin = replace(remote, size=len(content), sha256=hashlib.sha256(content).hexdigest())
    return replace(public_data.either(published=remote, twin=twin), url=f"{server.origin}/{name}")


def test_a_public_set_is_downloaded_checked_and_credited(workspace, server, tmp_path, monkeypatch, public_data):
    monkeypatch.setenv("TONEBENCH_CACHE", str(tmp_path))
    entry = catalogue()["mmlu"]
    remote = served(server, public_data, entry.remote, "mmlu/astronomy_test.csv")
    monkeypatch.setitem(catalogue(), "mmlu", replace(entry, remote=remote))
    dataset = workspace.datasets.get(import_public_set(workspace, "mmlu", Progress())).body
    assert dataset.rows == public_data.either(published=entry.rows, twin=twins.ITEMS)
    assert "Hendrycks" in dataset.credit


def test_samples_are_seeded_nested_and_may_be_stratified():
    ids, strata = [str(n) for n in range(200)], ["rare"] * 20 + ["usual"] * 180
    assert sample(ids, 30, 1)[:10] == sample(ids, 10, 1) != sample(ids, 10, 2)
    assert sum(index < 20 for index in sample(ids, 50, 1, strata)) == 5
    assert set(sample(ids, 20, 1, strata)) < set(sample(ids, 50, 1, strata))


def test_mt_bench_comes_with_its_reference_answers(workspace, server, tmp_path, monkeypatch, public_data):
    monkeypatch.setenv("TONEBENCH_CACHE", str(tmp_path))
    entry, moved = catalogue()["mt-bench"], {}
    for part, name in (("remote", "question.jsonl"), ("references", "reference_answer.jsonl")):
        moved[part] = served(server, public_data, getattr(entry, part), f"mt-bench/{name}")
    monkeypatch.setitem(catalogue(), "mt-bench", replace(entry, **moved))
    usable = usable_items_of(
        workspace, Design(dataset=import_public_set(workspace, "mt-bench", Progress()), task="judge"), Progress()
    )
    items = usable.items(range(public_data.either(published=80, twin=15)))
    assert {len(item.turns) for item in items} == {2}
    wanted = dict.fromkeys(("math", "reasoning", "coding"), public_data.either(published=10, twin=3))
    assert Counter(item.group for item in items if item.target) == wanted


@pytest.mark.parametrize(
    ("cell", "options"),
    [
        ("Rome\n\nParis\n \nOslo", ["Rome", "Paris", "Oslo"]),
        ("100, 1,000, 10,000", ["100", "1,000", "10,000"]),
        ("100,200,300", ["100", "200", "300"]),
    ],
)
def test_options_in_one_cell_keep_their_letters(cell, options):
    maker = ItemMaker(["q", "o", "a"], Roles(question="q", options=["o"], target="a"), "choice")
    item = maker.make("1", ["Which?", cell, "C"])
    assert (list(item.choices.values()), item.target) == (options, "C")


def test_a_context_in_several_parts_is_sent_whole():
    maker = ItemMaker(["q", "c"], Roles(question="q", context="c"), "text")
    assert maker.make("1", ["Who?", '["It rained.", "Bob did it."]']).fields["context"] == "It rained.\nBob did it."


def desk_export(asked, answered):
    rows = []
    for n in range(20):
        reply = f"Sorry for the trouble, Pat {n}. I looked into your case and passed it to a colleague today."
        rows.append([str(7000 + n), f"Question on order {n}", reply, f"Hi team, where is my lamp number {n} now?"])
    return Table(["Ticket #", "Title", answered, asked], rows)


@pytest.mark.parametrize("asked", ["Description", "Body", "Ticket body", "Customer message", "Comment", "Details"])
@pytest.mark.parametrize(
    "answered", ["Agent reply", "Response", "Resolution", "Answer", "Notes", "Agent comment", "Reply to customer"]
)
def test_a_help_desks_input_is_what_the_customer_wrote_and_not_the_longer_reply(asked, answered):
    table = desk_export(asked, answered)
    roles, task = guess_roles_and_task(table, task="open")
    assert roles.question == asked
    assert not any("taken for the question" in doubt for doubt in role_warnings(table, roles, task))


def test_replies_are_the_input_where_there_is_no_other_text_or_the_customer_wrote_them():
    rows = [["What did you think of the course this year, all in all?", f"It was {n} times too long"] for n in range(9)]
    assert guess_roles_and_task(Table(["Asked", "Response"], rows), task="open")[0].question == "Response"
    assert guess_roles_and_task(desk_export("Customer reply", "Notes"), task="open")[0].question == "Customer reply"
