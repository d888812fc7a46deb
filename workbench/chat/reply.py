"""What comes back from a model."""

import enum
from dataclasses import dataclass

from workbench.chat.parts import ToolCall
from workbench.chat.reasoning import without_reasoning


class Finish(enum.StrEnum):
    """Why a reply ended."""

    STOP = "stop"
    LENGTH = "length"
    REFUSED = "refused"


@dataclass(frozen=True, slots=True)
class Reply:
    """A model's words and its calls of tools, with why it ended and what it used."""

    text: str
    finish: Finish
    served_model: str | None = None
    input_tokens: int | None = None
    output_tokens: int | None = None
    cost: float | None = None
    seconds: float = 0
    created: float = 0
    tool_calls: tuple[ToolCall, ...] = ()
    cache_id: int | None = None  # set on a reply that is already stored
    reasoned: bool = False  # known only as it arrives

    @property
    def is_cut_off(self) -> bool:
        return self.finish is Finish.LENGTH

    @property
    def holds_only_thinking(self) -> bool:
        """Whether it reached its token limit before any answer."""
        return self.is_cut_off and not self.tool_calls and not without_reasoning(self.text)
