"""Tools as a user gives them, with each mistake in one plain sentence."""

from typing import Any

from pydantic import ValidationError

from workbench.chat.options import Tool
from workbench.chat.schemas import SchemaError, checked_schema, pasted_json
from workbench.system.text.phrases import shorten


def pasted_tools(text: str) -> list[Tool]:
    """One tool, a list of them, or a whole request, in OpenAI's shape or Anthropic's."""
    given = pasted_json(text)
    if isinstance(given, dict):
        given = given.get("tools") or given.get("functions") or [given]
    return checked_tools(given)


def checked_tools(given: Any) -> list[Tool]:
    if not isinstance(given, list):
        raise SchemaError("Tools are given as a list, in which each has a name. Correct it.")
    tools: dict[str, Tool] = {}
    for definition in given:
        tool = checked_tool(definition)
        if tool.name in tools:
            raise SchemaError(f"Two tools are named “{tool.name}”. Give each a name of its own.")
        tools[tool.name] = tool
    return list(tools.values())


def checked_tool(definition: Any) -> Tool:
    try:
        tool = Tool.model_validate(definition)
    except ValidationError as error:
        raise SchemaError(_mistake_in(error)) from error
    if not tool.parameters:
        return tool.but(parameters=Tool.model_fields["parameters"].default)
    try:
        checked_schema(tool.parameters)
    except SchemaError as error:
        raise SchemaError(f"The fields of the tool “{tool.name}”: {error}") from error
    if tool.parameters.get("type", "object") != "object":
        raise SchemaError(f"The schema of the tool “{tool.name}” must have the type “object”. Correct it.")
    return tool


def _mistake_in(error: ValidationError) -> str:
    problem = error.errors(include_url=False)[0]
    if not problem["loc"] or problem["type"] == "missing":
        return "This is no tool that Tonebench can offer: a tool has a “name”, a “description” and “parameters”."
    key = shorten(str(problem["loc"][0]), 40)
    if key == "name":
        return "A tool's name has up to 64 English letters, digits, _ and -, and no spaces, as in look_up_order."
    if problem["type"] == "extra_forbidden":
        return f"A tool has no key “{key}”. Remove it."
    return f"A tool's “{key}” should be {'a schema' if key == 'parameters' else 'a text, in quotation marks'}."
