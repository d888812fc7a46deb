"""What was sent in one call to a model: its messages, with the system message and the tools that stand beside them."""

from dataclasses import dataclass
from typing import Any

from workbench.chat import Role
from workbench.datasets.layouts.chats.log import Line
from workbench.datasets.layouts.chats.messages import MessageReader
from workbench.datasets.layouts.chats.tools import TOOL_KEYS, tools_cell
from workbench.datasets.layouts.chats.values import by_plain_keys, first_of, object_in, parsed
from workbench.datasets.layouts.chats.vocabulary import CONVERSATION_COLUMNS, HISTORY_COLUMNS, role_of

SYSTEM_KEYS = ("system", "systemprompt", "systemmessage", "systeminstruction", "systeminstructions", "instructions")
QUESTION_KEYS = ("question", "query", "usermessage", "userinput", "instruction", "input", "message", "prompt")
_LIST_KEYS = (*CONVERSATION_COLUMNS, *HISTORY_COLUMNS, "input", "prompt", "conversationparts", "turns")
_WRAPPERS = ("body", "request", "params", "kwargs", "input", "inputs", "args", *CONVERSATION_COLUMNS)


@dataclass(frozen=True, slots=True)
class LoggedRequest:
    """`is_bare` means that the log has only the user's words, and not the messages that were built round them."""

    lines: list[Line]
    tools: str = ""
    is_bare: bool = False


def request_in(value: Any, reader: MessageReader) -> LoggedRequest | None:
    """None if it holds neither messages nor a question."""
    value = parsed(value)
    if isinstance(value, str):
        return _of_text(value, reader)
    if isinstance(value, list):
        definitions = [entry for entry in value if _defines_a_tool(entry)]
        lines = reader.lines([entry for entry in value if not _defines_a_tool(entry)])
        return LoggedRequest(lines, tools_cell([entry["content"] for entry in definitions]))
    if not isinstance(value, dict):
        return None
    fields = by_plain_keys(value)
    question = next((fields[key] for key in QUESTION_KEYS if isinstance(parsed(fields.get(key)), str)), "")
    messages = next((fields[key] for key in _LIST_KEYS if isinstance(parsed(fields.get(key)), list)), None)
    if messages is None and ("role" in fields or "lc" in fields):
        return LoggedRequest(reader.lines(value))
    if messages is None and not question:
        return _inside(fields, reader)
    lines = with_question(reader.lines(messages or []), question, reader)
    lines = with_system(lines, first_of(fields, SYSTEM_KEYS), reader)
    return LoggedRequest(lines, tools_cell(first_of(fields, TOOL_KEYS)), is_bare=messages is None)


def with_system(lines: list[Line], system: Any, reader: MessageReader) -> list[Line]:
    if not system or (lines and role_of(lines[0].speaker) is Role.SYSTEM):
        return lines
    line = reader.line("system", object_in(system).get("parts", system))
    return lines if line.flaw else [line, *lines]


def with_question(lines: list[Line], question: str, reader: MessageReader) -> list[Line]:
    """A question beside the messages comes after them, unless it only repeats one."""
    if not question.strip() or any(line.text.strip() == question.strip() for line in lines):
        return lines
    return [*lines, reader.line("user", question)]


def _of_text(text: str, reader: MessageReader) -> LoggedRequest | None:
    if text.lstrip().startswith(("[{", '{"', "{'", "[\n", "{\n", '"[{', "[ {", "[[")):
        return LoggedRequest([Line("user", [], "whose JSON is broken or cut short")])
    return LoggedRequest([reader.line("user", text)], is_bare=True) if text.strip() else None


def _inside(fields: dict[str, Any], reader: MessageReader) -> LoggedRequest | None:
    for key in _WRAPPERS:
        inner = fields.get(key)
        if key == "args" and isinstance(inner, list):
            inner = inner[0] if inner else None
        if inner and (request := request_in(inner, reader)):
            return request
    return None


def _defines_a_tool(entry: Any) -> bool:
    """Langfuse lists a LangChain call's tools among its messages."""
    content = entry.get("content") if isinstance(entry, dict) and entry.get("role") == "tool" else None
    return isinstance(content, dict) and bool(tools_cell(content)) and "tool_call_id" not in entry
