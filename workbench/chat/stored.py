"""Messages and calls of tools as JSON, for the workspace and its cache. None stands for an empty list."""

from collections.abc import Sequence

from pydantic import ConfigDict, TypeAdapter

from workbench.chat.message import Message
from workbench.chat.parts import ToolCall

_WHEN_NEEDED = ConfigDict(defer_build=True)
_MESSAGES = TypeAdapter(tuple[Message, ...], config=_WHEN_NEEDED)
_TOOL_CALLS = TypeAdapter(tuple[ToolCall, ...], config=_WHEN_NEEDED)


def dump_messages(messages: Sequence[Message]) -> str | None:
    return _MESSAGES.dump_json(tuple(messages)).decode() if messages else None


def load_messages(stored: str | None) -> tuple[Message, ...]:
    return _MESSAGES.validate_json(stored) if stored else ()


def dump_tool_calls(calls: Sequence[ToolCall]) -> str | None:
    return _TOOL_CALLS.dump_json(tuple(calls)).decode() if calls else None


def load_tool_calls(stored: str | None) -> tuple[ToolCall, ...]:
    return _TOOL_CALLS.validate_json(stored) if stored else ()
