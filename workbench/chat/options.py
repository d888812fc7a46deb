"""What a call offers the model besides its messages."""

from typing import Any

from pydantic import Field

from workbench.system.records import Strict


class Tool(Strict):
    """Something that a model may ask to use. `parameters` is a JSON schema of its arguments."""

    name: str = Field(pattern=r"^[A-Za-z0-9_-]{1,64}$")
    description: str = ""
    parameters: dict[str, Any] = {"type": "object", "properties": {}}


class CallOptions(Strict):
    """The tools on offer, and the JSON schema that the reply must follow. They are never dropped from a call."""

    tools: tuple[Tool, ...] = ()
    reply_schema: dict[str, Any] | None = None

    def __bool__(self) -> bool:
        return bool(self.tools) or self.reply_schema is not None

    def __hash__(self) -> int:
        return hash(tuple(tool.name for tool in self.tools))


NO_OPTIONS = CallOptions.model_construct()
