"""The reply out of a provider's answer to a chat call."""

import math
import time
from collections.abc import Collection, Mapping
from typing import Any

from workbench.providers.calls import Reply
from workbench.providers.failures import Action, Failure, classify, error_in
from workbench.providers.model import Model
from workbench.providers.prices import Tokens, cost_of
from workbench.system.redaction import redact

_CUT_SHORT = {"length", "max_tokens", "model_length"}
_BROKEN_OFF = {"error", "insufficient_system_resource"}


def read_answer(
    model: Model, status: int, document: Any, headers: Mapping[str, str], settings: Collection[str], seconds: float
) -> Reply | Failure:
    """`settings` are those that the call carried."""
    if status != 200 or error_in(document):
        return classify(status, document, headers, settings)
    try:
        choice = document["choices"][0]
        reason = str(choice.get("finish_reason")).lower()
        if choice.get("error") or reason in _BROKEN_OFF:
            return Failure(Action.RETRY, "The server broke the reply off.", maybe_billed=True)
        finish = _finish(reason)
        message = choice["message"] if finish == "stop" else choice.get("message") or {}
        text = _text(message)
    except (LookupError, TypeError, AttributeError):
        return Failure(Action.RETRY, "The server's answer could not be read.", maybe_billed=True)
    usage = _part(document, "usage")
    read = _count(usage.get("prompt_tokens"))
    written = _count(usage.get("completion_tokens"))
    unlisted = 0
    if read is not None and written is not None:
        # Gemini bills thinking as output, but counts it only in the total.
        unlisted = max(0, (_count(usage.get("total_tokens")) or 0) - read - written)
        written += unlisted
    served = document.get("model")
    return Reply(
        text,
        "refused" if message.get("refusal") else finish,
        _storable(served[:300]) if isinstance(served, str) else None,
        read,
        written,
        _cost(model, usage, Tokens(read, written, _cached_tokens(usage))),
        seconds,
        time.time(),
        reasoned=bool(unlisted) or _shows_reasoning(message, usage, text),
    )


def _finish(reason: str) -> str:
    if reason == "refusal" or reason.startswith("content_filter"):
        return "refused"
    return "length" if reason in _CUT_SHORT else "stop"


def _text(message: dict[str, Any]) -> str:
    content = message.get("content") or message.get("refusal") or ""
    if isinstance(content, list):
        content = "".join(part.get("text", "") for part in content if part.get("type") == "text")
    return _storable(content)


def _shows_reasoning(message: dict[str, Any], usage: dict[str, Any], text: str) -> bool:
    counted = _part(usage, "completion_tokens_details").get("reasoning_tokens") or usage.get("reasoning_tokens")
    is_inline = "<think>" in text and not text.partition("<think>")[2].lstrip().startswith("</think>")
    return bool(_count(counted) or message.get("reasoning_content") or message.get("reasoning") or is_inline)


def _cached_tokens(usage: dict[str, Any]) -> int:
    cached = _part(usage, "prompt_tokens_details").get("cached_tokens") or usage.get("prompt_cache_hit_tokens")
    return _count(cached) or 0


def _cost(model: Model, usage: dict[str, Any], tokens: Tokens) -> float | None:
    stated = _amount(usage.get("cost"))
    if stated is None:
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
