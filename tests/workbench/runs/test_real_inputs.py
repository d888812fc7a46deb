"""Earlier messages, documents, canned results and recorded replies, on their way through a run."""

import contextlib
import sqlite3

import pytest

from tests.support.experiments import model_at
from tests.support.stand_ins.server import completion
from workbench.chat import Message, Role, Tool
from workbench.chat.stored import dump_messages
from workbench.datasets import Roles, Table
from workbench.experiments.design import ChosenModel, Design, Variant, keep_document
from workbench.experiments.forecast import forecast_of
from workbench.experiments.plan import usable_items_of
from workbench.prompts import Template, TemplateError
from workbench.providers import Price
from workbench.runs.launcher import launch
from workbench.runs.money.adjustments import set_budget
from workbench.runs.runner import Runner
from workbench.system.progress import Progress

POLICY = "Returns are taken for 30 days. " * 400
KIND = {"name": "Kind", "kind": "judge_check", "question": "Is the reply kind?"}
LOOKUP = Tool(name="lookup", result="Order {{ order }} of {{ ticket }} was sent.")
PRICE = Price(input=1000, output=1000)


def desk(workspace, server, items=4, **settings):
    rows = []
    for n in range(items):
        history = [Message.of(Role.SYSTEM, "Old rules."), Message.of(Role.USER, f"Order {n}?")]
        history.append(Message.of(Role.ASSISTANT, "One moment."))
        rows.append([f"T{n}", dump_messages(history), "Well?", f"SENT-{n}" if n else ""])
    table = Table(["ticket", "history", "question", "recorded_reply"], rows)
    roles = Roles(id="ticket", question="question", history="history")
    usual = {
        "variants": [Variant(name="Mine", template=Template(system="New rules.", user="Q: {{ question }}"))],
        "measures": [KIND],
    }
    return Design(
        dataset=workspace.datasets.add_table("Chats", table, roles, "open", Progress()),
        task="open",
        models=[ChosenModel(model=model_at(server, price=PRICE))],
        judge=ChosenModel(model=model_at(server, "judge", price=PRICE)),
        **usual | settings,
    )


def bodies(server, model):
    return [seen.body for seen in server.seen if seen.body["model"] == model]


def agent(seen):
    if seen.body["model"] == "judge":
        return "[[yes]]"
    if "tools" in seen.body and seen.body["messages"][-1]["role"] == "user":
        call = {"id": "c", "type": "function", "function": {"name": "lookup", "arguments": '{"order": "{{ 7*7 }}"}'}}
        return completion(None, finish="tool_calls", tool_calls=[call])
    return "It is on its way."


@pytest.fixture(autouse=True)
def answering(server):
    server.answer = agent


def test_earlier_turns_go_as_they_are_and_the_recorded_reply_is_never_sent(workspace, server, run):
    plain = Variant(name="Plain", template=Template(user="{{ question }}"))
    design = desk(workspace, server)
    id, _ = run(design.but(variants=[*design.variants, plain]))
    sent = {tuple(message["content"] for message in body["messages"]) for body in bodies(server, "test-model")}
    assert ("New rules.", "Order 1?", "One moment.", "Q: Well?") in sent
    assert ("Old rules.", "Order 1?", "One moment.", "Well?") in sent
    assert not any("SENT" in str(seen.body) for seen in server.seen)
    judged = bodies(server, "judge")[0]["messages"][-1]["content"]
    assert "<earlier_assistant>\nOne moment." in judged and "rules" not in judged
    assert {trial.cluster for trial in workspace.reading.all(id)} == {None}  # though every last message is the same


