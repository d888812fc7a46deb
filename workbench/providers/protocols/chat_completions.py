"""OpenAI's chat completions, which nearly every provider speaks."""

from collections.abc import Mapping
from typing import Any, cast

import httpx2
import openai
from openai.types.chat import (
    ChatCompletionAssistantMessageParam,
    ChatCompletionContentPartParam,
    ChatCompletionFunctionToolParam,
    ChatCompletionMessageFunctionToolCallParam,
    ChatCompletionMessageParam,
)
from openai.types.shared_params import ResponseFormatJSONSchema

from workbench.chat import Conversation, Image, Message, Role, Tool, ToolCall, ToolResult
from workbench.providers.catalog.model import Model
from workbench.providers.catalog.presets import Preset
from workbench.providers.protocols.chat_replies import draft_of_completion
from workbench.providers.protocols.contents import SCHEMA_NAME, carried_by, inline, schema_for
from workbench.providers.protocols.failures import CallFailure
from workbench.providers.protocols.interface import CHAT_COMPLETIONS, Body, WireProtocol
from workbench.providers.protocols.replies import ReplyDraft

_SDK_SETTINGS = {
    "max_tokens",
    "max_completion_tokens",
    "temperature",
    "seed",
    "reasoning_effort",
    "tools",
    "response_format",
}


class ChatCompletions(WireProtocol):
    """One request holds the whole conversation, and the answer holds one message."""

    path = CHAT_COMPLETIONS
    content_keys = frozenset({"model", "messages"})

    def body(self, model: Model, conversation: Conversation, settings: Mapping[str, Any]) -> Body:
        messages = [_message(model, message) for message in conversation.messages]
        body = {"model": model.model, "messages": messages, **settings}
        options = conversation.options
        if options.tools:
            body["tools"] = [_tool(tool) for tool in options.tools]
        if options.reply_schema is not None:
            body["response_format"] = _response_format(model.preset, options.reply_schema)
        return body

    async def send(self, client: openai.AsyncOpenAI, body: Body) -> httpx2.Response:
        known = {}
        providers_own = {}
        for name, value in body.items():
            if name in self.content_keys or name in _SDK_SETTINGS:
                known[name] = value
            else:
                providers_own[name] = value
        answer = await client.chat.completions.with_raw_response.create(**known, extra_body=providers_own or None)
        return answer.http_response

    def draft(self, model: Model, document: dict[str, Any]) -> ReplyDraft | CallFailure:
        return draft_of_completion(model.preset, document)


def _message(model: Model, message: Message) -> ChatCompletionMessageParam:
    match message.role:
        case Role.SYSTEM:
            return {"role": "system", "content": message.text}
        case Role.USER:
            return {"role": "user", "content": _parts(message) if message.pictures else message.text}
        case Role.ASSISTANT:
            return _assistants_message(model.preset, message)
        case Role.TOOL:
            [result] = message.parts
            assert isinstance(result, ToolResult)
            return {"role": "tool", "tool_call_id": result.call_id, "content": result.text}


def _parts(message: Message) -> list[ChatCompletionContentPartParam]:
    parts: list[ChatCompletionContentPartParam] = []
    for part in message.parts:
        if isinstance(part, Image):
            parts.append({"type": "image_url", "image_url": {"url": inline(part)}})
        elif part.text:
            parts.append({"type": "text", "text": part.text})
    return parts


def _assistants_message(preset: Preset, message: Message) -> ChatCompletionAssistantMessageParam:
    written: ChatCompletionAssistantMessageParam = {"role": "assistant", "content": message.text}
    carried = {}
    if message.tool_calls:
        first, *others = message.tool_calls
        carried = carried_by(first)
        no_dummies = dict.fromkeys(preset.carried_by_calls)  # of several calls at once, only the first is signed
        calls = [_tool_call(first, preset.carried_by_calls), *(_tool_call(call, no_dummies) for call in others)]
        written |= {"content": message.text or None, "tool_calls": calls}
    return cast(ChatCompletionAssistantMessageParam, written | _wanted_back(carried, preset.carried_by_messages))


def _tool_call(call: ToolCall, dummies: Mapping[str, Any]) -> ChatCompletionMessageFunctionToolCallParam:
    written: ChatCompletionMessageFunctionToolCallParam = {
        "id": call.id,
        "type": "function",
        "function": {"name": call.name, "arguments": call.arguments},
    }
    return cast(ChatCompletionMessageFunctionToolCallParam, written | _wanted_back(carried_by(call), dummies))


def _wanted_back(carried: Mapping[str, Any], dummies: Mapping[str, Any]) -> dict[str, Any]:
    """The provider's own fields, which the SDK's types lack. A dummy stands in for one that was not carried."""
    fields = {}
    for name, dummy in dummies.items():
        value = carried.get(name, dummy)
        if value is not None:
            fields[name] = value
    return fields


def _tool(tool: Tool) -> ChatCompletionFunctionToolParam:
    return {
        "type": "function",
        "function": {"name": tool.name, "description": tool.description, "parameters": tool.parameters},
    }


def _response_format(preset: Preset, schema: dict[str, Any]) -> ResponseFormatJSONSchema:
    sent, is_strict = schema_for(preset, schema)
    written: ResponseFormatJSONSchema = {"type": "json_schema", "json_schema": {"name": SCHEMA_NAME, "schema": sent}}
    if is_strict:
        written["json_schema"]["strict"] = True
    return written
