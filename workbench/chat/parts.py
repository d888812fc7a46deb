"""The pieces that a message is made of."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Text:
    """Words, as they were written."""

    text: str
    kind: Literal["text"] = "text"


@dataclass(frozen=True, slots=True)
class ToolCall:
    """A model's request to use a tool. Tonebench never carries one out."""

    id: str
    name: str
    arguments: str  # as the model wrote them, which should be a JSON object and may not be
    kind: Literal["tool_call"] = "tool_call"

    @property
    def text(self) -> str:
        return f"{self.name}({self.arguments})"


@dataclass(frozen=True, slots=True)
class ToolResult:
    """What a tool gave back, for the call with that id."""

    call_id: str
    text: str
    kind: Literal["tool_result"] = "tool_result"


Part = Text | ToolCall | ToolResult
