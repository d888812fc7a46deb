"""Sorts what went wrong with a call by what should be done about it.

Statuses and documented codes decide. What they leave open is settled by a probe, and never by a provider's wording.
"""

import contextlib
import email.utils
import enum
import json
import math
import re
import time
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from workbench.system.text.phrases import duration, shorten
from workbench.system.text.redaction import redact_error

OTHER_LIMIT = {"max_tokens": "max_completion_tokens", "max_completion_tokens": "max_tokens"}
_LONGEST_WAIT = 3600  # a provider that asks for as much has a quota that is spent
_SEEMS_SPENT = re.compile(r"\b(?:credits?|balance|funds|per.day|daily)\b", re.I)
_SEEMS_BRIEF = re.compile(r"per.(?:min|sec)", re.I)
_MODERATED = re.compile(r"moderat|flagged|content.(?:filter|policy|management)|usage polic|safety|inappropriate", re.I)
_NO_CREDIT = "The account has no credit left. Add some, then resume."


class Action(enum.Enum):
    """What should be done about a failure."""

    RETRY = "retry"
    SLOW_DOWN = "slow down"
    CHECK_CONNECTION = "check connection"
    PROBE = "probe"  # to learn whether the prompt is at fault, or a setting, or the account
    PAUSE_MODEL = "pause model"
    SPENT_ON_REASONING = "spent on reasoning"
    RAISE_LIMIT = "raise limit"  # our own token limit cut the reply off
    FAIL_TRIAL = "fail trial"


@dataclass(frozen=True, slots=True)
class CallFailure:
    """Why a call brought no reply, and what follows from that."""

    action: Action
    summary: str
    said: str = ""  # the provider's own words
    status: int = 0
    wait: float = 0  # as the server asks
    maybe_billed: bool = False  # the model may have answered although no reply arrived
    setting: str = ""  # one of the call's that the provider named
    moderated: bool = False  # if the prompt proves to be at fault, this is a refusal
    seems_spent: bool = False  # a 429 that reads as if waiting will not end it, so it is probed sooner
    at_proxy: bool = False
    next_limit: int = 0  # of tokens, for a call whose reply was cut off
    prompt_tokens: int = 0  # of a prompt that is too long for the server's context

    @property
    def reached_the_server(self) -> bool:
        return bool(self.status) or self.maybe_billed

    @property
    def text(self) -> str:
        return self.quoted_after(self.summary)

    def quoted_after(self, sentence: str) -> str:
        return f"{sentence} It said: “{self.said}”" if self.said else sentence


def classify(status: int, body: Any, headers: Mapping[str, str], settings: Collection[str] = ()) -> CallFailure:
    """`settings` are those that the call carried."""
    error = error_in(body) or (body[0] if isinstance(body, list) and body else body)
    fields = error if isinstance(error, dict) else {}
    whole = (error if isinstance(error, str) else json.dumps(error))[:20_000]
    said = words_of(error)
    if status == 200:
        status = _true_status(fields)
    if status == 402 and "in_flight_budget_exhausted" in whole:  # OpenRouter holds credit back for calls on their way
        return CallFailure(
            Action.SLOW_DOWN, "The provider asked for fewer calls at once.", said, status, wait_of(headers)
        )
    if status == 402 or "insufficient_quota" in (fields.get("code"), fields.get("type")):
        return CallFailure(Action.PAUSE_MODEL, _NO_CREDIT, said, status)
    if status == 401:
        return CallFailure(
            Action.PAUSE_MODEL, "The key was not accepted. Paste a valid one under Models.", said, status
        )
    if status in {404, 405}:
        advice = "It may be retired. Check its name and the address, or choose another under Models."
        return CallFailure(Action.PAUSE_MODEL, f"The model was not found. {advice}", said, status)
    if status < 400:
        advice = "The address redirects elsewhere, and a key never follows. Correct it."
        return CallFailure(Action.PAUSE_MODEL, advice, status=status)
    if status == 429:
        return _too_many(fields, said, wait_of(headers) or _wait_in_body(fields))
    if fields.get("type") == "exceed_context_size_error" and _has_counts(fields):  # llama.cpp's
        return _beyond_the_context(fields["n_prompt_tokens"], fields["n_ctx"], status)
    if status in {408, 409} or status >= 500:
        return CallFailure(
            Action.RETRY, f"The provider had a problem (error {status}).", said, status, wait_of(headers)
        )
    return CallFailure(
        Action.PROBE,
        f"The provider turned this prompt down (error {status}).",
        said,
        status,
        setting=_named_setting(fields, whole, settings),
        moderated=bool(_MODERATED.search(whole)),
    )


