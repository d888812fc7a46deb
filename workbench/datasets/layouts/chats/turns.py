"""A conversation's lines as messages that a provider accepts."""

import itertools
from dataclasses import dataclass, field, replace

from workbench.chat import Image, Message, Part, Role, Text, ToolCall, ToolResult
from workbench.datasets.layouts.chats.log import Cells, Chat, Line

_NO_RESULT = "The log has no result for this call."


@dataclass(slots=True)
class Turn:
    """All that one side said before the other answered."""

    role: Role
    parts: list[Part]
    flaw: str = ""
    cells: Cells = field(default_factory=dict)

    @property
    def message(self) -> Message:
        """Its texts are joined, and come first."""
        text = "\n\n".join(part.text for part in self.parts if isinstance(part, Text))
        others = [part for part in self.parts if not isinstance(part, Text)]
        if self.role is not Role.USER:
            others = [part for part in others if not isinstance(part, Image)]  # providers take them only from users
        return Message(self.role, (Text(text), *others) if text else tuple(others))


def turns_of(chat: Chat, roles: dict[str, Role]) -> list[Turn]:
    """One who speaks twice running has one turn. Each call of a tool is followed by its result."""
    turns = _Turns()
    for line in chat.lines:
        role = roles[line.speaker]
        for part in line.parts:
            if isinstance(part, ToolResult):
                turns.add_result(part)
            elif isinstance(part, ToolCall):
                turns.add(Role.ASSISTANT, part, line)
            elif role is Role.USER or not isinstance(part, Image):
                turns.add(Role.ASSISTANT if role is Role.TOOL else role, part, line)
        if line.flaw:
            turns.add(role, None, line)
    return turns.all


class _Turns:
    def __init__(self) -> None:
        self.all: list[Turn] = []
        self._waiting: dict[str, str] = {}  # for each call that has no result yet: its id here, and in the log
        self._used: set[str] = set()
        self._numbers = itertools.count(1)

    def add(self, role: Role, part: Part | None, line: Line) -> None:
        if not self.all or self.all[-1].role is not role:
            self.all += [Turn(Role.TOOL, [ToolResult(id, _NO_RESULT)]) for id in self._waiting]
            self._waiting.clear()
            self.all.append(Turn(role, []))
        turn = self.all[-1]
        turn.flaw = turn.flaw or line.flaw
        turn.cells |= {column: cell for column, cell in line.cells.items() if cell.strip()}
        if part is not None:
            turn.parts.append(self._numbered(part) if isinstance(part, ToolCall) else part)

    def add_result(self, result: ToolResult) -> None:
        if not self._waiting:  # the log has lost the call, and a provider takes no result without one
            self.add(Role.ASSISTANT, ToolCall(result.call_id, "tool", "{}"), Line("", []))
        matching = (id for id, logged in self._waiting.items() if logged == result.call_id)
        id = next(matching, next(iter(self._waiting)))
        del self._waiting[id]
        self.all.append(Turn(Role.TOOL, [ToolResult(id, result.text)]))

    def _numbered(self, call: ToolCall) -> ToolCall:
        id = call.id
        while not id or id in self._used:
            id = f"call{next(self._numbers):05}"
        self._used.add(id)
        self._waiting[id] = call.id
        return replace(call, id=id)
