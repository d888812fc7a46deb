"""The reply in a chat completion. The SDK checks no types, and providers stray from them, so nothing is trusted."""

import json
import math
import re
import time
from typing import Any, NamedTuple

from openai.types.chat import ChatCompletion, ChatCompletionMessage

from workbench.chat import Finish, Reply, ToolCall, shows_reasoning
from workbench.providers.catalog.model import Model
from workbench.providers.catalog.prices import Tokens, cost_of
from workbench.providers.protocols.failures import Action, Failure
from workbench.system.phrases import shorten
from workbench.system.redaction import redact

_CUT_SHORT = {"length", "max_tokens", "model_length"}
_BROKEN_OFF = {"error", "insufficient_system_resource"}
_BLOCKED = re.compile(r"refus|filter|safety|prohibited|blocklist|spii|recitation|guardrail|sensitive|moderat")
_ENDED_NORMALLY = {"stop", "eos", "end_turn", "stop_sequence", "none"}
_THINKING_PARTS = {"thinking", "reasoning", "redacted_thinking", "reasoning_text"}
_SPARE_TOKENS = 100  # that a reply may be billed beyond a token for each of its bytes, with no thinking


class _Content(NamedTuple):
    """What a message holds."""

    text: str
    has_thinking: bool
    is_refusal: bool
    tool_calls: tuple[ToolCall, ...]
    other_kinds: list[str]  # of the parts that have no text


def reply_in(model: Model, document: dict[str, Any], *, has_tools: bool, seconds: float) -> Reply | Failure:
    try:
        completion = ChatCompletion.construct(**document)
        choice = completion.choices[0]
        reason = str(choice.finish_reason).lower()
        if getattr(choice, "error", None) or reason in _BROKEN_OFF:
            return Failure(Action.RETRY, "The server broke the reply off.", maybe_billed=True)
        finish = _finish(reason, str(getattr(choice, "native_finish_reason", None)).lower())
        has_no_message = finish is not Finish.STOP and not choice.message
        content = _content(ChatCompletionMessage.construct() if has_no_message else choice.message)
    except (LookupError, TypeError, AttributeError):
        return Failure(Action.RETRY, "The server's answer could not be read.", maybe_billed=True)
    if content.tool_calls and not has_tools:
        content = content._replace(tool_calls=(), other_kinds=["tool_calls"])
    if content.is_refusal:
        finish = Finish.REFUSED
    if finish is Finish.STOP and not content.text.strip() and not content.tool_calls:
        failure = _why_no_text(content, reason)
        if failure:
            return failure
    usage = _part(document, "usage")
    tokens = _tokens(usage, content.text)
    served = completion.model
    return Reply(
        text=content.text,
        finish=finish,
        served_model=_storable(served[:300]) if isinstance(served, str) else None,
        input_tokens=tokens.read,
        output_tokens=tokens.written,
        cost=_cost(model, usage, tokens),
        seconds=seconds,
        created=time.time(),
        tool_calls=content.tool_calls,
        reasoned=finish is not Finish.REFUSED and _has_reasoned(content, usage, tokens),
    )


def _finish(reason: str, hosts_reason: str) -> Finish:
    if _BLOCKED.search(reason) or _BLOCKED.search(hosts_reason):
        return Finish.REFUSED
    return Finish.LENGTH if reason in _CUT_SHORT else Finish.STOP


def _content(message: ChatCompletionMessage) -> _Content:
    given: Any = message.content or message.refusal or ""
    further = message.model_extra or {}
    has_thinking = bool(further.get("reasoning_content") or further.get("reasoning"))
    is_refusal = bool(message.refusal)
    other_kinds = [kind for kind in ("audio", "images") if getattr(message, kind, None)]
    texts = []
    for part in given if isinstance(given, list) else [given]:
        if isinstance(part, str):
            texts.append(part)
        elif part.get("type") in _THINKING_PARTS or part.get("thought"):
            has_thinking = True
        elif part.get("type") == "refusal":
            is_refusal = True
            texts.append(part.get("refusal") or part.get("text") or "")
        elif isinstance(part.get("text"), str):
            texts.append(part["text"])
        else:
            other_kinds.append(str(part.get("type")))
    return _Content(_storable("".join(texts)), has_thinking, is_refusal, _tool_calls(message), other_kinds)


