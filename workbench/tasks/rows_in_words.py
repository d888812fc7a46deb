"""A row for people to read, where some of its cells hold conversations, pictures or tools as JSON."""

from collections.abc import Callable, Sequence

from pydantic import ValidationError

from workbench.chat import Image, Message, Role, Text
from workbench.chat.stored import load_messages, load_pictures, load_tool_calls, load_tools
from workbench.datasets import RECORDED_TOOL_CALLS, Roles
from workbench.system.text.phrases import count
from workbench.tasks.enclosures import enclosures_in, recorded_reply_in


class RowsInWords:
    """For the rows of one table."""

    def __init__(self, columns: Sequence[str], roles: Roles) -> None:
        self._columns = columns
        self._roles = roles
        spellers: dict[str | None, Callable[[str], str]] = {
            roles.history: _earlier_messages,
            roles.attachment: _names_of_pictures,
            roles.tools: _names_of_tools,
            RECORDED_TOOL_CALLS: _names_of_calls,
        }
        self._spellers = {place: spellers[name] for place, name in enumerate(columns) if name in spellers}
        self.coded_places = set(self._spellers)
        self.picture_place = columns.index(roles.attachment) if roles.attachment else None

    def cells(self, row: Sequence[str]) -> list[str]:
        cells = list(row)
        for place, spell in self._spellers.items():
            try:
                cells[place] = spell(row[place].strip())
            except ValidationError:
                cells[place] = "Cannot be read"
        return cells

    def pictures(self, row: Sequence[str]) -> tuple[Image, ...]:
        try:
            return () if self.picture_place is None else load_pictures(row[self.picture_place].strip())
        except ValidationError:
            return ()

    def chat(self, row: Sequence[str]) -> list[Message]:
        """What came before, the item's own message, and what the log answered, if it did."""
        cells = dict(zip(self._columns, row, strict=True))
        enclosures = enclosures_in(cells, self._roles)
        question = Text(cells[self._roles.question] if self._roles.question else "")
        messages = [*enclosures.history, Message(Role.USER, (question, *enclosures.pictures))]
        if reply := recorded_reply_in(cells):
            messages.append(Message(Role.ASSISTANT, (*reply.tool_calls, Text(reply.text))))
        return messages


def _earlier_messages(cell: str) -> str:
    messages = [message for message in load_messages(cell) if message.role is not Role.SYSTEM]
    return count(len(messages), "message") if messages else ""


def _names_of_pictures(cell: str) -> str:
    return ", ".join(picture.name for picture in load_pictures(cell))


def _names_of_tools(cell: str) -> str:
    return ", ".join(tool.name for tool in load_tools(cell))


def _names_of_calls(cell: str) -> str:
    return ", ".join(call.name for call in load_tool_calls(cell))
