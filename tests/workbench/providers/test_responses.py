"""The second protocol, at a provider that gives its reasoning models tools in no other way."""

import pytest

from tests.support.experiments import design_for, model_at
from tests.support.stand_ins.server import able, error, response
from tests.support.stored import statuses
from workbench.chat import CallOptions, Conversation, Finish, Image, Tool
from workbench.providers import Model, Price
from workbench.providers.notes import AskedByResponses, SettingLeftOut
from workbench.providers.protocols.by_path import protocol_at
from workbench.providers.protocols.failures import Action
from workbench.providers.protocols.interface import RESPONSES
from workbench.runs.errands import ask_once
from workbench.system.progress import Progress

LOOKUP = Tool(name="lookup", result="Sent.")
THOUGHT = {"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": "sealed"}
CALL = {"type": "function_call", "call_id": "call_1", "name": "lookup", "arguments": "{}"}
NO_TOOLS = "Function tools with reasoning_effort are not supported in /v1/chat/completions. Use /v1/responses."


def fussy(answer):
    def checked(seen):
        if "tools" in seen.body and not seen.is_responses:
            return error(400, NO_TOOLS, param="reasoning_effort")
        if "temperature" in seen.body:
            return error(400, "Not with this model.", param="temperature")
        return answer(seen)

    return checked


def agent(seen):
    has_result = seen.messages[-1].get("type") == "function_call_output"
    return "A" if has_result or "tools" not in seen.body else response(THOUGHT, CALL)


@pytest.fixture
def reasoner(provider):
    provider.answer = provider.answer_in_batch = fussy(agent)
    provider.answer_probe = fussy(able)
    return provider


def test_a_model_that_is_known_to_reason_gets_its_tools_and_its_reasoning_back(workspace, reasoner, run):
    model = model_at(reasoner, provider="openai", reasoning_effort="high", seed=1, price=Price(input=1, output=1))
    id, ending = run(design_for(workspace, [model], items=1, tools=[LOOKUP]))
    assert ending.reason == "done" and all(seen.is_responses for seen in reasoner.probes + reasoner.seen)
    last = reasoner.seen[-1].body
    assert last["input"][1:] == [
        THOUGHT,
        CALL,
        {"type": "function_call_output", "call_id": "call_1", "output": "Sent."},
    ]
    assert (last["store"], last["reasoning"], last["max_output_tokens"]) == (False, {"effort": "high"}, 8192)
    assert last["tools"][0]["strict"] is False and "seed" not in last
    stored = workspace.runs.get(id)
    assert AskedByResponses(model="test-model") in stored.notes
    assert SettingLeftOut(model="test-model", setting="seed") in stored.notes
    assert stored.spent == pytest.approx(5 * 25e-6)


@pytest.mark.parametrize("preset", ["openai", "other"])
@pytest.mark.parametrize("batch", [False, True])
def test_the_need_for_it_is_learnt_from_the_first_refusal(workspace, reasoner, run, preset, batch):
    model = model_at(reasoner, provider=preset, batch=batch)
    id, ending = run(design_for(workspace, [model], items=2, tools=[LOOKUP]))
    assert ending.reason == "done" and not statuses(workspace, id)["failed"]
    assert {trial.response for trial in workspace.reading.all(id)} == {"A"}
    assert sum(not seen.is_responses for seen in reasoner.probes + reasoner.seen) == 1
    assert {batch["endpoint"] for batch in reasoner.batches.values()} == ({RESPONSES} if batch else set())


def test_the_effort_is_never_dropped_to_get_tools_through(workspace, reasoner, run):
    run(design_for(workspace, [model_at(reasoner, reasoning_effort="high")], items=1, tools=[LOOKUP]))
    assert [seen.body["reasoning"] for seen in reasoner.seen] == [{"effort": "high"}] * 4


def test_calls_without_tools_stay_with_chat_completions(workspace, reasoner, run):
    run(design_for(workspace, [model_at(reasoner, provider="openai", reasoning_effort="high")], items=1))
    assert reasoner.seen and not any(seen.is_responses for seen in reasoner.seen)


def test_it_carries_pictures_and_a_schema(workspace, services, reasoner):
    schema = {
        "type": "object",
        "properties": {"a": {"type": "string"}},
        "required": ["a"],
        "additionalProperties": False,
    }
    asked = Conversation.of("Look.").with_pictures([Image("a.png", "1", "image/png", 8, 8, b"abc")])
    model = model_at(reasoner, provider="openai", reasoning_effort="low")
    ask_once(
        workspace, services, model, asked.with_options(CallOptions(tools=[LOOKUP], reply_schema=schema)), Progress()
    )
    [seen] = reasoner.seen
    assert seen.pictures == ["data:image/png;base64,YWJj"]
    assert seen.body["text"] == {"format": {"type": "json_schema", "name": "reply", "schema": schema, "strict": True}}


@pytest.mark.parametrize(
    ("document", "expected"),
    [
        (response("Half", status="incomplete", incomplete_details={"reason": "max_output_tokens"}), Finish.LENGTH),
        (response(status="incomplete", incomplete_details={"reason": "content_filter"}), Finish.REFUSED),
        (response({"type": "message", "content": [{"type": "refusal", "refusal": "No."}]}), Finish.REFUSED),
        (response("Half", status="failed", error={"code": "server_error", "message": "Oops."}), Action.RETRY),
        (response("Half", status="cancelled"), Action.RETRY),
        (response({"type": "function_call"}), Action.RETRY),
        ({"output": None}, Action.RETRY),
        ("<html>", Action.RETRY),
        (response({"type": "image_generation_call"}), Action.FAIL_TRIAL),
    ],
)
def test_each_ending_is_told_apart(document, expected):
    result = protocol_at(RESPONSES).read(Model(model="any"), 200, document, headers={}, settings=["tools"])
    assert (result.finish if isinstance(expected, Finish) else result.action) is expected
