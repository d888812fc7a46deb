"""OpenTelemetry's spans of calls to a model, in the conventions that its libraries have had."""

from collections.abc import Iterator
from typing import Any

from workbench.datasets.layouts.chats.log import Cells, Log, records_of, sample_cells
from workbench.datasets.layouts.chats.messages import MessageReader
from workbench.datasets.layouts.chats.requests import LoggedRequest, request_in, with_system
from workbench.datasets.layouts.chats.sources.traces import CallLayout, LoggedCall
from workbench.datasets.layouts.chats.tools import tools_cell
from workbench.datasets.layouts.chats.values import as_text, by_plain_keys, first_of, list_in, object_in, parsed
from workbench.datasets.layouts.file_layout import SourceFile
from workbench.datasets.table import Table

_INPUTS = ("gen_ai.input.messages", "gen_ai.prompt", "llm.input_messages", "ai.prompt.messages")
_OUTPUTS = ("gen_ai.output.messages", "gen_ai.completion", "llm.output_messages", "ai.response.text")
_TOOLS = ("gen_ai.tool.definitions", "llm.request.functions", "llm.tools", "ai.prompt.tools")
_THREADS = ("gen_ai.conversation.id", "session.id", "traceloop.association.properties.session_id")
_MESSAGE_EVENTS = {f"gen_ai.{role}.message": role for role in ("system", "user", "assistant", "tool")}
_BATCHES = ("resourceSpans", "resource_spans", "batches")

Fields = dict[str, Any]


class OpenTelemetry(CallLayout):
    """Spans come one to a row, or in OTLP's batches."""

    def from_table(self, source: SourceFile, table: Table) -> Log | None:
        cells = sample_cells(table)
        holders = [column for column in ("attributes", "events", "scopeSpans", "spans", *_BATCHES) if column in cells]
        texts = [*table.columns, *(cell for column in holders for cell in cells[column])]
        if not any(key in text for text in texts for key in (*_INPUTS, "gen_ai.user.message")):
            return None
        return Log("spans from OpenTelemetry", self.chats_of(self._calls(table)))

    def _calls(self, table: Table) -> Iterator[LoggedCall]:
        reader = MessageReader(self.album, self.omissions)
        for record in records_of(table):
            for span in _spans(record):
                if call := _call(span, reader):
                    yield call


def _call(span: Fields, reader: MessageReader) -> LoggedCall | None:
    attributes = {key.removeprefix("attributes."): value for key, value in span.items() if value}
    attributes |= _attributes(span.get("attributes"))
    messages = []
    replies = []
    for event in map(object_in, list_in(span.get("events"))):
        fields = _attributes(event.get("attributes"))
        attributes |= fields
        body = fields | object_in(event.get("body")) | object_in(fields.get("gen_ai.event.content"))
        if role := _MESSAGE_EVENTS.get(as_text(event.get("name"))):
            messages.append({"role": role, "tool_call_id": body.get("id"), **body})
        elif event.get("name") == "gen_ai.choice":
            replies.append({"role": "assistant", **(object_in(body.get("message")) or body)})
    request = request_in(_gathered(attributes, _INPUTS) or messages or None, reader)
    if request is None:
        return None
    offered = []
    for entry in list_in(_gathered(attributes, _TOOLS)):
        offered.append(object_in(object_in(entry).get("tool")).get("json_schema", entry))
    lines = with_system(request.lines, parsed(attributes.get("gen_ai.system_instructions")), reader)
    reply = _gathered(attributes, _OUTPUTS) or replies
    own = by_plain_keys(span) | by_plain_keys(object_in(span.get("context")))
    return LoggedCall(
        id=as_text(first_of(own, ("traceid", "contexttraceid"))),
        thread=as_text(first_of(attributes, _THREADS)),
        time=as_text(first_of(own, ("starttimeunixnano", "starttime", "timestamp"))),
        request=LoggedRequest(lines, request.tools or tools_cell(offered), request.is_bare),
        reply=reader.reply(reply) if reply else [],
        cells={},
    )


def _spans(holder: Cells | Fields) -> Iterator[Fields]:
    for key in (*_BATCHES, "scopeSpans", "scope_spans", "spans"):
        if inner := list_in(holder.get(key)):
            for entry in inner:
                yield from _spans(object_in(entry))
            return
    yield holder


def _attributes(given: Any) -> Fields:
    """OTLP lists them as keys with typed values."""
    given = parsed(given)
    if isinstance(given, dict):
        return {str(key): value for key, value in given.items()}
    return {as_text(entry.get("key")): _untyped(entry.get("value")) for entry in map(object_in, list_in(given))}


def _untyped(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    if "arrayValue" in value:
        return [_untyped(entry) for entry in list_in(object_in(value["arrayValue"]).get("values"))]
    if "kvlistValue" in value:
        return _attributes(object_in(value["kvlistValue"]).get("values"))
    return next(iter(value.values()), None)


def _gathered(attributes: Fields, names: tuple[str, ...]) -> Any:
    """An attribute's value, which some libraries spread over keys such as `gen_ai.prompt.0.role`."""
    for name in names:
        if attributes.get(name):
            return parsed(attributes[name])
        spread = {
            key.removeprefix(f"{name}."): value for key, value in attributes.items() if key.startswith(f"{name}.")
        }
        if found := list_in(_nested(spread)):
            return found
    return None


def _nested(spread: Fields) -> Any:
    if "" in spread:
        return spread[""]
    groups: dict[str, Fields] = {}
    for key, value in spread.items():
        head, _, rest = key.removeprefix("message_content.").partition(".")
        groups.setdefault("content" if head == "contents" else head, {})[rest] = value
    numbers = [head for head in groups if head.isdecimal() and len(head) < 9]
    if numbers:
        return [_nested(groups[head]) for head in sorted(numbers, key=int)]
    return {head: _nested(group) for head, group in groups.items()}