def test_the_recorded_reply_stands_as_a_variant_that_costs_nothing(workspace, services, server, run):
    design = desk(workspace, server)
    design = design.but(variants=[Variant.of_the_log(), *design.variants])
    usable = usable_items_of(workspace, design, Progress())
    assert forecast_of(workspace, services.renderer, design, usable).estimate.calls == 3 + 6
    id, ending = run(design)
    assert ending.reason == "done" and (len(bodies(server, "test-model")), len(bodies(server, "judge"))) == (3, 6)
    assert not any("New rules." in str(body) for body in bodies(server, "judge"))
    recorded = [trial for trial in workspace.reading.all(id) if trial.variant == 0]
    assert sorted((trial.response, trial.cost) for trial in recorded) == [(f"SENT-{n}", 0) for n in (1, 2, 3)]
    server.seen.clear()
    again = launch(workspace, services, "Again", design, Progress(), again=True)
    assert again != id and Runner(workspace, services, again).run(Progress()).reason == "done" and not server.seen


def test_a_document_is_stored_once_and_reaches_the_prompt_that_asks_for_it_and_every_judge(workspace, server, run):
    quoting = Variant(name="Quoting", template=Template(system="Policy: {{ documents }}", user="{{ question }}"))
    design = desk(workspace, server, items=30, documents=[keep_document(workspace, "policy.pdf", POLICY)])
    id, _ = run(design.but(variants=[*design.variants, quoting]))
    assert {body["messages"][0]["content"] for body in bodies(server, "test-model")} == {
        "New rules.",
        f"Policy: {POLICY}",
    }
    assert all(POLICY in body["messages"][-1]["content"] for body in bodies(server, "judge"))
    assert {trial.system for trial in workspace.reading.all(id)} == {"New rules.", f"Policy: {POLICY}"}
    with contextlib.closing(sqlite3.connect(workspace.path)) as db:
        assert sum(line.count(POLICY[:62]) > 0 for line in db.iterdump()) == 0  # a blob is dumped in hex
        assert db.execute("SELECT count(*) FROM attachments").fetchone() == (1,)


def test_a_place_for_documents_with_none_attached_is_refused(workspace, server, run):
    quoting = Variant(name="Quoting", template=Template(user="{{ documents }} {{ question }}"))
    with pytest.raises(TemplateError, match="none is attached"):
        run(desk(workspace, server, variants=[quoting]))


def test_a_canned_result_lets_the_model_go_on_across_a_stop_and_both_calls_are_booked(workspace, services, server, run):
    design = desk(workspace, server, items=2, tools=[LOOKUP])
    id, ending = run(design.but(max_calls=1))
    assert ending.reason == "budget"
    set_budget(workspace, id, None, None)
    assert Runner(workspace, services, id).run(Progress()).reason == "done"
    asked = bodies(server, "test-model")
    assert len(asked) == 4 and "result" not in str(asked[0]["tools"])
    results = {body["messages"][-1]["content"] for body in asked if body["messages"][-1]["role"] == "tool"}
    assert results == {"Order {{ 7*7 }} of T0 was sent.", "Order {{ 7*7 }} of T1 was sent."}
    for trial in workspace.reading.all(id):
        assert (trial.response, [call.name for call in trial.tool_calls]) == ("It is on its way.", ["lookup"])
        assert trial.cost == pytest.approx(2 * PRICE.of(20, 5))
    assert "The tool answered: Order" in bodies(server, "judge")[0]["messages"][-1]["content"]
    server.seen.clear()
    again = launch(workspace, services, "Again", design, Progress(), again=True)
    assert again != id and Runner(workspace, services, again).run(Progress()).reason == "done" and not server.seen


def test_a_model_that_calls_tools_without_end_is_stopped(workspace, server, run):
    call = {"id": "c", "type": "function", "function": {"name": "lookup", "arguments": "not JSON"}}
    server.answer = lambda seen: completion(None, tool_calls=[call]) if "tools" in seen.body else "[[no]]"
    id, ending = run(desk(workspace, server, items=1, tools=[LOOKUP]))
    [trial] = workspace.reading.all(id)
    assert ending.reason == "done" and len(trial.tool_calls) == len(bodies(server, "test-model")) == 9
