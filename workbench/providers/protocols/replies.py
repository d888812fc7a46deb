"""Makes a reply, with its tokens and its cost, of what a protocol has read."""

import math
import time
from dataclasses import dataclass, field
from typing import Any

from workbench.chat import Finish, Reply, ToolCall, shows_reasoning
from workbench.providers.catalog.model import Model
from workbench.providers.catalog.prices import Tokens, cost_of
from workbench.providers.protocols.failures import Action, CallFailure
from workbench.system.text.phrases import shorten
from workbench.system.text.redaction import redact

BROKEN_OFF = CallFailure(Action.RETRY, "The server broke the reply off.", maybe_billed=True)
_STRAY_TOKENS = 10  # by which a total may exceed its parts, through rounding or the marks round a message
_SPARE_TOKENS = 100  # that a reply may be billed beyond a token for each of its bytes, with no thinking


@dataclass(slots=True)
class ReplyDraft:
    """What an answer holds, whichever protocol it came by."""

    finish: Finish
    served_model: object
    usage: dict[str, Any]  # with the keys of a chat completion's
    odd_ending: str = ""  # the provider's reason for ending, unless it is the usual one
    text: str = ""
    has_thinking: bool = False
    tool_calls: list[ToolCall] = field(default_factory=list)
    other_kinds: list[str] = field(default_factory=list)  # of the parts that have no text


def reply_of(model: Model, draft: ReplyDraft, *, has_tools: bool, seconds: float) -> Reply | CallFailure:
    """`has_tools` if the call offered any."""
    draft.text = storable(draft.text)
    if draft.tool_calls and not has_tools:
        draft.tool_calls = []
        draft.other_kinds = ["tool_calls"]
    if draft.finish is Finish.STOP and not draft.text.strip() and not draft.tool_calls:
        failure = _why_no_text(draft)
        if failure:
            return failure
    tokens = _tokens(draft.usage, draft.text)
    served = draft.served_model
    return Reply(
        text=draft.text,
        finish=draft.finish,
        served_model=storable(served[:300]) if isinstance(served, str) else None,
        input_tokens=tokens.read,
        output_tokens=tokens.written,
        cost=_cost(model, draft.usage, tokens),
        seconds=seconds,
        created=time.time(),
        tool_calls=tuple(draft.tool_calls),
        reasoned=draft.finish is not Finish.REFUSED and _has_reasoned(draft, tokens),
    )


def subdocument(document: dict[str, Any], name: str) -> dict[str, Any]:
    part = document.get(name)
    return part if isinstance(part, dict) else {}


def storable(text: str) -> str:
    return redact(text.encode(errors="replace").decode())


def _why_no_text(draft: ReplyDraft) -> CallFailure | None:
    """None if the model simply said nothing, which is a reply like any other."""
    if draft.other_kinds:
        kinds = shorten(", ".join(dict.fromkeys(draft.other_kinds)), 60)
        return CallFailure(Action.FAIL_TRIAL, f"The reply has no text, only “{storable(kinds)}”.", maybe_billed=True)
    if draft.odd_ending:
        said = storable(shorten(draft.odd_ending, 60))
        return CallFailure(Action.FAIL_TRIAL, f"The reply ended with “{said}” before any text.", maybe_billed=True)
    return None


def _tokens(usage: dict[str, Any], text: str) -> Tokens:
    """No call reads nothing, and no text is written with no tokens: such a zero stands for a count that is unknown."""
    read = _count(usage.get("prompt_tokens")) or None
    written = _count(usage.get("completion_tokens"))
    if read is not None and written is not None:  # Gemini bills thinking as output, but counts it only in the total
        written = max(written, (_count(usage.get("total_tokens")) or 0) - read)
    if not written and (text or read is None):
        written = None
    details = subdocument(usage, "prompt_tokens_details")
    cached = _count(details.get("cached_tokens") or usage.get("prompt_cache_hit_tokens"))
    return Tokens(read, written, cached or 0, _count(details.get("cache_write_tokens")) or 0)


def _has_reasoned(draft: ReplyDraft, tokens: Tokens) -> bool:
    usage = draft.usage
    counted = subdocument(usage, "completion_tokens_details").get("reasoning_tokens") or usage.get("reasoning_tokens")
    if draft.has_thinking or _count(counted):
        return True
    written = tokens.written or 0
    is_only_in_total = written > (_count(usage.get("completion_tokens")) or 0) + _STRAY_TOKENS
    seen = draft.text + "".join(call.text for call in draft.tool_calls)
    is_unseen = written > len(seen.encode()) + _SPARE_TOKENS
    return is_only_in_total or is_unseen or shows_reasoning(draft.text)


def _cost(model: Model, usage: dict[str, Any], tokens: Tokens) -> float | None:
    stated = _amount(usage.get("cost"))
    if stated is None or (not stated and tokens.read is None):
        return cost_of(model, tokens)
    if not usage.get("is_byok"):
        return stated
    # With the user's own key upstream, OpenRouter states only its fee, and the model's maker bills the rest.
    upstream = _amount(subdocument(usage, "cost_details").get("upstream_inference_cost")) or cost_of(model, tokens)
    return None if upstream is None else stated + upstream


def _count(value: Any) -> int | None:
    amount = _amount(value)
    return None if amount is None else int(amount)


def _amount(value: Any) -> float | None:
    return value if isinstance(value, int | float) and 0 <= value < 1e12 and math.isfinite(value) else None
