"""What a call offers the model besides its messages."""

from collections.abc import Sequence
from typing import Any

from pydantic import Field, model_validator

from workbench.system.records import Strict

_OF_THE_PROVIDER = {"type", "strict", "cache_control"}


class Tool(Strict):
    """Something that a model may ask to use. `parameters` is a JSON schema of its arguments."""

    name: str = Field(pattern=r"^[A-Za-z0-9_-]{1,64}$")
    description: str = ""
    parameters: dict[str, Any] = {"type": "object", "properties": {}}
    result: str | None = None  # canned: if there is one, the model is given it and goes on. It is never sent otherwise

    @model_validator(mode="before")
    @classmethod
    def _from_any_shape(cls, given: Any) -> Any:
        """OpenAI wraps a tool in `function`, and Anthropic calls its parameters `input_schema`."""
        if not isinstance(given, dict):
            return given
        keys = dict(given)
        if isinstance(keys.get("function"), dict):
            keys |= keys.pop("function")
        if "input_schema" in keys:
            keys["parameters"] = keys.pop("input_schema")
        blank = {key for key, value in keys.items() if value is None and key != "result"}
        return {key: value for key, value in keys.items() if key not in _OF_THE_PROVIDER | blank}


class CallOptions(Strict):
    """The tools on offer, and the JSON schema that the reply must follow. They are never dropped from a call."""

    tools: tuple[Tool, ...] = ()
    reply_schema: dict[str, Any] | None = None

    def with_tools(self, tools: Sequence[Tool]) -> "CallOptions":
        """Its own tools stay in place of any with the same name."""
        names = {tool.name for tool in self.tools}
        further = [tool for tool in tools if tool.name not in names]
        return self.model_copy(update={"tools": (*self.tools, *further)}) if further else self

    def __bool__(self) -> bool:
        return bool(self.tools) or self.reply_schema is not None

    def __hash__(self) -> int:
        return hash(tuple(tool.name for tool in self.tools))


NO_OPTIONS = CallOptions.model_construct()
