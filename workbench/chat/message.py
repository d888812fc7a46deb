"""One turn of a conversation."""

import enum
from dataclasses import dataclass

from workbench.chat.parts import Image, Part, Text, ToolCall, ToolResult


class Role(enum.StrEnum):
    """Who a message is from."""

    SYSTEM = "system"
    USER = "user"
    ASSISTANT = "assistant"
    TOOL = "tool"


@dataclass(frozen=True, slots=True)
class Message:
    """What one side says before the other answers."""

    role: Role
    parts: tuple[Part, ...]

    @classmethod
    def of(cls, role: Role, text: str) -> "Message":
        return cls(role, (Text(text),))

    @property
    def text(self) -> str:
        """Its words, without its pictures and its calls of tools."""
        return "\n\n".join([part.text for part in self.parts if isinstance(part, Text | ToolResult)])

    @property
    def tool_calls(self) -> list[ToolCall]:
        return [part for part in self.parts if isinstance(part, ToolCall)]

    @property
    def pictures(self) -> list[Image]:
        return [part for part in self.parts if isinstance(part, Image)]

    @property
    def shown(self) -> str:
        """Every part in words, each on its own line."""
        return "\n".join(part.text for part in self.parts if part.text)

    @property
    def is_plain(self) -> bool:
        return len(self.parts) == 1 and isinstance(self.parts[0], Text)

    def with_text(self, text: str) -> "Message":
        """With these words in place of its own. Its other parts stay."""
        others = [part for part in self.parts if not isinstance(part, Text)]
        return Message(self.role, (Text(text), *others))
