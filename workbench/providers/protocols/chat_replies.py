"""The reply in a chat completion. The SDK checks no types, and providers stray from them, so nothing is trusted."""

import json
import re
from typing import Any

from openai.types.chat import ChatCompletion, ChatCompletionMessage

from workbench.chat import Finish, ToolCall
from workbench.providers.catalog.presets import Preset
from workbench.providers.protocols.contents import to_carry
from workbench.providers.protocols.failures import CallFailure
from workbench.providers.protocols.replies import BROKEN_OFF, ReplyDraft, storable, subdocument

_CUT_SHORT = {"length", "max_tokens", "model_length"}
_BROKEN_OFF = {"error", "insufficient_system_resource"}
_BLOCKED = re.compile(r"refus|filter|safety|prohibited|blocklist|spii|recitation|guardrail|sensitive|moderat")
_ENDED_NORMALLY = {"stop", "eos", "end_turn", "stop_sequence", "none"}
_THINKING_PARTS = {"thinking", "reasoning", "redacted_thinking", "reasoning_text"}


def draft_of_completion(preset: Preset, document: dict[str, Any]) -> ReplyDraft | CallFailure:
    completion = ChatCompletion.construct(**document)
    choice = completion.choices[0]
    reason = str(choice.finish_reason).lower()
    if getattr(choice, "error", None) or reason in _BROKEN_OFF:
        return BROKEN_OFF
    draft = ReplyDraft(
        finish=_finish(reason, str(getattr(choice, "native_finish_reason", None)).lower()),
        served_model=completion.model,
        usage=subdocument(document, "usage"),
        odd_ending="" if reason in _ENDED_NORMALLY else reason,
    )
    if choice.message or draft.finish is Finish.STOP:
        _read_content(choice.message, draft)
        draft.tool_calls = _tool_calls(preset, choice.message)
    return draft


def _finish(reason: str, hosts_reason: str) -> Finish:
    if _BLOCKED.search(reason) or _BLOCKED.search(hosts_reason):
        return Finish.REFUSED
    return Finish.LENGTH if reason in _CUT_SHORT else Finish.STOP


def _read_content(message: ChatCompletionMessage, draft: ReplyDraft) -> None:
    given: Any = message.content or message.refusal or ""
    further = message.model_extra or {}
    draft.has_thinking = bool(further.get("reasoning_content") or further.get("reasoning"))
    draft.other_kinds = [kind for kind in ("audio", "images") if getattr(message, kind, None)]
    if message.refusal:
        draft.finish = Finish.REFUSED
    for part in given if isinstance(given, list) else [given]:
        if isinstance(part, str):
            draft.text += part
        elif part.get("type") in _THINKING_PARTS or part.get("thought"):
            draft.has_thinking = True
        elif part.get("type") == "refusal":
            draft.finish = Finish.REFUSED
            draft.text += part.get("refusal") or part.get("text") or ""
        elif isinstance(part.get("text"), str):
            draft.text += part["text"]
        else:
            draft.other_kinds.append(str(part.get("type")))


def _tool_calls(preset: Preset, message: ChatCompletionMessage) -> list[ToolCall]:
    """The first also carries what the provider wants back with the whole message."""
    calls: list[ToolCall] = []
    for number, call in enumerate(message.tool_calls or [], 1):
        function = getattr(call, "function", None)
        if function is None:
            continue
        arguments = function.arguments
        if not isinstance(arguments, str):  # some servers give the object itself
            arguments = json.dumps(arguments or {}, ensure_ascii=False)
        carried = _fields_of(call, preset.carried_by_calls)
        if not calls:
            carried |= _fields_of(message, preset.carried_by_messages)
        id = storable(str(call.id or f"call_{number}"))
        calls.append(ToolCall(id, storable(str(function.name)), storable(arguments), carried=to_carry(carried)))
    return calls


def _fields_of(part: object, names: dict[str, Any]) -> dict[str, Any]:
    return {name: getattr(part, name) for name in names if getattr(part, name, None)}
