"""Keeps every key that this process has seen out of stored and shown text."""

import json
import re
from urllib.parse import quote

HIDDEN = "[key hidden]"
# Placeholders such as "none" or "ollama" are no secret, and hiding them would damage replies.
_SHORTEST_SECRET = 8
_MASKED_ECHO = re.compile(r"\b[\w-]{3,40}\*{3,}[\w-]{2,8}\b")
_secrets: tuple[str, ...] = ()


def register(key: str) -> None:
    global _secrets
    if len(key) >= _SHORTEST_SECRET:
        escaped = json.dumps(key)[1:-1]
        spellings = {key, quote(key, safe=""), escaped, escaped.replace("/", r"\/")}
        _secrets = tuple(sorted({*_secrets, *spellings}, key=len, reverse=True))


def redact(text: str) -> str:
    for secret in _secrets:
        text = text.replace(secret, HIDDEN)
    return text


def redact_error(text: str) -> str:
    """Also hides the cut or half-masked keys that providers quote in errors."""
    text = _MASKED_ECHO.sub(HIDDEN, redact(text))
    for secret in _secrets:
        if len(secret) > 12:
            text = re.sub(re.escape(secret[:12]) + r"[\w-]*", HIDDEN, text)
    return text
