"""Logs with a record for each call to a model, as Langfuse and LangSmith export them."""

import contextlib
import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from workbench.chat import Role
from workbench.datasets.layouts.chats.log import (
    Cells,
    Chat,
    ChatLayout,
    Line,
    Log,
    column_named,
    records_of,
    sample_cells,
)
from workbench.datasets.layouts.chats.messages import UNREADABLE, MessageReader
from workbench.datasets.layouts.chats.order import in_order
from workbench.datasets.layouts.chats.repeats import without_repeats
from workbench.datasets.layouts.chats.requests import LoggedRequest, request_in
from workbench.datasets.layouts.chats.tools import TOOL_KEYS, tools_cell
from workbench.datasets.layouts.chats.values import as_text, by_plain_keys, first_of, list_in, metadata_cells, object_in
from workbench.datasets.layouts.chats.vocabulary import role_of
from workbench.datasets.layouts.file_layout import SourceFile
from workbench.datasets.roles.column_names import names_an_answer, plain
from workbench.datasets.spool import Spool
from workbench.datasets.table import Table
from workbench.system.text.json_text import parse_json

_THREAD_KEYS = ("threadid", "sessionid", "conversationid")
_OF_THE_TRACER = ("ls_", "langgraph", "langchain", "checkpoint", "revision")


@dataclass(frozen=True, slots=True)
class LoggedCall:
    """One record. `thread` is empty where the log does not say which conversation it belongs to."""

    id: str
    thread: str
    time: str
    request: LoggedRequest
    reply: list[Line]
    cells: Cells

    @property
    def lines(self) -> list[Line]:
        return [*self.request.lines, *self.reply]


class CallLayout(ChatLayout):
    """Each call repeats the conversation so far, so a thread's fullest call is the conversation."""

    def chats_of(self, calls: Iterable[LoggedCall]) -> Iterator[Chat]:
        spool = Spool[LoggedCall]()
        threads: dict[str, list[int]] = {}
        traces: dict[str, list[int]] = {}  # of the calls that name no thread
        for place, call in enumerate(calls):
            groups = threads if call.thread else traces
            groups.setdefault(call.thread or call.id or f"call {place + 1}", []).append(place)
            spool.append(call)

        def chats(groups: dict[str, list[int]]) -> Iterator[Chat]:
            for name, places in groups.items():
                own = [spool[place] for place in places]
                yield self._chat(name, in_order(own, [call.time for call in own]))

        yield from chats(threads)
        yield from without_repeats(chats(traces), within_threads=False)

    def _chat(self, thread: str, calls: list[LoggedCall]) -> Chat:
        readable = [call for call in calls if not all(line.flaw for line in call.request.lines)] or calls
        whole = [call for call in readable if not call.request.is_bare]
        cells: Cells = {}
        for call in calls:
            cells |= call.cells
        tools = next((call.request.tools for call in reversed(whole) if call.request.tools), "")
        if not whole:
            return Chat(thread, [line for call in readable for line in call.lines], cells)
        if all(len(_said_by(Role.USER, call)) == 1 for call in whole):
            return Chat(thread, _joined(whole), cells, tools)
        fullest = max(reversed(whole), key=_fullness)
        return Chat(thread, fullest.lines, cells, fullest.request.tools or tools)


class Langfuse(CallLayout):
    """Its traces or its observations. A session ties them together."""

    def from_table(self, source: SourceFile, table: Table) -> Log | None:
        names = set(map(plain, table.columns))
        if not {"input", "output"} <= names or not names & {"sessionid", "traceid", "observations"}:
            return None
        inputs = sample_cells(table)[column_named(table.columns, ["input"]) or ""]
        if not names & {"timestamp", "starttime", "createdat"} and not any('role"' in cell for cell in inputs):
            return None
        return Log("traces from Langfuse", self.chats_of(self._calls(table)))

    def _calls(self, table: Table) -> Iterator[LoggedCall]:
        reader = MessageReader(self.album, self.omissions)
        for record in records_of(table):
            trace = by_plain_keys(record)
            observations = [by_plain_keys(object_in(entry)) for entry in list_in(trace.get("observations"))]
            generations = [fields for fields in observations if fields.get("type") == "GENERATION"]
            for fields in generations or [trace]:
                if as_text(fields.get("type", "generation")).lower() not in ("generation", "trace"):
                    continue
                metadata = object_in(trace.get("metadata"))
                yield LoggedCall(
                    id=as_text(first_of(trace, ("traceid", "id"))),
                    thread=as_text(first_of(by_plain_keys(metadata) | trace, _THREAD_KEYS)),
                    time=as_text(first_of(fields, ("starttime", "timestamp", "createdat"))),
                    request=_request(_unquoted(fields.get("input")), reader),
                    reply=reader.reply(_unquoted(fields["output"])) if "output" in fields else [],
                    cells=_own_cells(record, metadata),
                )


