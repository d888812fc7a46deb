"""Puts a logged conversation into an order that a provider takes. No word and no picture of it is left out."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import replace

from workbench.chat import Conversation, Image, Message, Part, Role, Text, ToolCall, ToolResult

NO_RESULT = "(No result was recorded.)"
OPENING = "(The conversation begins.)"
SILENCE = "(No reply.)"


def with_calls_answered(conversation: Conversation, id_pattern: str) -> Conversation:
    """Each call of a tool gets an id of its own that matches the pattern, and one result straight after it."""
    messages = conversation.messages
    if all(message.is_plain and message.role is not Role.TOOL for message in messages):
        return conversation
    ids = _CallIds(id_pattern)
    unclaimed = _results_by_place(messages)
    answered: list[Message] = []
    for place, message in enumerate(messages):
        if message.role is Role.USER:
            answered.append(message)
            continue
        if message.role is Role.TOOL:
            for stray in unclaimed.pop(place, []):
                answered.append(Message.of(Role.USER, f"(A tool answered: {stray.text})"))
        else:
            answered += _with_results(message, place, unclaimed, ids)
        if message.pictures:  # only a user's message may hold them
            answered.append(Message(Role.USER, tuple(message.pictures)))
    return Conversation(tuple(answered), conversation.options)


def in_strict_turns(conversation: Conversation) -> Conversation:
    """The user opens, and the two sides then take turns. A later system message counts as the user's."""
    messages = conversation.messages
    ordered = [messages[0]] if conversation.has_system else []
    for message in messages[len(ordered) :]:
        role = Role.USER if message.role is Role.SYSTEM else message.role
        before = ordered[-1].role if ordered else Role.SYSTEM
        if role is before and role is not Role.TOOL:
            ordered[-1] = Message(role, (*ordered[-1].parts, *message.parts))
            continue
        if role is Role.ASSISTANT and before is Role.SYSTEM:
            ordered.append(Message.of(Role.USER, OPENING))
        elif role is Role.USER and before is Role.TOOL:
            ordered.append(Message.of(Role.ASSISTANT, SILENCE))
        ordered.append(Message(role, message.parts))
    return Conversation(tuple(ordered), conversation.options)


class _CallIds:
    """Those of one conversation."""

    def __init__(self, pattern: str) -> None:
        self._pattern = pattern
        self._taken: set[str] = set()
        self._numbers = itertools.count(1)

    def fitting(self, id: str) -> str:
        while id in self._taken or not re.fullmatch(self._pattern, id):
            id = f"call{next(self._numbers):05}"  # nine letters and digits, which every provider takes
        self._taken.add(id)
        return id


def _results_by_place(messages: Sequence[Message]) -> dict[int, list[ToolResult]]:
    results = {}
    for place, message in enumerate(messages):
        if message.role is Role.TOOL:
            results[place] = [_as_result(part) for part in message.parts if not isinstance(part, Image)]
    return results


def _as_result(part: Part) -> ToolResult:
    return part if isinstance(part, ToolResult) else ToolResult("", part.text)


def _with_results(message: Message, place: int, unclaimed: dict[int, list[ToolResult]], ids: _CallIds) -> list[Message]:
    parts: list[Text | ToolCall] = [part for part in message.parts if isinstance(part, Text)]
    results = []
    for call in message.tool_calls:
        id = ids.fitting(call.id)
        parts.append(replace(call, id=id, arguments=call.arguments or "{}"))
        results.append(Message(Role.TOOL, (ToolResult(id, _claim(call, place, unclaimed)),)))
    return [Message(message.role, tuple(parts)), *results] if parts else []


def _claim(call: ToolCall, place: int, unclaimed: dict[int, list[ToolResult]]) -> str:
    """The text of the first result after that place with the call's id. It answers no other call."""
    for later, results in unclaimed.items():
        for result in results:
            if later > place and result.call_id == call.id:
                results.remove(result)
                return result.text
    return NO_RESULT
