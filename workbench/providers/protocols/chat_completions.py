"""OpenAI's chat completions, which nearly every provider speaks."""

from collections.abc import Mapping
from typing import Any

import httpx2
import openai
from openai.types.chat import (
    ChatCompletionAssistantMessageParam,
    ChatCompletionFunctionToolParam,
    ChatCompletionMessageFunctionToolCallParam,
    ChatCompletionMessageParam,
)
from openai.types.shared_params import ResponseFormatJSONSchema

from workbench.chat import Conversation, Message, Reply, Role, Tool, ToolCall, ToolResult
from workbench.providers.catalog.model import Model
from workbench.providers.protocols.chat_replies import reply_in
from workbench.providers.protocols.failures import Failure
from workbench.providers.protocols.interface import Body, WireProtocol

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

    path = "/v1/chat/completions"
    content_keys = frozenset({"model", "messages"})

    def body(self, model: Model, conversation: Conversation, settings: Mapping[str, Any]) -> Body:
        body = {"model": model.model, "messages": [_message(message) for message in conversation.messages], **settings}
        options = conversation.options
        if options.tools:
            body["tools"] = [_tool(tool) for tool in options.tools]
        if options.reply_schema is not None:
            body["response_format"] = _response_format(options.reply_schema)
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

    def read_reply(self, model: Model, document: dict[str, Any], *, has_tools: bool, seconds: float) -> Reply | Failure:
        return reply_in(model, document, has_tools=has_tools, seconds=seconds)


def _message(message: Message) -> ChatCompletionMessageParam:
    match message.role:
        case Role.SYSTEM:
            return {"role": "system", "content": message.text}
        case Role.USER:
            return {"role": "user", "content": message.text}
        case Role.ASSISTANT:
            return _assistants_message(message)
        case Role.TOOL:
            [result] = message.parts
            assert isinstance(result, ToolResult)
            return {"role": "tool", "tool_call_id": result.call_id, "content": result.text}


def _assistants_message(message: Message) -> ChatCompletionAssistantMessageParam:
    if not message.tool_calls:
        return {"role": "assistant", "content": message.text}
    calls = [_tool_call(call) for call in message.tool_calls]
    return {"role": "assistant", "content": message.text or None, "tool_calls": calls}


def _tool_call(call: ToolCall) -> ChatCompletionMessageFunctionToolCallParam:
    return {"id": call.id, "type": "function", "function": {"name": call.name, "arguments": call.arguments}}


def _tool(tool: Tool) -> ChatCompletionFunctionToolParam:
    return {
        "type": "function",
        "function": {"name": tool.name, "description": tool.description, "parameters": tool.parameters},
    }


def _response_format(schema: dict[str, Any]) -> ResponseFormatJSONSchema:
    return {"type": "json_schema", "json_schema": {"name": "reply", "schema": schema}}
