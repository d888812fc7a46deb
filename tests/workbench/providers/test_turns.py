"""Logged conversations go to each provider in the order and with the fields that it demands."""

import itertools
import re

import pytest

from tests.support.experiments import design_for, model_at
from tests.support.stand_ins.server import completion, error
from tests.support.stored import statuses
from workbench.chat import CallOptions, Conversation, Image, Message, Role, Tool, ToolCall, ToolResult
from workbench.runs.errands import ask_once
from workbench.system.progress import Progress

LOOKUP = Tool(name="lookup", result="Sent.")
UNTIDY = [
    Message.of(Role.ASSISTANT, "Welcome."),
    Message.of(Role.USER, "Hello."),
    Message.of(Role.USER, "Order 7?"),
    Message(Role.ASSISTANT, (ToolCall("toolu_01", "lookup", ""), ToolCall("toolu_02", "lookup", "{}"))),
    Message.of(Role.USER, "Hurry."),
    Message(Role.TOOL, (ToolResult("toolu_01", "Found"),)),
    Message(Role.TOOL, (ToolResult("unknown", "Stray"),)),
    Message(Role.ASSISTANT, (ToolCall("toolu_01", "lookup", "{}"),)),
    Message(Role.TOOL, (ToolResult("toolu_01", "Again"),)),
]


@pytest.fixture
def sent(workspace, services, server):
    def ask(provider, history=UNTIDY, **options):
        conversation = Conversation.of("Well?", "Be kind.", history).with_options(CallOptions(**options))
        ask_once(workspace, services, model_at(server, provider=provider), conversation, Progress())
        return server.seen[-1]

    return ask


def roles_in(seen):
    return "".join(message["role"][0] for message in seen.messages)


def test_every_call_has_its_own_result_straight_after_it_and_nothing_is_lost(sent):
    seen = sent("other")
    assert roles_in(seen) == "sauuattuuatu"
    ids = [call["id"] for message in seen.messages for call in message.get("tool_calls", [])]
    results = {message["tool_call_id"]: message["content"] for message in seen.messages if message["role"] == "tool"}
    assert [results[id] for id in ids] == ["Found", "(No result was recorded.)", "Again"]
    assert "Stray" in seen.messages[8]["content"]


def test_mistral_gets_strict_turns_and_its_own_kind_of_ids(sent):
    seen = sent("mistral")
    assert roles_in(seen) == "suauattauatau" and seen.messages[3]["content"] == "Hello.\n\nOrder 7?"
    ids = [call["id"] for message in seen.messages for call in message.get("tool_calls", [])]
    assert ids == [message["tool_call_id"] for message in seen.messages if message["role"] == "tool"]
    assert len(set(ids)) == 3 and all(re.fullmatch("[A-Za-z0-9]{9}", id) for id in ids)


def test_a_picture_from_the_assistant_is_not_lost(sent):
    shown = Message(Role.ASSISTANT, (Image("a.png", "1", "image/png", 8, 8, b"abc"),))
    assert sent("other", [Message.of(Role.USER, "Show me."), shown]).pictures == [{"url": "data:image/png;base64,YWJj"}]


@pytest.mark.parametrize(("provider", "status"), [("llamacpp", 500), ("vllm", 400)])
def test_a_template_that_needs_strict_turns_gets_them(server, sent, provider, status):
    def answer(seen):
        is_repeated = any(before == after for before, after in itertools.pairwise(roles_in(seen)))
        return error(status, "Roles must alternate.") if is_repeated else "OK"

    server.answer = answer
    assert roles_in(sent(provider, UNTIDY[:3])) == "suau" and len(server.seen) == 2


def test_imported_calls_get_the_dummies_of_gemini_and_deepseek_and_no_other_provider_gets_any(sent):
    first, second = next(message["tool_calls"] for message in sent("gemini").messages if "tool_calls" in message)
    assert first["extra_content"] == {"google": {"thought_signature": "skip_thought_signature_validator"}}
    assert "extra_content" not in second
    assert all(message["reasoning_content"] for message in sent("deepseek").messages if message["role"] == "assistant")
    assert not re.search("extra_content|reasoning_", str(sent("other").body))


@pytest.mark.parametrize(
    ("provider", "back"),
    [("gemini", {"SIGNED"}), ("deepseek", {"THOUGHT"}), ("other", {"SIGNED", "THOUGHT"}), ("groq", set())],
)
def test_what_a_provider_wants_back_with_its_own_call_is_carried(workspace, server, run, provider, back):
    signature = {"google": {"thought_signature": "SIGNED"}}
    call = {"id": "c", "function": {"name": "lookup", "arguments": "{}"}, "extra_content": signature}
    calling = completion(None, tool_calls=[call], reasoning_content="THOUGHT")
    server.answer = lambda seen: "A" if seen.messages[-1]["role"] == "tool" else calling
    run(design_for(workspace, [model_at(server, provider=provider)], items=1, tools=[LOOKUP]))
    assert roles_in(server.seen[-1]) == "uat"
    assert set(re.findall("SIGNED|THOUGHT", str(server.seen[-1].body))) == back


def test_a_schema_is_strict_where_it_must_be_or_can_be(sent):
    inner = {"type": "object", "properties": {"a": {"type": "string"}}}
    loose = {"type": "object", "properties": {"list": {"type": "array", "items": inner}}}
    closed = inner | {"required": ["a"], "additionalProperties": False}

    def format_at(provider, schema):
        return sent(provider, [], reply_schema=schema).body["response_format"]["json_schema"]

    anthropics = format_at("anthropic", loose)
    assert anthropics["strict"] and anthropics["schema"]["properties"]["list"]["items"]["additionalProperties"] is False
    assert format_at("openai", loose) == {"name": "reply", "schema": loose} and "additionalProperties" not in inner
    assert format_at("openai", closed)["strict"] and "strict" not in format_at("other", closed)


@pytest.mark.parametrize(("read", "reason"), [(4096, "model"), (6100, "done")])
def test_a_reply_to_a_prompt_that_ollama_cut_is_not_graded(workspace, server, run, read, reason):
    server.answer = lambda seen: completion("A", usage=(read, 1))
    wordings = {"Long": "Think. " * 3000 + "{{ question }} {{ options }}"}
    id, ending = run(design_for(workspace, [model_at(server, provider="ollama")], wordings=wordings))
    assert ending.reason == reason and workspace.trials.has_replies(id) == (reason == "done")
    if reason == "model":
        assert "Raise the context length" in ending.text and statuses(workspace, id)["pending"] == 18
