"""A log's tools and its calls of them, in any provider's shape."""

import json
import re
from typing import Any

from workbench.chat import ToolCall
from workbench.datasets.layouts.chats.values import as_text, by_plain_keys, first_of, list_in, object_in, parsed

TOOL_KEYS = ("tools", "functions", "function", "tooldefinitions", "availabletools")


def tools_cell(value: Any) -> str:
    """Those that a provider runs itself, such as its web search, have no definition, and are not among them."""
    value = parsed(value)
    tools: dict[str, dict[str, Any]] = {}
    for entry in [value] if isinstance(value, dict) else list_in(value):
        fields = by_plain_keys(object_in(entry))
        for declared in list_in(fields.get("functiondeclarations")) or [fields.get("function", entry)]:
            tool = by_plain_keys(object_in(declared))
            parameters = object_in(first_of(tool, ("parameters", "inputschema")))
            if "name" in tool and (parameters or "description" in tool or "function" in fields):
                name = _accepted_name(tool["name"])
                tools[name] = {"name": name, "description": as_text(tool.get("description"))}
                tools[name] |= {"parameters": parameters} if parameters else {}
                tools[name] |= {"result": tool["result"]} if isinstance(tool.get("result"), str) else {}
    return json.dumps(list(tools.values()), ensure_ascii=False, default=str) if tools else ""


def call_of(value: Any) -> ToolCall | None:
    """Its id is empty where the log gives none."""
    fields = by_plain_keys(object_in(value))
    fields |= by_plain_keys(object_in(first_of(fields, ("function", "toolcall"))))
    name = first_of(fields, ("name", "toolname"))
    if name is None:
        return None
    arguments = first_of(fields, ("arguments", "args", "input", "parameters"))
    return ToolCall(id_of_call(fields), _accepted_name(name), as_text(arguments) or "{}")


def id_of_call(fields: dict[str, Any]) -> str:
    return as_text(first_of(fields, ("callid", "toolcallid", "tooluseid", "id")))


def _accepted_name(name: Any) -> str:
    """Providers take no dot and no space in it."""
    return re.sub(r"[^A-Za-z0-9_-]", "_", str(name))[:64]