def _tool_calls(message: ChatCompletionMessage) -> tuple[ToolCall, ...]:
    calls = []
    for number, call in enumerate(message.tool_calls or [], 1):
        function = getattr(call, "function", None)
        if function is None:
            continue
        arguments = function.arguments
        if not isinstance(arguments, str):  # some servers give the object itself
            arguments = json.dumps(arguments or {}, ensure_ascii=False)
        id = _storable(str(call.id or f"call_{number}"))
        calls.append(ToolCall(id, _storable(str(function.name)), _storable(arguments)))
    return tuple(calls)


def _why_no_text(content: _Content, reason: str) -> Failure | None:
    """None if the model simply said nothing, which is a reply like any other."""
    if content.other_kinds:
        kinds = shorten(", ".join(dict.fromkeys(content.other_kinds)), 60)
        return Failure(Action.FAIL_TRIAL, f"The reply has no text, only “{_storable(kinds)}”.", maybe_billed=True)
    if reason not in _ENDED_NORMALLY:
        said = _storable(shorten(reason, 60))
        return Failure(Action.FAIL_TRIAL, f"The reply ended with “{said}” before any text.", maybe_billed=True)
    return None


def _tokens(usage: dict[str, Any], text: str) -> Tokens:
    """No call reads nothing, and no text is written with no tokens: such a zero stands for a count that is unknown."""
    read = _count(usage.get("prompt_tokens")) or None
    written = _count(usage.get("completion_tokens"))
    if read is not None and written is not None:  # Gemini bills thinking as output, but counts it only in the total
        written = max(written, (_count(usage.get("total_tokens")) or 0) - read)
    if not written and (text or read is None):
        written = None
    details = _part(usage, "prompt_tokens_details")
    cached = _count(details.get("cached_tokens") or usage.get("prompt_cache_hit_tokens"))
    return Tokens(read, written, cached or 0, _count(details.get("cache_write_tokens")) or 0)


def _has_reasoned(content: _Content, usage: dict[str, Any], tokens: Tokens) -> bool:
    counted = _part(usage, "completion_tokens_details").get("reasoning_tokens") or usage.get("reasoning_tokens")
    if content.has_thinking or _count(counted):
        return True
    written = tokens.written or 0
    is_only_in_total = written > (_count(usage.get("completion_tokens")) or 0)
    seen = content.text + "".join(call.text for call in content.tool_calls)
    is_unseen = written > len(seen.encode()) + _SPARE_TOKENS
    return is_only_in_total or is_unseen or shows_reasoning(content.text)


def _cost(model: Model, usage: dict[str, Any], tokens: Tokens) -> float | None:
    stated = _amount(usage.get("cost"))
    if stated is None or (not stated and tokens.read is None):
        return cost_of(model, tokens)
    if not usage.get("is_byok"):
        return stated
    # With the user's own key upstream, OpenRouter states only its fee, and the model's maker bills the rest.
    upstream = _amount(_part(usage, "cost_details").get("upstream_inference_cost")) or cost_of(model, tokens)
    return None if upstream is None else stated + upstream


def _part(document: dict[str, Any], name: str) -> dict[str, Any]:
    part = document.get(name)
    return part if isinstance(part, dict) else {}


def _storable(text: str) -> str:
    return redact(text.encode(errors="replace").decode())


def _count(value: Any) -> int | None:
    amount = _amount(value)
    return None if amount is None else int(amount)


def _amount(value: Any) -> float | None:
    return value if isinstance(value, int | float) and 0 <= value < 1e12 and math.isfinite(value) else None
