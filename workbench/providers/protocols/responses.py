"""OpenAI's Responses, the only way in which its reasoning models take tools."""

from collections.abc import Mapping
from typing import Any

import httpx2
import openai
from openai.types.responses import (
    FunctionToolParam,
    Response,
    ResponseInputContentParam,
    ResponseInputItemParam,
    ResponseOutputMessage,
    ResponseTextConfigParam,
)

from workbench.chat import Conversation, Finish, Image, Message, Role, Tool, ToolCall, ToolResult
from workbench.providers.catalog.model import Model
from workbench.providers.protocols.contents import SCHEMA_NAME, carried_by, inline, schema_for, to_carry
from workbench.providers.protocols.failures import CallFailure
from workbench.providers.protocols.interface import RESPONSES, Body, WireProtocol
from workbench.providers.protocols.replies import BROKEN_OFF, ReplyDraft, storable, subdocument

_REASONING = "reasoning_items"  # in what a call of a tool carries: those that came before it
_FINISH_IF_INCOMPLETE = {"max_output_tokens": Finish.LENGTH, "content_filter": Finish.REFUSED}


class Responses(WireProtocol):
    """One request holds the whole conversation, and the provider is told to keep none of it."""

    path = RESPONSES
    content_keys = frozenset({"model", "input", "store", "text", "max_output_tokens"})

    def body(self, model: Model, conversation: Conversation, settings: Mapping[str, Any]) -> Body:
        items: list[ResponseInputItemParam] = []
        for message in conversation.messages:
            items += _items(message)
        body = {"model": model.model, "input": items, **settings, "store": False}
        if "reasoning" in body:
            body["reasoning"] = {"effort": body["reasoning"]}
        options = conversation.options
        if options.tools:
            body["tools"] = [_tool(tool) for tool in options.tools]
        if options.reply_schema is not None:
            body["text"] = _text_format(model, options.reply_schema)
        return body

    async def send(self, client: openai.AsyncOpenAI, body: Body) -> httpx2.Response:
        answer = await client.responses.with_raw_response.create(**body)
        return answer.http_response

    def draft(self, model: Model, document: dict[str, Any]) -> ReplyDraft | CallFailure:
        response = Response.construct(**document)
        finish = _finish(response)
        if finish is None:
            return BROKEN_OFF
        draft = ReplyDraft(finish, response.model, _usage(subdocument(document, "usage")))
        reasoning = []
        for item in response.output:
            if item.type == "reasoning":
                draft.has_thinking = True
                if item.encrypted_content:  # without that, the item is of no use to a provider that has kept nothing
                    reasoning.append({"id": item.id, "encrypted_content": item.encrypted_content})
            elif item.type == "function_call":
                carried = to_carry({_REASONING: reasoning} if reasoning else {})
                call = ToolCall(storable(item.call_id), storable(item.name), storable(item.arguments), carried=carried)
                draft.tool_calls.append(call)
                reasoning = []
            elif item.type == "message":
                _read_message(item, draft)
            else:
                draft.other_kinds.append(str(item.type))
        return draft


def _items(message: Message) -> list[ResponseInputItemParam]:
    match message.role:
        case Role.SYSTEM:
            return [{"role": "system", "content": message.text}]
        case Role.USER:
            return [{"role": "user", "content": _parts(message) if message.pictures else message.text}]
        case Role.ASSISTANT:
            return _assistants_items(message)
        case Role.TOOL:
            [result] = message.parts
            assert isinstance(result, ToolResult)
            return [{"type": "function_call_output", "call_id": result.call_id, "output": result.text}]


def _parts(message: Message) -> list[ResponseInputContentParam]:
    parts: list[ResponseInputContentParam] = []
    for part in message.parts:
        if isinstance(part, Image):
            parts.append({"type": "input_image", "image_url": inline(part), "detail": "auto"})
        elif part.text:
            parts.append({"type": "input_text", "text": part.text})
    return parts


def _assistants_items(message: Message) -> list[ResponseInputItemParam]:
    items: list[ResponseInputItemParam] = []
    if message.text or not message.tool_calls:
        items.append({"role": "assistant", "content": message.text})
    for call in message.tool_calls:
        for thought in carried_by(call).get(_REASONING, []):
            encrypted = thought["encrypted_content"]
            items.append({"type": "reasoning", "id": thought["id"], "summary": [], "encrypted_content": encrypted})
        items.append({"type": "function_call", "call_id": call.id, "name": call.name, "arguments": call.arguments})
    return items


def _tool(tool: Tool) -> FunctionToolParam:
    """Unless told otherwise, Responses makes a tool strict, and so requires each of its optional arguments."""
    return {
        "type": "function",
        "name": tool.name,
        "description": tool.description,
        "parameters": tool.parameters,
        "strict": False,
    }


def _text_format(model: Model, schema: dict[str, Any]) -> ResponseTextConfigParam:
    sent, is_strict = schema_for(model.preset, schema)
    return {"format": {"type": "json_schema", "name": SCHEMA_NAME, "schema": sent, "strict": is_strict}}


def _finish(response: Response) -> Finish | None:
    """None if it was broken off."""
    if response.status == "incomplete":
        return _FINISH_IF_INCOMPLETE.get(str(getattr(response.incomplete_details, "reason", None)))
    return Finish.STOP if response.status in {"completed", None} else None


def _read_message(message: ResponseOutputMessage, draft: ReplyDraft) -> None:
    if draft.text:
        draft.text += "\n\n"
    for part in message.content:
        if part.type == "refusal":
            draft.finish = Finish.REFUSED
            draft.text += part.refusal
        else:
            draft.text += part.text


def _usage(usage: dict[str, Any]) -> dict[str, Any]:
    return {
        "prompt_tokens": usage.get("input_tokens"),
        "prompt_tokens_details": usage.get("input_tokens_details"),
        "completion_tokens": usage.get("output_tokens"),
        "completion_tokens_details": usage.get("output_tokens_details"),
    }
