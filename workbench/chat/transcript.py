"""Messages as plain text for people, where they cannot be shown as a chat."""

from collections.abc import Sequence

from workbench.chat.message import Message, Role
from workbench.chat.parts import Part, ToolCall, ToolResult


def transcript_of(messages: Sequence[Message]) -> str:
    """Each message starts on a line of its own, with who wrote it."""
    lines = []
    for message in messages:
        words = without_speakers([message])
        lines.append(words if message.role is Role.TOOL else f"{message.role.capitalize()}: {words}")
    return "\n".join(lines)


def without_speakers(messages: Sequence[Message]) -> str:
    """Pictures, calls of tools and their results stand in square brackets."""
    parts = [part for message in messages for part in message.parts]
    return "\n".join(filter(None, map(_in_words, parts)))


def _in_words(part: Part) -> str:
    if isinstance(part, ToolCall):
        return f"[Calls the tool {part.text}]"
    if isinstance(part, ToolResult):
        return f"[The tool answers: {part.text}]"
    return part.text
