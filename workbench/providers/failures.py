"""Sorts what went wrong with a call by what should be done about it."""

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

from workbench.system.phrasing import shorten
from workbench.system.redaction import redact_error

_LONGEST_WAIT = 3600
_NO_CREDIT = re.compile(r"insufficient_quota|billing_hard_limit|credit balance|insufficient.(?:balance|credits)", re.I)
_BAD_KEY = re.compile(r"api.key.(?:not valid|invalid|expired)|(?:invalid|incorrect).api.key|valid api key", re.I)
_NO_MODEL = re.compile(r"model_not_found|(?:invalid|unknown) model|model (?:not exist|.{0,80}does not exist)", re.I)
_UNSUPPORTED = re.compile(
    r"unsupported|(?:not|n't) (?:be )?(?:support|permit|allow|enabled)|unknown|unrecogni[sz]ed|unexpected"
    r"|extra.(?:forbidden|inputs|fields)|deprecated|only the default",
    re.I,
)
_ONE_ITEM = re.compile(r"context.(?:length|size|window)|too long|content.(?:filter|policy|management)", re.I)
_SYSTEM_MESSAGE = re.compile(r"\bsystem\b|developer instruction", re.I)


class Action(enum.Enum):
    RETRY = enum.auto()
    SLOW_DOWN = enum.auto()
    CHECK_CONNECTION = enum.auto()
    PAUSE_MODEL = enum.auto()
    DROP_SETTING = enum.auto()
    FAIL_TRIAL = enum.auto()


@dataclass(frozen=True, slots=True)
class Failure:
    action: Action
    text: str
    wait: float = 0  # as the server asks
    maybe_billed: bool = False  # the model may have answered although no reply arrived
    setting: str = ""


def classify(status: int, body: Any, headers: Mapping[str, str], settings: Collection[str]) -> Failure:
    """`settings` are those that the call carried; "system" stands for a system message."""
    error = body[0] if isinstance(body, list) and body else body
    error = error.get("error") or error if isinstance(error, dict) else error
    whole = (error if isinstance(error, str) else json.dumps(error))[:20_000]
    if status == 200:  # the true status of an error inside a 200 is in its code
        code = str(error.get("code")) if isinstance(error, dict) else ""
        status = int(code) if re.fullmatch(r"[45]\d\d", code) else 400 if _ONE_ITEM.search(whole) else 502
    said = _said(error)
    if status == 402 or _NO_CREDIT.search(whole):
        return Failure(Action.PAUSE_MODEL, f"The account has no credit left. Add some, then resume.{said}")
    if status == 401 or _BAD_KEY.search(whole):
        return Failure(Action.PAUSE_MODEL, f"The key was not accepted. Check it under Models.{said}")
    if status == 403:
        return Failure(Action.PAUSE_MODEL, f"This key may not use this model. Check the key and your account.{said}")
    if status in {404, 405} or (status < 500 and _NO_MODEL.search(whole)):
        return Failure(Action.PAUSE_MODEL, f"The model was not found. Check its name and the address.{said}")
    if status < 400:
        return Failure(Action.PAUSE_MODEL, "The address redirects elsewhere, and a key never follows. Correct it.")
    if status == 429:
        return Failure(Action.SLOW_DOWN, f"The provider asked for fewer calls.{said}", wait_of(headers))
    if status in {408, 409} or status >= 500:
        return Failure(Action.RETRY, f"The provider had a problem (error {status}).{said}", wait_of(headers))
    if _UNSUPPORTED.search(whole) and not _ONE_ITEM.search(whole) and (setting := _named(error, whole, settings)):
        return Failure(Action.DROP_SETTING, f"The provider does not accept “{setting}”.{said}", setting=setting)
    return Failure(Action.FAIL_TRIAL, f"The provider turned this prompt down (error {status}).{said}")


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
            parts = re.findall(r"([\d.]+)(ms|s|m|h)", headers.get("x-ratelimit-reset-requests", ""))
            seconds = min(60, sum(float(n) * {"ms": 0.001, "s": 1, "m": 60, "h": 3600}[unit] for n, unit in parts))
    return min(max(seconds, 0), _LONGEST_WAIT) if math.isfinite(seconds) else 0


def _said(error: Any) -> str:
    message = (error.get("message") or error.get("detail")) if isinstance(error, dict) else error
    if not isinstance(message, str) or not message.strip() or message.lstrip().startswith("<"):
        return ""
    readable = message[:20_000].encode(errors="replace").decode()
    return f" It said: “{shorten(redact_error(readable), 300)}”"


def _named(error: Any, whole: str, settings: Collection[str]) -> str | None:
    if isinstance(error, dict) and isinstance(param := error.get("param"), str) and param in settings:
        return param
    found = [(hit.start(), name) for name in settings if name != "system" and (hit := re.search(rf"\b{name}\b", whole))]
    if found:
        return min(found)[1]
    return "system" if "system" in settings and _SYSTEM_MESSAGE.search(whole) else None
