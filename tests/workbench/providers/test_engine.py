"""The built-in engine with real models."""

import json

import pytest

from workbench.chat import CallOptions, Conversation, Tool
from workbench.providers import Model
from workbench.providers.builtin import engine
from workbench.providers.builtin.context import ContextLimits
from workbench.runs.errands import ask_once
from workbench.starters.ready_made import SMALLEST_MODEL, USUAL_MODEL
from workbench.system.errors import UserError
from workbench.system.progress import Progress

ORDER = {"type": "object", "properties": {"order": {"type": "integer"}}, "required": ["order"]}
LOOKUP = CallOptions(tools=[Tool(name="lookup", description="Tells where an order is.", parameters=ORDER)])


@pytest.fixture
def ask(workspace, services):
    def once(name, text, options=None):
        conversation = Conversation.of(text).with_options(options or CallOptions())
        model = Model(model=name, provider="builtin", max_tokens=30)
        return ask_once(workspace, services, model, conversation, Progress())

    return once


def test_granite_calls_a_tool_and_keeps_to_a_schema(ask):
    [call] = ask(USUAL_MODEL, "Where is order 77?", LOOKUP).tool_calls
    assert (call.name, json.loads(call.arguments)) == ("lookup", {"order": 77})
    assert json.loads(ask(USUAL_MODEL, "Repeat: order 77.", CallOptions(reply_schema=ORDER)).text) == {"order": 77}


def test_the_context_grows_for_a_long_prompt_as_far_as_the_model_allows(ask, monkeypatch):
    monkeypatch.setattr(engine, "FIRST_CONTEXT", 256)
    assert ask(SMALLEST_MODEL, "Hello there. " * 100).input_tokens > 300
    with pytest.raises(UserError, match=r"has 9,0\d\d tokens, and the model's context holds only 8,192"):
        ask(SMALLEST_MODEL, "Hello there. " * 3000)


def test_the_context_keeps_within_the_memory():
    limits = ContextLimits(trained=131_072, bytes_a_token=100_000)
    assert limits.context_for(20_000, memory=1e12) == 32_768
    assert limits.context_for(20_000, memory=2.1e9) == 20_480
    assert limits.context_for(20_000, memory=0) == 4096
