"""The body of a chat call as one model wants it, and the reply out of its answer."""

import math
import time
from typing import Any

from workbench.providers.calls import Reply, Request
from workbench.providers.model import Model, Price
from workbench.providers.notes import CallNote, LimitRenamed, SettingLeftOut
from workbench.system.redaction import redact

_OTHER_LIMIT = {"max_tokens": "max_completion_tokens", "max_completion_tokens": "max_tokens"}
_FINISHES = {"length": "length", "max_tokens": "length", "content_filter": "refused", "refusal": "refused"}


class Dialect:
    """Starts from the provider's preset, and learns from what the model rejects."""

    def __init__(self, model: Model) -> None:
        preset = model.preset
        self._model = model
        self._renames = dict(preset.renames)
        self._dropped = set(preset.rejects)
        self._limit_renamed = False
        if model.fixed_temperature:
            self._dropped.add("temperature")
        if preset.no_system and preset.no_system in model.model.lower():
            self._dropped.add("system")
        self.left_out: set[str] = set()  # settings that were asked for and not sent

    def body(self, request: Request) -> dict[str, Any]:
        model, messages = self._model, request.messages
        if "system" in self._dropped and messages[0]["role"] == "system":
            system, first, *rest = messages
            messages = [{"role": "user", "content": f"{system['content']}\n\n{first['content']}"}, *rest]
            self.left_out.add("system")
        body: dict[str, Any] = {"model": model.model, "messages": messages}
        settings = {
            "max_tokens": model.token_limit,
            "temperature": model.temperature if request.temperature is None else request.temperature,
            "seed": None if model.seed is None else model.seed + request.repeat - 1,
            "reasoning_effort": model.reasoning_effort,
        }
        for setting, value in settings.items():
            name = self._renames.get(setting, setting)
            if value is not None and name in self._dropped:
                self.left_out.add(setting)
            elif value is not None:
                body[name] = value
        return body

    def give_up(self, name: str) -> bool:
        """Stop sending a setting. False for the token limit once both its names failed: a budget rests on it."""
        if name not in _OTHER_LIMIT:
            self._dropped.add(name)
        elif name == self._renames.get("max_tokens", "max_tokens"):  # else a call from before the change
            if self._limit_renamed:
                return False
            self._renames["max_tokens"], self._limit_renamed = _OTHER_LIMIT[name], True
        return True

    def notes(self) -> list[CallNote]:
        label = self._model.label
        notes: list[CallNote] = [SettingLeftOut(model=label, setting=setting) for setting in sorted(self.left_out)]
        if self._limit_renamed:
            notes.append(LimitRenamed(model=label, name=self._renames["max_tokens"]))
        return notes


def settings_in(body: dict[str, Any]) -> list[str]:
    system = ["system"] if body["messages"][0]["role"] == "system" else []
    return [name for name in body if name not in {"model", "messages"}] + system


def read_reply(document: Any, price: Price | None, seconds: float) -> Reply | None:
    """None when the document holds no reply."""
    try:
        choice = document["choices"][0]
        reason = choice.get("finish_reason")
        message = choice.get("message") or ({} if reason in _FINISHES else None)
        if message is None or document.get("error") or choice.get("error") or reason == "error":
            return None
        text = message.get("content") or message.get("refusal") or ""
        if isinstance(text, list):
            text = "".join(part.get("text", "") for part in text if part.get("type") == "text")
        text = redact(text.encode(errors="replace").decode())
        finish = "refused" if message.get("refusal") else _FINISHES.get(reason, "stop")
    except (LookupError, TypeError, AttributeError):
        return None
    usage = document["usage"] if isinstance(document.get("usage"), dict) else {}
    used, made, total = (_amount(usage.get(f"{part}_tokens")) for part in ("prompt", "completion", "total"))
    if used is not None and made is not None and total:
        made = max(made, total - used)  # Gemini bills thinking as output, but counts it only in the total
    cost = _amount(usage.get("cost"))
    if cost is None and price and (None not in (used, made) or not price.of(1, 1)):
        cost = price.of(used or 0, made or 0)
    served = document.get("model")
    return Reply(
        text,
        finish,
        redact(served[:300].encode(errors="replace").decode()) if isinstance(served, str) else None,
        None if used is None else int(used),
        None if made is None else int(made),
        cost,
        seconds,
        time.time(),
    )


def _amount(value: Any) -> float | None:
    return value if isinstance(value, int | float) and 0 <= value < 1e12 and math.isfinite(value) else None
