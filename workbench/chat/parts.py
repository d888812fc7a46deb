"""The pieces that a message is made of."""

import hashlib
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

_PIXELS_A_TOKEN = 750
_FEWEST_TOKENS = 85


@dataclass(frozen=True, slots=True)
class Text:
    """Words, as they were written."""

    text: str
    kind: Literal["text"] = "text"


@dataclass(frozen=True, slots=True)
class Image:
    """A picture. The workspace keeps its bytes once, under `digest`, and they are put here only to be sent or shown."""

    name: str
    digest: str
    media_type: str
    width: int
    height: int
    data: Annotated[bytes, Field(exclude=True)] = field(default=b"", compare=False, repr=False)
    kind: Literal["image"] = "image"

    @property
    def text(self) -> str:
        return f"[Picture: {self.name}]"

    @property
    def tokens(self) -> int:
        """An estimate, by Anthropic's rule. Other providers come to about as much."""
        return max(_FEWEST_TOKENS, self.width * self.height // _PIXELS_A_TOKEN)


@dataclass(frozen=True, slots=True)
class ToolCall:
    """A model's request to use a tool. Tonebench never carries one out."""

    id: str
    name: str
    arguments: str  # as the model wrote them, which should be a JSON object and may not be
    carried: str = ""  # JSON that its provider wants back with it, such as a signature of its reasoning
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


Part = Text | Image | ToolCall | ToolResult


def digest_of(content: bytes) -> str:
    """The name under which a picture or a document is kept."""
    return hashlib.blake2b(content, digest_size=16).hexdigest()