class LangSmith(CallLayout):
    """Its runs, or a dataset's examples. A thread is named in the metadata: `session_id` is the project."""

    def from_table(self, source: SourceFile, table: Table) -> Log | None:
        names = set(table.columns)
        if "inputs" not in names or not names & {"run_type", "trace_id", "dotted_order"}:
            return None
        return Log("runs from LangSmith", self.chats_of(self._calls(table)))

    def _calls(self, table: Table) -> Iterator[LoggedCall]:
        reader = MessageReader(self.album, self.omissions)
        for record in records_of(table):
            if record.get("run_type") != "llm" and record.get("parent_run_id", "").strip():
                continue  # a step inside a chain
            if record.get("run_type", "llm") not in ("llm", "chain"):
                continue
            extra = object_in(record.get("extra"))
            metadata = object_in(extra.get("metadata")) | object_in(record.get("metadata"))
            request = _request(record["inputs"], reader)
            offered = first_of(by_plain_keys(object_in(extra.get("invocation_params"))), TOOL_KEYS)
            yield LoggedCall(
                id=record.get("trace_id") or record.get("id", ""),
                thread=record.get("thread_id") or as_text(first_of(by_plain_keys(metadata), _THREAD_KEYS)),
                time=record.get("start_time", ""),
                request=LoggedRequest(request.lines, request.tools or tools_cell(offered), request.is_bare),
                reply=reader.reply(record["outputs"]) if object_in(record.get("outputs")) else [],
                cells=_own_cells(record, metadata),
            )


def _request(sent: Any, reader: MessageReader) -> LoggedRequest:
    return request_in(sent, reader) or LoggedRequest([Line("user", [], UNREADABLE)])


def _own_cells(record: Cells, metadata: dict[str, Any]) -> Cells:
    """What the log's owner added. Tokens, prices and the tracer's own marks are of no use here."""
    cells = {}
    for key, cell in metadata_cells(metadata).items():
        if plain(key) not in _THREAD_KEYS and not key.startswith(_OF_THE_TRACER):
            cells[key] = cell
    for column, cell in record.items():
        is_an_answer = names_an_answer(column) and plain(column) != "output" and not plain(column).endswith("id")
        if cell and cell != "[]" and (is_an_answer or plain(column) in {"tags", "topic", "category", "userid"}):
            cells[column] = ", ".join(map(as_text, list_in(cell))) if column == "tags" and list_in(cell) else cell
    return cells


def _said_by(role: Role, call: LoggedCall) -> list[str]:
    return [line.text for line in call.request.lines if role_of(line.speaker) is role]


def _fullness(call: LoggedCall) -> list[int]:
    return [len(_said_by(Role.USER, call)), len(call.request.lines), len(call.reply[:1])]


def _joined(calls: list[LoggedCall]) -> list[Line]:
    """For a log that gives each call only its new message. Calls under other instructions were side jobs."""
    instructions = max((_said_by(Role.SYSTEM, call) for call in calls), key=lambda texts: sum(map(len, texts)))
    own = [call for call in calls if _said_by(Role.SYSTEM, call) == instructions]
    lines: list[Line] = []
    for _, rounds in itertools.groupby(own, key=partial(_said_by, Role.USER)):
        fullest = max(reversed(list(rounds)), key=_fullness)
        lines += [line for line in fullest.lines if not lines or role_of(line.speaker) is not Role.SYSTEM]
    return lines


def _unquoted(value: Any) -> Any:
    """Langfuse's CSV writes even a plain text as JSON."""
    if isinstance(value, str) and value.startswith('"'):
        with contextlib.suppress(ValueError):
            return parse_json(value)
    return value