def error_in(body: Any) -> Any:
    first = body[0] if isinstance(body, list) and body else body
    return first.get("error") if isinstance(first, dict) else None


def words_of(error: Any) -> str:
    """A provider's message, fit to show."""
    message = (error.get("message") or error.get("detail")) if isinstance(error, dict) else error
    if not isinstance(message, str) or message.lstrip().startswith("<"):
        return ""
    return shorten(redact_error(message[:20_000].encode(errors="replace").decode()), 300)


def wait_of(headers: Mapping[str, str]) -> float:
    """Seconds until the server wants the next call."""
    seconds = 0.0
    with contextlib.suppress(ValueError, OverflowError):
        if given := headers.get("retry-after-ms"):
            seconds = float(given) / 1000
        elif given := headers.get("retry-after", "").strip():
            is_date = ":" in given
            seconds = email.utils.parsedate_to_datetime(given).timestamp() - time.time() if is_date else float(given)
        elif headers.get("x-ratelimit-remaining-requests") == "0":
            seconds = min(60, _seconds_in(headers.get("x-ratelimit-reset-requests", "")))
    return min(max(seconds, 0), _LONGEST_WAIT) if math.isfinite(seconds) else 0


def _true_status(error: dict[str, Any]) -> int:
    """Of an error inside a 200."""
    code = str(error.get("code"))
    if re.fullmatch(r"[45]\d\d", code):
        return int(code)
    return 400 if error.get("type") == "invalid_request_error" else 502


def _has_counts(error: dict[str, Any]) -> bool:
    return isinstance(error.get("n_prompt_tokens"), int) and isinstance(error.get("n_ctx"), int)


def _beyond_the_context(tokens: int, context: int, status: int) -> CallFailure:
    summary = (
        f"This prompt has {tokens:,} tokens, and the model's context holds only {context:,}. "
        "Shorten the prompt or its documents, or choose a model that can read more."
    )
    return CallFailure(Action.FAIL_TRIAL, summary, status=status, prompt_tokens=tokens)


def _too_many(error: dict[str, Any], said: str, wait: float) -> CallFailure:
    if re.search(r'"quotaId": "[^"]*PerDay', json.dumps(error.get("details"))):
        advice = "The day's quota for this model is used up. Resume tomorrow, or raise your plan."
        return CallFailure(Action.PAUSE_MODEL, advice, said, 429)
    if wait >= _LONGEST_WAIT:
        advice = f"A quota is used up: the provider asks to wait {duration(wait)} or more. Resume later."
        return CallFailure(Action.PAUSE_MODEL, advice, said, 429)
    seems_spent = bool(_SEEMS_SPENT.search(said)) and not _SEEMS_BRIEF.search(said)
    return CallFailure(
        Action.SLOW_DOWN, "The provider asked for fewer calls.", said, 429, wait, seems_spent=seems_spent
    )


def _wait_in_body(error: dict[str, Any]) -> float:
    found = re.search(r'"retryDelay": "([^"]{1,30})"', json.dumps(error))
    return _seconds_in(found[1]) if found else 0


def _seconds_in(text: str) -> float:
    """Such as "1m30.5s"."""
    units = {"ms": 0.001, "s": 1, "m": 60, "h": 3600}
    return sum(float(number) * units[unit] for number, unit in re.findall(r"(\d+(?:\.\d+)?)(ms|s|m|h)", text[:50]))


def _named_setting(error: dict[str, Any], whole: str, settings: Collection[str]) -> str:
    """The one that the provider points to, or else mentions first."""
    mentions = {}
    for name in settings:
        found = re.search(rf"\b{name}\b", whole)
        if found:
            mentions[found.start()] = name
    named = mentions[min(mentions)] if mentions else ""
    pointed_to = str(error.get("param")).partition(".")[0]  # such as "reasoning.effort"
    if pointed_to in settings:
        named = pointed_to
    # A server that finds max_tokens too high may not know the newer name, and would then heed no limit at all.
    if named == "max_tokens" and OTHER_LIMIT[named] not in whole and error.get("code") != "unsupported_parameter":
        return ""
    return named
