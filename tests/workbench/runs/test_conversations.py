"""A conversation keeps its parts and its options from the variant to the provider, the store and the cache."""

import json

from tests.support.experiments import design_for, model_at
from tests.support.stand_ins.server import completion, error
from workbench.chat import CallOptions, Conversation, Message, Role, Text, Tool, ToolCall, ToolResult
from workbench.experiments.design import Variant
from workbench.experiments.plan import plan_of
from workbench.prompts import Template
from workbench.runs.errands import ask_once
from workbench.system.progress import Progress

REFUND = Tool(name="refund", parameters={"type": "object", "properties": {"order": {"type": "string"}}})
CALL = {"id": "c1", "type": "function", "function": {"name": "refund", "arguments": '{"order": "7"}'}}
SCHEMA = {"type": "object", "properties": {"sum": {"type": "number"}}}


def with_options(design, *options):
    wording = design.variants[0].template
    return design.but(variants=[Variant(name=f"V{n}", template=wording, options=own) for n, own in enumerate(options)])


def calls_a_tool(seen):
    return completion(None, finish="tool_calls", tool_calls=[CALL]) if "tools" in seen.body else "4"


def test_each_variant_sends_its_own_options_and_a_call_of_a_tool_is_stored_and_reused(workspace, server, run):
    server.answer = calls_a_tool
    design = design_for(workspace, [model_at(server)], items=3)
    design = with_options(design, CallOptions(tools=[REFUND]), CallOptions(reply_schema=SCHEMA))
    first, ending = run(design)
    assert ending.reason == "done"
    offered = [seen.body["tools"][0]["function"] for seen in server.seen if "tools" in seen.body]
    assert offered == [{"name": "refund", "description": "", "parameters": REFUND.parameters}] * 3
    formats = [seen.body["response_format"] for seen in server.seen if "tools" not in seen.body]
    assert [each["json_schema"]["schema"] for each in formats] == [SCHEMA] * 3

    again, _ = run(design.but(repeats=2))
    assert len(server.seen) == 12
    for id in (first, again):
        for trial in workspace.reading.all(id):
            assert trial.tool_calls == ((ToolCall("c1", "refund", '{"order": "7"}'),) if trial.variant == 0 else ())


def test_tools_are_never_dropped_to_get_a_call_through(workspace, server, run):
    server.answer = lambda seen: error(400, "No tools here.", param="tools") if "tools" in seen.body else "4"
    design = with_options(design_for(workspace, [model_at(server)], items=3), CallOptions(tools=[REFUND]))
    id, ending = run(design)
    assert ending.reason == "model" and "No tools here." in ending.text
    assert all("tools" in seen.body for seen in server.seen) and not workspace.trials.has_replies(id)


def test_earlier_calls_and_results_go_over_the_wire_in_their_places(workspace, services, server):
    history = [
        Message.of(Role.USER, "Refund order 7."),
        Message(Role.ASSISTANT, (Text("At once."), ToolCall("c1", "refund", '{"order": "7"}'))),
        Message(Role.TOOL, (ToolResult("c1", "Sent"),)),
    ]
    ask_once(workspace, services, model_at(server), Conversation.of("Thanks", "Be kind.", history), Progress())
    assert server.seen[0].body["messages"] == [
        {"role": "system", "content": "Be kind."},
        {"role": "user", "content": "Refund order 7."},
        {"role": "assistant", "content": "At once.", "tool_calls": [CALL]},
        {"role": "tool", "tool_call_id": "c1", "content": "Sent"},
        {"role": "user", "content": "Thanks"},
    ]


def test_arguments_that_come_as_an_object_are_kept_as_json(workspace, services, server):
    odd = {"function": {"name": "refund", "arguments": {"order": "é"}}}
    server.answer = lambda seen: completion("", tool_calls=[odd])
    asked = Conversation.of("Refund it.").with_options(CallOptions(tools=[REFUND]))
    [call] = ask_once(workspace, services, model_at(server), asked, Progress()).tool_calls
    assert (call.id, json.loads(call.arguments)) == ("call_1", {"order": "é"})


def test_a_run_knows_the_version_of_each_saved_prompt(workspace, server, run):
    prompt = workspace.templates.add("Desk", Template(user="{{ question }}"))
    design = design_for(workspace, [model_at(server)], items=2)
    design = design.but(variants=[design.variants[1], Variant(name="Mine", template=Template(), link=prompt)])
    first, _ = run(design)
    workspace.templates.save(prompt, Template(user="Now: {{ question }}"))
    second, _ = run(design)
    versions = [plan_of(workspace.runs.get(id)).prompt_versions for id in (first, second)]
    assert [{name: (own.prompt, own.number) for name, own in each.items()} for each in versions] == [
        {"Mine": (prompt, 1)},
        {"Mine": (prompt, 2)},
    ]
