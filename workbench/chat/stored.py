"""The values of this package as JSON, for a dataset's cells, the workspace and its cache. None stands for nothing."""

from collections.abc import Sequence

from pydantic import ConfigDict, TypeAdapter

from workbench.chat.enclosures import NO_ENCLOSURES, Enclosures
from workbench.chat.message import Message
from workbench.chat.options import Tool
from workbench.chat.parts import Image, ToolCall

_WHEN_NEEDED = ConfigDict(defer_build=True)
_MESSAGES = TypeAdapter(tuple[Message, ...], config=_WHEN_NEEDED)
_TOOL_CALLS = TypeAdapter(tuple[ToolCall, ...], config=_WHEN_NEEDED)
_PICTURES = TypeAdapter(tuple[Image, ...], config=_WHEN_NEEDED)
_TOOLS = TypeAdapter(tuple[Tool, ...], config=_WHEN_NEEDED)
_ENCLOSURES: TypeAdapter[Enclosures | None] = TypeAdapter(Enclosures | None, config=_WHEN_NEEDED)


def dump_messages(messages: Sequence[Message]) -> str | None:
    return _MESSAGES.dump_json(tuple(messages)).decode() if messages else None


def load_messages(stored: str | None) -> tuple[Message, ...]:
    return _MESSAGES.validate_json(stored) if stored else ()


def dump_tool_calls(calls: Sequence[ToolCall]) -> str | None:
    return _TOOL_CALLS.dump_json(tuple(calls)).decode() if calls else None


def load_tool_calls(stored: str | None) -> tuple[ToolCall, ...]:
    return _TOOL_CALLS.validate_json(stored) if stored else ()


def dump_pictures(pictures: Sequence[Image]) -> str | None:
    return _PICTURES.dump_json(tuple(pictures)).decode() if pictures else None


def load_pictures(stored: str | None) -> tuple[Image, ...]:
    return _PICTURES.validate_json(stored) if stored else ()


def load_tools(stored: str | None) -> tuple[Tool, ...]:
    """In our shape, OpenAI's or Anthropic's."""
    return _TOOLS.validate_json(stored) if stored else ()


def dump_enclosures(enclosures: Enclosures) -> str | None:
    return _ENCLOSURES.dump_json(enclosures).decode() if enclosures else None


def load_enclosures(stored: str | None) -> Enclosures:
    return (stored and _ENCLOSURES.validate_json(stored)) or NO_ENCLOSURES
