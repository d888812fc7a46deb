"""Reads the cells of a row that hold more than text: a conversation, pictures, tools, and a log's own answer."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from pydantic import ValidationError

from workbench.chat import Enclosures, Finish, Reply
from workbench.chat.stored import load_messages, load_pictures, load_tool_calls, load_tools
from workbench.datasets import DatasetError, Roles
from workbench.datasets.roles.roles import RECORDED_REPLY, RECORDED_TOOL_CALLS
from workbench.system import limits

Entry = TypeVar("Entry")


def enclosures_in(row: Mapping[str, str], roles: Roles) -> Enclosures:
    tools = _read(row, roles.tools, load_tools, "a list of tools")
    if len(tools) > limits.TOOLS:
        raise DatasetError(f"A row has {len(tools):,} tools, above the limit of {limits.TOOLS}. Remove some.")
    return Enclosures(
        history=_read(row, roles.history, load_messages, "a conversation"),
        pictures=_read(row, roles.attachment, load_pictures, "a picture"),
        tools=tools,
    )


def recorded_reply_in(row: Mapping[str, str]) -> Reply | None:
    """What the log answered, if it did."""
    text = row.get(RECORDED_REPLY, "")
    calls = _read(row, RECORDED_TOOL_CALLS, load_tool_calls, "a list of calls of tools")
    if not text.strip() and not calls:
        return None
    return Reply(text, Finish.STOP, cost=0, tool_calls=calls)


def _read(
    row: Mapping[str, str], column: str | None, load: Callable[[str], tuple[Entry, ...]], what: str
) -> tuple[Entry, ...]:
    try:
        return load(row.get(column, "").strip()) if column else ()
    except ValidationError as error:
        raise DatasetError(
            f"A cell of the column “{column}” cannot be read as {what}. Import the file again, or delete that row."
        ) from error
